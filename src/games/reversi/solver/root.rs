//! From tests against a bar to exact values and lines: passes, threads, and several best moves.

use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use fearless_simd::dispatch;

use super::{BEYOND, RISKS, Solver};
use crate::game::{Game, Score, vector};
use crate::games::reversi::{DISC, Move, Network, Position, Reversi};
use crate::search::{Bound, Certainty, Finding, Line, Solving};

/// With fewer empty squares, a test is over before a second thread has started.
const FEWEST_FOR_THREADS: u32 = 15;

/// Whether the first pass is likely to end well within `time`. It takes about a hundredth of a
/// second with 20 empty squares, and twice as long for each one more.
pub fn is_affordable(empties: i32, time: Duration) -> bool {
    0.01 * 2f64.powi(empties - 20) <= time.as_secs_f64() / 2.0
}

/// The exact lines that `task` asks for, or `None` if it is stopped.
pub fn solve(task: &mut Solving<Reversi>) -> Option<Vec<Line<Move>>> {
    let empties = task.position.board.empties();
    let words = task.table.lend(1 << (empties.clamp(10, 28) * 5 / 4 - 4));
    let threads = if empties < FEWEST_FOR_THREADS { 1 } else { task.threads.max(1) };
    let solver = |_| Solver::new(Network::embedded(), words, task.control);
    let mut crew: Vec<Solver> = (0..threads).map(solver).collect();

    let (score, _) = crew[0].estimate(task.position, (empties / 4).min(6));
    let mut lines = vec![Line { score, bound: Bound::Exact, moves: vec![task.moves[0]] }];
    let mut certainty = Certainty::Heuristic;
    for risk in (0..RISKS.len()).rev().filter(|&risk| empties >= RISKS[risk].fewest_empties) {
        crew.iter_mut().for_each(|solver| solver.risk = risk as u8);
        lines = pass(&mut crew, task, &lines, certainty)?;
        if risk > 0 {
            certainty = Certainty::Selective(RISKS[risk].confidence);
            report(task, certainty, lines.clone());
        }
    }
    for line in lines.iter_mut().filter(|line| line.bound == Bound::Exact) {
        // The values are proved by now, so a stop only cuts the line short.
        extend(&mut crew, task.position, line);
    }
    Some(lines)
}

fn report(task: &mut Solving<Reversi>, certainty: Certainty, lines: Vec<Line<Move>>) {
    let empties = task.position.board.empties();
    (task.progress)(Finding { depth: empties as i32, reach: empties as usize, certainty, lines });
}

/// The best lines at the crew's risk, each of one move. `earlier` holds the last pass's, which had
/// this `certainty`.
fn pass(
    crew: &mut [Solver],
    task: &mut Solving<Reversi>,
    earlier: &[Line<Move>],
    certainty: Certainty,
) -> Option<Vec<Line<Move>>> {
    let bit = |mv: Move| mv.square().map_or(0, |square| 1 << square);
    let targets = task.moves.iter().fold(0, |targets, &mv| targets | bit(mv));
    let mut rest = Position { targets, ..*task.position };
    let (mut lines, sign_only) = (Vec::<Line<Move>>::new(), task.outcome_only);
    for rank in 0..task.lines {
        let like = earlier.get(rank).or(lines.last()).unwrap_or(&earlier[0]);
        // A stop would otherwise play a move that this pass has already bettered.
        let overtaken = &mut |(margin, mv): (i32, Move)| {
            if task.lines == 1 && certainty != Certainty::Heuristic {
                let line = Line { score: margin * DISC, bound: Bound::Lower, moves: vec![mv] };
                report(task, certainty, vec![line]);
            }
        };
        let (margin, mv) = pin(crew, &rest, (like.score, like.moves[0]), sign_only, overtaken)?;
        let bound = match margin.signum() {
            1 if sign_only => Bound::Lower,
            -1 if sign_only => Bound::Upper,
            _ => Bound::Exact,
        };
        lines.push(Line { score: margin * DISC, bound, moves: vec![mv] });
        rest.targets &= !bit(mv);
    }
    lines.sort_by_key(|line| -line.score.signum());
    Some(lines)
}

/// The best margin among the position's targets and a move that reaches it, found by moving the bar
/// from a guess at both (MTD(f)). With `sign_only`, the margin may be just a bound that has the
/// right sign. `overtaken` hears of each new best move.
pub(super) fn pin(
    crew: &mut [Solver],
    position: &Position,
    (guess, mut best): (Score, Move),
    sign_only: bool,
    overtaken: &mut dyn FnMut((i32, Move)),
) -> Option<(i32, Move)> {
    let (mut lower, mut upper) = (-BEYOND, 64);
    let mut aim = 2 * (guess + DISC).div_euclid(2 * DISC);
    let reach = if sign_only { 1 } else { BEYOND };
    while lower < upper {
        let bar = (aim - 1).clamp(-reach, reach).clamp(lower + 1, upper - 1);
        let (score, mv) = test(crew, position, best, bar)?;
        let is_candidate = best.square().is_some_and(|square| position.targets >> square & 1 != 0);
        if score > bar && mv != best {
            overtaken((score, mv));
        }
        if score > bar || !is_candidate {
            best = mv;
        }
        (lower, upper) = if score > bar { (score, upper) } else { (lower, score) };
        if sign_only && (lower > 0 || upper < 0) {
            return Some((score, best));
        }
        aim = score;
    }
    Some((lower, best))
}

/// Puts the whole crew on one test, and takes the first answer.
fn test(crew: &mut [Solver], position: &Position, hint: Move, bar: i32) -> Option<(i32, Move)> {
    let threads = if position.board.empties() < FEWEST_FOR_THREADS { 1 } else { crew.len() };
    let answer = Arc::new(OnceLock::new());
    let work = |solver: &mut Solver| {
        solver.answer = (threads > 1).then(|| Arc::clone(&answer));
        let found = dispatch!(vector::level(), simd => solver.test(simd, position, hint, bar));
        if let Some(found) = found {
            answer.get_or_init(|| found);
        }
    };
    let (leader, helpers) = crew[..threads].split_first_mut()?;
    thread::scope(|scope| {
        for helper in helpers {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || work(helper));
        }
        work(leader);
    });
    answer.get().copied()
}

/// Follows a line of exact value to the end of the game.
fn extend(crew: &mut [Solver], root: &Position, line: &mut Line<Move>) -> Option<()> {
    let (mut position, mut margin) = (Reversi.after(root, line.moves[0]), -line.score / DISC);
    while !Reversi.legal_moves(&position).is_empty() {
        let hint = Move(crew[0].shared.get(position.board).square);
        let (_, mv) = test(crew, &position, hint, margin - 1)?;
        line.moves.push(mv);
        (position, margin) = (Reversi.after(&position, mv), -margin);
    }
    Some(())
}
