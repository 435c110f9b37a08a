//! Labels from another program, which reads a position on each line and answers each with its
//! value for the side to move, in hundredths of a disc.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use quadriga::game::{Notation, Player, Quoted};
use quadriga::games::reversi::{DISC, Position, Reversi};

use super::games::Record;

/// Replaces the records' labels with the teacher's.
pub fn relabel(teacher: &Path, records: &mut [&mut Record]) -> Result<()> {
    let text = |record: &&mut Record| {
        Reversi.position_text(&Position::new(record.board(), Player::One)) + "\n"
    };
    let mut positions = tempfile::tempfile()?;
    positions.write_all(records.iter().map(text).collect::<String>().as_bytes())?;
    positions.rewind()?;
    let output = Command::new(teacher).stdin(positions).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "it ended with {}", output.status);
    let answers = String::from_utf8(output.stdout)?;
    let (asked, answered) = (records.len(), answers.split_whitespace().count());
    ensure!(asked == answered, "it gave {answered} values for {asked} positions");
    for (record, answer) in records.iter_mut().zip(answers.split_whitespace()) {
        let value: i32 =
            answer.parse().with_context(|| format!("{} is not a value", Quoted(answer)))?;
        record.margin = (value as f32 / DISC as f32).clamp(-64.0, 64.0);
    }
    Ok(())
}
