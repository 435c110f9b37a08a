//! What the pieces attack, and what follows from that.

use smallvec::SmallVec;

use super::pawns::{Structure, stop_square};
use super::phased::{OPENING, Phased};
use super::values::MOST_MOBILITY;
use crate::game::Score;
use crate::games::fairy::squares::{Squares, distance, file_of, rank_of};
use crate::games::fairy::{Fairy, Position};

const TEMPO: Score = 18;
const BOTH_COLOURS: Phased = Phased(28, 55);
const HALF_OPEN_FILE: Phased = Phased(12, 6);
const OPEN_FILE: Phased = Phased(28, 8);
const OUTPOST: Phased = Phased(22, 12);
/// For each piece that a pawn attacks, that a cheaper piece attacks, and that nothing defends.
const PAWN_THREAT: Phased = Phased(55, 35);
const PIECE_THREAT: Phased = Phased(38, 28);
const HANGING: Phased = Phased(18, 16);
/// For a passed pawn, by its steps to promotion.
const PASSED: [Phased; 7] = [
    Phased(0, 0),
    Phased(70, 115),
    Phased(45, 80),
    Phased(18, 42),
    Phased(0, 22),
    Phased(-2, 10),
    Phased(-2, 6),
];
/// For each of the files at the king, by how far ahead its first pawn is; the last is for none.
const SHELTER: [Score; 4] = [0, -11, -22, -32];
/// The danger to a king from each attack on its ring, each weak square there, and each piece that
/// can give a safe check.
const RING_ATTACK: i32 = 7;
const WEAK_SQUARE: i32 = 13;
const SAFE_CHECK: i32 = 55;
/// A piece cheaper than this cannot win alone.
const MINOR: Score = 420;

/// A piece that is neither a king nor a pawn.
#[derive(Clone, Copy)]
struct Officer {
    square: usize,
    attacks: Squares,
}

/// One side's forces.
#[derive(Default)]
struct Army {
    officers: SmallVec<[Officer; 16]>,
    king: Option<usize>,
    /// The squares that it attacks without its king, at all, and at least twice.
    guarded: Squares,
    attacked: Squares,
    attacked_twice: Squares,
    /// The price of its officers.
    force: Score,
    score: Phased,
}

/// One position, as the evaluation sees it.
pub struct Survey<'a> {
    game: &'a Fairy,
    position: &'a Position,
    structure: &'a Structure,
    armies: [Army; 2],
}

