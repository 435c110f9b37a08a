//! A position, a move, and how the one changes the other.

use super::rules::{CLASSES, CODES, Code, EMPTY, Rules, side_of};
use super::squares::{NOWHERE, SQUARES, Squares, distance, file_of, rank_of, stored};
use crate::game::mix;

/// What a move does besides taking a piece from one square to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Special {
    #[default]
    Nothing,
    /// The target is the rook's square.
    Castle,
    EnPassant,
}

/// A move in fairy chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    from: u8,
    to: u8,
    /// What the piece turns into, or [`EMPTY`].
    pub(super) promotion: Code,
    pub(super) special: Special,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(from: usize, to: usize, promotion: Code, special: Special) -> Self {
        Self { from: from as u8, to: to as u8, promotion, special }
    }

    #[inline(always)]
    pub(super) fn from(self) -> usize {
        self.from.into()
    }

    #[inline(always)]
    pub(super) fn to(self) -> usize {
        self.to.into()
    }

    /// For castling, 0 on the queenside and 1 on the kingside.
    #[inline(always)]
    pub(super) fn wing(self) -> usize {
        usize::from(self.to > self.from)
    }
}

/// The squares of the pieces that one side may still castle with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rights {
    pub king: u8,
    /// Queenside, then kingside.
    pub rooks: [u8; 2],
}

impl Rights {
    pub const NONE: Self = Self { king: NOWHERE, rooks: [NOWHERE; 2] };

    #[inline(always)]
    fn touch(&mut self, from: u8, to: u8) {
        let kept = |rook| if rook == from || rook == to { NOWHERE } else { rook };
        let rooks = [kept(self.rooks[0]), kept(self.rooks[1])];
        let lost = self.king == from || self.king == to || rooks == [NOWHERE; 2];
        *self = if lost { Self::NONE } else { Self { king: self.king, rooks } };
    }
}

/// A position in fairy chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const W: usize> {
    pub(super) cells: [Code; SQUARES],
    /// The squares of White's pieces and of Black's.
    pub(super) sides: [Squares<W>; 2],
    /// The squares of both sides' pieces of each class.
    pub(super) classes: [Squares<W>; CLASSES],
    /// In check, the squares that a piece might end it on. Otherwise, the squares that a piece
    /// might expose its king by leaving or entering.
    pub(super) critical: Squares<W>,
    /// The key of the pawn-like pieces.
    pub(super) pawn_key: u64,
    /// The key of each side's other pieces.
    pub(super) officer_keys: [u64; 2],
    /// How many there are of each piece.
    pub(super) counts: [u8; CODES],
    /// The square of each side's royal king.
    pub(super) kings: [u8; 2],
    pub(super) rights: [Rights; 2],
    /// The start and end of the last move, if the piece can be captured en passant.
    pub(super) rush: [u8; 2],
    /// The square of a royal piece of the mover that is attacked.
    pub(super) check: u8,
    pub(super) black_to_move: bool,
    /// The plies since the last progress.
    pub(super) clock: u16,
    pub(super) move_number: u16,
}

impl<const W: usize> Position<W> {
    pub(super) const EMPTY: Self = Self {
        cells: [EMPTY; SQUARES],
        sides: [Squares::NONE; 2],
        classes: [Squares::NONE; CLASSES],
        critical: Squares::NONE,
        pawn_key: 0,
        officer_keys: [0; 2],
        counts: [0; CODES],
        kings: [NOWHERE; 2],
        rights: [Rights::NONE; 2],
        rush: [NOWHERE; 2],
        check: NOWHERE,
        black_to_move: false,
        clock: 0,
        move_number: 1,
    };

    /// The side to move: 0 for White.
    #[inline(always)]
    pub(super) fn mover(&self) -> usize {
        self.black_to_move.into()
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Squares<W> {
        self.sides[0] | self.sides[1]
    }

    /// The squares of both sides' pawn-like pieces.
    #[inline(always)]
    pub(super) fn pawns(&self) -> Squares<W> {
        self.classes[0]
    }

    #[inline(always)]
    pub(super) fn in_check(&self) -> bool {
        self.check != NOWHERE
    }

    #[inline(always)]
    pub(super) fn count(&self, code: Code) -> u8 {
        self.counts[usize::from(code)]
    }

    /// The square of the piece that a move captures.
    #[inline(always)]
    pub(super) fn victim(&self, mv: Move) -> Option<usize> {
        match mv.special {
            Special::Nothing => (self.cells[mv.to()] != EMPTY).then_some(mv.to()),
            Special::Castle => None,
            Special::EnPassant => stored(self.rush[1]),
        }
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.key_with(self.rush, self.black_to_move)
    }

    #[inline(always)]
    pub(super) fn key_with(&self, rush: [u8; 2], black_to_move: bool) -> u64 {
        let ([a, b], [c, d]) = (self.rights[0].rooks, self.rights[1].rooks);
        let state = [a, b, c, d, rush[0], rush[1], black_to_move.into(), 0];
        self.pawn_key
            ^ self.officer_keys[0]
            ^ self.officer_keys[1]
            ^ mix([u64::from_le_bytes(state)])
    }
}

impl<const W: usize> Rules<W> {
    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&self, position: &mut Position<W>, square: usize, code: Code) {
        position.cells[square] = code;
        position.counts[usize::from(code)] += 1;
        if self.piece(code).royal {
            position.kings[side_of(code)] = square as u8;
        }
        self.toggle(position, square, code);
    }

