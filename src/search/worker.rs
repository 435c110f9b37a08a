//! One search thread's state, and the small services that every kind of node uses.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Simd;

use super::history::{Context, Handle, History};
use super::picker::MoveStack;
use super::{Control, Policy, Table, Task, Tuning};
use crate::eval::Evaluator;
use crate::game::Score;
use crate::game::score::{INFINITY, MAX_PLY};

/// Stands for an evaluation that was not made.
pub(super) const NO_EVAL: Score = -INFINITY;
/// The first iteration ignores a halt for this many looks at the clock, so that even a move made
/// with no time left is a considered one.
const GRACE_POLLS: u64 = 16;

/// 32 times the natural logarithm.
static LOGARITHMS: LazyLock<[u8; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()) as u8));

/// What the search keeps for one ply of the current path.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame<M> {
    /// The corrected static evaluation, or [`NO_EVAL`].
    pub eval: Score,
    /// How many positions on the path have been evaluated before this one, and with it. An incremental
    /// evaluator thus starts from the nearest that it has seen.
    pub places: [u16; 2],
    /// The continuation row of the move that led here.
    pub row: usize,
    /// That move, if it was quiet.
    pub arrival: Option<(Context, Handle)>,
    /// The plies that it was reduced by.
    pub reduction: i32,
    /// How many nodes at this ply have cut since their grandparent was entered.
    pub cutoffs: i32,
    /// Whether the table's move here is noisy.
    pub noisy_first: bool,
    /// The key of the quiet move that last cut at this ply.
    pub killer: u16,
    /// A move to leave out, while testing whether it is singular.
    pub excluded: Option<M>,
    /// The best line from here, last move first.
    pub line: Vec<M>,
}

/// All that one thread reads and writes.
pub(super) struct Worker<'a, G: Policy> {
    pub game: G,
    pub task: &'a Task<'a, G>,
    pub table: &'a Table,
    pub control: &'a Control,
    /// Set when the main thread leaves off, for the helpers to follow.
    pub recalled: &'a AtomicBool,
    pub history: History,
    pub evaluator: G::Evaluator,
    pub moves: MoveStack<G::Move>,
    pub selective: bool,
    /// Whether to ask the game's databases, and their answers since the last poll.
    pub probing: bool,
    pub hits: u64,
    pub nodes: u64,
    pub reach: usize,
    /// The depth of the iteration under way.
    pub root_depth: i32,
    /// Once set, every score is meaningless and the search unwinds.
    pub halted: bool,
    /// The index in `keys` before which no repetition can lie: the last null move's result.
    pub null_floor: usize,
    /// While a null move's cut is being checked, the ply before which no other is tried; else 0.
    pub verified_until: usize,
    /// The keys of the game so far and then of the current path.
    keys: Vec<u64>,
    frames: Box<[Frame<G::Move>; MAX_PLY + 2]>,
    logarithms: [u8; 64],
    uncounted: u64,
}

impl<'a, G: Policy> Worker<'a, G> {
    pub fn new(
        task: &'a Task<'a, G>,
        table: &'a Table,
        control: &'a Control,
        recalled: &'a AtomicBool,
        mut history: History,
    ) -> Self {
        history.prepare(task.game.history_slots());
        let frame = Frame { row: history.row(None), ..Frame::default() };
        Self {
            game: task.game.clone(),
            task,
            table,
            control,
            recalled,
            history,
            evaluator: G::Evaluator::new(task.game),
            moves: MoveStack::default(),
            selective: task.is_selective(),
            probing: task.is_selective(),
            hits: 0,
            nodes: 0,
            reach: 0,
            root_depth: 0,
            halted: false,
            null_floor: 0,
            verified_until: 0,
            keys: [task.earlier_keys, &[task.game.key(task.position); MAX_PLY + 1]].concat(),
            frames: vec![frame; MAX_PLY + 2].try_into().expect("that is its length"),
            logarithms: *LOGARITHMS,
            uncounted: 0,
        }
    }

    /// A constant, so that features which the game leaves off are compiled out.
    #[inline(always)]
    pub fn tuning(&self) -> &Tuning {
        if cfg!(feature = "tune") { &self.task.tuning } else { &G::TUNING }
    }

    #[inline(always)]
    pub fn frame(&self, ply: usize) -> &Frame<G::Move> {
        &self.frames[ply]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self, ply: usize) -> &mut Frame<G::Move> {
        &mut self.frames[ply]
    }

