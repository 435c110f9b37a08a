//! A whole search: the threads, the deepening loop, and the hand-over to a solver.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use ahash::AHashSet;
use fearless_simd::dispatch;

use super::history::History;
use super::limits::{Budget, importance};
use super::root::Root;
use super::worker::Worker;
use super::{
    Bound, Certainty, Control, Finding, Limits, Policy, STACK_BYTES, Solve, Solving, Table, Tuning,
};
use crate::game::score::{MAX_PLY, plies_to_end};
use crate::game::vector;

/// A mate in up to this many moves is looked for with nothing pruned, so it is never missed.
const EXHAUSTIVE_MATE: u32 = 3;
/// The depth at which a demanded solve starts. It then has a move to fall back on and to try first.
const SOLVE_PREPARATION: i32 = 4;

/// What to search, and how.
pub struct Task<'a, G: Policy> {
    /// The rules.
    pub game: &'a G,
    /// The root.
    pub position: &'a G::Position,
    /// The keys of the positions before the root, oldest first, as far back as one could recur.
    pub earlier_keys: &'a [u64],
    /// The legal moves to choose among; at least one.
    pub moves: &'a [G::Move],
    /// When to end.
    pub limits: Limits,
    /// The time lost on each move outside the search.
    pub overhead: Duration,
    /// How many of the best moves get a line and an exact score.
    pub lines: usize,
    /// How many threads search.
    pub threads: usize,
    /// If false, nothing is pruned, reduced or extended and there is no horizon search: the score
    /// is that of plain negamax.
    pub selective: bool,
    /// Replaces the game's own parameters, in a build with the `tune` feature.
    pub tuning: Tuning,
}

impl<G: Policy> Task<'_, G> {
    pub(super) fn is_selective(&self) -> bool {
        self.selective && self.limits.mate.is_none_or(|moves| moves > EXHAUSTIVE_MATE)
    }

    fn has_repeated(&self) -> bool {
        let mut seen = AHashSet::from([self.game.key(self.position)]);
        !self.earlier_keys.iter().all(|&key| seen.insert(key))
    }

    fn last_depth(&self) -> i32 {
        // Reductions can hide a mate until well past its nominal depth.
        let for_mate = |moves: u32| match self.is_selective() {
            true => moves.saturating_mul(4),
            false => moves.saturating_mul(2).saturating_sub(1),
        };
        let depths = self.limits.depth.into_iter().chain(self.limits.mate.map(for_mate));
        depths.fold(MAX_PLY as u32 - 1, u32::min).max(1) as i32
    }
}

/// What searches pass on to later ones.
#[derive(Debug)]
pub struct Memory {
    table: Table,
    histories: Vec<History>,
    /// Whether the table's entries are from selective searches, if it has any.
    selective: Option<bool>,
}

impl Memory {
    /// Empty memory with a table of `mebibytes`, or the system's reason for refusing it.
    pub fn new(mebibytes: usize) -> std::io::Result<Self> {
        Ok(Self { table: Table::new(mebibytes)?, histories: Vec::new(), selective: None })
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Makes the system hand over the table's pages now, rather than on a search's clock.
    pub fn claim(&mut self) {
        self.table.clear();
    }

    /// Does the clearing up that the last search left, which would otherwise fall to the next. A
    /// search leaves it so that its answer need not wait.
    pub fn tidy(&mut self) {
        self.table.reclaim();
    }

    /// Forgets everything, so that the next search goes as if it were the first.
    pub fn clear(&mut self) {
        if self.selective.take().is_some() {
            self.table.clear();
            self.histories.iter_mut().for_each(History::clear);
        }
    }
}

/// Searches until a limit is met or `control` stops it. `report` gets at least one finding, each
/// with the table, and the last is the result.
pub fn search<G: Policy>(
    task: &Task<G>,
    memory: &mut Memory,
    control: &Control,
    report: &mut dyn FnMut(&Finding<G::Move>, &Table),
) {
    // A selective search's entries would spoil an exhaustive one.
    if memory.selective == Some(true) && !task.is_selective() {
        memory.clear();
    }
    memory.selective = Some(task.is_selective());
    memory.table.grow_older();
    memory.histories.resize_with(task.threads.max(1), History::default);

    let (table, recalled) = (&memory.table, AtomicBool::new(false));
    let worker = |history| Worker::new(task, table, control, &recalled, history);
    let mut workers: Vec<_> = memory.histories.drain(..).map(worker).collect();
    let budget = task.limits.budget(task.overhead, workers[0].tuning().moves_ahead as u32);
    control.set_limits(budget.hard, task.limits.nodes);

    let mut moves = task.moves.to_vec();
    let verdict = task.game.narrow_root(task.position, &mut moves, task.has_repeated());
    if verdict.is_some() {
        control.count_hits(task.moves.len() as u64);
        workers.iter_mut().for_each(|worker| worker.probing = false);
    }
    let guess = dispatch!(vector::level(), simd => workers[0].evaluate(simd, task.position, 0));
    let mut roots = vec![Root::new(&moves, guess); workers.len()];
    let report = &mut |finding: &Finding<G::Move>| {
        let mut finding = finding.clone();
        for line in finding.lines.iter_mut().filter(|line| plies_to_end(line.score).is_none()) {
            (line.score, line.bound) =
                verdict.map_or((line.score, line.bound), |score| (score, Bound::Exact));
        }
        report(&finding, table);
    };
    let mut leader =
        Leader { task, control, budget, report, last: None, stability: 0, declined: 0 };
    while leader.deepen_together(&mut workers, &mut roots) && !leader.solve(&roots[0], table) {}

    memory.histories.extend(workers.into_iter().map(|worker| worker.history));
}

/// The main thread's duties: to report, and to decide when enough is enough.
struct Leader<'a, G: Policy> {
    task: &'a Task<'a, G>,
    control: &'a Control,
    budget: Budget,
    report: &'a mut dyn FnMut(&Finding<G::Move>),
    last: Option<Finding<G::Move>>,
    /// For how many iterations the best move has stayed the same.
    stability: u32,
    /// The depth after which the solver last gave up.
    declined: i32,
}

