//! Files of variants, in the form of Fairy-Stockfish's `variants.ini`.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use ahash::AHashMap;
use ini::{Ini, ParseOption};

use super::definition::Definition;
use super::rules::Rules;
use super::squares::SIDE;
use super::{Fairy, NARROW, Position, WIDE};
use crate::game::{Quoted, TextError};

/// The longest file of variants that is read, in bytes.
pub const LONGEST_FILE: usize = 1 << 20;
/// The most sections in one file.
pub const MOST_SECTIONS: usize = 500;
/// The longest name of a variant.
const LONGEST_NAME: usize = 64;

const BUILT_IN: &str = include_str!("built_in.ini");
const PARENTS: &str = include_str!("parents.ini");

/// Fairy-Stockfish's other built-in variants, under a rule of theirs that this core lacks.
const OUT_OF_REACH: [(&str, &str); 16] = [
    (
        "pieceDrops",
        "crazyhouse loop chessgi bughouse koedem pocketknight placement sittuyin shouse dragon \
         capahouse minishogi mini kyotoshogi micro dobutsu gorogoro judkins torishogi euroshogi \
         shogi checkshogi yarishogi okisakishogi ataxx flipersi flipello flipello10 supply",
    ),
    ("mustCapture", "losers giveaway antichess suicide codrus"),
    ("blastOnCapture", "atomic nocheckatomic atomar"),
    ("checkCounting", "3check 5check karouk"),
    ("flagRegion", "kingofthehill racingkings breakthrough jesonmor fox-and-hounds"),
    ("wallingRule", "isolation isolation7x7 snailtrail duck joust amazons"),
    ("countingRule", "makruk makpong cambodian asean ai-wok"),
    (
        "mobilityRegion",
        "pawnback minixiangqi xiangqi manchu janggi janggitraditional janggimodern janggicasual",
    ),
    ("materialCounting", "armageddon"),
    ("petrifyOnCaptureTypes", "petrified"),
    ("gating", "seirawan"),
    ("dupleCheck", "spartan"),
    ("shatarMateRule", "shatar"),
    ("immobilityIllegal", "grand opulent"),
    ("promotedPieceType", "shoshogi wolf"),
    ("walls", "gustav3 omicron troitzky"),
];

/// A variant that can be played. Its tables are compiled when its first game begins.
#[derive(Debug)]
pub struct Section {
    name: String,
    definition: Definition,
    /// What [`open`](Self::open) has compiled, in narrow and in wide sets.
    games: [OnceLock<Box<dyn Any + Send + Sync>>; 2],
}

impl Section {
    /// The variant's name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The board's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.definition.width, self.definition.height)
    }

    /// Whether sets of `words` hold the board. [`NARROW`] ones are faster, and [`WIDE`] ones always do.
    pub fn fits(&self, words: usize) -> bool {
        self.definition.height * SIDE <= 64 * words
    }

    /// The game and the position that a FEN describes, or the start, in sets of `W` words. With
    /// `chess960`, or the key of that name, castling is written as the king taking its rook.
    pub fn open<const W: usize>(
        &self,
        fen: Option<&str>,
        chess960: bool,
    ) -> Result<(Fairy<W>, Position<W>), TextError> {
        assert!(self.fits(W), "the board needs wider sets");
        let compile = || -> Result<(Fairy<W>, Position<W>), TextError> {
            let rules = Rules::new(self.definition.clone()).map_err(TextError::position)?;
            let start = rules.start()?;
            Ok((Fairy::new(rules, &start), start))
        };
        let compiled = self.games[W - NARROW].get_or_init(|| Box::new(compile()));
        let compiled: &Result<(Fairy<W>, Position<W>), TextError> =
            compiled.downcast_ref().expect("one type a width");
        let (mut game, start) = compiled.clone()?;
        game.chess960 |= chess960;
        let position = fen.map_or(Ok(start), |fen| game.rules.read(fen, &start))?;
        Ok((game, position))
    }
}

/// A section that cannot be played, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("variant {} is refused: {why}", Quoted(name))]
pub struct Refusal {
    /// The section's name, in lower case.
    pub name: String,
    /// The rule that is lacking, or what is wrong with a value.
    pub why: String,
}

/// Text that is not a file of variants at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CatalogError {
    /// A line that is not a section's header, a key with its value, or a comment.
    #[error("line {line}: {} is neither a [section] nor a key = value within one", Quoted(text))]
    Line {
        /// Its number, from 1.
        line: usize,
        /// What it holds.
        text: String,
    },
    /// The file passes a limit.
    #[error("a file of variants has at most {LONGEST_FILE} bytes and {MOST_SECTIONS} sections")]
    TooLarge,
    /// The file has no section.
    #[error("there is no [section], so no variant")]
    Empty,
}

/// The variants of one file.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Those that can be played, in the file's order.
    pub sections: Vec<Arc<Section>>,
    /// The others.
    pub refusals: Vec<Refusal>,
}

/// A section as it is written.
struct Draft {
    name: String,
    parent: Option<String>,
    entries: Vec<(String, String)>,
}

/// The definitions that a section may inherit from, or why they were refused.
type Ancestors = AHashMap<String, Result<Definition, String>>;

