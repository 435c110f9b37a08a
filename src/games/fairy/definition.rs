//! A variant as its section describes it, before anything is compiled.

use super::betza::Movement;
use super::squares::{SIDE, Squares, WIDE, rank_of};
use crate::game::Verdict;
use crate::games::chess;

/// The pieces that have a key of their own, with their Betza strings.
pub const NAMED_PIECES: [(&str, &str); 36] = [
    ("pawn", "fmWfceFifmnD"),
    ("king", "K"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("aiwok", "RNF"),
    ("alfil", "A"),
    ("amazon", "QN"),
    ("archbishop", "BN"),
    ("banner", "RcpRnN"),
    ("bers", "RF"),
    ("biskni", "mBcN"),
    ("breakthrough", "fmWfF"),
    ("cannon", "mRcpR"),
    ("centaur", "KN"),
    ("chancellor", "RN"),
    ("clobber", "cW"),
    ("commoner", "K"),
    ("dragonHorse", "BW"),
    ("elephant", "nA"),
    ("fers", "F"),
    ("fersAlfil", "FA"),
    ("gold", "WfF"),
    ("horse", "nN"),
    ("immobile", ""),
    ("janggiElephant", "nZ"),
    ("knibis", "mNcB"),
    ("kniroo", "mNcR"),
    ("lance", "fR"),
    ("rookni", "mRcN"),
    ("shogiKnight", "fN"),
    ("shogiPawn", "fW"),
    ("silver", "FfW"),
    ("soldier", "fsW"),
    ("wazir", "W"),
];
/// The number of `customPiece` keys. Their slots follow those of the named pieces.
pub const CUSTOM_PIECES: usize = 25;
/// The slot of the pawn, which always promotes and captures en passant.
pub const PAWN: usize = 0;
/// The slot of the king, which may not be left in check.
pub const KING: usize = 1;
const ROOK: usize = 4;

/// A set of piece slots, a bit each. An inherited rule follows the slot, not the letter.
pub type Slots = u64;
/// The set that `*` stands for.
pub const EVERY_SLOT: Slots = Slots::MAX;

/// A kind of piece.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The key that defined it, as an index.
    pub slot: usize,
    /// Its capital letter.
    pub letter: char,
    /// How it moves.
    pub movement: Movement,
    /// No promotion makes more than this many for one side.
    pub limit: u8,
}

/// The rules that may differ between White and Black.
#[derive(Clone, Copy, Debug)]
pub struct SideRules {
    pub promotion_region: Squares<WIDE>,
    pub double_step_region: Squares<WIDE>,
    /// Where this side may capture en passant.
    pub en_passant_region: Squares<WIDE>,
    pub promoting: Slots,
    pub promotions: Slots,
    pub en_passant_takers: Slots,
    /// The pieces whose moves start the move count again.
    pub count_resetters: Slots,
    pub castling_kings: Slots,
    pub castling_rooks: Slots,
}

/// Files and ranks count from 0, and pairs are queenside then kingside.
#[derive(Clone, Copy, Debug)]
pub struct CastlingRules {
    pub allowed: bool,
    /// Counted from each side's own edge.
    pub rank: usize,
    /// Tells the castling king from others of its kind.
    pub king_file: usize,
    /// Where the king lands. A file off the board stands for the last but one.
    pub target_files: [usize; 2],
    /// Where the search for the rook of a `Q` or `K` in a FEN begins.
    pub rook_files: [usize; 2],
}

/// The rule that ends a game when a side runs short of some pieces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extinction {
    /// The result for the side that ran short.
    pub verdict: Option<Verdict>,
    /// Each kind is counted alone, except that [`EVERY_SLOT`] counts all pieces together.
    pub kinds: Slots,
    /// How few are too few.
    pub count: u8,
    /// How many the other side must still have.
    pub opponent_count: u8,
    /// Whether a side that ran short gets a move to draw level.
    pub claim: bool,
    /// Whether the last such pieces must be kept out of check instead.
    pub pseudo_royal: bool,
}

/// Everything that the keys of `variants.ini` set.
#[derive(Clone, Debug)]
pub struct Definition {
    pub width: usize,
    pub height: usize,
    pub start: String,
    pub chess960: bool,
    pub kinds: Vec<Kind>,
    /// White's, then Black's.
    pub sides: [SideRules; 2],
    pub castling: CastlingRules,
    pub double_step: bool,
    pub must_promote: bool,
    pub stalemate: Verdict,
    pub checkmate: Verdict,
    /// The moves by each side without progress that draw, or 0 for no limit.
    pub move_limit: u16,
    /// The occurrences of a position that draw, or 0 for no limit.
    pub repetition_limit: u8,
    pub extinction: Extinction,
}

impl Default for Definition {
    /// Chess with no pieces: what a section with no parent starts from.
    fn default() -> Self {
        let rank = |rank| Squares::such_that(|square| rank_of(square) == rank);
        let side = |promotion_rank, double_step_rank| SideRules {
            promotion_region: rank(promotion_rank),
            double_step_region: rank(double_step_rank),
            en_passant_region: Squares::ALL,
            promoting: 1 << PAWN,
            promotions: 0,
            en_passant_takers: 1 << PAWN,
            count_resetters: 1 << PAWN,
            castling_kings: 1 << KING,
            castling_rooks: 1 << ROOK,
        };
        Self {
            width: 8,
            height: 8,
            start: chess::START.into(),
            chess960: false,
            kinds: Vec::new(),
            sides: [side(7, 1), side(0, 6)],
            castling: CastlingRules {
                allowed: true,
                rank: 0,
                king_file: 4,
                target_files: [2, SIDE],
                rook_files: [0, SIDE - 1],
            },
            double_step: true,
            must_promote: true,
            stalemate: Verdict::Draw,
            checkmate: Verdict::Loss,
            move_limit: 50,
            repetition_limit: 3,
            extinction: Extinction::default(),
        }
    }
}
