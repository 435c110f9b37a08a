//! Solving the two tables that hold some material with either side to move.
//!
//! Only kings move back and forth. So the positions with the men on given squares form a block that
//! play never returns to, and blocks are solved one at a time, the most advanced first. Within a
//! block, values spread backwards along king moves, nearest results first.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::index::{Kind, Material};
use super::{Tablebase, Value};
use crate::game::{Bits, Player, Sink, vector};
use crate::games::draughts::draws::Countdown;
use crate::games::draughts::{Move, Position};

/// The tables for `material` and its swapped form. Those of all lower stages must be in `lower`.
/// `advance` is told how many more indices are done.
pub fn solve(lower: &Tablebase, material: Material, advance: &dyn Fn(usize)) -> [Vec<Value>; 2] {
    let indexer = &lower.indexer;
    let sets =
        |kind, sizes: [u32; 2]| Player::BOTH.map(|p| indexer.sets(kind, sizes[p.index()], p));
    let (men, kings) = (sets(Kind::Men, material.men), sets(Kind::Kings, material.kings));
    let block_length = kings[0].len() * kings[1].len();
    let mut solver = Solver {
        lower,
        material,
        tables: [(); 2].map(|()| vec![Value::DRAW; indexer.length(material)]),
        kings: &kings,
        men: [0; 2],
        starts: [0; 2],
        open: [(); 2].map(|()| vec![0; block_length]),
        queue: vec![Vec::new(); 1 << 7],
        farthest: 0,
    };
    for (first, &first_men) in men[0].iter().enumerate() {
        for (second, &second_men) in men[1].iter().enumerate() {
            let blocks = [first * men[1].len() + second, second * men[0].len() + first];
            solver.men = [first_men, second_men];
            solver.starts = blocks.map(|block| block * block_length);
            if first_men & second_men == 0 {
                dispatch!(vector::level(), simd => solve_block(simd, &mut solver));
            }
        }
        advance(men[1].len() * block_length);
    }
    solver.tables
}

/// A position in the current block.
#[derive(Clone, Copy)]
struct Node {
    turn: Player,
    /// The ranks of the mover's kings and the opponent's.
    ranks: [u32; 2],
}

/// In [`Solver::open`], marks a position whose value has been passed on.
const SETTLED: u8 = u8::MAX;

/// Arrays of two are by player: the one to move, or the owner of the pieces.
struct Solver<'a> {
    lower: &'a Tablebase,
    /// With player one to move.
    material: Material,
    /// The best value found so far for each position.
    tables: [Vec<Value>; 2],
    /// Every set of kings, by rank.
    kings: &'a [Vec<u64>; 2],
    /// The block's men.
    men: [u64; 2],
    /// The block's first index.
    starts: [usize; 2],
    /// For each position in the block, how many of its king moves have no value yet.
    open: [Vec<u8>; 2],
    /// By distance, the positions that are won or lost.
    queue: Vec<Vec<Node>>,
    /// The greatest distance in the queue.
    farthest: usize,
}

#[simd]
fn solve_block<S: Simd>(_simd: S, solver: &mut Solver) {
    let mut countdown = None;
    for turn in Player::BOTH {
        for ours in 0..solver.kings[turn.index()].len() as u32 {
            for theirs in 0..solver.kings[(!turn).index()].len() as u32 {
                let node = Node { turn, ranks: [ours, theirs] };
                let position = solver.position(node);
                if position.piece_count() == solver.material.pieces() {
                    let rule =
                        countdown.get_or_insert_with(|| solver.lower.game.countdown(&position));
                    solver.look_ahead(node, &position, *rule);
                }
            }
        }
    }
    let limit = countdown.map_or(0, |countdown| countdown.limit.into());
    let mut distance = 0;
    while distance <= solver.farthest {
        while let Some(node) = solver.queue[distance].pop() {
            if distance <= limit {
                solver.settle(node);
            }
        }
        distance += 1;
    }
    solver.farthest = 0;
    for turn in 0..2 {
        let values = &mut solver.tables[turn][solver.starts[turn]..];
        for (value, open) in values.iter_mut().zip(&mut solver.open[turn]) {
            *value = if *open == SETTLED { *value } else { Value::DRAW };
            *open = 0;
        }
    }
}

