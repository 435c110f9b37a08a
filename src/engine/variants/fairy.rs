//! The variants on the fairy core.

use std::path::Path;
use std::sync::Arc;

use super::{Family, Registry, Variant};
use crate::engine::Error;
use crate::engine::erased::erase;
use crate::game::files;
use crate::games::fairy::{Catalog, LONGEST_FILE, NARROW, Section, WIDE};

pub(super) fn variants() -> Vec<Variant> {
    Catalog::built_in().sections.iter().map(variant).collect()
}

fn variant(section: &Arc<Section>) -> Variant {
    let (width, height) = section.size();
    let (summary, opened) = (format!("fairy chess on {width}x{height}"), section.clone());
    Variant::new(Family::Fairy, &[section.name()], &summary, move |start, settings| {
        match opened.fits(NARROW) {
            true => opened.open::<NARROW>(start.text(), settings.chess960).map(erase),
            false => opened.open::<WIDE>(start.text(), settings.chess960).map(erase),
        }
    })
}

impl Registry {
    /// The built-in variants and those of a `variants.ini` file. Sections that cannot be played
    /// become [`refusals`](Self::refusals).
    pub fn with_file(path: &Path) -> Result<Self, Error> {
        let mut registry = Self::default();
        let bytes = files::read_start(path, LONGEST_FILE + 1).map_err(Error::refused)?;
        let catalog =
            Catalog::read(&String::from_utf8_lossy(&bytes), |name| registry.find(name).is_ok());
        let Catalog { sections, refusals } = catalog.map_err(Error::refused)?;
        registry.variants.extend(sections.iter().map(variant));
        registry.refusals = refusals;
        Ok(registry)
    }
}
