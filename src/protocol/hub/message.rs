//! Hub's one line form, `name key=value key="a value" flag`, which both ends use.

use std::fmt::{self, Display};

use crate::engine::Error;
use crate::game::Quoted;
use crate::protocol::fields::split_word;

/// The most fields that are read on one line.
const MOST_FIELDS: usize = 256;

/// A line. Its name and keys are in lower case, and a flag has an empty value.
#[derive(Clone, Debug)]
pub(crate) struct Message {
    pub name: String,
    pub fields: Vec<(String, String)>,
}

impl Message {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_lowercase(), fields: Vec::new() }
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.fields.push((key.to_lowercase(), value.to_string()));
        self
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1.as_str())
    }

    pub fn parse(line: &str) -> Result<Self, Error> {
        let (name, mut rest) = split_word(line.trim());
        let mut message = Self::new(name);
        while !rest.is_empty() {
            if message.fields.len() == MOST_FIELDS {
                let why = format!("a line is limited to {MOST_FIELDS} fields; a list needs quotes");
                return Err(Error::Refused(why));
            }
            let end = rest.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(rest.len());
            let (key, tail) = (&rest[..end], rest[end..].trim_start());
            let (value, tail) = match tail.strip_prefix('=').map(str::trim_start) {
                None => ("", tail),
                Some(tail) if !tail.starts_with('"') => split_word(tail),
                Some(tail) => tail[1..].split_once('"').ok_or_else(|| {
                    Error::refused(format!("the value of {} has no closing quote", Quoted(key)))
                })?,
            };
            (message, rest) = (message.with(key, value), tail.trim_start());
        }
        Ok(message)
    }
}

impl Display for Message {
    /// Hub has no escapes, so a double quote in a value becomes a single one.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)?;
        self.fields.iter().try_for_each(|(key, value)| {
            // Clients strip a line's quotes without looking, so even one move has them.
            let bare = !value.is_empty() && !value.contains([' ', '\t', '=', '"']) && key != "pv";
            let quote = if bare { "" } else { "\"" };
            write!(out, " {key}={quote}{}{quote}", value.replace('"', "'"))
        })
    }
}
