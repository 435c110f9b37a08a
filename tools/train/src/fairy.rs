//! Training for Capablanca's pieces on 10x8: self-play, from the chess network stretched to fit.

use std::sync::Arc;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use quadriga::eval::network::{Network, Shape};
use quadriga::game::seed::Random;
use quadriga::game::{Game, Player};
use quadriga::games::chess::{Piece, evaluation as chess};
use quadriga::games::fairy::network::{FILES, Pieces, RANKS, SHAPE, WIDTH, placement};
use quadriga::games::fairy::{Catalog, Fairy, NARROW, Position, Section};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::network::{Features, Sample};
use crate::rounds::Rounds;
use crate::selfplay::{SelfPlay, Subject};

/// The first ranks of Capablanca's chess, Gothic chess and Janus chess, as often as they are played.
const ROWS: [&[u8; FILES]; 5] =
    [b"rnabqkbcnr", b"rnabqkbcnr", b"rnabqkbcnr", b"rnbqckabnr", b"ranbqkbnar"];
/// The chance that the pieces between a row's king and rooks are shuffled.
const SHUFFLED: f64 = 0.3;

/// The file of a chessboard that each of the ten is most like.
const LIKE_FILES: [usize; FILES] = [0, 1, 2, 3, 3, 4, 4, 5, 6, 7];
/// Each kind of piece as a sum of halves of chessmen.
const LIKE_PIECES: [&[Piece]; 8] = [
    &[Piece::Pawn; 2],
    &[Piece::King; 2],
    &[Piece::Knight; 2],
    &[Piece::Bishop; 2],
    &[Piece::Rook; 2],
    &[Piece::Queen; 2],
    &[Piece::Queen, Piece::Bishop, Piece::Knight],
    &[Piece::Queen, Piece::Rook, Piece::Knight],
];

/// The command line of the fairy task.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    rounds: Rounds,
}

/// A quiet position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Record {
    pieces: Pieces,
    mover: u8,
    target: f32,
}

struct Capablanca {
    section: Arc<Section>,
    game: Fairy<NARROW>,
}

/// Runs the task.
pub fn run(arguments: &Arguments) -> Result<()> {
    let section = Catalog::built_in().find("capablanca").context("it is built in")?.clone();
    let (game, _) = section.open(None, false)?;
    arguments.rounds.run(&SelfPlay(Capablanca { section, game }), stretched_chess_network())
}

/// Weights that see a position as the chess network would see the nearest thing to it.
fn stretched_chess_network() -> Vec<i16> {
    let (weights, small) = (chess::BUILT_IN.weights(), chess::inputs::SHAPE);
    let (old_rows, outputs) = weights.split_at(small.inputs() * WIDTH);
    let mut rows = vec![[0; WIDTH]; SHAPE.inputs()];
    for (region, rows) in rows.chunks_mut(SHAPE.placements).enumerate() {
        let old_rows = &old_rows.as_chunks::<WIDTH>().0[region * small.placements..];
        for (kind, halves) in LIKE_PIECES.into_iter().enumerate() {
            for at in 0..2 * RANKS * FILES {
                let (side, rank, file) = (at / FILES / RANKS, at / FILES % RANKS, at % FILES);
                let old = |piece: Piece| {
                    chess::inputs::placement(piece, Player::BOTH[side], 8 * rank + LIKE_FILES[file])
                };
                rows[usize::from(placement(kind, side, file, rank))] =
                    std::array::from_fn(|unit| {
                        let weight = |&piece: &Piece| old_rows[usize::from(old(piece))][unit];
                        halves.iter().map(weight).sum::<i16>() / 2
                    });
            }
        }
    }
    [rows.as_flattened(), outputs].concat()
}

impl Features<WIDTH> for Capablanca {
    type Record = Record;
    const SCALE: f32 = 250.0;
    const BATCH: usize = 16384;

    fn shape(&self) -> Shape<WIDTH> {
        SHAPE
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, record: &Record) -> Sample {
        let Record { pieces, mover, target } = *record;
        Sample::new(simd, SHAPE, (pieces, pieces.bucket()), mover.into(), target)
    }
}

impl Subject<WIDTH> for Capablanca {
    type Game = Fairy<NARROW>;
    const RATE: f32 = 0.001;
    /// The chess network has seen plenty of poor moves.
    const SIDE_LINES: f64 = 0.0;

    fn game(&self, network: Arc<Network<WIDTH>>) -> Self::Game {
        self.game.clone().with_network(network)
    }

    fn opening(&self, random: &mut Random) -> (Position<NARROW>, usize) {
        let mut row = **ROWS.choose(random).expect("there are rows");
        if random.random_bool(SHUFFLED) {
            let mut officers = [&row[1..5], &row[6..9]].concat();
            officers.shuffle(random);
            row[1..5].copy_from_slice(&officers[..4]);
            row[6..9].copy_from_slice(&officers[4..]);
        }
        let black = format!("{}/pppppppppp", String::from_utf8_lossy(&row));
        let white = format!("PPPPPPPPPP/{}", black[..FILES].to_uppercase());
        let fen = format!("{black}/10/10/10/10/{white} w KQkq - 0 1");
        let (_, start) = self.section.open(Some(&fen), false).expect("any such row is legal");
        (start, random.random_range(2..=10))
    }

    fn record(&self, position: &Position<NARROW>, target: f32) -> Record {
        let mover = self.game.turn(position).index() as u8;
        Record { pieces: Pieces::of(position), mover, target }
    }
}
