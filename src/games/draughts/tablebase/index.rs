//! Where each position is in its table.
//!
//! A position is four sets: the mover's men, the opponent's men, the mover's kings and the
//! opponent's kings. Each is ranked among the sets of its size, as its owner sees the board, and
//! the ranks are the digits of the index. So one table serves both colours, and a man's step always
//! lowers its set's rank. Indices whose sets overlap are unused.

use std::fmt;

use crate::game::{Bits, Player, binomial};
use crate::games::draughts::{Draughts, Position};

/// The most pieces in any table.
pub const MOST_PIECES: u32 = 6;
const COUNTS: usize = MOST_PIECES as usize + 1;

/// The two kinds of piece.
#[derive(Clone, Copy)]
pub enum Kind {
    Men,
    Kings,
}

/// How many of each kind the mover and the opponent have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub men: [u32; 2],
    pub kings: [u32; 2],
}

impl Material {
    /// One more than the greatest [`slot`](Self::slot).
    pub const SLOTS: usize = 1 << 12;

    /// A position's material.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let Position { ours, theirs, kings, .. } = *position;
        Self {
            men: [(ours & !kings).count_ones(), (theirs & !kings).count_ones()],
            kings: [(ours & kings).count_ones(), (theirs & kings).count_ones()],
        }
    }

    /// All that has a piece on each side, by rising [`stage`](Self::stage).
    pub fn up_to(pieces: u32) -> Vec<Self> {
        let mut all: Vec<_> = (0..Self::SLOTS as u32)
            .map(|slot| Self { men: [slot >> 9, slot >> 6 & 7], kings: [slot >> 3 & 7, slot & 7] })
            .filter(|it| it.pieces() <= pieces && (0..2).all(|i| it.men[i] + it.kings[i] > 0))
            .collect();
        all.sort_by_key(|material| material.stage());
        all
    }

    /// Captures and crownings lead to a lower stage.
    pub fn stage(self) -> (u32, u32) {
        (self.pieces(), self.men[0] + self.men[1])
    }

    /// The number of pieces.
    #[inline(always)]
    pub fn pieces(self) -> u32 {
        self.men[0] + self.men[1] + self.kings[0] + self.kings[1]
    }

    /// The same material with the other side to move.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { men: [self.men[1], self.men[0]], kings: [self.kings[1], self.kings[0]] }
    }

    /// A small number that no other material has.
    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.men[0] << 9 | self.men[1] << 6 | self.kings[0] << 3 | self.kings[1]) as usize
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side =
            |i: usize| "k".repeat(self.kings[i] as usize) + &"m".repeat(self.men[i] as usize);
        write!(out, "{}-{}", side(0), side(1))
    }
}

/// Ranks sets of squares on one board.
#[derive(Debug)]
pub struct Indexer {
    /// The squares that each kind of player one's pieces can stand on.
    squares: [u64; 2],
    /// By kind, player, how many of the set lie farther on, and square: what a piece adds to a rank.
    terms: Box<[[[[u32; 64]; 8]; 2]; 2]>,
    /// By kind and size, the number of sets.
    sets: [[usize; COUNTS]; 2],
    /// The sum of a square's bit index and that of the square opposite.
    span: u32,
}

impl Indexer {
    /// The indexer for a game's board.
    pub fn new(game: &Draughts) -> Self {
        let all = game.board.squares;
        let (squares, span) = ([all & !game.board.sides[0].crowning, all], all.ilog2() + 1);
        let mut terms = Box::new([[[[0; 64]; 8]; 2]; 2]);
        for (kind, squares) in squares.into_iter().enumerate() {
            for (number, square) in Bits(squares).enumerate() {
                for farther in 0..COUNTS {
                    let term = binomial(number, farther + 1) as u32;
                    terms[kind][0][farther][square] = term;
                    terms[kind][1][farther][span as usize - square] = term;
                }
            }
        }
        let sets = squares
            .map(|bits| std::array::from_fn(|size| binomial(Bits(bits).len(), size) as usize));
        Self { squares, terms, sets, span }
    }

    /// The number of sets of a size.
    #[inline(always)]
    pub fn count(&self, kind: Kind, size: u32) -> usize {
        self.sets[kind as usize][size as usize]
    }

    /// The number of indices in a table.
    pub fn length(&self, material: Material) -> usize {
        let side = |i: usize| {
            self.count(Kind::Men, material.men[i]) * self.count(Kind::Kings, material.kings[i])
        };
        side(0) * side(1)
    }

    /// Every set of a size, by rising rank.
    pub fn sets(&self, kind: Kind, size: u32, owner: Player) -> Vec<u64> {
        let mut sets = vec![0];
        for _ in 0..size {
            let squares = Bits(self.squares[kind as usize]).map(|square| 1 << square);
            let below =
                |bit: u64| sets.iter().take_while(move |&&set| set < bit).map(move |set| set | bit);
            sets = squares.flat_map(below).collect();
        }
        let turned = |set: u64| set.reverse_bits() >> (63 - self.span);
        if owner == Player::One { sets } else { sets.into_iter().map(turned).collect() }
    }

    /// A set's place among those of its size.
    #[inline(always)]
    pub fn rank(&self, kind: Kind, set: u64, owner: Player) -> usize {
        let terms = &self.terms[kind as usize][owner.index()];
        let (mut farther, step) = match owner {
            Player::One => (0, 1),
            Player::Two => (Bits(set).len().wrapping_sub(1), usize::MAX),
        };
        let mut rank = 0;
        for square in Bits(set) {
            rank += terms[farther % 8][square % 64] as usize;
            farther = farther.wrapping_add(step);
        }
        rank
    }

    /// The index of a position in the table for its material.
    #[inline(always)]
    pub fn index(&self, material: Material, position: &Position) -> usize {
        let Position { ours, theirs, kings, turn, .. } = *position;
        let mut index = self.rank(Kind::Men, ours & !kings, turn);
        index *= self.count(Kind::Men, material.men[1]);
        index += self.rank(Kind::Men, theirs & !kings, !turn);
        index *= self.count(Kind::Kings, material.kings[0]);
        index += self.rank(Kind::Kings, ours & kings, turn);
        index *= self.count(Kind::Kings, material.kings[1]);
        index + self.rank(Kind::Kings, theirs & kings, !turn)
    }
}