    #[inline(always)]
    pub fn logarithm(&self, number: i32) -> i32 {
        i32::from(self.logarithms[(number as usize).min(63)])
    }

    /// The index in `keys` of the position at `ply`.
    #[inline(always)]
    pub fn key_index(&self, ply: usize) -> usize {
        self.keys.len() - (MAX_PLY + 1) + ply
    }

    #[inline(always)]
    pub fn key(&self, ply: usize) -> u64 {
        self.keys[self.key_index(ply)]
    }

    /// Whether a node of this depth uses the table.
    #[inline(always)]
    pub fn remembers(&self, depth: i32) -> bool {
        depth.max(0) >= self.tuning().table_depth
    }

    /// Plays a move from the position at `ply`, to be searched to about `depth`, and counts the node.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        mv: G::Move,
        ply: usize,
        depth: i32,
    ) -> G::Position {
        let child = self.game.play(simd, position, mv);
        self.descend(&child, ply, Some(self.game.history_slot(position, mv) as u16), depth);
        child
    }

    /// Makes `child` the position after `ply` on the path.
    #[inline(always)]
    pub fn descend(&mut self, child: &G::Position, ply: usize, slot: Option<u16>, depth: i32) {
        let (key, index) = (self.game.key(child), self.key_index(ply + 1));
        if self.remembers(depth) {
            self.table.prefetch(key);
        }
        self.keys[index] = key;
        let (tuning, place) = (*self.tuning(), self.frames[ply].places[1]);
        let frame = &mut self.frames[ply + 1];
        (frame.places, frame.arrival) = ([place; 2], None);
        if tuning.continuations | tuning.correction != 0 {
            frame.row = self.history.row(slot);
        }
        frame.line.clear();
        self.nodes += 1;
        self.uncounted += 1;
        if self.uncounted == G::POLL_INTERVAL {
            self.poll();
        }
    }

    /// Hands in the node count, and learns whether to halt.
    #[cold]
    pub fn poll(&mut self) {
        self.control.count_hits(std::mem::take(&mut self.hits));
        let halt = self.control.poll(std::mem::take(&mut self.uncounted));
        let may_halt = self.root_depth > 1 || self.nodes >= GRACE_POLLS * G::POLL_INTERVAL;
        self.halted = self.recalled.load(Relaxed) || halt && may_halt;
    }

    /// Makes `mv` and the line after it the best line at `ply`.
    pub fn adopt_line(&mut self, ply: usize, mv: G::Move) {
        let (here, deeper) = self.frames.split_at_mut(ply + 1);
        here[ply].line.clone_from(&deeper[0].line);
        here[ply].line.push(mv);
    }

    /// The score of a position that needs no search: a draw by rule, or the end of the stack.
    #[inline(always)]
    pub fn settled<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        ply: usize,
    ) -> Option<Score> {
        if self.halted {
            return Some(0);
        }
        self.reach = self.reach.max(ply);
        if self.game.draw(position).is_some() {
            return Some(self.unless_over(position, ply, 0));
        }
        if self.is_repetition(position, ply) {
            return Some(0);
        }
        (ply >= MAX_PLY).then(|| self.evaluate(simd, position, ply))
    }

    /// `score`, or the final score if there is no move.
    #[inline(never)]
    pub fn unless_over(&self, position: &G::Position, ply: usize, score: Score) -> Score {
        let over = self.game.legal_moves(position).is_empty();
        if over { self.game.final_score(position, ply) } else { score }
    }

    /// A position that recurs within the search is taken as drawn: what can repeat once can again.
    #[inline(always)]
    fn is_repetition(&self, position: &G::Position, ply: usize) -> bool {
        let here = self.key_index(ply);
        let span = self.game.reversible_plies(position).min(here - self.null_floor);
        let limit = self.game.repetition_limit();
        let (mut distance, mut occurrences) = (2, 1);
        while distance <= span && limit != 0 {
            if self.keys[here - distance] == self.keys[here] {
                occurrences += 1;
                if occurrences >= limit || self.selective && distance < ply {
                    return true;
                }
            }
            distance += 2;
        }
        false
    }

    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S, position: &G::Position, ply: usize) -> Score {
        let [place, next] = &mut self.frames[ply].places;
        *next = *place + 1;
        self.evaluator.evaluate(simd, &self.game, position, usize::from(*place))
    }
}
