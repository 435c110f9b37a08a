//! The legal move generator. Check and pin masks make every move legal as it is made.

use super::attacks::{Attacks, Axis, FILE_A, FILE_H, RANK_1, RANK_8, forward, pawn_attacks};
use super::{Chess, Kind, Move, Piece, Position};
use crate::game::{Bits, Player, Sink};

const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];

/// What the safety of the mover's king demands of the other pieces.
#[derive(Clone, Copy)]
struct Duties {
    /// The squares that a move may end on: all of them, unless it must answer a check.
    allowed: u64,
    /// Pieces that alone shield the king from a slider.
    pinned: u64,
}

impl Chess {
    /// Generates captures and promotions to a queen, and with `QUIET` all other moves too.
    #[inline(always)]
    pub(super) fn generate_moves<const QUIET: bool>(
        &self,
        position: &Position,
        sink: &mut impl Sink<Move>,
    ) {
        let attacks = self.attacks;
        let duties = duties(attacks, position);
        let (king, occupied) = (position.king(), position.occupied());
        let wanted = if QUIET { !position.us } else { position.them };
        self.pawn_moves::<QUIET>(position, duties, sink);

        let targets = wanted & duties.allowed;
        for from in Bits(position.knights & position.us & !duties.pinned) {
            emit(sink, Piece::Knight, from, attacks.knight(from) & targets);
        }
        let reachable = |from: usize| match duties.pinned >> from & 1 {
            0 => targets,
            _ => targets & attacks.line(king, from),
        };
        for from in Bits(position.pieces(Piece::Bishop) & position.us) {
            emit(sink, Piece::Bishop, from, attacks.bishop(from, occupied) & reachable(from));
        }
        for from in Bits(position.pieces(Piece::Rook) & position.us) {
            emit(sink, Piece::Rook, from, attacks.rook(from, occupied) & reachable(from));
        }
        for from in Bits(position.pieces(Piece::Queen) & position.us) {
            let seen = attacks.bishop(from, occupied) | attacks.rook(from, occupied);
            emit(sink, Piece::Queen, from, seen & reachable(from));
        }
        self.king_moves::<QUIET>(position, duties, attacks.king(king) & wanted, sink);
    }

    #[inline(always)]
    fn pawn_moves<const QUIET: bool>(
        &self,
        position: &Position,
        duties: Duties,
        sink: &mut impl Sink<Move>,
    ) {
        let (step, king) = (forward(position.turn), position.king());
        let (pawns, empty) = (position.pawns & position.us, !position.occupied());
        // A pinned pawn can move only along the line from its king.
        let free_along = |axis: Axis| pawns & (!duties.pinned | self.attacks.axis(king, axis));
        let (east_axis, west_axis, third_rank) = match position.turn {
            Player::One => (Axis::Rising, Axis::Falling, RANK_1 << 16),
            Player::Two => (Axis::Falling, Axis::Rising, RANK_8 >> 16),
        };
        let prey = position.them & duties.allowed;
        let east = (free_along(east_axis) & !FILE_H).rotate_left(step + 1) & prey;
        let west = (free_along(west_axis) & !FILE_A).rotate_left(step - 1) & prey;
        let stepped = free_along(Axis::File).rotate_left(step) & empty;
        let single = stepped & duties.allowed;

        let last_rank = RANK_1 | RANK_8;
        emit_pawns(sink, Piece::Pawn, Kind::Plain, step + 1, east & !last_rank);
        emit_pawns(sink, Piece::Pawn, Kind::Plain, step - 1, west & !last_rank);
        if QUIET {
            let double = (stepped & third_rank).rotate_left(step) & empty & duties.allowed;
            emit_pawns(sink, Piece::Pawn, Kind::Plain, step, single & !last_rank);
            emit_pawns(sink, Piece::Pawn, Kind::DoubleStep, 2 * step, double);
        }
        if (east | west | single) & last_rank != 0 {
            let ways = [(step + 1, east), (step - 1, west), (step, single)];
            // One loop, so that an inlining sink is compiled once for all promotions.
            for index in 0..if QUIET { 12 } else { 3 } {
                let (step, targets) = ways[index % 3];
                emit_pawns(sink, PROMOTIONS[index / 3], Kind::Promotion, step, targets & last_rank);
            }
        }
        if position.en_passant != 0 {
            let to = position.en_passant.into();
            let capturers = Bits(self.en_passant_capturers(*position, to));
            sink.take(capturers.map(|from| Move::new(from, to, Piece::Pawn, Kind::EnPassant)));
        }
    }

