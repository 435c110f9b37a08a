//! The baseline opponent for `filler`: alpha-beta on cell counts, deepened until `movetime` is up.
//!
//! It plays with Quadriga's own move code and tries the largest gain first, but has no table, no
//! pruning beyond alpha-beta and no idea of territory. It speaks just enough UCI for a match.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use quadriga::game::{Game, MoveList, Notation, vector};
use quadriga::games::filler::{Colour, Filler, Fitted, Position, Setup, Style};

const UNBOUNDED: i32 = 1 << 16;
const CLOCK_INTERVAL: u64 = 256;

fn main() -> Result<()> {
    let mut position = String::new();
    for line in std::io::stdin().lines() {
        let line = line?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => {
                println!("id name Filler minimax");
                println!("option name UCI_Variant type combo default filler var filler\nuciok");
            }
            ["isready"] => println!("readyok"),
            ["position", "fen", ref rest @ ..] => position = rest.join(" "),
            ["go", "movetime", time] => answer(&position, Duration::from_millis(time.parse()?))?,
            ["go" | "position", ..] => bail!("only 'position fen' and 'go movetime' are known"),
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}

fn answer(position: &str, time: Duration) -> Result<()> {
    let (start, moves) = position.split_once("moves").unwrap_or((position, ""));
    match Fitted::new(&Setup::read(Style::Classic, start)?) {
        Fitted::Small(game, start) => think(&game, start, moves, time),
        Fitted::Medium(game, start) => think(&game, *start, moves, time),
        Fitted::Large(game, start) => think(&game, *start, moves, time),
    }
}

fn think<const WORDS: usize>(
    game: &Filler<WORDS>,
    mut position: Position<WORDS>,
    moves: &str,
    time: Duration,
) -> Result<()> {
    for text in moves.split_whitespace() {
        let colour = game.read_move(&position, &game.legal_moves(&position), text)?;
        position = game.after(&position, colour);
    }
    let mut best = *game.legal_moves(&position).first().context("the game is over")?;
    let mut search = Search { game, deadline: Instant::now() + time, nodes: 0, unfinished: true };
    let mut depth = 0;
    while std::mem::take(&mut search.unfinished) {
        let window = (-UNBOUNDED, UNBOUNDED);
        let found =
            dispatch!(vector::level(), simd => search.node(simd, &position, depth + 1, window));
        let Some((_, colour)) = found else { break };
        (best, depth) = (colour, depth + 1);
    }
    println!("info depth {depth} nodes {}\nbestmove {}", search.nodes, best.0);
    Ok(())
}

struct Search<'a, const WORDS: usize> {
    game: &'a Filler<WORDS>,
    deadline: Instant,
    nodes: u64,
    /// Whether a line of this iteration stopped short of the end of the game.
    unfinished: bool,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// The mover's lead and best move, or `None` once the time is up.
    #[simd]
    fn node<S: Simd>(
        &mut self,
        simd: S,
        position: &Position<WORDS>,
        depth: u32,
        (mut alpha, beta): (i32, i32),
    ) -> Option<(i32, Colour)> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CLOCK_INTERVAL) && Instant::now() >= self.deadline {
            return None;
        }
        let is_over = self.game.is_over(position);
        if is_over || depth == 0 {
            self.unfinished |= !is_over;
            return Some((position.lead(), Colour::default()));
        }
        let (mut moves, mut ranked) = (MoveList::new(), MoveList::new());
        self.game.generate(simd, position, &mut moves);
        for &colour in &moves {
            ranked.push((self.game.gain(position, colour), colour));
        }
        ranked.sort_by_key(|&(gain, _)| Reverse(gain));
        let mut best = ranked[0].1;
        for &(_, colour) in &ranked {
            let child = self.game.play(simd, position, colour);
            let lead = -self.node(simd, &child, depth - 1, (-beta, -alpha))?.0;
            if lead > alpha {
                (alpha, best) = (lead, colour);
            }
            if alpha >= beta {
                break;
            }
        }
        Some((alpha, best))
    }
}
