//! A position reduced to what is still at stake.
//!
//! A patch that only one player has a way to is as good as taken: it opens no path for the other,
//! and any colour may be played with or without it. So it is counted and left out, and positions
//! that differ only in such patches, or in who owns what, become one.

use super::board::Board;
use super::set::Set;
use super::{Colour, IDLE_LIMIT, Position};
use crate::game::mix;

/// A player who wants a bordering colour gets it after at most this many plies, because the
/// opponent can hold it for only one turn.
const LONGEST_WAIT: u8 = 3;

/// 1 in each nibble of a word.
const ONES: u64 = u64::MAX / 15;

/// The fight for the patches that both players can reach. In each pair, the mover comes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contest<const WORDS: usize> {
    pub patches: Set<WORDS>,
    /// Those of them beside each region.
    borders: [Set<WORDS>; 2],
    colours: [Colour; 2],
    /// Their cells.
    pub stake: i32,
    /// The mover's lead in all the other cells.
    pub lead: i32,
    /// The plies since the contest last changed, which is no less than the game's own count.
    idle: u8,
}

impl<const WORDS: usize> Contest<WORDS> {
    #[inline(always)]
    pub fn new(board: &Board<WORDS>, position: &Position<WORDS>) -> Self {
        let (mover, waiter) = (position.mover(), position.waiter());
        let free = board.all - position.owned();
        let (own, other) = (board.flood(mover.touched, free), board.flood(waiter.touched, free));
        let patches = own & other;
        Self {
            patches,
            borders: [mover.touched & patches, waiter.touched & patches],
            colours: [mover.colour, waiter.colour],
            stake: board.cells(patches),
            lead: position.lead() + board.cells(own) - board.cells(other),
            idle: position.idle,
        }
    }

    /// Whether the game might end for want of gains before all that was left out is taken. If so,
    /// the contest no longer stands for the position.
    #[inline(always)]
    pub fn is_stalled(&self) -> bool {
        self.idle + LONGEST_WAIT >= IDLE_LIMIT
    }

    /// A bit for each colour that is still at stake.
    #[inline(always)]
    pub fn live_colours(&self, board: &Board<WORDS>) -> u64 {
        let mut live = 0;
        for (colour, &coloured) in board.coloured[..board.shape.colours].iter().enumerate() {
            live |= u64::from(!(self.patches & coloured).is_empty()) << colour;
        }
        live
    }

    /// A bit for each legal colour, but those not at stake are alike and one stands for all.
    #[inline(always)]
    pub fn moves(&self, board: &Board<WORDS>) -> u64 {
        let (open, live) = (board.colours_but(self.colours), self.live_colours(board));
        let dead = open & !live;
        open & live | dead & dead.wrapping_neg()
    }

    /// The contest after a move. That leaves the mover's ways open, but may cut the opponent's.
    #[inline(always)]
    pub fn after(&self, board: &Board<WORDS>, colour: Colour) -> Self {
        let [own, other] = self.borders;
        let gained = own & board.coloured[colour.index()];
        let colours = [self.colours[1], colour];
        if gained.is_empty() {
            let (lead, idle) = (-self.lead, self.idle + 1);
            return Self { borders: [other, own], colours, lead, idle, ..*self };
        }
        let patches = board.flood(other, self.patches - gained);
        let stake = board.cells(patches);
        Self {
            patches,
            borders: [other & patches, (own | board.around(gained)) & patches],
            colours,
            stake,
            lead: stake - self.stake - self.lead,
            idle: 0,
        }
    }

    /// The cells at stake that the mover is nearer to, less those that the opponent is.
    #[inline(always)]
    pub fn race(&self, board: &Board<WORDS>) -> i32 {
        let ([mut own, mut other], mut open) = (self.borders, self.patches);
        let (mut won, mut lost) = (Set::EMPTY, Set::EMPTY);
        loop {
            (won, lost, open) = (won | own, lost | other, open - (own | other));
            if open.is_empty() {
                return board.cells(won) - board.cells(lost);
            }
            (own, other) = (board.around(own) & open, board.around(other) & open);
        }
    }

    /// The least and the greatest share of the stake that the mover can get, less the opponent's.
    ///
    /// A move takes or blocks one colour. So a player is sure of every second colour on their
    /// border, from the largest down, and the mover has the first pick.
    #[inline(always)]
    pub fn bounds(&self, board: &Board<WORDS>) -> (i32, i32) {
        let own = self.borders[0] - board.coloured[self.colours[1].index()];
        // The nth nibble counts the colours with more than n cells, so halving it deals them out.
        // The mover's start at 1, which rounds the halves up.
        let tally = |cells: i32| ONES & ((1 << (4 * cells.min(15))) - 1);
        let (mut first, mut second) = (ONES, 0);
        for &coloured in &board.coloured[..board.shape.colours] {
            first += tally(board.cells(own & coloured));
            second += tally(board.cells(self.borders[1] & coloured));
        }
        (2 * sum_of_halves(first) - self.stake, self.stake - 2 * sum_of_halves(second))
    }

    /// A guess at how good a move is, by what it gains, opens up, takes away and blocks.
    #[inline(always)]
    pub fn promise(&self, board: &Board<WORDS>, colour: Colour) -> u32 {
        let ([own, other], coloured) = (self.borders, board.coloured[colour.index()]);
        let gained = own & coloured;
        let opened = (board.around(gained) & self.patches) - own;
        let taking = 2 * (board.cells(gained) as u32 + (gained & other).len());
        // Trying every gain before any wait keeps the search out of stalls.
        u32::from(!gained.is_empty()) << 16 | (taking + opened.len() + (other & coloured).len())
    }

    /// A hash of all that decides how the stake is shared.
    #[inline(always)]
    pub fn key(&self, board: &Board<WORDS>) -> u64 {
        let mut key = u64::from(self.idle) << 1 | u64::from(self.colours[0] == self.colours[1]);
        for colour in self.colours {
            let is_live = !(self.patches & board.coloured[colour.index()]).is_empty();
            key = key << 4 | if is_live { u64::from(colour.0 + 1) } else { 0 };
        }
        for index in 0..WORDS {
            let [own, other] = &self.borders;
            key = mix([self.patches.0[index], own.0[index], other.0[index], key]);
        }
        key
    }
}

/// The sum of a word's nibbles, each halved and rounded down.
#[inline(always)]
fn sum_of_halves(nibbles: u64) -> i32 {
    const BYTES: u64 = u64::MAX / 255;
    let pairs = ((nibbles >> 1) & (7 * BYTES)) + ((nibbles >> 5) & (7 * BYTES));
    (pairs.wrapping_mul(BYTES) >> 56) as i32
}
