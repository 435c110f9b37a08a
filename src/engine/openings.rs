//! Varied, roughly level positions to begin games from.

use ahash::AHashSet;
use rand::{Rng, RngExt};

use super::{Board, Error, Family, Settings, Start, Variant};
use crate::game::seed::{self, Random};
use crate::search::{Control, Limits, Memory};

/// The search that judges whether a position is level.
const JUDGING_NODES: u64 = 1500;
/// How far from level the first candidate may be, in hundredths. Each one refused widens it, so a
/// game in which level positions are rare gets the better of those that it has.
const FIRST_MARGIN: i32 = 50;
/// After this many candidates, a variant is taken to have no new opening left.
const MOST_TRIES: usize = 1000;

/// An endless supply of different openings, fixed by a seed.
pub struct Openings {
    variant: Variant,
    settings: Settings,
    random: Random,
    memory: Memory,
    seen: AHashSet<u64>,
    roots: Vec<String>,
}

impl Openings {
    /// Openings of `variant`, on boards as `settings` shape them.
    pub fn new(variant: &Variant, settings: &Settings, seed: u64) -> Result<Self, Error> {
        let Settings {
            threads, lines, selective, strategy, skill, limit_strength, own_book, ..
        } = Settings::default();
        Ok(Self {
            variant: variant.clone(),
            settings: Settings {
                threads,
                lines,
                selective,
                strategy,
                skill,
                limit_strength,
                own_book,
                ..settings.clone()
            },
            random: seed::random(seed),
            memory: Memory::new(1).map_err(Error::refused)?,
            seen: AHashSet::new(),
            roots: Vec::new(),
        })
    }

    /// Makes openings grow from these positions, in place of the variant's start.
    pub fn grow_from(&mut self, positions: Vec<String>) {
        self.roots = positions;
    }

    /// The next opening, with no move played. It fails only if the variant has too few positions.
    pub fn generate(&mut self) -> Result<Board, Error> {
        let text = self.generate_game()?.position_text();
        self.variant.open(Start::Text(&text), &self.settings)
    }

    /// [`generate`](Self::generate), as the moves that lead to the opening from a start position.
    pub fn generate_game(&mut self) -> Result<Board, Error> {
        // A random board is variety enough. Elsewhere, each side gets to move first in half.
        let plies = match self.variant.family {
            Family::Filler => 0,
            _ => 8 + self.seen.len() % 2,
        };
        let (mut margin, mut repeats) = (FIRST_MARGIN, 0);
        for _ in 0..MOST_TRIES {
            let Some(board) = self.wander(plies + repeats / 4)? else { continue };
            if self.seen.contains(&board.key()) {
                repeats += 1;
            } else if self.lead(&board).abs() > margin {
                margin = margin.saturating_add(margin / 4);
            } else {
                self.seen.insert(board.key());
                return Ok(board);
            }
        }
        Err(Error::refused(format!("no new opening was found in {}", self.variant.name())))
    }

    /// Plays random moves from a start, and returns the game unless that ended it.
    fn wander(&mut self, plies: usize) -> Result<Option<Board>, Error> {
        let lot = self.random.next_u64();
        let root =
            lot.checked_rem(self.roots.len() as u64).map(|index| &self.roots[index as usize]);
        let start = root.map_or(Start::Varied(lot), |text| Start::Text(text));
        let mut board = self.variant.open(start, &self.settings)?;
        while board.outcome().is_none() && board.played().len() < plies {
            let index = self.random.random_range(0..board.move_count());
            board.play_move(index);
        }
        Ok(board.outcome().is_none().then_some(board))
    }

    fn lead(&mut self, board: &Board) -> i32 {
        let request = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() }.into();
        let report = board.search(
            &self.settings,
            &request,
            &mut self.memory,
            &Control::new(false),
            &mut |_| (),
        );
        report.map_or(0, |report| report.best().value.hundredths())
    }
}
