//! How a table numbers its positions.
//!
//! The pieces come in groups. The leading group (the leading pawns, or else two or three lone
//! pieces) is brought to a normal form by the board's symmetries. Each later group is of like
//! pieces, and is numbered as a combination of the squares that are still free.

use std::sync::LazyLock;

use crate::game::binomial;

/// The ways to place three different leading pieces, and two kings, up to symmetry.
const TRIPLES: u64 = 31_332;
const KING_PAIRS: u64 = 462;

/// The squares of the a1-d1-d4 triangle, in the format's order: those on the diagonal last.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];

/// The legal placings of two kings, in the format's order: both on the diagonal last.
static KINGS: LazyLock<[[u16; 64]; 10]> = LazyLock::new(|| {
    let apart = |a: usize, b: usize| (a % 8).abs_diff(b % 8).max((a / 8).abs_diff(b / 8)) > 1;
    let mut pairs: Vec<(usize, usize)> = (0..640).map(|pair| (pair / 64, pair % 64)).collect();
    pairs.retain(|&(first, second)| {
        apart(TRIANGLE[first], second) && (first < 6 || height(second) <= 0)
    });
    pairs.sort_by_key(|&(first, second)| first >= 6 && height(second) == 0);
    let mut numbers = [[0; 64]; 10];
    pairs
        .into_iter()
        .zip(0..)
        .for_each(|((first, second), number)| numbers[first][second] = number);
    numbers
});

/// What leads the pieces of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lead {
    Kings,
    Triple,
    /// Pawns whose foremost is on this file, from a to d; and whether the other side's come next.
    Pawns {
        file: usize,
        both_sides: bool,
    },
}

/// The numbering of one side's positions, with the leading pawn (if any) on one file.
#[derive(Debug)]
pub(super) struct Layout {
    /// Piece codes in the table's order: 1 to 6 for pawn to king, plus 8 for Black.
    pub pieces: Vec<u8>,
    lead: Lead,
    /// Each group's number of pieces, and its weight in the index.
    groups: Vec<(usize, u64)>,
    pub size: u64,
}

impl Layout {
    /// `places` say how significant the leading group and the other side's pawns are in the index.
    pub fn new(pieces: Vec<u8>, lead: Lead, places: [usize; 2]) -> Self {
        let alike = |pieces: &[u8]| pieces.chunk_by(u8::eq).map(<[u8]>::len).collect::<Vec<_>>();
        let lengths = match lead {
            Lead::Kings => [vec![2], alike(&pieces[2..])].concat(),
            Lead::Triple => [vec![3], alike(&pieces[3..])].concat(),
            Lead::Pawns { .. } => alike(&pieces),
        };
        let placed = 1 + usize::from(matches!(lead, Lead::Pawns { both_sides: true, .. }));
        let mut by_significance: Vec<usize> = (placed..lengths.len()).collect();
        let mut fixed: Vec<usize> = (0..placed).collect();
        fixed.sort_by_key(|&group| places[group]);
        for group in fixed {
            by_significance.insert(places[group].min(by_significance.len()), group);
        }

        let (mut groups, mut size) = (vec![(0, 0); lengths.len()], 1);
        for group in by_significance {
            let (length, earlier) = (lengths[group], lengths[..group].iter().sum::<usize>());
            groups[group] = (length, size);
            size *= match (group, lead) {
                (0, Lead::Kings) => KING_PAIRS,
                (0, Lead::Triple) => TRIPLES,
                (0, Lead::Pawns { file, .. }) => pawns_below(length, 56 + file),
                _ => binomial(if group < placed { 48 } else { 64 } - earlier, length),
            };
        }
        Self { pieces, lead, groups, size }
    }

