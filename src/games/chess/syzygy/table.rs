//! One table file: its header, and looking a position up in it.

use std::io;
use std::path::Path;

use memmap2::Mmap;
use smallvec::SmallVec;

use super::index::{Layout, Lead, edge_distance};
use super::pairs::{Pairs, Reader, number};
use crate::game::{Bits, Player, files};
use crate::games::chess::{Piece, Position};

const MOST_PIECES: usize = 7;

/// The flags of a distance table's part.
const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAP: u8 = 16;

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Metric {
    /// -2 for a loss to 2 for a win; ±1 if the fifty-move rule comes first.
    Outcome,
    /// The plies to the next capture, pawn move or mate.
    Distance,
}

/// How many of each piece White and Black have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Self {
        let count =
            |player, piece| (position.side(player) & position.pieces(piece)).count_ones() as u8;
        Self(Player::BOTH.map(|player| Piece::ALL.map(|piece| count(player, piece))))
    }

    /// Reads a name such as `KRPvKR`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_uppercase();
        let sides: [&str; 2] = name.split_once('V')?.into();
        let material = Self(
            sides.map(|side| Piece::ALL.map(|piece| side.matches(piece.letter()).count() as u8)),
        );
        let kings = material.0.map(|side| side[Piece::King as usize]);
        let pieces = material.pieces();
        (kings == [1, 1] && pieces + 1 == name.len() && (3..=MOST_PIECES).contains(&pieces))
            .then_some(material)
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn pieces(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    /// The ways in which the table's parts are led: one, or with pawns one for each of four files.
    fn leads(self) -> Vec<Lead> {
        let lone = self.0.iter().any(|side| side[..5].contains(&1));
        match self.0.map(|side| side[Piece::Pawn as usize] > 0) {
            [false, false] => vec![if lone { Lead::Triple } else { Lead::Kings }],
            [white, black] => {
                (0..4).map(|file| Lead::Pawns { file, both_sides: white && black }).collect()
            }
        }
    }

    /// Whether a header's piece codes are these pieces, with like ones together and pawns first.
    fn agrees_with(self, codes: &[u8]) -> bool {
        let count =
            |code: u8| self.0[usize::from(code >> 3)].get(usize::from(code & 7).wrapping_sub(1));
        codes.chunk_by(u8::eq).all(|alike| count(alike[0]) == Some(&(alike.len() as u8)))
            && codes.iter().enumerate().all(|(at, code)| {
                !codes[..at.saturating_sub(1)].contains(code) || codes[at - 1] == *code
            })
            && codes.is_sorted_by_key(|code| code & 7 != 1)
    }
}

/// The positions of one side to move, with the leading pawn (if any) on one file.
#[derive(Debug)]
struct Part {
    layout: Layout,
    values: Pairs,
    /// Where the real distances are listed for wins, losses, spoilt wins and saved losses.
    maps_at: [usize; 4],
}

/// A mapped table file.
#[derive(Debug)]
pub(super) struct Table {
    file: Mmap,
    symmetric: bool,
    /// 2 if both sides to move are stored.
    sides: usize,
    parts: Vec<Part>,
}

impl Table {
    pub fn open(path: &Path, material: Material, metric: Metric) -> io::Result<Self> {
        let file = files::map(path)?;
        let symmetric = material.is_symmetric();
        let sides = 1 + usize::from(metric == Metric::Outcome && !symmetric);
        let parts = read_parts(&mut Reader { file: &file, at: 0 }, material, metric, sides);
        let parts = parts.ok_or_else(|| io::Error::other("the table is damaged"))?;
        Ok(Self { file, symmetric, sides, parts })
    }

    /// The stored outcome, which a capture may better. `swapped` is whether the colours are.
    pub fn outcome(&self, position: &Position, swapped: bool) -> Option<i32> {
        let (_, _, value) = self.look_up(position, swapped)?;
        (value <= 4).then(|| value as i32 - 2)
    }

