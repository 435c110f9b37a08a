//! Positions, moves and the end of the game.

use std::sync::Arc;

use fearless_simd::Simd;

use super::Setup;
use super::board::Board;
use super::patches::Patches;
use super::set::Set;
use crate::game::{Bits, Game, Outcome, Player, Reason, Sink, Verdict, mix};

/// The game ends after this many plies in a row that gain no cell.
pub const IDLE_LIMIT: u8 = 20;

/// A move: the colour that the mover's region takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub u8);

impl Colour {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// Filler on one board, which has at most `64 * WORDS` patches.
#[derive(Clone, Debug)]
pub struct Filler<const WORDS: usize> {
    pub(super) board: Arc<Board<WORDS>>,
}

/// A game and its start position, at the narrowest of three widths that holds the board.
#[derive(Clone, Debug)]
pub enum Fitted {
    /// Up to 64 patches: any board to 8x8.
    Small(Filler<1>, Position<1>),
    /// Up to 512 patches: any board to 22x22.
    Medium(Filler<8>, Box<Position<8>>),
    /// Any board.
    Large(Filler<64>, Box<Position<64>>),
}

impl Fitted {
    /// Picks the width for a setup.
    pub fn new(setup: &Setup) -> Self {
        let patches = Patches::find(setup);
        if let Some((game, start)) = Filler::with_patches(setup, &patches) {
            Self::Small(game, start)
        } else if let Some((game, start)) = Filler::with_patches(setup, &patches) {
            Self::Medium(game, Box::new(start))
        } else {
            let (game, start) = Filler::with_patches(setup, &patches).expect("64x64 cells fit");
            Self::Large(game, Box::new(start))
        }
    }
}

/// One player's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region<const WORDS: usize> {
    pub patches: Set<WORDS>,
    /// Every patch beside one of the region's, whoever owns it.
    pub touched: Set<WORDS>,
    /// The sum of its patches' weights.
    weight: u64,
    pub cells: u16,
    pub colour: Colour,
}

/// Who owns what, on the board of the [`Filler`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const WORDS: usize> {
    pub(super) regions: [Region<WORDS>; 2],
    /// The sum of each cell's weight times its present colour, and a word for the kind of board.
    /// It depends on the position's text alone, not on the start that play came from.
    picture: u64,
    pub(super) turn: Player,
    /// The plies in a row that have gained nothing.
    pub(super) idle: u8,
}

impl<const WORDS: usize> Position<WORDS> {
    #[inline(always)]
    pub(super) fn mover(&self) -> &Region<WORDS> {
        &self.regions[self.turn.index()]
    }

    #[inline(always)]
    pub(super) fn waiter(&self) -> &Region<WORDS> {
        &self.regions[(!self.turn).index()]
    }

    /// The patches in either region.
    #[inline(always)]
    pub(super) fn owned(&self) -> Set<WORDS> {
        self.regions[0].patches | self.regions[1].patches
    }

    /// The mover's cells less the opponent's.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        i32::from(self.mover().cells) - i32::from(self.waiter().cells)
    }

    /// One word of the set of patches that the mover could gain next.
    #[inline(always)]
    fn border_word(&self, index: usize) -> u64 {
        let [one, two] = &self.regions;
        self.mover().touched.0[index] & !(one.patches.0[index] | two.patches.0[index])
    }
}

impl<const WORDS: usize> Filler<WORDS> {
    /// The game on a setup's board and its start position, or `None` if `WORDS` is too few.
    pub fn new(setup: &Setup) -> Option<(Self, Position<WORDS>)> {
        Self::with_patches(setup, &Patches::find(setup))
    }

