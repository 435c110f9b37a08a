//! The keys of a `variants.ini` section, and their values.

use std::str::FromStr;

use super::betza::Movement;
use super::definition::{
    CUSTOM_PIECES, Definition, EVERY_SLOT, KING, Kind, NAMED_PIECES, SideRules, Slots,
};
use super::squares::{SIDE, Squares, WIDE, file_of, rank_of};
use crate::game::{Quoted, Verdict};

/// Keys that hold no rule: they are for GUIs, or for another engine's evaluation.
const IGNORED: [&str; 6] = [
    "varianttemplate",
    "piecetochartable",
    "pocketsize",
    "nnuealias",
    "piecevaluemg",
    "piecevalueeg",
];

/// Why a key was not taken.
enum Fault {
    Unsupported,
    Value(String),
}

impl From<String> for Fault {
    fn from(why: String) -> Self {
        Self::Value(why)
    }
}

impl Definition {
    /// Applies a section's keys and values. Their order matters only if a key is repeated: then
    /// the last one counts.
    pub fn apply(&mut self, entries: &[(String, String)]) -> Result<(), String> {
        let mut latest = std::collections::BTreeMap::new();
        for (key, value) in entries {
            let name = key.to_ascii_lowercase();
            latest.insert((stage(&name), name), (key, value));
        }
        let mut unsupported = Vec::new();
        let mut first_fault = None;
        let mut letters = Vec::new();
        for ((_, name), (key, value)) in latest {
            let result = match piece_slot(&name) {
                Some(slot) => self.set_piece(slot, value, &mut letters).map_err(Fault::Value),
                None => self.set(&name, value),
            };
            match result {
                Ok(()) => {}
                Err(Fault::Unsupported) => unsupported.push(Quoted(key).to_string()),
                Err(Fault::Value(why)) => drop(first_fault.get_or_insert(format!("{key}: {why}"))),
            }
        }
        if unsupported.is_empty() {
            return first_fault.map_or(Ok(()), Err);
        }
        unsupported.truncate(8);
        Err(format!("no support for {}", unsupported.join(", ")))
    }

    /// `letters` are those that the section has given out so far.
    fn set_piece(
        &mut self,
        slot: usize,
        value: &str,
        letters: &mut Vec<char>,
    ) -> Result<(), String> {
        if value == "-" {
            self.remove_piece(slot);
            return Ok(());
        }
        let (letter, betza) = match value.split_once(':') {
            Some((letter, betza)) => (letter.trim(), Some(betza.trim())),
            None => (value, None),
        };
        let letter = letter.parse().ok().filter(char::is_ascii_alphabetic);
        let letter = letter.ok_or_else(|| expected("a letter", value))?.to_ascii_uppercase();
        let betza = match (NAMED_PIECES.get(slot), betza) {
            (Some((_, betza)), None) => betza,
            (Some(_), Some(_)) if slot != KING => return Err(expected("a letter alone", value)),
            (_, Some(betza)) => betza,
            (None, None) => return Err(expected("a letter, a colon and a Betza string", value)),
        };
        let movement = Movement::read(betza)?;
        if letters.contains(&letter) {
            return Err(format!("two pieces have the letter '{letter}'"));
        }
        letters.push(letter);
        if let Some(old) = self.kinds.iter().find(|kind| kind.letter == letter) {
            self.remove_piece(old.slot);
        }
        for side in self.sides.iter_mut().filter(|_| movement.en_passant) {
            side.en_passant_takers |= 1 << slot;
        }
        self.kinds.retain(|kind| kind.slot != slot);
        self.kinds.push(Kind { slot, letter, movement, limit: u8::MAX });
        self.kinds.sort_by_key(|kind| kind.slot);
        Ok(())
    }