impl<'a> Survey<'a> {
    /// Finds what every piece attacks.
    #[inline(always)]
    pub fn new(game: &'a Fairy, position: &'a Position, structure: &'a Structure) -> Self {
        let mut survey = Self { game, position, structure, armies: Default::default() };
        for side in 0..2 {
            survey.muster(side);
        }
        survey
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn verdict(&self) -> Score {
        let mut lead = self.structure.score;
        for side in 0..2 {
            let score = self.armies[side].score
                + self.threats(side)
                + self.king_safety(side)
                + self.passed_pawns(side);
            lead += score * [1, -1][side];
        }
        let (force, full) =
            (self.armies[0].force + self.armies[1].force, self.game.values.officers_at_start);
        // The middlegame lasts until an eighth of the pieces are gone.
        let phase = (OPENING * 8 * force / (7 * full).max(1)).min(OPENING);
        let lead = self.winnable(lead.at(phase));
        TEMPO + if self.position.black_to_move { -lead } else { lead }
    }

    #[inline(always)]
    fn muster(&mut self, side: usize) {
        let Self { game, position, structure, .. } = *self;
        let army = &mut self.armies[side];
        let (ours, occupied) = (position.sides[side], position.occupied());
        let useful = game.rules.board - (ours & position.pawns) - structure.attacks[side ^ 1];
        let (mut guarded, mut twice, mut by_king) =
            (structure.attacks[side], Squares::NONE, Squares::NONE);
        let (mut score, mut colours) = (Phased::default(), 0);
        for square in ours - position.pawns {
            let code = position.cells[square];
            let (piece, worth) = (game.rules.piece(code), game.values.of(code));
            let attacks = piece.captures.targets(square, occupied);
            score += worth.squares[square];
            if worth.is_king {
                (army.king, by_king) = (Some(square), attacks);
                continue;
            }
            let moves =
                if piece.divergent { piece.targets(square, occupied, occupied) } else { attacks };
            score += worth.mobility[((moves & useful).size() as usize).min(MOST_MOBILITY)];
            twice |= guarded & attacks;
            guarded |= attacks;
            army.force += worth.price;
            army.officers.push(Officer { square, attacks });
            colours |= u8::from(worth.colour_bound) << ((file_of(square) + rank_of(square)) % 2);
            let (file, beside) = game.values.files[file_of(square)];
            if worth.rides_files && worth.price < 2 * MINOR && !file.meets(ours & position.pawns) {
                score += if file.meets(position.pawns) { HALF_OPEN_FILE } else { OPEN_FILE };
            } else if structure.attacks[side].has(square) && worth.price < MINOR {
                let chasers = (position.pawns - ours) & beside & game.values.ahead[side][square];
                score += OUTPOST * i32::from(chasers.is_empty());
            }
        }
        army.score = score + BOTH_COLOURS * i32::from(colours == 0b11);
        (army.guarded, army.attacked, army.attacked_twice) =
            (guarded, guarded | by_king, twice | (guarded & by_king));
    }

    #[inline(always)]
    fn price(&self, square: usize) -> Score {
        self.game.values.of(self.position.cells[square]).price
    }

    /// What a side gains by attacking the other's pieces.
    #[inline(always)]
    fn threats(&self, side: usize) -> Phased {
        let (ours, theirs) = (&self.armies[side], &self.armies[side ^ 1]);
        let enemies =
            self.position.sides[side ^ 1] - theirs.king.map_or(Squares::NONE, Squares::of);
        let officers = enemies - self.position.pawns;
        let mut score = PAWN_THREAT * (officers & self.structure.attacks[side]).size()
            + HANGING * ((enemies & ours.attacked) - theirs.attacked).size();
        if officers.meets(ours.guarded) {
            for officer in &ours.officers {
                for victim in officer.attacks & officers {
                    score += PIECE_THREAT
                        * i32::from(self.price(victim) > self.price(officer.square) + 100);
                }
            }
        }
        score
    }

    /// What a side loses by an exposed king. Danger grows faster than its causes add up.
    #[inline(always)]
    fn king_safety(&self, side: usize) -> Phased {
        let (ours, theirs) = (&self.armies[side], &self.armies[side ^ 1]);
        let Some(king) = ours.king else { return Phased::default() };
        let Self { game, position, .. } = *self;
        let ring = game.values.rings[king];
        let weak = (theirs.attacked - ours.guarded)
            | (theirs.attacked_twice - ours.attacked_twice - self.structure.attacks[side]);
        let safe = game.rules.board
            - position.sides[side ^ 1]
            - (ours.guarded | (ours.attacked - theirs.attacked_twice));
        let shelter = self.shelter(side, king);
        let (mut danger, mut attackers) = (WEAK_SQUARE * (ring & weak).size() - shelter / 2, 0);
        for officer in &theirs.officers {
            let hits = (officer.attacks & ring).size();
            danger += RING_ATTACK * hits;
            attackers += i32::from(hits > 0);
            // Our own piece of the kind moves as theirs does backwards.
            let reverse = &game.rules.piece(position.cells[officer.square] ^ 1).captures;
            let checks = officer.attacks & safe & *reverse.range(king);
            if !checks.is_empty() && checks.meets(reverse.targets(king, position.occupied())) {
                danger += SAFE_CHECK;
            }
        }
        danger = (danger + 6 * attackers * attackers).min(500) * theirs.force.min(2400) / 2400;
        Phased(shelter - danger * danger / 220, -danger / 8)
    }

    #[inline(always)]
    fn shelter(&self, side: usize, king: usize) -> Score {
        let values = &self.game.values;
        let cover =
            (self.position.pawns & self.position.sides[side]) - values.ahead[side ^ 1][king];
        let further = |square| stop_square(side, square).unwrap_or(square);
        let (second, third) =
            (values.ahead[side][further(king)], values.ahead[side][further(further(king))]);
        let middle = file_of(king).min(self.game.rules.definition.width.saturating_sub(2)).max(1);
        let mut shelter = 0;
        for (file, _) in &values.files[middle - 1..=middle + 1] {
            let pawns = cover & *file;
            let gaps =
                [pawns - second, pawns - third, pawns].map(|near| usize::from(near.is_empty()));
            shelter += SHELTER[gaps[0] + gaps[1] + gaps[2]];
        }
        shelter
    }

    #[inline(always)]
    fn passed_pawns(&self, side: usize) -> Phased {
        let Self { game, position, .. } = *self;
        let (ours, theirs) = (&self.armies[side], &self.armies[side ^ 1]);
        let mut score = Phased::default();
        for square in self.structure.passed & position.sides[side] {
            let Some(stop) = stop_square(side, square) else { continue };
            let steps = usize::from(game.values.of(position.cells[square]).steps_to_go[square]);
            let bonus = PASSED[steps.min(PASSED.len() - 1)];
            let path = game.values.files[file_of(square)].0
                & game.values.ahead[side][square]
                & game.rules.board;
            let sixteenths = match position.occupied().has(stop) {
                true => 10,
                false if (theirs.attacked - ours.attacked).has(stop) => 14,
                false if path.meets(theirs.attacked | position.sides[side ^ 1]) => 20,
                false => 30,
            };
            let away =
                |king: Option<usize>| king.map_or(3, |king| distance(king, stop).min(6) as i32);
            let escort = 2 * away(theirs.king) - away(ours.king) - 3;
            score += bonus.scaled(sixteenths, 16) + Phased(0, bonus.1 * escort / 10);
        }
        score
    }

    /// White's lead, shrunk where it is too small to mate with, or raised as a bare king is cornered.
    #[inline(always)]
    fn winnable(&self, lead: Score) -> Score {
        let side = usize::from(lead < 0);
        let (strong, weak) = (&self.armies[side], &self.armies[side ^ 1]);
        let pawns = (self.position.pawns & self.position.sides[side]).size();
        if !self.game.rules.orthodox || pawns > 2 {
            return lead;
        }
        let ahead = strong.force - weak.force;
        match (pawns, strong.king, weak.king) {
            (0, _, _) if ahead < MINOR => lead / if strong.force < MINOR { 16 } else { 4 },
            (0, Some(hunter), Some(prey)) => {
                let corner = self.game.values.of(self.position.cells[prey]).squares[prey].1;
                lead + lead.signum() * (100 - 2 * corner - 8 * distance(hunter, prey) as i32).max(0)
            }
            _ if ahead < MINOR => lead * (5 + pawns) / 8,
            _ => lead,
        }
    }
}
