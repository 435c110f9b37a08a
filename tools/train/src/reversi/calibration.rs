//! Measures how far deeper searches move a value, which ProbCut's margins are fitted to.

use std::sync::atomic::AtomicU64;

use quadriga::game::{Game, Player};
use quadriga::games::reversi::spread::{spread, spread_to_end};
use quadriga::games::reversi::{DISC, Network, Position, Reversi, Solver};
use quadriga::search::Control;

use super::games::Record;

/// The depths that are compared, after the static evaluation.
const DEPTHS: [u32; 5] = [1, 2, 4, 6, 8];
/// Positions with up to this many empty squares are also solved.
const MOST_TO_SOLVE: u32 = 16;
/// A wrong cut in a more lopsided position rarely changes a game.
const LARGEST_MARGIN: f32 = 24.0;

/// Prints the measured and the assumed standard errors, over `count` positions at each stage.
pub fn print(network: &Network, records: &[Record], count: usize) {
    let words: Vec<AtomicU64> = (0..1 << 15).map(|_| AtomicU64::new(0)).collect();
    let control = Control::new(false);
    let mut solver = Solver::new(network, &words, &control);
    println!("empties\tshallow\tdeep\tmeasured\tassumed");
    for empties in [12, 16, 22, 30, 38, 46] {
        let samples: Vec<Vec<i32>> = records
            .iter()
            .filter(|record| {
                record.board().empties() == empties && record.margin.abs() <= LARGEST_MARGIN
            })
            .map(|record| Position::new(record.board(), Player::One))
            .filter(|position| !Reversi.legal_moves(position).is_empty())
            .take(count)
            .map(|position| values(network, &mut solver, &position))
            .collect();
        let depths: Vec<u32> = [0].into_iter().chain(DEPTHS).chain([empties]).collect();
        for deep in 1..samples.first().map_or(0, Vec::len) {
            for shallow in 0..deep {
                let squares = samples.iter().map(|row| f64::from(row[deep] - row[shallow]).powi(2));
                let measured = (squares.sum::<f64>() / samples.len() as f64).sqrt();
                let (shallow, deep) = (depths[shallow], depths[deep]);
                let assumed = match deep == empties {
                    true => spread_to_end(shallow),
                    false => spread(empties, shallow, deep),
                };
                println!("{empties}\t{shallow}\t{deep}\t{measured:.0}\t{assumed}");
            }
        }
    }
}

/// The static value, that at each depth, and the exact one if it is in reach.
fn values(network: &Network, solver: &mut Solver, position: &Position) -> Vec<i32> {
    let mut values = vec![network.value(position)];
    values.extend(DEPTHS.map(|depth| solver.estimate(position, depth).0));
    if position.board().empties() <= MOST_TO_SOLVE {
        values.extend(solver.exact(position).map(|(margin, _)| margin * DISC));
    }
    values
}
