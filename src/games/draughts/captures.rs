//! Walking every path of a capture, and keeping those that the variant's priority allows.

use smallvec::SmallVec;

use super::board::{CROWNED, DIRECTIONS, Side, ahead, flight};
use super::generate::Springboards;
use super::rules::Priority;
use super::{Draughts, Move, Position};
use crate::game::{Bits, MoveList};

/// The start of a move and every square that it lands on.
pub(super) type Path = SmallVec<[usize; 4]>;

/// A capture so far. Each jump's trail lives on the stack and points to the one before.
#[derive(Clone, Copy)]
struct Trail<'a> {
    square: usize,
    /// The start, the victims, and `CROWNED` once a man has become a king.
    touched: u64,
    jumps: u32,
    /// A bit for each victim, set for a king, with the first victim highest.
    king_order: u32,
    before: Option<&'a Trail<'a>>,
}

impl Trail<'_> {
    fn as_move(&self) -> Move {
        Move(self.touched | 1 << self.square)
    }

    fn path(&self) -> Path {
        let mut path = self.before.map_or_else(Path::new, Trail::path);
        path.push(self.square);
        path
    }
}

/// The captures of one piece. Victims stay on the board until the end, so `empty` never changes.
struct Walk<'a, F> {
    game: &'a Draughts,
    side: &'a Side,
    theirs: u64,
    kings: u64,
    empty: u64,
    by_king: bool,
    /// Takes each finished capture, and its rank: only those of the highest rank are legal.
    found: F,
}

impl<F: FnMut(&Trail, u64)> Walk<'_, F> {
    #[inline(always)]
    fn jump<'a>(&self, trail: &'a Trail, victim: u64, square: usize) -> Trail<'a> {
        Trail {
            square,
            touched: trail.touched | victim,
            jumps: trail.jumps + 1,
            king_order: trail.king_order << 1 | u32::from(victim & self.kings != 0),
            before: Some(trail),
        }
    }

    #[inline(always)]
    fn finish(&mut self, trail: &Trail) {
        let (jumps, by_king) = (u64::from(trail.jumps), u64::from(self.by_king));
        let kings = || u64::from(trail.king_order.count_ones());
        let rank = match self.game.rules.priority {
            Priority::Any => 0,
            Priority::ByKing => by_king,
            Priority::MostPieces => jumps,
            Priority::MostKings => jumps << 8 | kings(),
            Priority::EarliestKings => {
                jumps << 48 | by_king << 40 | kings() << 32 | u64::from(trail.king_order)
            }
        };
        (self.found)(trail, rank);
    }

    /// Where a man lands after one more jump.
    #[inline(always)]
    fn man_landings(&self, trail: &Trail) -> u64 {
        let prey = self.theirs & !(trail.touched | self.kings & self.game.board.immune);
        Springboards::new(self.side, prey, self.empty).landings(1 << trail.square)
    }

    /// Follows a man's jumps to `landings`.
    fn man(&mut self, trail: &Trail, landings: u64) {
        for square in Bits(landings) {
            let mut next = self.jump(trail, 1 << usize::midpoint(trail.square, square), square);
            if self.side.crowning_in_passing >> square & 1 != 0 {
                next.touched |= CROWNED;
                if self.king(&next) {
                    continue;
                }
            } else if let landings @ 1.. = self.man_landings(&next) & self.game.board.chains {
                self.man(&next, landings);
                continue;
            }
            self.finish(&next);
        }
    }

    /// Follows a king's jumps, and says whether it has any.
    fn king(&mut self, trail: &Trail) -> bool {
        let rules = self.game.rules;
        let mut jumped = false;
        for direction in DIRECTIONS {
            let met = self.game.piece_met(trail.square, direction, self.empty);
            let victim = met & self.theirs & !trail.touched;
            let mut landings = ahead(victim, direction) & self.empty;
            if landings == 0 {
                continue;
            }
            jumped = true;
            if rules.kings_fly && !rules.single_captures {
                landings = flight(victim.trailing_zeros() as usize, direction, self.empty).0;
            }
            let mut goes_on = false;
            for square in Bits(landings & self.game.board.chains) {
                goes_on |= self.king(&self.jump(trail, victim, square));
            }
            for square in Bits(if goes_on { 0 } else { landings }) {
                self.finish(&self.jump(trail, victim, square));
            }
        }
        jumped
    }
}

impl Draughts {
    #[inline(always)]
    fn walk(&self, [ours, theirs, kings]: [u64; 3], side: &Side, found: impl FnMut(&Trail, u64)) {
        let empty = self.board.squares ^ ours ^ theirs;
        let mut walk = Walk { game: self, side, theirs, kings, empty, by_king: false, found };
        let jumpers = Springboards::new(side, theirs, empty).any();
        for square in Bits(ours & (jumpers | kings)) {
            let start =
                Trail { square, touched: 1 << square, jumps: 0, king_order: 0, before: None };
            walk.empty = empty | start.touched;
            walk.by_king = kings & start.touched != 0;
            if walk.by_king {
                walk.king(&start);
            } else {
                walk.man(&start, walk.man_landings(&start));
            }
        }
    }

    /// Lists the legal captures. It takes no `Position`, so that the caller's can stay in registers.
    #[inline(never)]
    pub(super) fn list_captures(
        &self,
        ours: u64,
        theirs: u64,
        kings: u64,
        side: &Side,
        moves: &mut MoveList<Move>,
    ) {
        let mut best = 0;
        self.walk([ours, theirs, kings], side, |trail, rank| {
            if rank > best {
                best = rank;
                moves.clear();
            }
            if rank == best && !moves.contains(&trail.as_move()) {
                moves.push(trail.as_move());
            }
        });
    }

    /// Every legal way to play each of some legal moves.
    pub(super) fn paths(&self, position: &Position, moves: &[Move]) -> Vec<(Move, Path)> {
        let (mut best, mut paths) = (0, Vec::new());
        let side = &self.board.sides[position.turn.index()];
        self.walk([position.ours, position.theirs, position.kings], side, |trail, rank| {
            if rank > best {
                best = rank;
                paths.clear();
            }
            if rank == best && moves.contains(&trail.as_move()) {
                paths.push((trail.as_move(), trail.path()));
            }
        });
        if paths.is_empty() {
            let ends = |mv: Move| Bits(mv.from(position)).chain(Bits(mv.to(position))).collect();
            paths.extend(moves.iter().map(|&mv| (mv, ends(mv))));
        }
        paths
    }
}
