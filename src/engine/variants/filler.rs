//! The variants on the Filler core.

use std::sync::Mutex;

use super::{Family, Start, Variant};
use crate::engine::erased::erase;
use crate::engine::{AnyGame, Settings};
use crate::game::TextError;
use crate::games::filler::{Fitted, Setup, Shape, Style};

pub(super) fn variants() -> Vec<Variant> {
    let variant = |name: &str, summary: &str, style: Style| {
        let latest = Latest::default();
        Variant::new(Family::Filler, &[name], summary, move |start, settings| {
            Ok(latest.open(setup(style, start, settings)?))
        })
    };
    vec![
        variant("filler", "Filler on 21x21, with each cell drawn at random", Style::Classic),
        variant("filler8x7", "Filler on 8x7, with no two neighbours alike", Style::Scattered),
    ]
}

fn setup(style: Style, start: Start, settings: &Settings) -> Result<Setup, TextError> {
    let usual = style.usual_shape();
    let shape = Shape {
        width: settings.filler_width.unwrap_or(usual.width),
        height: settings.filler_height.unwrap_or(usual.height),
        colours: settings.filler_colours.unwrap_or(usual.colours),
    };
    match start {
        Start::Usual => Setup::deal(style, shape, settings.seed),
        Start::Varied(seed) => Setup::deal(style, shape, seed),
        Start::Text(text) => Setup::read(style, text),
    }
}

/// The board opened last. Clients send the start again before every move, and a board keeps the
/// distances that its searches have measured.
#[derive(Default)]
struct Latest(Mutex<Option<(Setup, Fitted)>>);

impl Latest {
    fn open(&self, setup: Setup) -> Box<dyn AnyGame> {
        let mut latest = self.0.lock().expect("no holder panics");
        latest.take_if(|(known, _)| *known != setup);
        let (_, fitted) = latest.get_or_insert_with(|| (setup.clone(), Fitted::new(&setup)));
        match fitted.clone() {
            Fitted::Small(game, position) => erase((game, position)),
            Fitted::Medium(game, position) => erase((game, *position)),
            Fitted::Large(game, position) => erase((game, *position)),
        }
    }
}
