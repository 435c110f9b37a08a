//! What each piece is worth, and where, derived from its moves.

use rand::Rng;

use super::phased::{OPENING, Phased};
use crate::game::{Score, Verdict, seed};
use crate::games::fairy::Position;
use crate::games::fairy::rules::{Code, Piece, Rules, side_of};
use crate::games::fairy::squares::{
    NOWHERE, SIDE, SQUARES, Squares, distance, file_of, rank_of, square_at,
};

/// The worth of each square that a piece reaches on average.
const PER_TARGET: Phased = Phased(58, 56);
/// What a neighbouring square counts for, in percent: short steps are slow.
const NEAR_SHARE: i32 = 70;
/// One square in this many is occupied in the middlegame, and in the endgame.
const CROWDING: [u32; 2] = [4, 6];
/// The number of random boards that reach is averaged over.
const SAMPLES: usize = 12;
/// What a piece gains, in thousandths, for each pair of targets side by side: such pieces can trap
/// and mate. This is why an archbishop is worth so much more than a bishop and a knight.
const PER_ADJACENT_PAIR: i32 = 21;
/// What a pawn gains by promoting to a piece worth 1000, and by being one step from doing so.
const PROSPECT: Phased = Phased(30, 52);
const LAST_STEP: Phased = Phased(35, 60);
/// The price in exchanges of a piece whose loss ends the game.
const KING_PRICE: Score = 4000;
/// An officer cheaper than this cannot win alone, and one dearer than this is like a queen.
pub const MINOR: Score = 420;
const HEAVY: Score = 700;
/// Mobility is counted up to this.
pub const MOST_MOBILITY: usize = 47;

/// What the evaluation knows about one side's piece.
#[derive(Clone, Debug)]
pub struct Worth {
    pub material: Phased,
    /// What it counts for in exchanges.
    pub price: Score,
    /// 0 if it is light, 1 if it is like a rook, and 2 if it is heavy.
    pub weight: usize,
    /// Its material and its placement, on each square.
    pub squares: [Phased; SQUARES],
    /// By the number of safe squares that it reaches.
    pub mobility: [Phased; MOST_MOBILITY + 1],
    /// The steps that it needs to promote from each square, or 0 if it never will.
    pub steps_to_go: Box<[u8; SQUARES]>,
    /// Whether the game is lost with it.
    pub is_king: bool,
    /// Whether it is a pawn that only walks up its file.
    pub marches: bool,
    /// Whether it is a light piece that rides up files, and so likes them open.
    pub rides_files: bool,
    /// Whether it keeps to one colour.
    pub colour_bound: bool,
}

/// The evaluation's tables for one variant.
#[derive(Clone, Debug)]
pub struct Values<const W: usize> {
    worths: Vec<Worth>,
    /// The phase that each 65,536 of the officers' price stands for.
    pub phase_scale: i64,
    /// 1, or -1 where the aim is to lose pieces or be mated.
    pub aim: Score,
    /// Whether having the move is nearly always an advantage.
    pub tempo_is_good: bool,
    /// For each side and square, the squares on all the ranks beyond it.
    pub ahead: Box<[[Squares<W>; SQUARES]; 2]>,
    /// For each file, its squares and those of the files beside it.
    pub files: [(Squares<W>, Squares<W>); SIDE],
    /// For each square, the squares around a king there, moved in from the edge.
    pub rings: Box<[Squares<W>; SQUARES]>,
}

impl<const W: usize> Values<W> {
    /// Derives the tables.
    pub fn new(rules: &Rules<W>, start: &Position<W>) -> Self {
        let definition = &rules.definition;
        let boards = random_boards(rules);
        let kinds: Vec<Phased> =
            rules.pieces.iter().step_by(2).map(|piece| strength(rules, piece, &boards)).collect();
        let worths: Vec<Worth> = (0..rules.pieces.len() as Code)
            .map(|code| Worth::new(rules, start, code, &kinds))
            .collect();
        let officers = (start.occupied() - start.pawns())
            .map(|square| &worths[usize::from(start.cells[square])]);
        let force: Score = officers.filter(|worth| !worth.is_king).map(|worth| worth.price).sum();
        let verdicts = [Some(definition.checkmate), definition.extinction.verdict];
        let misere = verdicts.contains(&Some(Verdict::Win));
        let file = |file| Squares::such_that(|square| file_of(square) == file);
        let ranks: [Squares<W>; SIDE] =
            std::array::from_fn(|rank| Squares::such_that(|square| rank_of(square) < rank));
        let ahead = |side, square| match side {
            0 => {
                ranks.get(rank_of(square) + 1).map_or(Squares::NONE, |&behind| rules.board - behind)
            }
            _ => ranks[rank_of(square)],
        };
        Self {
            // The middlegame lasts until an eighth of the officers are gone.
            phase_scale: (i64::from(OPENING) << 16) / i64::from(force - force / 8).max(1),
            worths,
            aim: if misere { -1 } else { 1 },
            tempo_is_good: !misere && (rules.extinction || start.kings != [NOWHERE; 2]),
            ahead: Box::new([0, 1].map(|side| std::array::from_fn(|square| ahead(side, square)))),
            files: std::array::from_fn(|index| {
                (file(index), file(index.wrapping_sub(1)) | file(index + 1))
            }),
            rings: Box::new(std::array::from_fn(|square| {
                let inner = |place: usize, size: usize| place.min(size.saturating_sub(2)).max(1);
                around(
                    rules,
                    square_at(
                        inner(file_of(square), definition.width),
                        inner(rank_of(square), definition.height),
                    ),
                )
            })),
        }
    }

