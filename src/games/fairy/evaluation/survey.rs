//! What the pieces attack, and what follows from that.

use super::officers::Muster;
use super::pawns::{Structure, stop_square};
use super::phased::{OPENING, Phased};
use super::sights::Sights;
use super::values::{MINOR, MOST_MOBILITY};
use crate::game::Score;
use crate::games::fairy::squares::{Squares, distance, file_of, stored};
use crate::games::fairy::{Fairy, Position};

const TEMPO: Score = 18;
/// With such a lead in material and placement, what the pieces attack hardly matters.
const DECIDED: Score = 300;
/// For a rook on a closed, a half-open and an open file.
const OPEN_FILE: [Phased; 3] = [Phased(0, 0), Phased(12, 6), Phased(28, 8)];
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

/// One side's forces.
#[derive(Clone, Copy)]
struct Army<const W: usize> {
    /// Its pieces that are neither king nor pawn.
    officers: Squares<W>,
    /// The squares that it attacks without its king, at all, and at least twice.
    guarded: Squares<W>,
    attacked: Squares<W>,
    attacked_twice: Squares<W>,
    /// Its middling and its heavy officers, and the squares where cheaper ones attack those.
    dear: [Squares<W>; 2],
    undercut: [Squares<W>; 2],
    /// How free and well posted its officers are.
    activity: Phased,
}

/// One position, as the evaluation sees it.
pub struct Survey<'a, const W: usize> {
    pub game: &'a Fairy<W>,
    pub position: &'a Position<W>,
    pub structure: &'a Structure<W>,
    pub musters: [Muster; 2],
}

