//! Null-window searches to the end of the game, over every legal colour. Margins are in cells.

use std::cmp::Reverse;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::contest::Contest;
use super::memo::{Bounds, Entry, Memo, UNBOUNDED};
use super::setup::MOST_COLOURS;
use super::{Colour, Filler, Position};
use crate::game::{Bits, Game};
use crate::search::Control;

/// The solver gives up on a line this long, which a search thread's stack might not hold.
const LONGEST_LINE: usize = 400;

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setback {
    /// It was stopped, or a line was too long.
    Abandoned,
    /// Both players would rather wait than gain: see [`Contest::is_stalled`].
    Stalled,
}

/// Answers whether the mover can reach a target margin. An answer is a lower bound that reaches the
/// target, or an upper bound that falls short of it.
pub(super) struct Prover<'a, const WORDS: usize> {
    game: &'a Filler<WORDS>,
    memo: Memo<'a>,
    control: &'a Control,
    nodes: u64,
}

impl<'a, const WORDS: usize> Prover<'a, WORDS> {
    /// Wider nodes take longer.
    const POLL_INTERVAL: u64 = 512 / WORDS as u64;

    pub fn new(game: &'a Filler<WORDS>, memo: Memo<'a>, control: &'a Control) -> Self {
        Self { game, memo, control, nodes: 0 }
    }

    /// The answer for a position, or `None` if the search was abandoned.
    ///
    /// Its contest nearly always gives that. Only where play stalls are whole positions searched,
    /// since the count of plies without gain then matters, and with it every walled-off patch.
    #[simd]
    #[inline(never)]
    pub fn prove<S: Simd>(
        &mut self,
        simd: S,
        position: &Position<WORDS>,
        target: i32,
        ply: usize,
    ) -> Option<i32> {
        let game = self.game;
        if game.is_over(position) {
            return Some(position.lead());
        }
        let key = game.key(position);
        let known = self.memo.get(key);
        if let Some(margin) = known.and_then(|entry| settle(entry.bounds, target)) {
            return Some(margin);
        }
        let contest = Contest::new(&game.board, position);
        match self.answer(simd, &contest, target, ply) {
            Err(Setback::Stalled) => {}
            answer => return answer.ok(),
        }

        let mut moves = game.legal_moves(position);
        moves.sort_by_key(|&colour| Reverse(game.gain(position, colour)));
        let mut moves = moves.into_iter();
        let best = self.try_moves((key, known), target, moves.len(), |prover| {
            let colour = moves.next().expect("they were counted");
            let margin =
                prover.prove(simd, &game.play(simd, position, colour), 1 - target, ply + 1);
            Ok((-margin.ok_or(Setback::Abandoned)?, colour))
        });
        best.ok()
    }

    /// The move that did best in a position's last search, if it is remembered.
    pub fn best_move(&self, position: &Position<WORDS>) -> Option<Colour> {
        let board = &self.game.board;
        Some(self.memo.get(Contest::new(board, position).key(board))?.colour)
    }

    /// The answer for a contest.
    #[inline(always)]
    fn answer<S: Simd>(
        &mut self,
        simd: S,
        contest: &Contest<WORDS>,
        target: i32,
        ply: usize,
    ) -> Result<i32, Setback> {
        if ply >= LONGEST_LINE {
            return Err(Setback::Abandoned);
        }
        if contest.is_stalled() {
            return Err(Setback::Stalled);
        }
        match settle((contest.lead - contest.stake, contest.lead + contest.stake), target) {
            Some(margin) => Ok(margin),
            None => Ok(contest.lead + self.search(simd, contest, target - contest.lead, ply)?),
        }
    }

    /// The answer for how a contest's stake is shared, whatever the lead in the other cells.
    #[simd]
    #[inline(never)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        contest: &Contest<WORDS>,
        target: i32,
        ply: usize,
    ) -> Result<i32, Setback> {
        let board = &*self.game.board;
        let key = contest.key(board);
        self.memo.prefetch(key);
        if let Some(margin) = settle(contest.bounds(board), target) {
            return Ok(margin);
        }
        let known = self.memo.get(key);
        if let Some(margin) = known.and_then(|entry| settle(entry.bounds, target)) {
            return Ok(margin);
        }

        let (mut ranks, mut count) = ([0; MOST_COLOURS], 0);
        for index in Bits(contest.moves(board)) {
            let colour = Colour(index as u8);
            let did_best = u32::from(known.is_some_and(|entry| entry.colour == colour));
            ranks[count] = did_best << 31 | contest.promise(board, colour) << 8 | index as u32;
            count += 1;
        }
        let mut tried = 0;
        self.try_moves(
            (key, known),
            target,
            count,
            #[inline(always)]
            |prover| {
                let colour = take_best(&mut ranks[tried..count]);
                let (child, target) = (contest.after(board, colour), 1 - target - contest.lead);
                tried += 1;
                Ok((-prover.answer(simd, &child, target, ply + 1)? - contest.lead, colour))
            },
        )
    }

    /// The best margin of up to `count` moves, which `try_next` searches in turn. It is remembered
    /// under `key`, with what was `known` there.
    #[inline(always)]
    fn try_moves(
        &mut self,
        (key, known): (u64, Option<Entry>),
        target: i32,
        count: usize,
        mut try_next: impl FnMut(&mut Self) -> Result<(i32, Colour), Setback>,
    ) -> Result<i32, Setback> {
        let (nodes_before, mut best) = (self.nodes, (-UNBOUNDED, Colour(0)));
        for _ in 0..count {
            self.count_node()?;
            let (margin, colour) = try_next(self)?;
            if margin > best.0 {
                best = (margin, colour);
            }
            if margin >= target {
                break;
            }
        }
        self.memo.put(key, Entry::with(known, best, target), self.nodes - nodes_before);
        Ok(best.0)
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Setback> {
        self.nodes += 1;
        let halted = self.nodes.is_multiple_of(Self::POLL_INTERVAL)
            && self.control.poll(Self::POLL_INTERVAL);
        if halted { Err(Setback::Abandoned) } else { Ok(()) }
    }
}

impl<const WORDS: usize> Drop for Prover<'_, WORDS> {
    fn drop(&mut self) {
        self.control.poll(self.nodes % Self::POLL_INTERVAL);
    }
}

/// The bound that shows whether a margin reaches `target`, if either does.
#[inline(always)]
fn settle((lower, upper): Bounds, target: i32) -> Option<i32> {
    (lower >= target).then_some(lower).or((upper < target).then_some(upper))
}

/// Returns the colour in the low byte of the highest rank, and leaves the others in `ranks[1..]`.
#[inline(always)]
fn take_best(ranks: &mut [u32]) -> Colour {
    let mut best = ranks[0];
    for rank in &mut ranks[1..] {
        (best, *rank) = (best.max(*rank), best.min(*rank));
    }
    Colour(best as u8)
}
