//! The options: each one's name, type and effect, in one table.

use std::sync::Arc;
use std::time::Duration;

use super::session::DEFAULT_HASH;
use super::{Engine, Error, FULL_SKILL, RATINGS, Registry, Settings, Strategy};
use crate::game::seed;
use crate::games::chess::{Book, Syzygy, evaluation};
use crate::games::draughts::Tablebase;
use crate::search::Memory;

const STRATEGIES: [(&str, Strategy); 3] =
    [("search", Strategy::Search), ("greedy", Strategy::Greedy), ("random", Strategy::Random)];

/// An option's type and default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// True or false.
    Check(bool),
    /// A whole number.
    Spin {
        /// The default.
        default: i64,
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// One of some words: the default, and all of them.
    Combo(String, Vec<String>),
    /// Any text, by default empty.
    Text,
    /// An action with no value.
    Button,
}

type Apply = Box<dyn Fn(&mut Engine, &str) -> Result<(), Error>>;

/// An option, as a dialect announces it.
pub struct OptionSpec {
    /// Its name. Case, spaces and hyphens do not matter when it is set.
    pub name: &'static str,
    /// Its type and default.
    pub kind: OptionKind,
    apply: Apply,
}

impl OptionSpec {
    /// Reads the value of a check option.
    pub fn read_check(name: &str, value: &str) -> Result<bool, Error> {
        value.to_lowercase().parse().map_err(|_| bad_value(name, value, "it is true or false"))
    }

    /// Whether two spellings name the same option.
    pub fn same_name(a: &str, b: &str) -> bool {
        let letters =
            |name| str::bytes(name).filter(|byte| !byte.is_ascii_whitespace() && *byte != b'-');
        letters(a)
            .map(|byte| byte.to_ascii_lowercase())
            .eq(letters(b).map(|byte| byte.to_ascii_lowercase()))
    }
}

impl Engine {
    /// Every option.
    pub fn options(&self) -> Vec<OptionSpec> {
        let mut options = self.game_options();
        options.extend(search_options());
        options.extend(file_options());
        if cfg!(feature = "tune") {
            options.extend(self.tuning_options());
        }
        options
    }

    /// Sets an option. A refusal changes nothing, except that an unknown variant leaves no game.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let option =
            self.options().into_iter().find(|option| OptionSpec::same_name(option.name, name));
        (option.ok_or_else(|| Error::UnknownOption(name.to_owned()))?.apply)(self, value.trim())
    }

    fn game_options(&self) -> Vec<OptionSpec> {
        let variants = self.registry.variants().iter();
        let names = variants.flat_map(|variant| {
            std::iter::once(variant.name().to_owned()).chain(variant.aliases().to_vec())
        });
        let current = self.variant().map_or("chess", |variant| variant.name()).to_owned();
        vec![
            OptionSpec {
                name: "UCI_Variant",
                kind: OptionKind::Combo(current, names.collect()),
                apply: Box::new(Self::set_variant),
            },
            OptionSpec {
                name: "VariantPath",
                kind: OptionKind::Text,
                apply: Box::new(Self::set_variant_path),
            },
            check("UCI_Chess960", false, |engine, on| {
                engine.reshape(|settings| settings.chess960 = on)
            }),
            spin("Seed", 0, 0, i32::MAX.into(), |engine, seed| {
                engine.reshape(|settings| settings.seed = seed as u64)?;
                engine.random = seed::random(seed as u64);
                Ok(())
            }),
            shape("FillerWidth", 2, 64, |settings| &mut settings.filler_width),
            shape("FillerHeight", 2, 64, |settings| &mut settings.filler_height),
            shape("FillerColours", 3, 10, |settings| &mut settings.filler_colours),
        ]
    }

    /// The current game's search parameters.
    fn tuning_options(&self) -> Vec<OptionSpec> {
        let Ok(mut tuning) = self.board().map(|board| board.tuning()) else { return Vec::new() };
        let option = |(name, default): (&'static str, &mut i32)| {
            number(name, (*default).into(), -30_000, 30_000, move |settings, value| {
                settings.tuning.push((name, value as i32));
            })
        };
        tuning.parameters().into_iter().map(option).collect()
    }

    /// The file's variants replace those of the one before.
    fn set_variant_path(&mut self, path: &str) -> Result<(), Error> {
        self.registry = match path {
            "" => Registry::default(),
            _ => Registry::with_file(path.as_ref())
                .map_err(|error| bad_value("VariantPath", path, error))?,
        };
        let current = self.variant().map(|variant| variant.name().to_owned());
        if let Ok(name) = current
            && Registry::default().find(&name).is_err()
        {
            // The old rules must not play on. If the name is gone, the next command says so.
            self.set_variant(&name).ok();
        }
        Ok(())
    }

    fn resize_table(&mut self, mebibytes: i64) -> Result<(), Error> {
        let refused = |error| bad_value("Hash", &mebibytes.to_string(), error);
        let memory = Memory::new(mebibytes as usize).map_err(refused)?;
        let mut current = self.memory();
        *current = memory;
        current.claim();
        Ok(())
    }
}