    /// Takes the piece off a square.
    #[inline(always)]
    fn lift(&self, position: &mut Position<W>, square: usize) -> Code {
        let code = std::mem::replace(&mut position.cells[square], EMPTY);
        position.counts[usize::from(code)] -= 1;
        self.toggle(position, square, code);
        code
    }

    #[inline(always)]
    fn toggle(&self, position: &mut Position<W>, square: usize, code: Code) {
        let (piece, side) = (self.piece(code), side_of(code));
        position.sides[side] = position.sides[side] ^ Squares::of(square);
        for (class, squares) in position.classes.iter_mut().enumerate() {
            squares.flip_if(piece.classes >> class & 1 != 0, square);
        }
        if piece.pawn_like {
            position.pawn_key ^= piece.keys[square];
        } else {
            position.officer_keys[side] ^= piece.keys[square];
        }
    }

    /// Moves the pieces, and changes nothing else.
    #[inline(always)]
    pub fn shift_pieces(&self, position: &mut Position<W>, mv: Move) {
        if let Some(victim) = position.victim(mv) {
            self.lift(position, victim);
        }
        let code = self.lift(position, mv.from());
        let mut to = mv.to();
        if mv.special == Special::Castle {
            let rook = self.lift(position, to);
            let rook_target;
            (to, rook_target) = self.castled(mv.from(), mv.wing());
            self.put(position, rook_target, rook);
        }
        self.put(position, to, if mv.promotion == EMPTY { code } else { mv.promotion });
    }

    /// Makes a legal move.
    #[inline(always)]
    pub fn play(&self, position: &mut Position<W>, mv: Move) {
        let (from, to, code) = (mv.from(), mv.to(), position.cells[mv.from()]);
        let piece = self.piece(code);
        let progress = position.victim(mv).is_some()
            || mv.promotion != EMPTY
            || piece.resets_count && !piece.moves.range(to).has(from);
        self.shift_pieces(position, mv);
        for rights in &mut position.rights {
            rights.touch(mv.from, mv.to);
        }
        position.clock = if progress { 0 } else { position.clock.saturating_add(1) };
        position.move_number = position.move_number.saturating_add(position.black_to_move.into());
        self.hand_over(position);
        let plain = mv.promotion == EMPTY && mv.special == Special::Nothing;
        if piece.home.has(from) && plain && self.is_rush(code, from, to) {
            self.allow_en_passant(position, from, to);
        }
    }

    /// Gives the turn to the other side.
    #[inline(always)]
    pub fn hand_over(&self, position: &mut Position<W>) {
        position.black_to_move ^= true;
        position.rush = [NOWHERE; 2];
        self.find_threats(position);
    }

    /// Whether a piece needs a first move to get from one square to another.
    #[inline(always)]
    pub fn is_rush(&self, code: Code, from: usize, to: usize) -> bool {
        let piece = self.piece(code);
        piece.first_moves.range(from).has(to) && !piece.moves.range(from).has(to)
    }

    /// Records a first move by the side that just moved, if an en passant capture is legal. A
    /// capture that is not must leave the key alone, or repetitions would be missed.
    pub fn allow_en_passant(&self, position: &mut Position<W>, from: usize, to: usize) {
        position.rush = [from as u8, to as u8];
        let mut possible = false;
        self.en_passant_moves(position, |_| possible = true);
        if !possible {
            position.rush = [NOWHERE; 2];
        }
    }
}

/// The squares strictly between two on a file, rank or diagonal.
pub fn passed_squares<const W: usize>(from: usize, to: usize) -> Squares<W> {
    let steps = distance(from, to);
    let sides = [file_of(from).abs_diff(file_of(to)), rank_of(from).abs_diff(rank_of(to))];
    if steps == 0 || sides.iter().any(|&side| side != 0 && side != steps) {
        return Squares::NONE;
    }
    let (low, stride) = (from.min(to), from.abs_diff(to) / steps);
    (1..steps).map(|step| low + step * stride).collect()
}
