//! Makes varied quiet positions, each at the price of one evaluation by the teacher.
//!
//! A game goes from one quiet position to the next by trying some random moves, playing out the
//! winning captures after each, and keeping the result that the teacher likes best. The rejected
//! results are recorded too, since most of what a search evaluates comes after a poor move.
//!
//! Positions from one game are much alike, so many hasty games teach more than a few good ones.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use quadriga::game::seed::Random;
use quadriga::game::{Game, MoveList, Score};
use quadriga::games::chess::{Chess, Kind, Move, Piece, Position, START, shuffled_start};
use quadriga::search::Policy;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::record::Record;
use super::teacher::{Judge, Teacher};

/// The teacher's value of a pawn.
const PAWN: i32 = 350;
const LONGEST_GAME: usize = 140;
/// A game ends after this many plies with no capture or pawn move.
const PATIENCE: usize = 24;
/// How many moves a game compares at each step.
const BREADTHS: [usize; 4] = [4, 5, 7, 10];
/// How many of the compared positions are recorded at each step, on average.
const KEPT: f64 = 2.5;
/// The chance that a move which loses material is compared all the same.
const RASHNESS: f64 = 0.07;
const AHEAD: Score = 150;
const DECIDED: Score = 450;
/// A lead that grows by this much in one step comes of a blunder.
const SWING: Score = 120;

struct Explorer<'a> {
    game: Chess,
    judge: Judge<'a>,
    random: &'a mut Random,
    records: Vec<Record>,
}

/// At least `count` labelled positions.
#[simd]
pub fn explore<S: Simd>(
    simd: S,
    teacher: &Teacher,
    random: &mut Random,
    count: usize,
) -> Vec<Record> {
    let (game, _) = Chess::new(None, true).expect("the start is legal");
    let mut explorer = Explorer { game, judge: teacher.judge(), random, records: Vec::new() };
    while explorer.records.len() < count {
        explorer.play_game(simd);
    }
    explorer.records
}

impl Explorer<'_> {
    fn play_game<S: Simd>(&mut self, simd: S) {
        let Some(position) = start(self.random) else { return };
        let (opening, to_the_end) = (self.random.random_range(0..4), self.random.random_bool(0.2));
        let usual = BREADTHS[self.random.random_range(0..BREADTHS.len())];
        let (mut line, mut lopsided) = (vec![(position, 0)], 0);
        for step in 0..LONGEST_GAME {
            let (position, lead): (Position, Score) = line[line.len() - 1];
            // A side that is ahead relaxes, so that most games stay close and reach an ending.
            let breadth = if step < opening || lead > AHEAD && !to_the_end { 2 } else { usual };
            let Some((next, score)) = self.step(simd, &position, breadth) else { return };
            // Such shallow play blunders often, so most blunders are taken back.
            if score.abs() > lead.abs() + SWING && line.len() > 2 && self.random.random_bool(0.85) {
                line.pop();
                continue;
            }
            line.push((next, score));
            lopsided += usize::from(score.abs() > DECIDED);
            // With few pieces left, there is less to learn from each further ply.
            let bare = next.occupied().count_ones() <= 8 && self.random.random_bool(0.04);
            if bare || lopsided > 2 && !to_the_end || self.game.reversible_plies(&next) >= PATIENCE
            {
                return;
            }
        }
    }

    /// The best of the quiet positions that some moves lead to, and its score for its own mover.
    #[simd]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        from: &Position,
        breadth: usize,
    ) -> Option<(Position, Score)> {
        let mut moves = MoveList::new();
        self.game.generate(simd, from, &mut moves);
        // Trades and castling get a second ticket, or they would be much rarer than in real games.
        for index in 0..moves.len() {
            if self.game.is_noisy(from, moves[index]) || moves[index].kind == Kind::Castle {
                moves.push(moves[index]);
            }
        }
        let (mut best, mut best_value, mut tried) = (None, Score::MIN, 0);
        while tried < breadth && !moves.is_empty() {
            let mv = moves.swap_remove(self.random.random_range(0..moves.len()));
            let sound = self.game.exchange_reaches(simd, from, mv, 0);
            if !sound && !self.random.random_bool(RASHNESS) {
                continue;
            }
            let Some(quiet) = self.settle(simd, self.game.play(simd, from, mv)) else { continue };
            let mover = self.game.turn(&quiet);
            let score = self.judge.value(simd, &quiet, mover) * 100 / PAWN;
            if self.random.random_bool((KEPT / breadth as f64).min(1.0)) {
                self.records.push(Record::new(&quiet, mover, score));
            }
            let value = if mover == self.game.turn(from) { score } else { -score };
            if value > best_value {
                (best, best_value) = (Some((quiet, score)), value);
            }
            tried += 1;
        }
        best
    }

    /// Plays winning captures and answers checks until there is neither, unless the game ends.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, mut position: Position) -> Option<Position> {
        let game = &self.game;
        while game.draw(&position).is_none() {
            let (checked, mut moves) = (game.in_check(&position), MoveList::new());
            if checked {
                game.generate(simd, &position, &mut moves);
            } else {
                game.generate_noisy(simd, &position, &mut moves);
            }
            let (mut choice, mut best): (Option<Move>, _) = (None, i32::MIN);
            for &mv in &moves {
                let promise = game.promise(simd, &position, mv, 0);
                if promise > best && game.exchange_reaches(simd, &position, mv, 1) {
                    (choice, best) = (Some(mv), promise);
                }
            }
            let mv = match choice {
                Some(capture) => capture,
                None if checked => evasion(simd, game, &position, &mut moves, self.random)?,
                None => return Some(position),
            };
            position = game.play(simd, &position, mv);
        }
        None
    }
}

/// A random way out of check, and one that loses nothing if there is such.
#[inline(always)]
fn evasion<S: Simd>(
    simd: S,
    game: &Chess,
    position: &Position,
    moves: &mut [Move],
    random: &mut Random,
) -> Option<Move> {
    moves.shuffle(random);
    let safe =
        |mv: &&Move| mv.piece == Piece::King || game.exchange_reaches(simd, position, **mv, 0);
    moves.iter().find(safe).or(moves.first()).copied()
}

/// The usual start, or a Chess960 row for each side; sometimes with pieces taken off at random.
fn start(random: &mut Random) -> Option<Position> {
    let shuffled = random.random_bool(0.3);
    let [black, white] =
        [(); 2].map(|()| if shuffled { shuffled_start(random.random()) } else { START.to_owned() });
    let rows = [&black[..8], "pppppppp", "PPPPPPPP", &white[..8].to_uppercase()];
    let odds = *[0.0, 0.0, 0.0, 0.0, 0.0, 0.1, 0.2, 0.4].choose(random)?;
    let mut thin = |piece: char| match piece {
        'k' | 'K' => piece,
        _ if random.random_bool(odds) => '1',
        _ => piece,
    };
    let [a, b, c, d] = rows.map(|row| row.chars().map(&mut thin).collect::<String>());
    let board = (2..=8).rev().fold(format!("{a}/{b}/8/8/8/8/{c}/{d}"), |board, run| {
        board.replace(&"1".repeat(run), &run.to_string())
    });
    // A right is refused if its rook has gone, and a position if the wrong side is in check.
    ["KQkq", "Kk", "-"].into_iter().find_map(|rights| {
        Some(Chess::new(Some(&format!("{board} w {rights} - 0 1")), true).ok()?.1)
    })
}
