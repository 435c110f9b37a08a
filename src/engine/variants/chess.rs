//! The variants on the chess core.

use super::{Family, Start, Variant};
use crate::engine::erased::erase;
use crate::games::chess::{Chess, shuffled_start};

pub(super) fn variants() -> Vec<Variant> {
    let variant = |names: &[&str], summary: &str, shuffled: bool| {
        Variant::new(Family::Chess, names, summary, move |start, settings| {
            let chess960 = shuffled || settings.chess960;
            let (game, position) = match start {
                Start::Varied(seed) if shuffled => {
                    Chess::new(Some(&shuffled_start(seed)), chess960)
                }
                _ => Chess::new(start.text(), chess960),
            }?;
            Ok(erase((game.with_aids(settings.chess.clone()), position)))
        })
    };
    vec![
        variant(&["chess"], "FIDE chess", false),
        variant(&["chess960", "fischerandom"], "chess from shuffled starts", true),
    ]
}
