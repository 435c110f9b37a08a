//! The variants on the draughts core.

use super::{Family, Variant};
use crate::engine::erased::erase;
use crate::games::draughts::{Draughts, Rules};

pub(super) fn variants() -> Vec<Variant> {
    let variant = |rules: &'static Rules| {
        let names = [&[rules.name], rules.aliases].concat();
        Variant::new(Family::Draughts, &names, rules.summary, move |start, settings| {
            let (game, position) = Draughts::new(rules, start.text())?;
            Ok(erase((game.with_tablebase(&settings.tablebases), position)))
        })
    };
    Rules::ALL.map(variant).into()
}