impl Catalog {
    /// The built-in variants.
    pub fn built_in() -> &'static Self {
        static CATALOG: OnceLock<Catalog> = OnceLock::new();
        CATALOG.get_or_init(|| {
            let (mut catalog, mut ancestors) = (Self::default(), Ancestors::new());
            for draft in drafts(BUILT_IN).expect("the embedded file is well formed") {
                let definition = draft.resolve(&ancestors);
                ancestors.insert(draft.name.clone(), definition.clone());
                catalog.add(draft.name, definition);
            }
            // Chess is there to inherit from: the bitboard core plays it.
            catalog.sections.remove(0);
            catalog
        })
    }

    /// Reads a user's file. A section is refused if `is_taken` holds for its name.
    pub fn read(text: &str, is_taken: impl Fn(&str) -> bool) -> Result<Self, CatalogError> {
        let own = drafts(text)?;
        let mut ancestors = Ancestors::new();
        for (rule, names) in OUT_OF_REACH {
            let refused = |name: &str| (name.to_owned(), Err(format!("no support for '{rule}'")));
            ancestors.extend(names.split(' ').map(refused));
        }
        for draft in drafts(BUILT_IN)?.into_iter().chain(drafts(PARENTS)?) {
            ancestors.insert(draft.name.clone(), draft.resolve(&ancestors));
        }
        let mut catalog = Self::default();
        for (index, draft) in own.iter().enumerate() {
            let name = draft.name.clone();
            if is_taken(&name) || own[..index].iter().any(|earlier| earlier.name == name) {
                catalog.add(name, Err("another variant has that name".into()));
                continue;
            }
            let definition = draft.resolve(&ancestors);
            catalog.add(name.clone(), definition.clone().and_then(checked));
            ancestors.insert(name, definition);
        }
        Ok(catalog)
    }

    /// The playable variant with this name.
    pub fn find(&self, name: &str) -> Option<&Arc<Section>> {
        self.sections.iter().find(|section| section.name.eq_ignore_ascii_case(name))
    }

    fn add(&mut self, name: String, definition: Result<Definition, String>) {
        match definition {
            Ok(definition) => self.sections.push(Arc::new(Section {
                name,
                definition,
                games: Default::default(),
            })),
            Err(why) => self.refusals.push(Refusal { name, why }),
        }
    }
}

impl Draft {
    fn resolve(&self, ancestors: &Ancestors) -> Result<Definition, String> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_.+".contains(letter);
        if !(1..=LONGEST_NAME).contains(&self.name.len()) || !self.name.chars().all(is_plain) {
            return Err(format!(
                "a name is one word of up to {LONGEST_NAME} letters, digits, '-', '_', '.' or '+'"
            ));
        }
        let mut definition =
            match self.parent.as_ref().map(|name| (Quoted(name), ancestors.get(name))) {
                None => Definition::default(),
                Some((_, Some(Ok(parent)))) => parent.clone(),
                Some((_, Some(Err(why)))) if why.contains(INHERITED) => return Err(why.clone()),
                Some((name, Some(Err(why)))) => return Err(format!("{why}{INHERITED}{name}")),
                Some((name, None)) => {
                    return Err(format!("its parent {name} is not defined above it"));
                }
            };
        definition.apply(&self.entries)?;
        Ok(definition)
    }
}

/// Joins a fault to the ancestor that has it.
const INHERITED: &str = ", inherited from ";

/// The definition, if it compiles and its start position is legal.
fn checked(definition: Definition) -> Result<Definition, String> {
    let start = Rules::<WIDE>::new(definition.clone())?.start();
    start.map(|_| definition).map_err(|error| format!("startFen: {error}"))
}

/// Lines are parsed one at a time, or one with no `=` would become part of the next key.
fn drafts(text: &str) -> Result<Vec<Draft>, CatalogError> {
    if text.len() > LONGEST_FILE {
        return Err(CatalogError::TooLarge);
    }
    let mut drafts: Vec<Draft> = Vec::new();
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    for (line, number) in lines.zip(1..) {
        let line = line.split(['#', ';']).next().unwrap_or_default().trim();
        if line.is_empty() {
            continue;
        }
        let fault = || CatalogError::Line { line: number, text: line.to_owned() };
        let options =
            ParseOption { enabled_quote: false, enabled_escape: false, ..Default::default() };
        let ini = Ini::load_from_str_opt(line, options).map_err(|_| fault())?;
        if let Some(header) = ini.sections().flatten().next().map(str::to_lowercase) {
            let (name, parent) = header.split_once(':').unwrap_or((&header, ""));
            let parent = Some(parent.trim().to_owned()).filter(|parent| !parent.is_empty());
            drafts.push(Draft { name: name.trim().to_owned(), parent, entries: Vec::new() });
            line.ends_with(']').then_some(()).ok_or_else(fault)?;
        } else {
            let (key, value) = ini.general_section().iter().next().ok_or_else(fault)?;
            drafts.last_mut().ok_or_else(fault)?.entries.push((key.to_owned(), value.to_owned()));
        }
    }
    match drafts.len() {
        0 => Err(CatalogError::Empty),
        1..=MOST_SECTIONS => Ok(drafts),
        _ => Err(CatalogError::TooLarge),
    }
}
