//! Attacks, and which moves leave the royal pieces safe.

use super::position::{Move, Position};
use super::rules::Rules;
use super::squares::{NOWHERE, Squares, stored};

impl<const W: usize> Rules<W> {
    /// Whether any of `attackers`, which are pieces of `side`, attacks a square.
    #[inline(always)]
    pub fn is_attacked(
        &self,
        position: &Position<W>,
        square: usize,
        (side, attackers): (usize, Squares<W>),
        occupied: Squares<W>,
    ) -> bool {
        for from in self.suspects(position, side, square) & attackers {
            if self.piece(position.cells[from]).captures.reaches(from, square, occupied) {
                return true;
            }
        }
        false
    }

    /// Whether a side attacks a square, as the pieces stand.
    pub fn attacks(&self, position: &Position<W>, side: usize, square: usize) -> bool {
        self.is_attacked(position, square, (side, position.sides[side]), position.occupied())
    }

    /// Sets `check` and `critical` for the side to move.
    #[inline(always)]
    pub fn find_threats(&self, position: &mut Position<W>) {
        (position.check, position.critical) = match stored(position.kings[position.mover()]) {
            Some(king) => self.threats_to_king(position, king),
            None => (NOWHERE, Squares::NONE),
        };
        if self.pseudo_royal
            && !position.in_check()
            && let Some(square) = self.attacked_pseudo_royal(position, position.mover())
        {
            (position.check, position.critical) = (square as u8, Squares::ALL);
        }
    }

    #[inline(always)]
    fn threats_to_king(&self, position: &Position<W>, king: usize) -> (u8, Squares<W>) {
        let (them, occupied) = (position.mover() ^ 1, position.occupied());
        let (mut in_check, mut answers, mut shields) = (false, Squares::ALL, Squares::NONE);
        for from in self.suspects(position, them, king) {
            let captures = &self.piece(position.cells[from]).captures;

            captures.routes(
                from,
                king,
                #[inline(always)]
                |route| match (route.path & occupied).size() {
                    _ if route.hops => {
                        in_check |= captures.reaches(from, king, occupied);
                        shields |= route.path;
                    }
                    0 => {
                        in_check = true;
                        answers &= route.path | Squares::of(from);
                    }
                    1 => shields |= route.path & position.sides[them ^ 1],
                    _ => {}
                },
            );
        }
        if in_check { (king as u8, answers) } else { (NOWHERE, shields) }
    }

    /// Those of a piece's `targets` that leave its king safe. The piece is not the king.
    #[inline(always)]
    pub fn safe_targets(
        &self,
        position: &Position<W>,
        from: usize,
        targets: Squares<W>,
    ) -> Squares<W> {
        if position.in_check() {
            let answers = targets & position.critical;
            return if answers.is_empty() {
                answers
            } else {
                self.try_targets(position, from, answers)
            };
        }
        let doubtful =
            if position.critical.has(from) { targets } else { targets & position.critical };
        if doubtful.is_empty() {
            return targets;
        }
        (targets - doubtful) | self.try_targets(position, from, doubtful)
    }

    #[inline(never)]
    fn try_targets(&self, position: &Position<W>, from: usize, targets: Squares<W>) -> Squares<W> {
        let Some(king) = stored(position.kings[position.mover()]) else { return targets };
        let them = position.mover() ^ 1;
        let others = position.occupied() - Squares::of(from);
        let is_safe = |&to: &usize| {
            let attackers = (them, position.sides[them] - Squares::of(to));
            !self.is_attacked(position, king, attackers, others | Squares::of(to))
        };
        targets.filter(is_safe).collect()
    }

    /// Those of the king's `targets` where it is not attacked.
    #[inline(always)]
    pub fn safe_king_targets(
        &self,
        position: &Position<W>,
        king: usize,
        targets: Squares<W>,
    ) -> Squares<W> {
        let them = position.mover() ^ 1;
        let occupied = position.occupied() - Squares::of(king);
        let mut sources = Squares::NONE;
        for to in targets {
            sources |= self.suspects(position, them, to);
        }
        let mut safe = targets;
        for from in sources {
            let captures = &self.piece(position.cells[from]).captures;
            safe = safe - captures.targets(from, occupied);
        }
        safe
    }

    /// Whether a move of any sort leaves the king safe, found by making it.
    pub fn leaves_king_safe(&self, position: &Position<W>, mv: Move) -> bool {
        let mut next = *position;
        self.shift_pieces(&mut next, mv);
        let us = position.mover();
        stored(next.kings[us]).is_none_or(|king| !self.attacks(&next, us ^ 1, king))
    }

    /// A side's pieces that the extinction rule cannot spare, where that makes them royal.
    pub fn pseudo_royals(&self, position: &Position<W>, side: usize) -> Squares<W> {
        let most = i32::from(self.definition.extinction.count) + 1;
        let pieces = position.sides[side];
        let is_royal = |&square: &usize| match position.cells[square] {
            _ if self.counts_all_pieces() => pieces.size() <= most,
            code => self.piece(code).vital && i32::from(position.count(code)) <= most,
        };
        if self.pseudo_royal { pieces.filter(is_royal).collect() } else { Squares::NONE }
    }

    /// The square of one of a side's pseudo-royal pieces that is attacked.
    pub fn attacked_pseudo_royal(&self, position: &Position<W>, side: usize) -> Option<usize> {
        self.pseudo_royals(position, side).find(|&square| self.attacks(position, side ^ 1, square))
    }

    /// Whether a move leaves the mover's pseudo-royal pieces safe.
    pub fn leaves_pseudo_royals_safe(&self, position: &Position<W>, mv: Move) -> bool {
        let mut next = *position;
        self.shift_pieces(&mut next, mv);
        self.attacked_pseudo_royal(&next, position.mover()).is_none()
    }
}