    /// The index of the position whose pieces stand on `squares`, in the table's order.
    pub fn index(&self, squares: &mut [usize]) -> Option<u64> {
        let (leading, weight) = self.groups[0];
        self.normalise(squares, leading);
        let mut index = weight
            * match self.lead {
                Lead::Kings => KINGS[in_triangle(squares[0])?][squares[1]].into(),
                Lead::Triple => triple(squares[0], squares[1], squares[2])?,
                Lead::Pawns { .. } => {
                    let others = squares[1..leading].iter().rev().map(|&square| pawn_order(square));
                    pawns_below(leading, squares[0]) + combination(others)
                }
            };
        let mut done = leading;
        for &(length, weight) in &self.groups[1..] {
            let (earlier, rest) = squares.split_at_mut(done);
            rest[..length].sort_unstable();
            let first_rank = if self.pieces[done] & 7 == 1 { 8 } else { 0 };
            let free = |&square: &usize| {
                square - earlier.iter().filter(|&&taken| taken < square).count() - first_rank
            };
            index += weight * combination(rest[..length].iter().map(free));
            done += length;
        }
        Some(index)
    }

    fn normalise(&self, squares: &mut [usize], leading: usize) {
        let apply = |squares: &mut [usize], change: fn(usize) -> usize| {
            squares.iter_mut().for_each(|square| *square = change(*square));
        };
        let by_order =
            |pawns: &mut [usize]| pawns.sort_unstable_by_key(|&square| !pawn_order(square));
        let pawns = matches!(self.lead, Lead::Pawns { .. });
        if pawns {
            by_order(&mut squares[..leading]);
        }
        if squares[0] % 8 > 3 {
            apply(squares, |square| square ^ 7);
        }
        if pawns {
            return by_order(&mut squares[..leading]);
        }
        if squares[0] / 8 > 3 {
            apply(squares, |square| square ^ 56);
        }
        if squares[..leading].iter().map(|&square| height(square)).find(|&height| height != 0)
            > Some(0)
        {
            apply(squares, |square| square % 8 * 8 + square / 8);
        }
    }
}

/// How far a file is from the nearer edge.
pub(super) fn edge_distance(square: usize) -> usize {
    (square % 8).min(7 - square % 8)
}

/// 47 down to 0, from the edges inward and then up the board. The highest pawn leads.
fn pawn_order(square: usize) -> usize {
    47 - 2 * (6 * edge_distance(square) + square / 8 - 1) - usize::from(square % 8 > 3)
}

/// The placings of `count` leading pawns whose leader is below `square` on its file.
fn pawns_below(count: usize, square: usize) -> u64 {
    (8 + square % 8..square).step_by(8).map(|below| binomial(pawn_order(below), count - 1)).sum()
}

/// The four cases go by how many of the pieces, in order, are on the diagonal.
fn triple(a: usize, b: usize, c: usize) -> Option<u64> {
    let (skip_b, skip_c) = (usize::from(b > a), usize::from(c > a) + usize::from(c > b));
    let below_diagonal = |square: usize| (0..square).filter(|&other| height(other) < 0).count();
    let both = || a / 8 * 7 + b / 8 - skip_b;
    let (one, two, three) = (6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28);
    let index = match [a, b, c].map(|square| height(square) == 0) {
        [false, _, _] => (in_triangle(a)? * 63 + b - skip_b) * 62 + c - skip_c,
        [_, false, _] => one + (a / 8 * 28 + below_diagonal(b)) * 62 + c - skip_c,
        [_, _, false] => one + two + both() * 28 + below_diagonal(c),
        _ => one + two + three + both() * 6 + c / 8 - skip_c,
    };
    Some(index as u64)
}

fn in_triangle(square: usize) -> Option<usize> {
    TRIANGLE.iter().position(|&inside| inside == square)
}

/// How far a square is above the a1-h8 diagonal.
fn height(square: usize) -> isize {
    (square / 8) as isize - (square % 8) as isize
}

/// The rank of a rising sequence among all of its length.
fn combination(members: impl Iterator<Item = usize>) -> u64 {
    members.zip(1..).map(|(member, place)| binomial(member, place)).sum()
}
