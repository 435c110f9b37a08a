//! Ending a game early, when both engines agree on how it stands.

use std::fmt;

use crate::game::Player;

/// A game is lost when both engines see one side this far behind for this long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResignRule {
    /// The least lead, in hundredths.
    pub score: u32,
    /// The moves in a row, by each side.
    pub moves: u32,
}

/// A game is drawn when both engines see it this level for this long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    /// The greatest lead, in hundredths.
    pub score: u32,
    /// The moves in a row, by each side.
    pub moves: u32,
    /// The moves by each side, after the opening, before which no game is drawn.
    pub after: u32,
}

/// The rules that end games early. By default there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjudication {
    /// When a game is lost.
    pub resign: Option<ResignRule>,
    /// When a game is drawn.
    pub draw: Option<DrawRule>,
    /// The moves by each side, after the opening, at which a game is drawn however it stands.
    pub most_moves: Option<u32>,
}

impl Adjudication {
    /// The winner, if any, and the reason, if the game is to end. `leads` holds player one's lead
    /// in the opinion of the mover at each ply after the opening.
    pub(super) fn judge(&self, leads: &[Option<i32>]) -> Option<(Option<Player>, &'static str)> {
        let lasted = |moves: u32| leads.len() as u64 >= 2 * u64::from(moves);
        let held = |moves: u32, test: &dyn Fn(i64) -> bool| {
            let mut latest = leads.iter().rev().take(2 * moves.max(1) as usize);
            lasted(moves.max(1)) && latest.all(|lead| lead.is_some_and(|lead| test(lead.into())))
        };
        for (winner, sign) in [(Player::One, 1), (Player::Two, -1)] {
            if let Some(ResignRule { score, moves }) = self.resign
                && held(moves, &|lead| sign * lead >= score.max(1).into())
            {
                return Some((Some(winner), "adjudication"));
            }
        }
        if let Some(DrawRule { score, moves, after }) = self.draw
            && lasted(after)
            && held(moves, &|lead| lead.abs() <= score.into())
        {
            return Some((None, "adjudication"));
        }
        self.most_moves.is_some_and(lasted).then_some((None, "max-moves"))
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.resign.map(|rule| format!("resign {} {}", rule.score, rule.moves)),
            self.draw.map(|rule| format!("draw {} {} {}", rule.score, rule.moves, rule.after)),
            self.most_moves.map(|moves| format!("max-moves {moves}")),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