    #[inline(always)]
    fn king_moves<const QUIET: bool>(
        &self,
        position: &Position,
        duties: Duties,
        steps: u64,
        sink: &mut impl Sink<Move>,
    ) {
        let (attacks, king, occupied) = (self.attacks, position.king(), position.occupied());
        // In Chess960 the rook itself may be what shields the king's target.
        let rooks = match QUIET && duties.allowed == !0 {
            true => position.castling & position.us & !duties.pinned & attacks.rook(king, occupied),
            false => 0,
        };
        if steps | rooks == 0 {
            return;
        }
        let danger = self.danger(position);
        emit(sink, Piece::King, king, steps & !danger);
        for rook in Bits(rooks) {
            let castle = Move::new(king, rook, Piece::King, Kind::Castle);
            let (king_to, rook_to) = castle.castling_targets();
            let path = |from: usize, to: u8| attacks.between(from, to.into()) | 1 << to;
            let others = occupied & !(1 << king | 1 << rook);
            if path(king, king_to) & (others | danger) | path(rook, rook_to) & others == 0 {
                sink.take_one(castle);
            }
        }
    }

    /// The squares that the opponent attacks, with the mover's king lifted off the board.
    #[inline(always)]
    pub(super) fn danger(&self, position: &Position) -> u64 {
        let (attacks, them) = (self.attacks, position.them);
        let occupied = position.occupied() ^ 1 << (position.king() % 64);
        let mut danger = pawn_attacks(!position.turn, position.pawns & them)
            | attacks.king(position.kings[1].into());
        for square in Bits(position.knights & them) {
            danger |= attacks.knight(square);
        }
        for square in Bits(position.diagonal & them) {
            danger |= attacks.bishop(square, occupied);
        }
        for square in Bits(position.straight & them) {
            danger |= attacks.rook(square, occupied);
        }
        danger
    }

    /// The pawns that can legally capture en passant on `to`. Two pawns leave one rank at once,
    /// which no pin mask foresees, so each capture is tried out.
    #[cold]
    pub(super) fn en_passant_capturers(&self, position: Position, to: usize) -> u64 {
        let victim = (1u64 << to).rotate_right(forward(position.turn));
        let mut capturers = self.attacks.pawn(!position.turn, to) & position.pawns & position.us;
        for from in Bits(capturers) {
            let occupied = position.occupied() ^ victim ^ 1 << from ^ 1 << to;
            if self.attackers(&position, position.king(), occupied) & position.them & !victim != 0 {
                capturers ^= 1 << from;
            }
        }
        capturers
    }
}

#[inline(always)]
fn duties(attacks: &Attacks, position: &Position) -> Duties {
    let (king, them) = (position.king(), position.them);
    let mut checkers = them
        & (attacks.knight(king) & position.knights
            | attacks.pawn(position.turn, king) & position.pawns);
    let (mut blocks, mut pinned) = (0, 0);
    // Sliders that would see the king if none of the mover's pieces were in the way.
    let snipers = attacks.bishop(king, them) & position.diagonal
        | attacks.rook(king, them) & position.straight;
    for sniper in Bits(snipers & them) {
        let between = attacks.between(king, sniper);
        let shields = between & position.us;
        if shields == 0 {
            checkers |= 1 << sniper;
            blocks |= between;
        } else if shields & (shields - 1) == 0 {
            pinned |= shields;
        }
    }
    let allowed = match checkers.count_ones() {
        0 => !0,
        1 => checkers | blocks,
        _ => 0,
    };
    Duties { allowed, pinned }
}

#[inline(always)]
fn emit(sink: &mut impl Sink<Move>, piece: Piece, from: usize, targets: u64) {
    sink.take(Bits(targets).map(|to| Move::new(from, to, piece, Kind::Plain)));
}

/// `step` is the rotation that took the pawns to their targets.
#[inline(always)]
fn emit_pawns(sink: &mut impl Sink<Move>, piece: Piece, kind: Kind, step: u32, targets: u64) {
    sink.take(
        Bits(targets).map(|to| Move::new(to.wrapping_sub(step as usize) % 64, to, piece, kind)),
    );
}
