//! A variant compiled for play.

use super::betza::{Movement, tidy};
use super::definition::{Definition, EVERY_SLOT, KING, Kind, PAWN, Slots};
use super::gait::{Compiler, Gait};
use super::position::Position;
use super::squares::{SQUARES, Squares, file_of, rank_of, square_at};
use crate::game::Verdict;
use crate::game::seed::scramble;

/// A kind of piece and its side, as `2 * kind + side`. Kinds count from 1, and White is side 0.
pub type Code = u8;
/// What an empty square holds.
pub const EMPTY: Code = 0;
/// Above every code: there is at most a kind for each letter.
pub const CODES: usize = 2 * 27;

/// Pieces are classed by how they attack: as pawns, or else straight, diagonally and obliquely.
/// A set of squares for each class leaves few pieces to ask whether they attack a square.
pub const CLASSES: usize = 4;

/// The side that a piece belongs to.
#[inline(always)]
pub const fn side_of(code: Code) -> usize {
    code as usize & 1
}

/// One side's piece of one kind.
#[derive(Clone, Debug)]
pub struct Piece<const W: usize> {
    /// Its capital letter.
    pub letter: char,
    pub captures: Gait<W>,
    pub moves: Gait<W>,
    pub first_moves: Gait<W>,
    /// Where it has first moves.
    pub home: Squares<W>,
    /// Where it promotes.
    pub promotion_region: Squares<W>,
    /// Where it might promote from without a capture.
    pub near_promotion: Squares<W>,
    /// Whether `captures` and `moves` differ.
    pub divergent: bool,
    /// Whether it may not be left in check.
    pub royal: bool,
    /// Whether it promotes or its moves count as progress.
    pub pawn_like: bool,
    /// A bit for each class that it is in.
    pub classes: u8,
    pub resets_count: bool,
    pub takes_en_passant: bool,
    pub castles_as_king: bool,
    pub castles_as_rook: bool,
    /// Whether the extinction rule counts its kind alone.
    pub vital: bool,
    /// No promotion makes more than this many.
    pub limit: u8,
    /// What it is to the draw by material.
    pub minor: Option<Minor>,
    /// Its share of the position key, on each square.
    pub keys: Box<[u64; SQUARES]>,
}

/// A piece that cannot mate with the king's help alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minor {
    Knight,
    Bishop,
}

/// All that stays fixed in a game.
#[derive(Clone, Debug)]
pub struct Rules<const W: usize> {
    /// What the rest was compiled from.
    pub definition: Definition,
    pub board: Squares<W>,
    /// Each square's [`cell_of`](Self::cell_of).
    cells: [u8; SQUARES],
    /// By code. The first two stand for an empty square, and do nothing.
    pub pieces: Vec<Piece<W>>,
    /// For each side, square and class, where such a piece might attack the square from.
    sources: Box<[[[Squares<W>; CLASSES]; SQUARES]; 2]>,
    /// For each side, the way from its king to where any piece might check it from.
    pub lookouts: [Gait<W>; 2],
    /// What each side promotes to.
    pub promotions: [Vec<Code>; 2],
    /// Whether extinction ends games.
    pub extinction: bool,
    /// Whether some pieces are royal only while they are few.
    pub pseudo_royal: bool,
    /// Whether kings and endings are those of chess, so that some material can never win.
    pub orthodox: bool,
}

