//! A position as a grid of colours: read from text or dealt from a seed, and checked in one place.

use std::fmt;
use std::ops::RangeInclusive;

use rand::Rng;

use super::IDLE_LIMIT;
use super::patches::Patches;
use crate::game::seed::{self, Random};
use crate::game::{Player, Quoted, TextError};

/// The most colours that a board can have.
pub(super) const MOST_COLOURS: usize = 10;
const USUAL_COLOURS: usize = 6;

/// What tells the variants apart: where the players start, and how a board is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `filler`: top left against bottom right, with each cell drawn at random.
    Classic,
    /// `filler8x7`: bottom left against top right, with no two neighbours or home corners alike.
    Scattered,
}

impl Style {
    /// The variant's board, where no option changes it.
    pub const fn usual_shape(self) -> Shape {
        match self {
            Self::Classic => Shape { width: 21, height: 21, colours: USUAL_COLOURS },
            Self::Scattered => Shape { width: 8, height: 7, colours: USUAL_COLOURS },
        }
    }

    /// Each player's corner cell.
    pub(super) fn homes(self, shape: Shape) -> [usize; 2] {
        match self {
            Self::Classic => [0, shape.cells() - 1],
            Self::Scattered => [shape.cells() - shape.width, shape.width - 1],
        }
    }
}

/// A board's size and number of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The cells in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// The colours, which are numbered from 0.
    pub colours: usize,
}

impl Shape {
    /// The widths and heights that a board can have.
    pub const SIDES: RangeInclusive<usize> = 2..=64;
    /// The numbers of colours that a board can have.
    pub const COLOURS: RangeInclusive<usize> = 3..=MOST_COLOURS;

    /// The number of cells.
    #[inline(always)]
    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    fn check(self) -> Result<(), TextError> {
        let Self { width, height, colours } = self;
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            return refuse(format!("the board is {width}x{height}; it must be 2x2 to 64x64"));
        }
        if !Self::COLOURS.contains(&colours) {
            return refuse(format!("there must be 3 to 10 colours, not {colours}"));
        }
        Ok(())
    }
}

/// A legal position, cell by cell. It displays as position text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(super) style: Style,
    pub(super) shape: Shape,
    /// The colours along the rows, from the top left.
    pub(super) cells: Vec<u8>,
    pub(super) turn: Player,
    /// The plies in a row that have gained nothing.
    pub(super) idle: u8,
}

impl Setup {
    /// Reads `<rows> <side> [<colours> [<plies without gain>]]`.
    pub fn read(style: Style, text: &str) -> Result<Self, TextError> {
        let Some((upper_rows, rest)) = text.rsplit_once('/') else {
            return refuse(format!("{} is not rows of digits joined by '/'", Quoted(text.trim())));
        };
        let mut fields = rest.split_whitespace();
        let rows: Vec<&str> =
            upper_rows.split('/').map(str::trim).chain([fields.next().unwrap_or("")]).collect();
        let turn = read_side(fields.next());
        let colours = read_number(fields.next(), "the number of colours", USUAL_COLOURS)?;
        let idle = read_number(fields.next(), "the plies without gain", 0)?;
        let cells = read_cells(&rows, colours)?;
        let shape = Shape { width: rows[0].len(), height: rows.len(), colours };
        shape.check()?;
        if let Some(extra) = fields.next() {
            return refuse(format!("{} follows the last field", Quoted(extra)));
        }
        if idle > usize::from(IDLE_LIMIT) {
            return refuse(format!("a game ends at {IDLE_LIMIT} plies without gain, not {idle}"));
        }
        let setup = Self { style, shape, cells, turn: turn?, idle: idle as u8 };
        if setup.is_joined(&Patches::find(&setup)) {
            return refuse("the two players' regions are joined".to_owned());
        }
        Ok(setup)
    }

    /// The start position of a seed, which is the same on every machine and in every release.
    /// It always has a move. Only a shape out of range is refused.
    pub fn deal(style: Style, shape: Shape, seed: u64) -> Result<Self, TextError> {
        shape.check()?;
        let mut random = seed::random(seed);
        loop {
            let cells = deal_cells(style, shape, &mut random);
            let setup = Self { style, shape, cells, turn: Player::One, idle: 0 };
            let patches = Patches::find(&setup);
            if !setup.is_joined(&patches) && patches.colours.len() > 2 {
                return Ok(setup);
            }
        }
    }

    fn is_joined(&self, patches: &Patches) -> bool {
        let [one, two] = self.style.homes(self.shape);
        patches.of_cell[one] == patches.of_cell[two]
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits = |row: &[u8]| row.iter().map(|colour| char::from(b'0' + colour)).collect();
        let rows: Vec<String> = self.cells.chunks(self.shape.width).map(digits).collect();
        let side = self.turn.index() + 1;
        write!(out, "{} {side} {} {}", rows.join("/"), self.shape.colours, self.idle)
    }
}

/// Draws each cell from one raw word, so that no change in `rand`'s sampling can change a board.
fn deal_cells(style: Style, shape: Shape, random: &mut Random) -> Vec<u8> {
    let [home, far_home] = style.homes(shape);
    let mut cells: Vec<u8> = Vec::with_capacity(shape.cells());
    for cell in 0..shape.cells() {
        let unlike = match style {
            Style::Classic => [None; 3],
            Style::Scattered => [
                (cell % shape.width > 0).then(|| cells[cell - 1]),
                (cell >= shape.width).then(|| cells[cell - shape.width]),
                (cell == home).then(|| cells[far_home]),
            ],
        };
        let mut allowed = (0..shape.colours as u8).filter(|&c| !unlike.contains(&Some(c)));
        let choice = random.next_u64() % allowed.clone().count() as u64;
        cells.extend(allowed.nth(choice as usize));
    }
    cells
}

fn read_cells(rows: &[&str], colours: usize) -> Result<Vec<u8>, TextError> {
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        for symbol in row.chars() {
            match symbol.to_digit(10) {
                Some(colour) if (colour as usize) < colours => cells.push(colour as u8),
                _ => {
                    let symbol = Quoted(symbol.encode_utf8(&mut [0; 4])).to_string();
                    let why = format!("not the digit of one of {colours} colours");
                    return refuse(format!("row {number} has {symbol}, which is {why}"));
                }
            }
        }
        let (length, width) = (row.len(), rows[0].len());
        if length != width {
            return refuse(format!("row {number} has {length} cells, but row 1 has {width}"));
        }
    }
    Ok(cells)
}

fn read_side(field: Option<&str>) -> Result<Player, TextError> {
    match field {
        Some("1" | "p1" | "P1") => Ok(Player::One),
        Some("2" | "p2" | "P2") => Ok(Player::Two),
        Some(other) => refuse(format!("the side to move is 1 or 2, not {}", Quoted(other))),
        None => refuse("the side to move, 1 or 2, is missing".to_owned()),
    }
}

fn read_number(field: Option<&str>, what: &str, default: usize) -> Result<usize, TextError> {
    field.map_or(Ok(default), |text| {
        text.parse().or_else(|_| refuse(format!("{what} cannot be {}", Quoted(text))))
    })
}

fn refuse<T>(why: String) -> Result<T, TextError> {
    Err(TextError::position(why))
}