impl<const W: usize> Survey<'_, W> {
    /// The value for the side to move.
    #[inline(always)]
    pub fn verdict(&self, sights: &mut Sights<W>) -> Score {
        let [white, black] = &self.musters;
        let force = i64::from(white.force + black.force);
        let phase = ((force * self.game.values.phase_scale) >> 16).min(OPENING.into()) as i32;
        let mut lead = self.structure.score + white.score - black.score;
        // Late on, passed pawns may outweigh any material.
        if lead.at(phase).abs() < DECIDED || phase < OPENING / 4 {
            let (white, black) = (self.army(0, sights), self.army(1, sights));
            lead += self.prospects(0, &white, &black, sights)
                - self.prospects(1, &black, &white, sights);
        }
        let lead = self.winnable(lead.at(phase));
        TEMPO + if self.position.black_to_move { -lead } else { lead }
    }

    #[inline(always)]
    fn king(&self, side: usize) -> Option<usize> {
        stored(self.musters[side].king)
    }

    /// Finds what a side attacks.
    #[inline(always)]
    fn army(&self, side: usize, sights: &mut Sights<W>) -> Army<W> {
        let Self { game, position, structure, .. } = *self;
        let (mut officers, occupied) =
            (position.sides[side] - position.pawns(), position.occupied());
        let mut by_king = Squares::NONE;
        if let Some(king) = self.king(side) {
            by_king = game.rules.piece(position.cells[king]).captures.targets(king, occupied);
            officers = officers - Squares::of(king);
            sights.refresh(king, position.cells[king], &game.rules.lookouts[side], occupied);
        }
        let unfit = (position.sides[side] & position.pawns()) | structure.attacks[side ^ 1];
        let (mut guarded, mut twice) = (structure.attacks[side], Squares::NONE);
        let (mut by_weight, mut attacked_by) = ([Squares::NONE; 3], [Squares::NONE; 3]);
        let mut activity = Phased::default();
        for square in officers {
            let code = position.cells[square];
            let (piece, worth) = (game.rules.piece(code), game.values.of(code));
            let attacks = sights.refresh(square, code, &piece.captures, occupied);
            let moves =
                if piece.divergent { piece.targets(square, occupied, occupied) } else { attacks };
            activity += worth.mobility[((moves - unfit).size() as usize).min(MOST_MOBILITY)];
            twice |= guarded & attacks;
            guarded |= attacks;
            by_weight[worth.weight] |= Squares::of(square);
            attacked_by[worth.weight] |= attacks;
            let pawns = |side: usize| usize::from(structure.files[side] >> file_of(square) & 1);
            activity += OPEN_FILE
                [usize::from(worth.rides_files) * (1 - pawns(side)) * (2 - pawns(side ^ 1))];
        }
        Army {
            officers,
            guarded,
            attacked: guarded | by_king,
            attacked_twice: twice | (guarded & by_king),
            dear: [by_weight[1], by_weight[2]],
            undercut: [attacked_by[0], attacked_by[0] | attacked_by[1]],
            activity: activity + OUTPOST * (by_weight[0] & structure.outposts[side]).size(),
        }
    }

    /// All that a side gains or loses by what the pieces attack.
    #[inline(always)]
    fn prospects(
        &self,
        side: usize,
        ours: &Army<W>,
        theirs: &Army<W>,
        sights: &Sights<W>,
    ) -> Phased {
        let loose = (self.position.sides[side ^ 1] & ours.attacked) - theirs.attacked;
        let outranked = (ours.undercut[0] & theirs.dear[0]) | (ours.undercut[1] & theirs.dear[1]);
        let threats = PAWN_THREAT * (theirs.officers & self.structure.attacks[side]).size()
            + PIECE_THREAT * outranked.size()
            + HANGING * loose.size();
        ours.activity
            + threats
            + self.passed_pawns(side, ours, theirs)
            + self.king_safety(side, ours, theirs, sights)
    }

    /// What a side loses by an exposed king. Danger grows faster than its causes add up.
    #[inline(always)]
    fn king_safety(
        &self,
        side: usize,
        ours: &Army<W>,
        theirs: &Army<W>,
        sights: &Sights<W>,
    ) -> Phased {
        let Some(king) = self.king(side) else { return Phased::default() };
        let Self { game, position, .. } = *self;
        let (ring, shelter) = (game.values.rings[king], self.shelter(side, king));
        let mut danger = -shelter / 2;
        if ring.meets(theirs.attacked) {
            let outnumbered =
                theirs.attacked_twice - ours.attacked_twice - self.structure.attacks[side];
            danger +=
                WEAK_SQUARE * (ring & ((theirs.attacked - ours.guarded) | outnumbered)).size();
            let mut attackers = 0;
            for square in theirs.officers {
                let hits = (sights.attacks(square) & ring).size();
                danger += RING_ATTACK * hits;
                attackers += i32::from(hits > 0);
            }
            danger += 6 * attackers * attackers;
        }
        let defended = ours.guarded | (ours.attacked - theirs.attacked_twice);
        let safe = (theirs.guarded & sights.attacks(king)) - position.sides[side ^ 1] - defended;
        for square in if safe.is_empty() { Squares::NONE } else { theirs.officers } {
            // Our own piece of the kind moves as theirs does backwards.
            let reverse = &game.rules.piece(position.cells[square] ^ 1).captures;
            for to in sights.attacks(square) & safe {
                if reverse.reaches(king, to, position.occupied()) {
                    danger += SAFE_CHECK;
                    break;
                }
            }
        }
        danger = danger.min(500) * self.musters[side ^ 1].force.min(2400) / 2400;
        Phased(shelter - danger * danger / 220, -danger / 8)
    }

    #[inline(always)]
    fn shelter(&self, side: usize, king: usize) -> Score {
        let values = &self.game.values;
        let cover =
            (self.position.pawns() & self.position.sides[side]) - values.ahead[side ^ 1][king];
        let further = |square| stop_square(side, square).unwrap_or(square);
        let (second, third) =
            (values.ahead[side][further(king)], values.ahead[side][further(further(king))]);
        let middle = file_of(king).min(self.game.rules.definition.width.saturating_sub(2)).max(1);
        let mut shelter = 0;
        for (file, _) in &values.files[middle - 1..=middle + 1] {
            let pawns = cover & *file;
            let lacks = |near: Squares<W>| usize::from(near.is_empty());
            shelter += SHELTER[lacks(pawns - second) + lacks(pawns - third) + lacks(pawns)];
        }
        shelter
    }

    #[inline(always)]
    fn passed_pawns(&self, side: usize, ours: &Army<W>, theirs: &Army<W>) -> Phased {
        let Self { game, position, .. } = *self;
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
            let escort = 2 * away(self.king(side ^ 1)) - away(self.king(side)) - 3;
            score += bonus.scaled(sixteenths, 16) + Phased(0, bonus.1 * escort / 10);
        }
        score
    }

    /// White's lead, shrunk where it is too small to mate with, or raised as a bare king is cornered.
    #[inline(always)]
    fn winnable(&self, lead: Score) -> Score {
        let side = usize::from(lead < 0);
        let (strong, weak) = (&self.musters[side], &self.musters[side ^ 1]);
        let pawns = (self.position.pawns() & self.position.sides[side]).size();
        if !self.game.rules.orthodox || pawns > 2 {
            return lead;
        }
        let ahead = strong.force - weak.force;
        match (pawns, self.king(side), self.king(side ^ 1)) {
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