impl<const W: usize> Rules<W> {
    /// Compiles a definition, or says how it contradicts itself.
    pub fn new(mut definition: Definition) -> Result<Self, String> {
        let (width, height) = (definition.width, definition.height);
        let board =
            Squares::such_that(|square| file_of(square) < width && rank_of(square) < height);
        let cell = |square| height.saturating_sub(rank_of(square) + 1) * width + file_of(square);
        let cells = std::array::from_fn(|square| cell(square) as u8);
        for file in &mut definition.castling.target_files {
            *file = if *file < width { *file } else { width.saturating_sub(2) };
        }
        let mut compiler = Compiler::new(board);
        let nothing = Kind { slot: 63, letter: ' ', movement: Movement::default(), limit: 0 };
        let mut pieces: Vec<Piece<W>> = (std::iter::once(&nothing).chain(&definition.kinds))
            .flat_map(|kind| [(kind, 0), (kind, 1)])
            .map(|(kind, side)| Piece::new(&definition, kind, side, &mut compiler))
            .collect();
        let mut strides =
            definition.kinds.iter().flat_map(|kind| kind.movement.captures.clone()).collect();
        tidy(&mut strides);
        let lookouts = [0, 1].map(|side| compiler.gait(&strides, side));
        let sources = classify(&mut pieces, board);
        let promotions = [0, 1].map(|side| {
            let chosen = |kind: &Kind| definition.sides[side].promotions >> kind.slot & 1 != 0;
            let kinds = definition.kinds.iter().zip(1..).filter(|(kind, _)| chosen(kind));
            kinds.map(|(_, kind)| 2 * kind + side as Code).collect::<Vec<_>>()
        });
        let extinction = definition.extinction;
        let pseudo_royal = extinction.pseudo_royal && extinction.kinds != 0;
        let extinction = extinction.verdict.is_some() && !extinction.pseudo_royal;
        let king = definition.kinds.iter().find(|kind| kind.slot == KING);
        let orthodox = !extinction
            && !pseudo_royal
            && (definition.stalemate, definition.checkmate) == (Verdict::Draw, Verdict::Loss)
            && width.min(height) > 3
            && king.is_some_and(|king| moves_as(king, "K"));
        let rules = Self {
            definition,
            board,
            cells,
            pieces,
            sources,
            lookouts,
            promotions,
            extinction,
            pseudo_royal,
            orthodox,
        };
        rules.check().map(|()| rules)
    }

    fn check(&self) -> Result<(), String> {
        if self.promotions.iter().flatten().any(|&code| self.piece(code).royal) {
            return Err(
                "promotionPieceTypes: no support for promotion to a king; use a commoner".into()
            );
        }
        if self.pieces.iter().any(|piece| piece.royal && !piece.promotion_region.is_empty()) {
            return Err("promotionPawnTypes: no support for a king that promotes".into());
        }
        Ok(())
    }

    /// The piece with a code.
    #[inline(always)]
    pub fn piece(&self, code: Code) -> &Piece<W> {
        &self.pieces[usize::from(code)]
    }

    /// A side's pieces that might attack a square, if nothing were in their way.
    #[inline(always)]
    pub fn suspects(&self, position: &Position<W>, side: usize, square: usize) -> Squares<W> {
        let (sources, classes) = (&self.sources[side][square], &position.classes);
        let leaning = (sources[2] & classes[2]) | (sources[3] & classes[3]);
        ((sources[0] & classes[0]) | (sources[1] & classes[1]) | leaning) & position.sides[side]
    }

    /// The codes of one side's pieces.
    pub fn codes(&self, side: usize) -> impl Iterator<Item = Code> + use<W> {
        (2 + side as Code..self.pieces.len() as Code).step_by(2)
    }

    /// The square of a cell, counting along the rows from the top left.
    pub fn square_of(&self, cell: usize) -> usize {
        let Definition { width, height, .. } = self.definition;
        square_at(cell % width, height - 1 - cell / width)
    }

    /// The reverse of [`square_of`](Self::square_of).
    #[inline(always)]
    pub fn cell_of(&self, square: usize) -> usize {
        self.cells[square].into()
    }

    /// How many ranks a square lies from a side's own edge.
    #[inline(always)]
    pub fn own_rank(&self, side: usize, square: usize) -> usize {
        if side == 0 { rank_of(square) } else { self.definition.height - 1 - rank_of(square) }
    }

    /// Where the king and the rook stand after castling on a wing: 0 is the queenside.
    #[inline(always)]
    pub fn castled(&self, king: usize, wing: usize) -> (usize, usize) {
        let target = square_at(self.definition.castling.target_files[wing], rank_of(king));
        (target, if wing == 0 { target + 1 } else { target - 1 })
    }

