//! The variants on the reversi core.

use super::{Family, Variant};
use crate::engine::erased::erase;
use crate::games::reversi::Reversi;

pub(super) fn variants() -> Vec<Variant> {
    let names = ["reversi", "othello"];
    vec![Variant::new(Family::Reversi, &names, "reversi on 8x8", |start, _| {
        Ok(erase(Reversi::new(start.text())?))
    })]
}
