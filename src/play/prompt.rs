//! Reading a player's lines, with editing and completion on a terminal.

use std::io::{self, BufRead, IsTerminal};

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::command::COMMANDS;
use crate::protocol::fields::split_word;
use crate::protocol::input::{Line, read_line};

/// A player's input, a line at a time.
pub struct Prompt(Source);

enum Source {
    Terminal(Box<Editor<Words, DefaultHistory>>),
    Stream(Box<dyn BufRead>),
}

/// What a line may be completed with.
pub(super) struct Words {
    pub moves: Vec<String>,
    pub variants: Vec<String>,
}

impl Prompt {
    /// Takes over standard input.
    pub fn new() -> io::Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::stream(io::stdin().lock()));
        }
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
        let editor = Editor::with_config(config.build()).map_err(io::Error::other)?;
        Ok(Self(Source::Terminal(Box::new(editor))))
    }

    /// Reads from a stream, with no editing.
    pub fn stream(input: impl BufRead + 'static) -> Self {
        Self(Source::Stream(Box::new(input)))
    }

    /// The next line, or `None` after Ctrl-C or the end of input.
    pub(super) fn read(&mut self, words: impl FnOnce() -> Words) -> io::Result<Option<Line>> {
        let editor = match &mut self.0 {
            Source::Stream(input) => return read_line(input),
            Source::Terminal(editor) => editor,
        };
        editor.set_helper(Some(words()));
        match editor.readline("> ") {
            Ok(line) => Ok(Some(Line { text: line.trim().to_owned(), fault: None })),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // A key that is not UTF-8 must not end the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(Line { text: String::new(), fault: Some("the line is not UTF-8".into()) }))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start();
        let (words, begun): (Vec<&str>, &str) = match typed.split_once(' ') {
            None => {
                let commands = COMMANDS.iter().map(|(form, _)| split_word(form).0);
                (self.moves.iter().map(String::as_str).chain(commands).collect(), typed)
            }
            Some(("new", rest)) => (self.variants.iter().map(String::as_str).collect(), rest),
            Some(_) => {
                let (start, files) = FilenameCompleter::new().complete_path(line, cursor)?;
                return Ok((start, files.into_iter().map(|file| file.replacement).collect()));
            }
        };
        let fits = words.into_iter().filter(|word| word.starts_with(begun));
        Ok((cursor - begun.len(), fits.map(str::to_owned).collect()))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}

impl Validator for Words {}

impl Helper for Words {}