fn search_options() -> Vec<OptionSpec> {
    let (defaults, (least, most)) = (Settings::default(), RATINGS.into_inner());
    let strategy = |engine: &mut Engine, value: &str| {
        let found = STRATEGIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
        let refused = || bad_value("Strategy", value, "it is search, greedy or random");
        engine.settings.strategy = found.ok_or_else(refused)?.1;
        Ok(())
    };
    let strategies = STRATEGIES.map(|(name, _)| name.to_owned());
    vec![
        spin("Hash", DEFAULT_HASH as i64, 1, 1 << 20, Engine::resize_table),
        OptionSpec {
            name: "Clear Hash",
            kind: OptionKind::Button,
            apply: Box::new(|engine, _| {
                engine.memory().clear();
                Ok(())
            }),
        },
        number("Threads", 1, 1, 256, |settings, threads| settings.threads = threads as usize),
        number("MultiPV", 1, 1, 500, |settings, lines| settings.lines = lines as usize),
        // It tells the GUI that `go ponder` works; the engine needs no warning.
        check("Ponder", false, |_, _| Ok(())),
        number(
            "Move Overhead",
            defaults.overhead.as_millis() as i64,
            0,
            10_000,
            |settings, time| {
                settings.overhead = Duration::from_millis(time as u64);
            },
        ),
        OptionSpec {
            name: "Strategy",
            kind: OptionKind::Combo(strategies[0].clone(), strategies.to_vec()),
            apply: Box::new(strategy),
        },
        number("Skill Level", FULL_SKILL.into(), 0, FULL_SKILL.into(), |settings, level| {
            settings.skill = level as u32
        }),
        check("UCI_LimitStrength", defaults.limit_strength, |engine, on| {
            engine.settings.limit_strength = on;
            Ok(())
        }),
        number("UCI_Elo", defaults.rating.into(), least.into(), most.into(), |settings, rating| {
            settings.rating = rating as u32
        }),
        check("Selective", defaults.selective, |engine, on| {
            engine.settings.selective = on;
            Ok(())
        }),
    ]
}

fn file_options() -> Vec<OptionSpec> {
    vec![
        check("OwnBook", false, |engine, on| {
            engine.settings.own_book = on;
            Ok(())
        }),
        file(
            "BookFile",
            |path| Book::open(path.as_ref()),
            |settings, book| settings.chess.book = book.map(Arc::new),
        ),
        file(
            "EvalFile",
            |path| evaluation::inputs::SHAPE.read(path.as_ref()),
            |settings, network| settings.chess.network = network.map(Arc::new),
        ),
        file("SyzygyPath", Syzygy::open, |settings, tables| {
            settings.chess.syzygy = tables.map(Arc::new)
        }),
        file(
            "TablebasePath",
            |path| Tablebase::open_all(path.as_ref()),
            |settings, tables| {
                settings.tablebases = tables.unwrap_or_default();
            },
        ),
    ]
}

/// An option that names something for games to use, or nothing. Old search results go with the old file.
fn file<T: 'static, E: ToString + 'static>(
    name: &'static str,
    open: fn(&str) -> Result<T, E>,
    set: fn(&mut Settings, Option<T>),
) -> OptionSpec {
    let apply = move |engine: &mut Engine, path: &str| {
        let opened = (!path.is_empty()).then(|| open(path)).transpose();
        let opened = opened.map_err(|error| bad_value(name, path, error))?;
        engine.memory().clear();
        engine.reshape(|settings| set(settings, opened))
    };
    OptionSpec { name, kind: OptionKind::Text, apply: Box::new(apply) }
}

fn check(
    name: &'static str,
    default: bool,
    apply: fn(&mut Engine, bool) -> Result<(), Error>,
) -> OptionSpec {
    let apply =
        move |engine: &mut Engine, value: &str| apply(engine, OptionSpec::read_check(name, value)?);
    OptionSpec { name, kind: OptionKind::Check(default), apply: Box::new(apply) }
}

fn spin(
    name: &'static str,
    default: i64,
    min: i64,
    max: i64,
    apply: impl Fn(&mut Engine, i64) -> Result<(), Error> + 'static,
) -> OptionSpec {
    let apply = move |engine: &mut Engine, value: &str| match value.parse() {
        Ok(number) if (min..=max).contains(&number) => apply(engine, number),
        _ => Err(bad_value(name, value, format!("it is a whole number from {min} to {max}"))),
    };
    OptionSpec { name, kind: OptionKind::Spin { default, min, max }, apply: Box::new(apply) }
}

/// A spin option that only sets a value.
fn number(
    name: &'static str,
    default: i64,
    min: i64,
    max: i64,
    set: impl Fn(&mut Settings, i64) + 'static,
) -> OptionSpec {
    spin(name, default, min, max, move |engine, number| {
        set(&mut engine.settings, number);
        Ok(())
    })
}

/// A measure of the start board, where 0 stands for the variant's own.
fn shape(
    name: &'static str,
    min: i64,
    max: i64,
    field: fn(&mut Settings) -> &mut Option<usize>,
) -> OptionSpec {
    spin(name, 0, 0, max, move |engine, size| {
        if (1..min).contains(&size) {
            let why = format!("it is from {min} to {max}, or 0 for the variant's own");
            return Err(bad_value(name, &size.to_string(), why));
        }
        engine.reshape(|settings| *field(settings) = (size != 0).then_some(size as usize))
    })
}

fn bad_value(name: &str, value: &str, why: impl ToString) -> Error {
    Error::BadValue { name: name.to_owned(), value: value.to_owned(), why: why.to_string() }
}