impl Solver<'_> {
    #[inline(always)]
    fn position(&self, node: Node) -> Position {
        let (us, them) = (node.turn.index(), (!node.turn).index());
        let kings =
            [self.kings[us][node.ranks[0] as usize], self.kings[them][node.ranks[1] as usize]];
        let mut pieces = self.men;
        pieces[us] |= kings[0];
        pieces[them] |= kings[1];
        Position::new(pieces, kings[0] | kings[1], node.turn)
    }

    /// A position's value so far, and its count of open moves.
    #[inline(always)]
    fn entry(&mut self, node: Node) -> (&mut Value, &mut u8) {
        let (us, them) = (node.turn.index(), (!node.turn).index());
        let offset = node.ranks[0] as usize * self.kings[them].len() + node.ranks[1] as usize;
        (&mut self.tables[us][self.starts[us] + offset], &mut self.open[us][offset])
    }

    #[inline(always)]
    fn enqueue(&mut self, node: Node, value: Value) {
        let distance = usize::from(value.distance());
        self.queue[distance].push(node);
        self.farthest = self.farthest.max(distance);
    }

    /// Gives a position the value of its best move out of the block, and counts the others.
    #[inline(always)]
    fn look_ahead(&mut self, node: Node, position: &Position, countdown: Countdown) {
        let mut exits = Exits { solver: self, position, countdown, best: Value::LOST, open: 0 };
        self.lower.game.generate_moves(position, &mut exits);
        let Exits { best, open, .. } = exits;
        let entry = self.entry(node);
        (*entry.0, *entry.1) = (best, open);
        if best > Value::DRAW || best < Value::DRAW && open == 0 {
            self.enqueue(node, best);
        }
    }

    /// Passes a final value on to the positions that a king move leads here from.
    #[inline(always)]
    fn settle(&mut self, node: Node) {
        let (value, open) = self.entry(node);
        let offer = value.backed_up(false);
        if std::mem::replace(open, SETTLED) == SETTLED {
            return;
        }
        let (position, lower, turn) = (self.position(node), self.lower, !node.turn);
        let (kings, empty) = (position.theirs & position.kings, lower.game.empty(&position));
        for to in Bits(kings) {
            for from in Bits(lower.game.king_targets(to, empty)) {
                let rank = lower.indexer.rank(Kind::Kings, kings ^ 1 << to | 1 << from, turn);
                let before = Node { turn, ranks: [rank as u32, node.ranks[0]] };
                let (value, open) = self.entry(before);
                // A position with no open move was bound to capture, and so does not lead here.
                if matches!(*open, 0 | SETTLED) {
                    continue;
                }
                let wins_sooner = offer > Value::DRAW.max(*value);
                (*value, *open) = (offer.max(*value), *open - 1);
                if wins_sooner || *open == 0 && *value < Value::DRAW {
                    let value = *value;
                    self.enqueue(before, value);
                }
            }
        }
    }
}

/// Looks up the moves that leave the block, and counts those that stay.
struct Exits<'a> {
    solver: &'a Solver<'a>,
    position: &'a Position,
    countdown: Countdown,
    best: Value,
    open: u8,
}

impl Sink<Move> for Exits<'_> {
    #[inline(always)]
    fn take(&mut self, moves: impl ExactSizeIterator<Item = Move>) {
        let (Solver { lower, material, tables, .. }, position) = (self.solver, self.position);
        let count = moves.size_hint().0;
        for mv in moves {
            let is_step = mv.victims(position) == 0;
            // The generator gives each king's steps as one set.
            if is_step && mv.0 & position.kings != 0 {
                self.open += count as u8;
                return;
            }
            let next = lower.game.play_move(position, mv);
            let value = if is_step && next.kings == position.kings {
                let material =
                    if next.turn == Player::One { *material } else { material.swapped() };
                tables[next.turn.index()][lower.indexer.index(material, &next)]
            } else {
                lower.value(&next).expect("lower stages are built first")
            };
            self.best = self.best.max(value.backed_up(self.countdown.plies(&next) == 0));
        }
    }
}