    fn remove_piece(&mut self, slot: usize) {
        self.kinds.retain(|kind| kind.slot != slot);
        for side in &mut self.sides {
            side.promotions &= !(1 << slot);
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match key {
            "maxfile" => self.width = file(value)? + 1,
            "maxrank" => self.height = rank(value)? + 1,
            "startfen" => self.start = value.to_owned(),
            "chess960" => self.chess960 = flag(value)?,
            "castling" => self.castling.allowed = flag(value)?,
            "castlingrank" => self.castling.rank = rank(value)?,
            "castlingkingfile" => self.castling.king_file = file(value)?,
            "castlingqueensidefile" => self.castling.target_files[0] = file(value)?,
            "castlingkingsidefile" => self.castling.target_files[1] = file(value)?,
            "castlingrookqueensidefile" => self.castling.rook_files[0] = file(value)?,
            "castlingrookkingsidefile" => self.castling.rook_files[1] = file(value)?,
            "doublestep" => self.double_step = flag(value)?,
            "mandatorypawnpromotion" => self.must_promote = flag(value)?,
            "promotionlimit" => self.set_limits(value)?,
            "stalematevalue" => self.stalemate = verdict(value)?,
            "checkmatevalue" => self.checkmate = verdict(value)?,
            "nmoverule" => self.move_limit = number::<u16>(value, 10_000)?,
            "nfoldrule" if value == "1" => return Err(expected("0, or 2 or more", value).into()),
            "nfoldrule" => self.repetition_limit = number(value, u8::MAX)?,
            "nfoldvalue" if verdict(value)? == Verdict::Draw => {}
            "extinctionvalue" if value.eq_ignore_ascii_case("none") => {
                self.extinction.verdict = None
            }
            "extinctionvalue" => self.extinction.verdict = Some(verdict(value)?),
            "extinctionpiecetypes" => self.extinction.kinds = self.slots(value)?,
            "extinctionpiececount" => self.extinction.count = number(value, 144)?,
            "extinctionopponentpiececount" => self.extinction.opponent_count = number(value, 144)?,
            "extinctionclaim" => self.extinction.claim = flag(value)?,
            "extinctionpseudoroyal" => self.extinction.pseudo_royal = flag(value)?,
            _ if IGNORED.contains(&key) => {}
            _ => {
                let (key, sides) = split_side(key);
                for &side in sides {
                    self.sides[side] = self.side_with(side, key, value)?;
                }
            }
        }
        Ok(())
    }

    fn side_with(&self, side: usize, key: &str, value: &str) -> Result<SideRules, Fault> {
        let mut rules = self.sides[side];
        // The ranks between two that are counted from the side's own edge.
        let ranks = |nearest: usize, farthest: usize| {
            let own = |rank| if side == 0 { rank } else { (self.height - 1).wrapping_sub(rank) };
            Squares::such_that(|square| (nearest..=farthest).contains(&own(rank_of(square))))
        };
        match key {
            "promotionregion" => rules.promotion_region = region(value)?,
            "promotionrank" => rules.promotion_region = ranks(rank(value)?, SIDE),
            "doublestepregion" => rules.double_step_region = region(value)?,
            "doublesteprank" => rules.double_step_region = ranks(1, rank(value)?),
            "doublesteprankmin" => {
                let own = |rank| rules.double_step_region.meets(ranks(rank, rank));
                let farthest = (0..SIDE).rfind(|&rank| own(rank)).unwrap_or(1);
                rules.double_step_region = ranks(rank(value)?, farthest);
            }
            "enpassantregion" => rules.en_passant_region = region(value)?,
            "pawntypes" => {
                rules.promoting = self.slots(value)?;
                rules.en_passant_takers = rules.promoting;
                rules.count_resetters = rules.promoting;
            }
            "promotionpawntypes" => rules.promoting = self.slots(value)?,
            "promotionpiecetypes" => rules.promotions = self.slots(value)?,
            "enpassanttypes" => rules.en_passant_takers = self.slots(value)?,
            "nmoveruletypes" => rules.count_resetters = self.slots(value)?,
            "castlingkingpiece" => rules.castling_kings = self.slots(value)?,
            "castlingrookpiece" | "castlingrookpieces" => {
                rules.castling_rooks = self.slots(value)?
            }
            _ => return Err(Fault::Unsupported),
        }
        Ok(rules)
    }

    fn set_limits(&mut self, value: &str) -> Result<(), String> {
        for word in value.split_whitespace().filter(|&word| word != "-") {
            let (letter, limit) = word.split_once(':').ok_or_else(|| expected("q:1 r:2", word))?;
            let (slots, limit) = (self.slots(letter)?, number(limit, 144)?);
            for kind in self.kinds.iter_mut().filter(|kind| slots >> kind.slot & 1 != 0) {
                kind.limit = if limit == 0 { u8::MAX } else { limit };
            }
        }
        Ok(())
    }

    fn slots(&self, value: &str) -> Result<Slots, String> {
        let slot = |letter: char| match letter {
            '*' => Ok(EVERY_SLOT),
            '-' | ' ' | '\t' | ',' => Ok(0),
            _ => (self.kinds.iter().find(|kind| kind.letter.eq_ignore_ascii_case(&letter)))
                .map(|kind| 1 << kind.slot)
                .ok_or_else(|| format!("no piece has the letter {}", Quoted(&letter.to_string()))),
        };
        value.chars().try_fold(0, |slots, letter| Ok(slots | slot(letter)?))
    }
}

/// Pieces and the board's size come first, since other values refer to them, and then general
/// keys before the particular ones that override them.
fn stage(key: &str) -> u8 {
    match key {
        _ if piece_slot(key).is_some() => 0,
        "maxfile" | "maxrank" => 1,
        "pawntypes" | "promotionrank" | "doublesteprank" => 2,
        "doublesteprankmin" => 3,
        _ => 4,
    }
}

fn piece_slot(key: &str) -> Option<usize> {
    let Some(number) = key.strip_prefix("custompiece") else {
        return NAMED_PIECES.iter().position(|(name, _)| name.eq_ignore_ascii_case(key));
    };
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    (index < CUSTOM_PIECES).then(|| NAMED_PIECES.len() + index)
}

/// A key without its `White` or `Black`, and the sides that it is for.
fn split_side(key: &str) -> (&str, &'static [usize]) {
    match (key.strip_suffix("white"), key.strip_suffix("black")) {
        (Some(key), _) => (key, &[0]),
        (_, Some(key)) => (key, &[1]),
        _ => (key, &[0, 1]),
    }
}

fn expected(what: &str, value: &str) -> String {
    format!("expected {what}, not {}", Quoted(value))
}

fn flag(value: &str) -> Result<bool, String> {
    value.to_ascii_lowercase().parse().map_err(|_| expected("true or false", value))
}

fn number<T: FromStr + PartialOrd + std::fmt::Display>(value: &str, most: T) -> Result<T, String> {
    let number = value.parse().ok().filter(|number| *number <= most);
    number.ok_or_else(|| expected(&format!("a number from 0 to {most}"), value))
}

fn read_file(letter: char) -> Option<usize> {
    ('a'..).take(SIDE).position(|file| file.eq_ignore_ascii_case(&letter))
}

fn read_rank(text: &str) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&rank| rank < SIDE)
}

