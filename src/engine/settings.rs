//! The values of the engine's options.

use std::sync::Arc;
use std::time::Duration;

use super::FULL_SKILL;
use crate::games::chess::Aids;
use crate::games::draughts::Tablebase;

/// How a move is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// By looking ahead.
    #[default]
    Search,
    /// By the material after one move; the first generated wins a tie.
    Greedy,
    /// By lot.
    Random,
}

/// What shapes boards and searches. `protocol.md` describes each as an option.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The number of search threads.
    pub threads: usize,
    /// How many of the best moves get a line.
    pub lines: usize,
    /// The time lost on each move outside the engine.
    pub overhead: Duration,
    /// How a move is chosen.
    pub strategy: Strategy,
    /// From 0 for a beginner to [`FULL_SKILL`].
    pub skill: u32,
    /// Whether `rating` takes the place of `skill`.
    pub limit_strength: bool,
    /// The chess rating to play at, within [`RATINGS`](super::RATINGS).
    pub rating: u32,
    /// If false, a search is plain negamax, only faster.
    pub selective: bool,
    /// Fixes Filler's start board and all random play.
    pub seed: u64,
    /// Whether castling is written as the king taking its rook.
    pub chess960: bool,
    /// The width of Filler's start board, if not the variant's own.
    pub filler_width: Option<usize>,
    /// The height of Filler's start board, if not the variant's own.
    pub filler_height: Option<usize>,
    /// The number of colours on Filler's start board, if not the variant's own.
    pub filler_colours: Option<usize>,
    /// Whether to play from the opening book.
    pub own_book: bool,
    /// The book and tablebases for chess.
    pub chess: Aids,
    /// The draughts endgame databases, one for each variant that has any.
    pub tablebases: Vec<Arc<Tablebase>>,
    /// Search parameters that replace the game's own, in a build with the `tune` feature.
    pub tuning: Vec<(&'static str, i32)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            strategy: Strategy::Search,
            skill: FULL_SKILL,
            limit_strength: false,
            rating: 1500,
            selective: true,
            seed: 0,
            chess960: false,
            filler_width: None,
            filler_height: None,
            filler_colours: None,
            own_book: false,
            chess: Aids::default(),
            tablebases: Vec::new(),
            tuning: Vec::new(),
        }
    }
}
