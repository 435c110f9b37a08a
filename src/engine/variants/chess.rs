//! The variants on the chess core.

use super::{Family, Start, Variant};
use crate::engine::erased::erase;
use crate::games::chess::{Chess, shuffled_start};

pub(super) fn variants() -> Vec<Variant> {
    let chess = Variant::new(Family::Chess, &["chess"], "FIDE chess", |start, settings| {
        Chess::new(start.text(), settings.chess960).map(erase)
    });
    let names = ["chess960", "fischerandom"];
    let chess960 =
        Variant::new(Family::Chess, &names, "chess from shuffled starts", |start, _| match start {
            Start::Varied(seed) => Chess::new(Some(&shuffled_start(seed)), true).map(erase),
            _ => Chess::new(start.text(), true).map(erase),
        });
    vec![chess, chess960]
}
