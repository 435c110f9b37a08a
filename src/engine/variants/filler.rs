//! The variants on the Filler core.

use super::{Family, Start, Variant};
use crate::engine::erased::erase;
use crate::engine::{AnyGame, Settings};
use crate::game::TextError;
use crate::games::filler::{Fitted, Setup, Shape, Style};

pub(super) fn variants() -> Vec<Variant> {
    let variant = |name: &str, summary: &str, style: Style| {
        Variant::new(Family::Filler, &[name], summary, move |start, settings| {
            open(style, start, settings)
        })
    };
    vec![
        variant("filler", "Filler on 21x21, with each cell drawn at random", Style::Classic),
        variant("filler8x7", "Filler on 8x7, with no two neighbours alike", Style::Scattered),
    ]
}

fn open(style: Style, start: Start, settings: &Settings) -> Result<Box<dyn AnyGame>, TextError> {
    let usual = style.usual_shape();
    let shape = Shape {
        width: settings.filler_width.unwrap_or(usual.width),
        height: settings.filler_height.unwrap_or(usual.height),
        colours: settings.filler_colours.unwrap_or(usual.colours),
    };
    let setup = match start {
        Start::Usual => Setup::deal(style, shape, settings.seed),
        Start::Varied(seed) => Setup::deal(style, shape, seed),
        Start::Text(text) => Setup::read(style, text),
    };
    Ok(match Fitted::new(&setup?) {
        Fitted::Small(game, position) => erase((game, position)),
        Fitted::Medium(game, position) => erase((game, *position)),
        Fitted::Large(game, position) => erase((game, *position)),
    })
}