    /// The worth of a piece.
    #[inline(always)]
    pub fn of(&self, code: Code) -> &Worth {
        &self.worths[usize::from(code)]
    }
}

impl Worth {
    /// `kinds` holds the strength of each kind of piece.
    fn new<const W: usize>(
        rules: &Rules<W>,
        start: &Position<W>,
        code: Code,
        kinds: &[Phased],
    ) -> Self {
        let (piece, side, centre) = (rules.piece(code), side_of(code), centre(rules));
        let vital_kinds = rules.codes(side).filter(|&code| rules.piece(code).vital).count();
        let lost_with_it = rules.definition.extinction.verdict == Some(Verdict::Loss)
            && rules.definition.extinction.count == 0;
        let is_king = piece.royal
            || piece.vital
                && !piece.pawn_like
                && lost_with_it
                && vital_kinds == 1
                && start.count(code) == 1;
        let strength = kinds[usize::from(code / 2)];
        let best = rules.promotions[side].iter().map(|code| kinds[usize::from(code / 2)].1).max();
        let promotes = piece.promotion_region.meets(rules.board);
        let prospect =
            best.filter(|_| promotes).map_or(0, |best| (best - strength.1).clamp(0, 1000));
        let material = if piece.royal {
            Phased::default()
        } else {
            strength + PROSPECT.scaled(prospect, 1000)
        };
        let steps_to_go = steps_to_promote(rules, piece);
        let range = |square| *piece.captures.range(square) | *piece.moves.range(square);
        let placement =
            |square: usize| match (is_king, piece.pawn_like, i32::from(steps_to_go[square])) {
                _ if !rules.board.has(square) => Phased::default(),
                (true, _, _) => king_placement(rules, side, square),
                (_, true, 0) => Phased::default(),
                (_, true, steps) => {
                    pawn_placement(rules, side, square)
                        + LAST_STEP.scaled(prospect, 1000 * steps * steps)
                }
                _ => officer_placement(rules, piece, side, square, strength.mean()),
            };
        let on_file = |square: usize| file_of(square) == file_of(centre);
        let colour = |square: usize| (file_of(square) + rank_of(square)) % 2;
        Self {
            material,
            price: if is_king { KING_PRICE } else { material.mean() },
            weight: usize::from(material.mean() >= MINOR) + usize::from(material.mean() >= HEAVY),
            squares: std::array::from_fn(|square| material + placement(square)),
            mobility: mobility_curve(strength.0),
            is_king,
            marches: prospect > 0 && { *piece.moves.range(centre) }.all(on_file),
            rides_files: material.mean() < HEAVY
                && (*piece.captures.range(centre) - *piece.captures.leaps(centre))
                    .filter(|&to| on_file(to))
                    .count()
                    > 2,
            colour_bound: strength.0 > 200 && range(centre).all(|to| colour(to) == colour(centre)),
            steps_to_go,
        }
    }
}

fn centre<const W: usize>(rules: &Rules<W>) -> usize {
    square_at(rules.definition.width / 2, rules.definition.height / 2)
}

/// A square and its neighbours.
fn around<const W: usize>(rules: &Rules<W>, square: usize) -> Squares<W> {
    let near = |place: usize| place.saturating_sub(1)..(place + 2).min(SIDE);
    let squares = near(rank_of(square))
        .flat_map(|rank| near(file_of(square)).map(move |file| square_at(file, rank)));
    squares.collect::<Squares<W>>() & rules.board
}

/// Occupancies for the middlegame and the endgame. They take turns to fill each square, so that
/// every square is occupied about equally often.
fn random_boards<const W: usize>(rules: &Rules<W>) -> [[Squares<W>; SAMPLES]; 2] {
    let mut random = seed::random(0);
    CROWDING.map(|crowding| {
        let turns: [u32; SQUARES] = std::array::from_fn(|_| random.next_u32());
        std::array::from_fn(|sample| {
            let (round, turn) = (sample as u32 / crowding, sample as u32 % crowding);
            rules
                .board
                .filter(|&square| (turns[square] >> (8 * round)) % crowding == turn)
                .collect()
        })
    })
}