    fn with_patches(setup: &Setup, patches: &Patches) -> Option<(Self, Position<WORDS>)> {
        let board = Board::new(setup, patches)?;
        let regions = setup.style.homes(setup.shape).map(|home| {
            let index = usize::from(board.patch_of_cell[home]);
            let (patch, mut touched) = (board.patches[index], Set::EMPTY);
            board.add_neighbours(index, &mut touched);
            let (weight, cells, colour) = (patch.weight, patch.size, Colour(patch.colour));
            Region { patches: Set::of([index]), touched, weight, cells, colour }
        });
        let shape = setup.shape;
        let kind = [shape.width, shape.height, shape.colours, setup.style as usize];
        let picture = board.patches.iter().fold(mix(kind.map(|n| n as u64)), |sum, patch| {
            sum.wrapping_add(patch.weight.wrapping_mul(patch.colour.into()))
        });
        let start = Position { regions, picture, turn: setup.turn, idle: setup.idle };
        Some((Self { board: Arc::new(board) }, start))
    }

    /// The number of cells in neither region.
    #[inline(always)]
    pub fn free_cells(&self, position: &Position<WORDS>) -> i32 {
        let [one, two] = &position.regions;
        self.board.shape.cells() as i32 - i32::from(one.cells + two.cells)
    }

    /// Whether the game has ended.
    #[inline(always)]
    pub fn is_over(&self, position: &Position<WORDS>) -> bool {
        self.free_cells(position) == 0 || position.idle >= IDLE_LIMIT
    }

    /// The number of cells that a colour would gain the mover.
    #[inline(always)]
    pub fn gain(&self, position: &Position<WORDS>, colour: Colour) -> i32 {
        let mut cells = 0;
        self.each_gained(
            position,
            colour,
            #[inline(always)]
            |patch| cells += i32::from(self.board.patches[patch].size),
        );
        cells
    }

    #[inline(always)]
    fn each_gained(&self, from: &Position<WORDS>, colour: Colour, mut visit: impl FnMut(usize)) {
        let coloured = &self.board.coloured[colour.index()];
        for index in self.board.span(colour.index()) {
            for bit in Bits(from.border_word(index) & coloured.0[index]) {
                visit(index * 64 + bit);
            }
        }
    }
}

impl<const WORDS: usize> Game for Filler<WORDS> {
    type Position = Position<WORDS>;
    type Move = Colour;

    #[inline(always)]
    fn turn(&self, position: &Self::Position) -> Player {
        position.turn
    }

    #[inline(always)]
    fn generate<S: Simd>(&self, _: S, position: &Self::Position, sink: &mut impl Sink<Colour>) {
        if !self.is_over(position) {
            let [one, two] = &position.regions;
            let colours = self.board.colours_but([one.colour, two.colour]);
            sink.take(Bits(colours).map(|colour| Colour(colour as u8)));
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&self, _: S, position: &Self::Position, colour: Colour) -> Self::Position {
        let before = position.mover();
        let (mut touched, mut weight, mut cells) = (before.touched, before.weight, before.cells);
        self.each_gained(
            position,
            colour,
            #[inline(always)]
            |index| {
                let patch = &self.board.patches[index];
                self.board.add_neighbours(index, &mut touched);
                weight = weight.wrapping_add(patch.weight);
                cells += patch.size;
            },
        );
        let gained = (before.touched & self.board.coloured[colour.index()]) - position.owned();
        let recolouring = u64::from(colour.0).wrapping_sub(before.colour.0.into());
        let mut next = *position;
        next.regions[position.turn.index()] =
            Region { patches: before.patches | gained, touched, weight, cells, colour };
        next.picture = position.picture.wrapping_add(before.weight.wrapping_mul(recolouring));
        next.turn = !position.turn;
        next.idle = if cells == before.cells { position.idle + 1 } else { 0 };
        next
    }

    #[inline(always)]
    fn ending(&self, position: &Self::Position) -> Outcome {
        let is_full = self.free_cells(position) == 0;
        let reason = if is_full { Reason::FullBoard } else { Reason::MoveCount };
        Outcome { verdict: Verdict::Margin(position.lead()), reason }
    }

    #[inline(always)]
    fn key(&self, position: &Self::Position) -> u64 {
        mix([position.picture, u64::from(position.idle) << 1 | position.turn.index() as u64])
    }

    #[inline(always)]
    fn move_key(&self, colour: Colour) -> u16 {
        u16::from(colour.0) + 1
    }

    #[inline(always)]
    fn repetition_limit(&self) -> usize {
        0
    }
}