    /// Whether the extinction rule counts all of a side's pieces together.
    #[inline(always)]
    pub fn counts_all_pieces(&self) -> bool {
        self.definition.extinction.kinds == EVERY_SLOT
    }
}

impl<const W: usize> Piece<W> {
    fn new(definition: &Definition, kind: &Kind, side: usize, compiler: &mut Compiler<W>) -> Self {
        let rules = &definition.sides[side];
        let among = |slots: Slots| kind.letter != ' ' && slots >> kind.slot & 1 != 0;
        let only_if = |condition: bool, squares| if condition { squares } else { Squares::NONE };
        let movement = &kind.movement;
        let promotes = among(rules.promoting | 1 << PAWN);
        let pawn_like = kind.slot != KING && (promotes || among(rules.count_resetters));
        let promotion_region = only_if(promotes, rules.promotion_region.resize());
        let moves = compiler.gait(&movement.moves, side);
        let first_moves = compiler.gait(&movement.first_moves, side);
        let seed = (u64::from(kind.letter) * 2 + side as u64) * SQUARES as u64;
        Self {
            letter: kind.letter,
            captures: compiler.gait(&movement.captures, side),
            near_promotion: Squares::such_that(|from| {
                (*moves.range(from) | *first_moves.range(from)).meets(promotion_region)
            }),
            moves,
            first_moves,
            home: only_if(
                definition.double_step && !movement.first_moves.is_empty(),
                rules.double_step_region.resize(),
            ),
            promotion_region,
            divergent: movement.captures != movement.moves,
            royal: kind.slot == KING,
            pawn_like,
            classes: u8::from(pawn_like),
            resets_count: among(rules.count_resetters),
            takes_en_passant: among(rules.en_passant_takers | 1 << PAWN),
            castles_as_king: among(rules.castling_kings),
            castles_as_rook: among(rules.castling_rooks),
            vital: definition.extinction.kinds != EVERY_SLOT && among(definition.extinction.kinds),
            limit: kind.limit,
            minor: [(Minor::Knight, "N"), (Minor::Bishop, "B")]
                .into_iter()
                .find_map(|(minor, betza)| (!promotes && moves_as(kind, betza)).then_some(minor)),
            keys: Box::new(std::array::from_fn(|square| scramble(seed + square as u64))),
        }
    }

    /// Where the piece can move or capture, if its king is no concern.
    #[inline(always)]
    pub fn targets(&self, from: usize, occupied: Squares<W>, enemies: Squares<W>) -> Squares<W> {
        let attacks = self.captures.targets(from, occupied);
        let mut moves = if self.divergent { self.moves.targets(from, occupied) } else { attacks };
        if self.home.has(from) {
            moves |= self.first_moves.targets(from, occupied);
        }
        (attacks & enemies) | (moves - occupied)
    }
}

/// Sets the pieces' classes, and returns the table of where each class attacks a square from.
fn classify<const W: usize>(
    pieces: &mut [Piece<W>],
    board: Squares<W>,
) -> Box<[[[Squares<W>; CLASSES]; SQUARES]; 2]> {
    let mut sources = Box::new([[[Squares::NONE; CLASSES]; SQUARES]; 2]);
    for (code, piece) in pieces.iter_mut().enumerate() {
        for from in board {
            for to in *piece.captures.range(from) {
                let class = match (
                    file_of(from).abs_diff(file_of(to)),
                    rank_of(from).abs_diff(rank_of(to)),
                ) {
                    _ if piece.pawn_like => 0,
                    (0, _) | (_, 0) => 1,
                    (files, ranks) if files == ranks => 2,
                    _ => 3,
                };
                piece.classes |= 1 << class;
                sources[code % 2][to][class] |= Squares::of(from);
            }
        }
    }
    sources
}

/// Whether a kind of piece has the moves of a Betza string.
pub fn moves_as(kind: &Kind, betza: &str) -> bool {
    Movement::read(betza).is_ok_and(|movement| movement == kind.movement)
}
