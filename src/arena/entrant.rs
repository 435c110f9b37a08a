//! One engine of a match: how it is started and set up.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use super::{Limit, Protocol};
use crate::engine::OptionSpec;
use crate::game::Quoted;

const KEYS: &str = "name, cmd, arg, dir, proto, option.NAME, tc, movetime, nodes and depth";

/// An engine option and its value, written `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// The option's name.
    pub name: String,
    /// Its value.
    pub value: String,
}

impl Setting {
    /// Whether it sets the option `name`, in any case and spacing.
    pub fn is(&self, name: &str) -> bool {
        OptionSpec::same_name(&self.name, name)
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            // A line end would begin a command of its own.
            _ if text.trim().contains(char::is_control) => {
                Err(format!("{} holds a control character", Quoted(text)))
            }
            Some((name, value)) if !name.trim().is_empty() => {
                Ok(Self { name: name.trim().to_owned(), value: value.trim().to_owned() })
            }
            _ => Err(format!("{} is not of the form NAME=VALUE", Quoted(text))),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.name, self.value)
    }
}

/// An engine in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// Its name in results. If it is empty, the match makes one up.
    pub name: String,
    /// Its program, unless that is the one now running.
    pub command: Option<PathBuf>,
    /// The program's arguments.
    pub arguments: Vec<String>,
    /// The folder that it runs in.
    pub directory: Option<PathBuf>,
    /// What it speaks.
    pub protocol: Protocol,
    /// Its options, in the order in which they are set.
    pub options: Vec<Setting>,
    /// Its own limit, which replaces the match's.
    pub limit: Limit,
}

impl Entrant {
    /// Reads the `key=value` words that follow `--engine`.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, String> {
        let mut entrant = Self::default();
        words.into_iter().try_for_each(|word| entrant.set(word.as_ref()))?;
        Ok(entrant)
    }

    /// The last value given for an option.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|option| option.is(name)).map(|option| option.value.as_str())
    }

    fn set(&mut self, word: &str) -> Result<(), String> {
        // An argument is no protocol line, so it may hold anything.
        if let Some((name, value)) = word.split_once('=')
            && name.eq_ignore_ascii_case("arg")
        {
            self.arguments.push(value.to_owned());
            return Ok(());
        }
        let Setting { name, value } = word.parse()?;
        let count = || {
            let number = value.parse::<u32>().ok().filter(|&number| number > 0);
            number
                .ok_or_else(|| format!("{name} is from 1 to {}, not {}", u32::MAX, Quoted(&value)))
        };
        match name.to_ascii_lowercase().as_str() {
            "name" => self.name = value,
            "cmd" => self.command = Some(value.into()),
            "dir" => self.directory = Some(value.into()),
            "proto" => {
                let unknown = |_| {
                    let known = Protocol::value_variants().iter().map(Protocol::to_string);
                    let known = known.collect::<Vec<_>>().join(", ");
                    format!("proto is one of {known}, not {}", Quoted(&value))
                };
                self.protocol = Protocol::from_str(&value, true).map_err(unknown)?;
            }
            "tc" => self.limit.clock = Some(value.parse()?),
            "movetime" => self.limit.move_time = Some(Duration::from_millis(count()?.into())),
            "nodes" => self.limit.nodes = Some(count()?.into()),
            "depth" => self.limit.depth = Some(count()?),
            key if key.starts_with("option.") => {
                self.options.push(Setting { name: name["option.".len()..].to_owned(), value });
            }
            _ => return Err(format!("an engine has no {}; its keys are {KEYS}", Quoted(&name))),
        }
        Ok(())
    }
}

/// All but the name, as the words that [`Entrant::parse`] reads.
impl fmt::Display for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.command.iter().try_for_each(|path| write!(out, "cmd={} ", path.display()))?;
        self.arguments.iter().try_for_each(|argument| write!(out, "arg={argument} "))?;
        self.directory.iter().try_for_each(|path| write!(out, "dir={} ", path.display()))?;
        self.options.iter().try_for_each(|option| write!(out, "option.{option} "))?;
        write!(out, "proto={} {}", self.protocol, self.limit)
    }
}
