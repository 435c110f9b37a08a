//! A fixed amount of search: its node count shows whether behaviour changed, and its time the speed.

use std::time::Duration;

use super::session::DEFAULT_HASH;
use super::{Board, Error, Family, Openings, Report, Settings, Variant};
use crate::search::{Control, Limits, Memory};

const GAMES: usize = 4;
/// The positions measured in each game, and the plies played between them.
const STOPS: usize = 6;
const PLIES_BETWEEN: usize = 7;

/// The totals of a bench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bench {
    /// The same on every machine and at every vector level.
    pub nodes: u64,
    /// The time spent on those nodes.
    pub time: Duration,
}

/// Searches positions from seeded games to `depth`, or to one that suits the family. `progress`
/// gets each position and its result.
pub fn bench(
    variant: &Variant,
    depth: Option<u32>,
    mut progress: impl FnMut(&Board, &Report),
) -> Result<Bench, Error> {
    let depth = depth.unwrap_or(match variant.family {
        Family::Chess => 13,
        Family::Fairy => 10,
        Family::Draughts | Family::Reversi => 15,
        Family::Filler => 25,
    });
    let settings = Settings::default();
    let mut openings = Openings::new(variant, &settings, 1)?;
    let mut memory = Memory::new(DEFAULT_HASH).map_err(Error::refused)?;
    memory.claim();
    let mut search = |board: &Board, depth: u32| {
        let request = Limits { depth: Some(depth), ..Limits::default() }.into();
        board.search(&settings, &request, &mut memory, &Control::new(false), &mut |_| ())
    };

    let mut total = Bench::default();
    for _ in 0..GAMES {
        let mut board = openings.generate()?;
        for ply in 0..STOPS * PLIES_BETWEEN {
            let measured = ply % PLIES_BETWEEN == 0;
            let Some(report) = search(&board, if measured { depth } else { depth.min(3) }) else {
                break;
            };
            if measured {
                total = Bench { nodes: total.nodes + report.nodes, time: total.time + report.time };
                progress(&board, &report);
            }
            board.play_move(report.best_move().index);
        }
    }
    Ok(total)
}
