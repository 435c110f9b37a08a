//! The one place where a game's types are erased.

use std::sync::atomic::AtomicBool;

use fearless_simd::dispatch;
use smallvec::SmallVec;

use super::{Report, Request, Settings, Step, Value, Variation, strategy};
use crate::eval::Evaluator;
use crate::game::{
    Cell, MoveList, MoveShape, Notation, Outcome, Player, Reason, TextError, Verdict, perft, vector,
};
use crate::search::{Control, Finding, Line, Memory, Policy, Task, Tuning, affordable_threads};

/// A game in progress, of any family. [`Board`](super::Board) dereferences to it.
///
/// A move is its index among the current position's legal moves, `0..move_count()`; a method given
/// any other index panics. Cells are numbered as in [`Notation`].
pub trait AnyGame: Send + Sync {
    /// The side to move.
    fn turn(&self) -> Player;
    /// The current position as text.
    fn position_text(&self) -> String;
    /// The position that the game began in, as text.
    fn start_text(&self) -> String;
    /// A hash of the current position.
    fn key(&self) -> u64;
    /// How the game has ended, if it has. A draw by repetition, move count or material is an
    /// outcome, yet leaves the moves legal.
    fn outcome(&self) -> Option<Outcome>;

    /// The number of legal moves.
    fn move_count(&self) -> usize;
    /// A move as one token.
    fn move_text(&self, index: usize) -> String;
    /// The cells that a move touches.
    fn move_shape(&self, index: usize) -> MoveShape;
    /// The moves whose path ends on a cell.
    fn moves_to(&self, cell: usize) -> SmallVec<[usize; 8]>;
    /// The move that one token names.
    fn find_move(&self, text: &str) -> Result<usize, TextError>;
    /// See [`Notation::split_moves`].
    fn split_moves<'a>(&self, token: &'a str) -> (&'a str, &'a str);
    /// Plays a move.
    fn play_move(&mut self, index: usize);
    /// Takes moves back until at most `plies` are left.
    fn rewind(&mut self, plies: usize);
    /// The moves played since the start, each as its index at the time.
    fn played(&self) -> &[usize];

    /// See [`Notation::side_names`].
    fn side_names(&self) -> [&'static str; 2];
    /// See [`Notation::size`].
    fn size(&self) -> (usize, usize);
    /// See [`Notation::cell_name`].
    fn cell_name(&self, cell: usize) -> Option<String>;
    /// See [`Notation::cell`].
    fn cell(&self, cell: usize) -> Cell;
    /// See [`Notation::piece_name`].
    fn piece_name(&self, symbol: char) -> Option<&'static str>;
    /// See [`Notation::check`].
    fn check(&self) -> Option<usize>;
    /// See [`Notation::counts`].
    fn counts(&self) -> Option<[u32; 2]>;

    /// The static evaluation.
    fn evaluate(&self) -> Value;
    /// The leaves `depth` plies below the position after a move. See [`perft`].
    fn perft_after(&self, index: usize, depth: u32, stop: &AtomicBool) -> u64;
    /// Whether the game has an exact solver.
    fn has_solver(&self) -> bool;
    /// The game's own search parameters.
    fn tuning(&self) -> Tuning;
    /// Chooses a move, passing each report on the way to `progress`, and returns the last, or
    /// `None` if there is no legal move. The calling thread needs `search::STACK_BYTES` of stack.
    fn search(
        &self,
        settings: &Settings,
        request: &Request,
        memory: &mut Memory,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report>;

    /// A copy of the game.
    fn duplicate(&self) -> Box<dyn AnyGame>;
}

/// Erases a game that starts from `position`.
pub(super) fn erase<G: Policy + Notation>((game, position): (G, G::Position)) -> Box<dyn AnyGame> {
    let (legal, keys) = (game.legal_moves(&position), vec![game.key(&position)]);
    Box::new(Played { game, positions: vec![position], keys, played: Vec::new(), legal })
}

#[derive(Clone)]
struct Played<G: Policy> {
    game: G,
    /// From the start to the current position.
    positions: Vec<G::Position>,
    keys: Vec<u64>,
    played: Vec<usize>,
    /// The current position's moves.
    legal: MoveList<G::Move>,
}

impl<G: Policy + Notation> Played<G> {
    fn position(&self) -> &G::Position {
        &self.positions[self.played.len()]
    }

    /// The keys of the earlier positions that could still recur.
    fn earlier_keys(&self) -> &[u64] {
        let now = self.played.len();
        &self.keys[now.saturating_sub(self.game.reversible_plies(self.position()))..now]
    }

    fn is_repeated(&self) -> bool {
        let (limit, key) = (self.game.repetition_limit(), self.key());
        limit != 0
            && self.earlier_keys().iter().filter(|&&earlier| earlier == key).count() + 1 >= limit
    }

    fn variation(&self, line: &Line<G::Move>) -> Variation {
        let mut position = *self.position();
        let step = |&mv: &G::Move| {
            let index = self.game.legal_moves(&position).iter().position(|&legal| legal == mv)?;
            let text = self.game.move_text(&position, mv);
            position = self.game.after(&position, mv);
            Some(Step { index, text })
        };
        let steps = line.moves.iter().map(step).collect::<Option<_>>().expect("lines are legal");
        Variation {
            value: Value::from_score(line.score, self.game.unit()),
            bound: line.bound,
            steps,
        }
    }
}

impl<G: Policy + Notation> AnyGame for Played<G> {
    fn turn(&self) -> Player {
        self.game.turn(self.position())
    }

    fn position_text(&self) -> String {
        self.game.position_text(self.position())
    }

    fn start_text(&self) -> String {
        self.game.position_text(&self.positions[0])
    }

    fn key(&self) -> u64 {
        self.keys[self.played.len()]
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.legal.is_empty() {
            return Some(self.game.ending(self.position()));
        }
        let repetition = || self.is_repeated().then_some(Reason::Repetition);
        let reason = self.game.draw(self.position()).or_else(repetition)?;
        Some(Outcome { verdict: Verdict::Draw, reason })
    }

    fn move_count(&self) -> usize {
        self.legal.len()
    }

    fn move_text(&self, index: usize) -> String {
        self.game.move_text(self.position(), self.legal[index])
    }

    fn move_shape(&self, index: usize) -> MoveShape {
        self.game.move_shape(self.position(), self.legal[index])
    }

    fn moves_to(&self, cell: usize) -> SmallVec<[usize; 8]> {
        let (position, mut indices) = (self.position(), SmallVec::new());
        for (index, &mv) in self.legal.iter().enumerate() {
            if self.game.destination(position, mv) == Some(cell) {
                indices.push(index);
            }
        }
        indices
    }

    fn find_move(&self, text: &str) -> Result<usize, TextError> {
        if self.legal.is_empty() {
            return Err(TextError::illegal(text, "the game is over"));
        }
        let mv = self.game.read_move(self.position(), &self.legal, text)?;
        Ok(self.legal.iter().position(|&legal| legal == mv).expect("it was found among these"))
    }

    fn split_moves<'a>(&self, token: &'a str) -> (&'a str, &'a str) {
        self.game.split_moves(token)
    }

    fn play_move(&mut self, index: usize) {
        let next = self.game.after(self.position(), self.legal[index]);
        self.legal = self.game.legal_moves(&next);
        self.keys.push(self.game.key(&next));
        self.positions.push(next);
        self.played.push(index);
    }

    fn rewind(&mut self, plies: usize) {
        if plies < self.played.len() {
            self.played.truncate(plies);
            self.positions.truncate(plies + 1);
            self.keys.truncate(plies + 1);
            self.legal = self.game.legal_moves(self.position());
        }
    }

    fn played(&self) -> &[usize] {
        &self.played
    }

    fn side_names(&self) -> [&'static str; 2] {
        self.game.side_names()
    }

    fn size(&self) -> (usize, usize) {
        self.game.size()
    }

    fn cell_name(&self, cell: usize) -> Option<String> {
        self.game.cell_name(cell)
    }

    fn cell(&self, cell: usize) -> Cell {
        self.game.cell(self.position(), cell)
    }

    fn piece_name(&self, symbol: char) -> Option<&'static str> {
        self.game.piece_name(symbol)
    }

    fn check(&self) -> Option<usize> {
        self.game.check(self.position())
    }

    fn counts(&self) -> Option<[u32; 2]> {
        self.game.counts(self.position())
    }

    fn evaluate(&self) -> Value {
        let (game, mut evaluator) = (&self.game, G::Evaluator::new(&self.game));
        let score =
            dispatch!(vector::level(), simd => evaluator.evaluate(simd, game, self.position(), 0));
        Value::from_score(score, game.unit())
    }

    fn perft_after(&self, index: usize, depth: u32, stop: &AtomicBool) -> u64 {
        perft(&self.game, &self.game.after(self.position(), self.legal[index]), depth, stop)
    }

    fn has_solver(&self) -> bool {
        G::SOLVER
    }

    fn tuning(&self) -> Tuning {
        G::TUNING
    }

    fn search(
        &self,
        settings: &Settings,
        request: &Request,
        memory: &mut Memory,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let wanted = |index: &usize| request.only.is_empty() || request.only.contains(index);
        let moves: Vec<_> =
            (0..self.legal.len()).filter(wanted).map(|index| self.legal[index]).collect();
        moves.first()?;
        let task = Task {
            game: &self.game,
            position: self.position(),
            earlier_keys: self.earlier_keys(),
            moves: &moves,
            limits: request.limits,
            overhead: settings.overhead,
            lines: settings.lines,
            threads: affordable_threads(settings.threads),
            selective: settings.selective,
            tuning: G::TUNING.with(&settings.tuning),
        };
        let mut last = None;
        strategy::choose(task, settings, request, memory, control, &mut |finding, table| {
            let &Finding { depth, reach, certainty, .. } = finding;
            let variations = finding.lines.iter().map(|line| self.variation(line)).collect();
            let (nodes, hits, time) = (control.nodes(), control.hits(), control.elapsed());
            progress(last.insert(Report {
                depth,
                reach,
                certainty,
                nodes,
                hits,
                time,
                fullness: table.permille_full(),
                variations,
            }));
        });
        last
    }

    fn duplicate(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}