    /// The stored distance of a position whose outcome is not a draw. The inner `None` means that
    /// only the other side to move is stored.
    pub fn distance(
        &self,
        position: &Position,
        swapped: bool,
        outcome: i32,
    ) -> Option<Option<i32>> {
        let (part, black, mut value) = self.look_up(position, swapped)?;
        let flag = |flag: u8| part.values.flags & flag != 0;
        let either_side = self.symmetric && position.pawns == 0;
        if flag(BLACK_TO_MOVE) != black && !either_side {
            return Some(None);
        }
        let (map, in_plies) = match outcome {
            2 => (0, flag(WINS_IN_PLIES)),
            -2 => (1, flag(LOSSES_IN_PLIES)),
            1 => (2, false),
            _ => (3, false),
        };
        if flag(MAPPED) {
            let bytes = 1 + usize::from(flag(WIDE_MAP));
            value = number(&self.file, part.maps_at[map] + bytes * value, bytes)?;
        }
        Some(Some(1 + value as i32 * if in_plies { 1 } else { 2 }))
    }

    /// A position's part, whether the table sees Black to move, and the stored value.
    fn look_up(&self, position: &Position, swapped: bool) -> Option<(&Part, bool, usize)> {
        let swapped = swapped || self.symmetric && position.turn == Player::Two;
        let black = (position.turn == Player::Two) != swapped;
        let squares = |code: u8| {
            let side = position.side(Player::BOTH[usize::from((code > 8) != swapped)]);
            let set = side & position.pieces(Piece::ALL[usize::from(code & 7) - 1]);
            Bits(if swapped { set.swap_bytes() } else { set })
        };
        let file = match position.pawns {
            0 => 0,
            _ => squares(self.parts[0].layout.pieces[0]).map(edge_distance).min()?,
        };
        let part = &self.parts[file * self.sides + usize::from(black) % self.sides];
        let groups = part.layout.pieces.chunk_by(u8::eq);
        let mut placed: SmallVec<[usize; MOST_PIECES]> =
            groups.flat_map(|alike| squares(alike[0])).collect();
        Some((part, black, part.values.get(&self.file, part.layout.index(&mut placed)?)?))
    }
}

/// Reads a header, or fails if it does not describe exactly this file and material.
fn read_parts(
    reader: &mut Reader,
    material: Material,
    metric: Metric,
    sides: usize,
) -> Option<Vec<Part>> {
    let magic = if metric == Metric::Outcome { 0x5d23_e871 } else { 0xa50c_66d7 };
    reader.number(4).filter(|&found| found == magic)?;
    reader.skip(1)?;

    // Each byte holds a number for White to move, and one for Black.
    let mut layouts = Vec::new();
    for lead in material.leads() {
        let placed = 1 + usize::from(matches!(lead, Lead::Pawns { both_sides: true, .. }));
        let start = reader.skip(placed + material.pieces())?;
        for side in 0..sides {
            let mut numbers =
                reader.file[start..reader.at].iter().map(|byte| byte >> (4 * side) & 15);
            let places =
                [0, 1].map(
                    |group| if group < placed { numbers.next().map_or(0, usize::from) } else { 0 },
                );
            let pieces =
                Some(numbers.collect::<Vec<u8>>()).filter(|pieces| material.agrees_with(pieces))?;
            layouts.push(Layout::new(pieces, lead, places));
        }
    }
    reader.align(2);

    let part = |layout: Layout| {
        Some(Part { values: Pairs::read(reader, layout.size)?, layout, maps_at: [0; 4] })
    };
    let mut parts: Vec<Part> = layouts.into_iter().map(part).collect::<Option<_>>()?;
    if metric == Metric::Distance {
        for part in parts.iter_mut().filter(|part| part.values.flags & MAPPED != 0) {
            let bytes = 1 + usize::from(part.values.flags & WIDE_MAP != 0);
            reader.align(bytes);
            for map_at in &mut part.maps_at {
                let length = reader.number(bytes)?;
                *map_at = reader.skip(bytes * length)?;
            }
        }
        reader.align(2);
    }
    for place in [Pairs::place_checkpoints, Pairs::place_lengths, Pairs::place_blocks] {
        parts.iter_mut().try_for_each(|part| place(&mut part.values, reader))?;
    }
    // Only a checksum is left.
    (reader.at.next_multiple_of(64) + 16 == reader.file.len()).then_some(parts)
}