fn rank(value: &str) -> Result<usize, String> {
    read_rank(value).ok_or_else(|| expected("a rank from 1 to 12", value))
}

fn file(value: &str) -> Result<usize, String> {
    (value.parse().ok().and_then(read_file).or_else(|| read_rank(value)))
        .ok_or_else(|| expected("a file from a to l, or from 1 to 12", value))
}

fn verdict(value: &str) -> Result<Verdict, String> {
    match value.to_ascii_lowercase().as_str() {
        "win" => Ok(Verdict::Win),
        "loss" => Ok(Verdict::Loss),
        "draw" => Ok(Verdict::Draw),
        _ => Err(expected("win, loss or draw", value)),
    }
}

/// Squares such as `d4`, where `*` is any file or rank.
fn region(value: &str) -> Result<Squares<WIDE>, String> {
    let squares = |word: &str| {
        let (file, rank) = word.split_at_checked(1)?;
        let file = if file == "*" { None } else { Some(read_file(file.parse().ok()?)?) };
        let rank = if rank == "*" || word == "*" { None } else { Some(read_rank(rank)?) };
        Some(Squares::such_that(|square| {
            file.is_none_or(|file| file == file_of(square))
                && rank.is_none_or(|rank| rank == rank_of(square))
        }))
    };
    let mut words = value.split([' ', '\t', ',']).filter(|word| !["", "-"].contains(word));
    words.try_fold(Squares::NONE, |region, word| {
        Ok(region | squares(word).ok_or_else(|| expected("squares such as d4, *8 or a*", word))?)
    })
}
