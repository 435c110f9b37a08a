//! How far a deeper search is likely to move a value: the standard errors behind every ProbCut.
//!
//! They are fitted to the network, by the table that `quadriga-train reversi calibrate` prints.

use crate::game::Score;

/// Between searches to the depths `shallow` and `deep`.
#[inline(always)]
pub fn spread(empties: u32, shallow: u32, deep: u32) -> Score {
    let static_to_four = (690 - 12 * empties as Score).clamp(140, 560);
    let gap = (deep - shallow).min(10) as Score;
    static_to_four * (6 + gap) * 16 / (10 * (16 + shallow as Score))
}

/// Between a search to `depth` and the final margin.
#[inline(always)]
pub fn spread_to_end(depth: u32) -> Score {
    800 * 12 / (12 + depth as Score)
}
