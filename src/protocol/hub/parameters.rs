//! The engine's options as Hub parameters.

use super::{Message, Numbering};
use crate::engine::{Engine, Error, Family, OptionKind};
use crate::protocol::Protocol;
use crate::protocol::fields::{number, option_word, set_option};

/// The options that bear on draughts. `Hash` is offered as `tt-size`.
const OFFERED: [&str; 6] =
    ["Threads", "Skill Level", "Move Overhead", "TablebasePath", "Strategy", "Seed"];
/// Scan's parameters, which clients set whatever the engine. They have no effect.
const UNUSED: [&str; 6] = ["book", "book-ply", "book-margin", "bb-size", "ponder", "initial-time"];
const NUMBERINGS: [(&str, Numbering); 2] =
    [("usual", Numbering::Usual), ("position", Numbering::Position)];
/// `tt-size` is the logarithm of a number of 16-byte entries, so this one is a mebibyte.
const SMALLEST_TABLE: u32 = 16;
const LARGEST_TABLE: u32 = 36;

/// A `param` line for each parameter.
pub(super) fn declare(engine: &Engine) -> Vec<Message> {
    let draughts = engine.registry().variants().iter().filter(|it| it.family == Family::Draughts);
    let names = draughts.map(|variant| variant_word(variant.name()).to_owned()).collect();
    let current = variant_word(engine.variant().map_or("international", |it| it.name()));
    let mut lines = vec![declaration("variant", &OptionKind::Combo(current.to_owned(), names))];
    let words = NUMBERINGS.map(|(word, _)| word.to_owned());
    lines.push(declaration("numbering", &OptionKind::Combo(words[0].clone(), words.to_vec())));
    for option in engine.options() {
        match option.kind {
            OptionKind::Spin { default, .. } if option.name == "Hash" => {
                let [default, min, max] =
                    [SMALLEST_TABLE + default.ilog2(), SMALLEST_TABLE, LARGEST_TABLE]
                        .map(i64::from);
                lines.push(declaration("tt-size", &OptionKind::Spin { default, min, max }));
            }
            _ if OFFERED.contains(&option.name) => {
                lines.push(declaration(&option_word(option.name), &option.kind));
            }
            _ => {}
        }
    }
    lines
}

/// Carries out `set-param`.
pub(super) fn set(
    engine: &mut Engine,
    numbering: &mut Numbering,
    name: &str,
    value: &str,
) -> Result<(), Error> {
    match name.to_lowercase().as_str() {
        "variant" => {
            let usual = ["normal", "standard"].iter().any(|it| it.eq_ignore_ascii_case(value));
            engine.set_variant(if usual { "international" } else { value })?;
            Protocol::Hub.admit(engine.variant()?).map_err(|error| engine.lose_position(error))
        }
        "numbering" => {
            let found = NUMBERINGS.iter().find(|(word, _)| word.eq_ignore_ascii_case(value));
            *numbering = found.ok_or_else(|| Error::refused("numbering is usual or position"))?.1;
            Ok(())
        }
        "tt-size" => match number("tt-size", value)? {
            size @ SMALLEST_TABLE..=LARGEST_TABLE => {
                engine.set_option("Hash", &(1_u32 << (size - SMALLEST_TABLE)).to_string())
            }
            _ => Err(Error::refused(format!("tt-size is {SMALLEST_TABLE} to {LARGEST_TABLE}"))),
        },
        unused if UNUSED.contains(&unused) => Ok(()),
        _ => set_option(engine, name, value),
    }
}

/// What Hub clients call a variant.
pub(crate) fn variant_word(name: &str) -> &str {
    match name {
        "international" => "normal",
        "checkers" => "english",
        _ => name,
    }
}

fn declaration(name: &str, kind: &OptionKind) -> Message {
    let line = Message::new("param").with("name", name);
    match kind {
        OptionKind::Check(default) => line.with("value", default).with("type", "bool"),
        OptionKind::Spin { default, min, max } => {
            line.with("value", default).with("type", "int").with("min", min).with("max", max)
        }
        OptionKind::Combo(default, words) => {
            line.with("value", default).with("type", "enum").with("values", words.join(" "))
        }
        OptionKind::Text | OptionKind::Button => line.with("value", "").with("type", "string"),
    }
}