impl<G: Policy> Leader<'_, G> {
    /// Lazy SMP: all threads deepen the same root, and help each other only through the table.
    /// Returns whether the solver is to take over.
    fn deepen_together(&mut self, workers: &mut [Worker<G>], roots: &mut [Root<G::Move>]) -> bool {
        let mut team = workers.iter_mut().zip(roots.iter_mut());
        let (main, root) = team.next().expect("there is at least one thread");
        let last_depth = self.task.last_depth();
        main.table.reclaim();
        main.recalled.store(false, Relaxed);
        let hand_over = thread::scope(|scope| {
            for (helper, root) in team {
                helper.halted = false;
                // A helper that the system refuses is merely missed.
                let _ =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        while root.depth < last_depth && !helper.halted {
                            helper.deepen(root);
                        }
                    });
            }
            let hand_over = self.lead(main, root);
            main.recalled.store(true, Relaxed);
            hand_over
        });

        // An unfinished iteration, or a helper that got further, may know better than the last report,
        // and has more nodes to tell of.
        let further = |root: &&Root<G::Move>| {
            root.depth > roots[0].depth && root.best().score >= roots[0].best().score
        };
        let best = roots.iter().filter(further).max_by_key(|root| root.depth).unwrap_or(&roots[0]);
        let finding = best.finding(self.task.lines, workers[0].reach);
        if workers[0].halted || self.last.as_ref().is_none_or(|last| last.lines != finding.lines) {
            self.publish(finding);
        }
        hand_over
    }

    fn lead(&mut self, main: &mut Worker<G>, root: &mut Root<G::Move>) -> bool {
        while !self.wants_solver(root.depth) {
            let before = root.best().clone();
            main.deepen(root);
            if main.root_depth > root.depth {
                return false;
            }
            let same_move = root.best().moves[0] == before.moves[0];
            self.stability = if same_move { self.stability + 1 } else { 0 };
            self.publish(root.finding(self.task.lines, main.reach));
            let drop =
                f64::from(before.score - root.best().score) / f64::from(self.task.game.unit());
            if self.control.is_halted() || self.is_enough(root, main.nodes, drop) {
                return false;
            }
        }
        true
    }

    fn is_enough(&self, root: &Root<G::Move>, nodes: u64, drop: f64) -> bool {
        let plies = plies_to_end(root.best().score);
        let wins_in = |moves: u32| plies.is_some_and(|plies| plies > 0 && plies as u32 / 2 < moves);
        if root.depth >= self.task.last_depth() || self.task.limits.mate.is_some_and(wins_in) {
            return true;
        }
        let Some(soft) = self.budget.soft.filter(|_| !self.control.is_pondering()) else {
            return false;
        };
        let obvious = root.moves.len() == 1 && root.depth >= 4
            || plies.is_some_and(|plies| root.depth >= 2 * plies.abs() + 4);
        let focus = root.moves[0].nodes as f64 / nodes as f64;
        let deserved = soft.as_secs_f64() * importance(focus, self.stability, drop);
        obvious || self.control.clock_used().as_secs_f64() >= deserved
    }

    /// Whether to solve instead of searching deeper than `depth`.
    fn wants_solver(&self, depth: i32) -> bool {
        if !G::SOLVER || !self.task.is_selective() || depth <= self.declined {
            return false;
        }
        if self.task.limits.solve.is_some() {
            return depth >= SOLVE_PREPARATION;
        }
        let time = self.budget.soft.or(self.budget.hard);
        let left = time.map(|time| time.saturating_sub(self.control.clock_used()));
        self.task.game.wants_solver(self.task.position, depth + 1, left)
    }

    /// Runs the game's solver, and returns whether the search is over.
    fn solve(&mut self, root: &Root<G::Move>, table: &Table) -> bool {
        let (task, control) = (self.task, self.control);
        let moves: Vec<G::Move> =
            root.moves.iter().map(|root_move| root_move.line.moves[0]).collect();
        let solved = task.game.solve(&mut Solving {
            position: task.position,
            moves: &moves,
            lines: task.lines.min(moves.len()),
            outcome_only: task.limits.solve == Some(Solve::Outcome),
            demanded: task.limits.solve.is_some(),
            threads: task.threads.max(1),
            table,
            control,
            progress: &mut |finding| self.publish(finding),
        });
        self.declined = root.depth;
        let Some(lines) = solved else { return control.is_halted() };
        let reach = lines.iter().map(|line| line.moves.len()).max().unwrap_or(0);
        let depth = (reach as i32).max(self.last.as_ref().map_or(0, |last| last.depth));
        self.publish(Finding { depth, reach, certainty: Certainty::Exact, lines });
        true
    }

    fn publish(&mut self, finding: Finding<G::Move>) {
        (self.report)(&finding);
        self.last = Some(finding);
    }
}
