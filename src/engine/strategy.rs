//! The ways of choosing a move.

use std::cmp::Reverse;

use rand::RngExt;

use super::{FULL_SKILL, Request, Settings, Strategy, skill};
use crate::game::{Score, Verdict, seed};
use crate::search::{self, Bound, Certainty, Control, Finding, Line, Memory, Policy, Table, Task};

/// Chooses a move as `settings` say. The last finding passed to `report` starts with it.
pub(super) fn choose<G: Policy>(
    task: Task<G>,
    settings: &Settings,
    &Request { seed, full_strength, .. }: &Request,
    memory: &mut Memory,
    control: &Control,
    report: &mut dyn FnMut(&Finding<G::Move>, &Table),
) {
    // A book is for games: an analysis gets the search's opinion.
    let from_book = settings.own_book && !task.limits.is_endless() && task.limits.mate.is_none();
    let mv = match settings.strategy {
        _ if task.limits.solve.is_some() => None,
        Strategy::Search if from_book => task.game.book_move(task.position, task.moves, seed),
        Strategy::Search => None,
        Strategy::Greedy => {
            task.moves.iter().copied().min_by_key(|&mv| Reverse(material_after(&task, mv)))
        }
        Strategy::Random => Some(task.moves[seed::random(seed).random_range(0..task.moves.len())]),
    };
    let Some(mv) = mv else {
        let level = skill::level(settings, seed);
        return match level >= FULL_SKILL || full_strength || task.limits.solve.is_some() {
            true => search::search(&task, memory, control, report),
            false => skill::search(level, task, seed, memory, control, report),
        };
    };
    control.poll(task.moves.len() as u64);
    let line = Line { score: material_after(&task, mv), bound: Bound::Exact, moves: vec![mv] };
    report(
        &Finding { depth: 1, reach: 1, certainty: Certainty::Heuristic, lines: vec![line] },
        memory.table(),
    );
}

/// The mover's lead in material after a move, or the result if that move wins, loses or draws outright.
fn material_after<G: Policy>(task: &Task<G>, mv: G::Move) -> Score {
    let (game, next) = (task.game, task.game.after(task.position, mv));
    let over = game.legal_moves(&next).is_empty();
    if over && !matches!(game.ending(&next).verdict, Verdict::Margin(_)) {
        -game.final_score(&next, 1)
    } else {
        -game.material(&next)
    }
}
