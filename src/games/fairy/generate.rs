//! The legal moves.

use smallvec::SmallVec;

use super::position::{Move, Position, Special, passed_squares};
use super::rules::{EMPTY, Rules};
use super::squares::{NOWHERE, Squares, stored};
use crate::game::Sink;

/// Moves that are found one by one. They reach the sink together, since each call of it is inlined.
type Rare = SmallVec<[Move; 32]>;

impl<const W: usize> Rules<W> {
    /// Hands over the legal moves, or with `NOISY` only the captures and promotions.
    #[inline(always)]
    pub fn generate<const NOISY: bool>(&self, position: &Position<W>, sink: &mut impl Sink<Move>) {
        if self.extinct_side(position).is_some() {
            return;
        }
        let mut rare = Rare::new();
        if self.pseudo_royal {
            self.pseudo_royal_moves::<NOISY>(position, &mut rare);
        } else {
            self.moves_for_king::<NOISY>(position, sink, &mut rare);
        }
        sink.take(rare.iter().copied());
    }

    #[inline(never)]
    fn pseudo_royal_moves<const NOISY: bool>(&self, position: &Position<W>, moves: &mut Rare) {
        let mut rare = Rare::new();
        self.moves_for_king::<NOISY>(position, moves, &mut rare);
        moves.append(&mut rare);
        moves.retain(|&mut mv| self.leaves_pseudo_royals_safe(position, mv));
    }

    /// The moves that are legal as far as the royal king is concerned.
    #[inline(always)]
    fn moves_for_king<const NOISY: bool>(
        &self,
        position: &Position<W>,
        sink: &mut impl Sink<Move>,
        rare: &mut Rare,
    ) {
        // Pieces of a sort come together, so that branches on how they move are predictable.
        let ours = position.sides[position.mover()];
        self.piece_moves::<NOISY>(position, ours & position.pawns(), sink, rare);
        self.piece_moves::<NOISY>(position, ours - position.pawns(), sink, rare);
        if position.rush[0] != NOWHERE {
            self.en_passant_moves(position, |mv| rare.push(mv));
        }
        if !NOISY {
            self.castling_moves(position, rare);
        }
    }

    #[inline(always)]
    fn piece_moves<const NOISY: bool>(
        &self,
        position: &Position<W>,
        pieces: Squares<W>,
        sink: &mut impl Sink<Move>,
        rare: &mut Rare,
    ) {
        let us = position.mover();
        let (occupied, enemies) = (position.occupied(), position.sides[us ^ 1]);
        let carefree = !position.in_check() && position.critical.is_empty();
        for from in pieces {
            let piece = self.piece(position.cells[from]);
            let mut targets = if !NOISY {
                piece.targets(from, occupied, enemies)
            } else if piece.near_promotion.has(from) {
                piece.targets(from, occupied, enemies) & (enemies | piece.promotion_region)
            } else {
                piece.captures.targets(from, occupied) & enemies
            };
            if targets.is_empty() {
                continue;
            }
            if piece.royal {
                targets = self.safe_king_targets(position, from, targets);
            } else if !carefree {
                targets = self.safe_targets(position, from, targets);
            }
            if targets.meets(piece.promotion_region) {
                self.promotion_moves(position, from, targets & piece.promotion_region, rare);
                if self.definition.must_promote {
                    targets = targets - piece.promotion_region;
                } else if NOISY {
                    targets &= enemies;
                }
            }
            sink.take(targets.map(
                #[inline(always)]
                |to| Move::new(from, to, EMPTY, Special::Nothing),
            ));
        }
    }

    #[inline(never)]
    fn promotion_moves(
        &self,
        position: &Position<W>,
        from: usize,
        targets: Squares<W>,
        moves: &mut Rare,
    ) {
        for &code in self.promotions[position.mover()].iter().rev() {
            if position.count(code) < self.piece(code).limit {
                moves.extend(targets.map(|to| Move::new(from, to, code, Special::Nothing)));
            }
        }
    }

    /// Visits the en passant captures that leave the king safe.
    #[inline(never)]
    pub fn en_passant_moves(&self, position: &Position<W>, mut visit: impl FnMut(Move)) {
        let (us, occupied) = (position.mover(), position.occupied());
        let passed = passed_squares(position.rush[0].into(), position.rush[1].into());
        for to in (passed & self.definition.sides[us].en_passant_region.resize()) - occupied {
            for from in self.suspects(position, us, to) {
                let piece = self.piece(position.cells[from]);
                let mv = Move::new(from, to, EMPTY, Special::EnPassant);
                // A piece that can simply move to the square does just that.
                if piece.takes_en_passant
                    && piece.captures.reaches(from, to, occupied)
                    && !piece.targets(from, occupied, Squares::NONE).has(to)
                    && self.leaves_king_safe(position, mv)
                {
                    visit(mv);
                }
            }
        }
    }

    #[inline(always)]
    fn castling_moves(&self, position: &Position<W>, moves: &mut Rare) {
        let rights = position.rights[position.mover()];
        let Some(king) = stored(rights.king) else { return };
        for wing in 0..2 {
            let Some(rook) = stored(rights.rooks[wing]) else { continue };
            let (king_target, rook_target) = self.castled(king, wing);
            let king_path = Squares::<W>::span(king, king_target) | Squares::of(king_target);
            let rook_path = Squares::span(rook, rook_target) | Squares::of(rook_target);
            let others = position.occupied() - Squares::of(king) - Squares::of(rook);
            let mv = Move::new(king, rook, EMPTY, Special::Castle);
            if !others.meets(king_path | rook_path)
                && self.castles_safely(position, mv, king_target)
            {
                moves.push(mv);
            }
        }
    }

    /// A royal piece may not castle out of, through or into check.
    #[inline(never)]
    fn castles_safely(&self, position: &Position<W>, mv: Move, king_target: usize) -> bool {
        let (us, king) = (position.mover(), mv.from());
        let royal =
            self.piece(position.cells[king]).royal || self.pseudo_royals(position, us).has(king);
        let mut path = Squares::<W>::span(king, king_target) | Squares::of(king);
        !(royal && path.any(|square| self.attacks(position, us ^ 1, square)))
            && self.leaves_king_safe(position, mv)
    }
}
