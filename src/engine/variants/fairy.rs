//! The variants on the fairy core.

use std::sync::Arc;

use super::{Family, Variant};
use crate::engine::erased::erase;
use crate::games::fairy::{Catalog, Section};

pub(super) fn variants() -> Vec<Variant> {
    Catalog::built_in().sections.iter().map(variant).collect()
}

fn variant(section: &Arc<Section>) -> Variant {
    let (width, height) = section.size();
    let (summary, opened) = (format!("fairy chess on {width}x{height}"), section.clone());
    Variant::new(Family::Fairy, &[section.name()], &summary, move |start, settings| {
        Ok(erase(opened.open(start.text(), settings.chess960)?))
    })
}