/// A piece's value from the squares that it reaches, where a capture counts twice as much as a move.
fn strength<const W: usize>(
    rules: &Rules<W>,
    piece: &Piece<W>,
    boards: &[[Squares<W>; SAMPLES]; 2],
) -> Phased {
    let mut reach = [0; 2];
    for from in rules.board {
        let near = around(rules, from);
        let weigh = |targets: Squares<W>| {
            100 * targets.size() - (100 - NEAR_SHARE) * (targets & near).size()
        };
        for (total, boards) in reach.iter_mut().zip(boards) {
            for &occupied in boards {
                let captures = weigh(piece.captures.targets(from, occupied));
                *total += 2 * captures
                    + if piece.divergent {
                        weigh(piece.moves.targets(from, occupied))
                    } else {
                        captures
                    };
            }
        }
    }
    let [middle, end] = reach.map(|total| total / (3 * SAMPLES as i32 * rules.board.size()));
    let plain = Phased(middle * PER_TARGET.0 / 100, end * PER_TARGET.1 / 100);
    plain.scaled(1000 + PER_ADJACENT_PAIR * adjacent_pairs(rules, piece).min(16), 1000)
}

/// The pairs of nearby targets that share a side, not counting those along one rook's ray.
fn adjacent_pairs<const W: usize>(rules: &Rules<W>, piece: &Piece<W>) -> i32 {
    let from = centre(rules);
    let near: Squares<W> =
        piece.captures.targets(from, Squares::NONE).filter(|&to| distance(from, to) <= 2).collect();
    let beside = near
        .filter(|&to| rank_of(to) != rank_of(from) && file_of(to) + 1 < SIDE && near.has(to + 1));
    let above = near.filter(|&to| file_of(to) != file_of(from) && near.has(to + SIDE));
    (beside.count() + above.count()) as i32
}

fn steps_to_promote<const W: usize>(rules: &Rules<W>, piece: &Piece<W>) -> Box<[u8; SQUARES]> {
    let mut steps = Box::new([0; SQUARES]);
    let mut reached = piece.promotion_region & rules.board;
    for count in 1..=SIDE as u8 {
        let next: Squares<W> = (rules.board - reached)
            .filter(|&from| piece.moves.range(from).meets(reached))
            .collect();
        if next.is_empty() {
            break;
        }
        next.for_each(|square| steps[square] = count);
        reached |= next;
    }
    steps
}

/// The first squares matter most, and each one less to a piece that has many.
fn mobility_curve(strength: Score) -> [Phased; MOST_MOBILITY + 1] {
    let usual = (strength / 70).max(2);
    std::array::from_fn(|count| {
        let count = count as i32;
        MOBILITY.scaled(count - usual, count + usual + 2)
    })
}

/// What a piece would gain with no limit to its moves, over its usual number.
const MOBILITY: Phased = Phased(75, 95);

/// How central a square's file and rank are, each from 0 at the edge to 100.
fn centrality<const W: usize>(rules: &Rules<W>, square: usize) -> (i32, i32) {
    let along = |place: usize, size: usize| {
        let (place, last) = (place as i32, (size as i32 - 1).max(1));
        400 * place * (last - place) / (last * last)
    };
    (
        along(file_of(square), rules.definition.width),
        along(rank_of(square), rules.definition.height),
    )
}

/// A king hides on a wing of its first rank, and comes out in the endgame.
fn king_placement<const W: usize>(rules: &Rules<W>, side: usize, square: usize) -> Phased {
    let (file, rank) = centrality(rules, square);
    let advance =
        rules.own_rank(side, square).saturating_sub(rules.definition.castling.rank).min(4) as i32;
    Phased(20 - (file - 45).abs() * 3 / 4 - 24 * advance, (file + rank - 100) * 2 / 5)
}

/// Central pawns should advance, and the others wait.
fn pawn_placement<const W: usize>(rules: &Rules<W>, side: usize, square: usize) -> Phased {
    let (file, _) = centrality(rules, square);
    let advance = rules.own_rank(side, square).saturating_sub(1).min(3) as i32;
    let central = (file - 80).max(0);
    Phased(file / 8 - 10 + advance * central / 2, 2 * advance)
}

/// Leapers need the centre more than riders, and light pieces should come out first.
fn officer_placement<const W: usize>(
    rules: &Rules<W>,
    piece: &Piece<W>,
    side: usize,
    square: usize,
    strength: Score,
) -> Phased {
    let (file, rank) = centrality(rules, square);
    let central = file + rank - 130;
    let leaps = piece.captures.leaps(centre(rules)).size().min(8);
    let at_home = rules.own_rank(side, square) <= rules.definition.castling.rank;
    let undeveloped = if at_home && strength < MINOR { Phased(-14, -4) } else { Phased::default() };
    let pull = if strength < MINOR {
        Phased(8 + 2 * leaps, 10 + 2 * leaps)
    } else {
        Phased(2 + leaps, 8 + 2 * leaps)
    };
    pull.scaled(central, 100) + undeveloped + Phased((file - 70) / 10, 0)
}
