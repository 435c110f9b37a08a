//! The trained evaluations.

use fearless_simd::dispatch;
use quadriga::eval::Evaluator;
use quadriga::game::{Game, Score, seed, vector};
use quadriga::games::draughts::{Draughts, Position, Rules};
use quadriga::search::Policy;
use rand::seq::IndexedRandom;

fn evaluate(game: &Draughts, position: &Position) -> Score {
    let mut evaluator = <Draughts as Policy>::Evaluator::new(game);
    dispatch!(vector::level(), simd => evaluator.evaluate(simd, game, position, 0))
}

#[test]
fn every_variant_has_weights_that_value_a_man() {
    for rules in Rules::ALL {
        let game = Draughts::of(rules);
        assert!((30..300).contains(&game.unit()), "{}: {}", rules.name, game.unit());
        assert!(evaluate(&game, &game.start()).abs() < game.unit() / 2, "{}", rules.name);
    }
}

#[test]
fn the_engine_adds_up_the_terms_that_the_trainer_sees() {
    let mut random = seed::random(1);
    for rules in Rules::ALL {
        let weight = |index| (seed::scramble(index as u64) % 2000) as i16 - 1000;
        let game = Draughts::of(rules)
            .with_weights((0..rules.layout().count).map(weight).collect::<Vec<_>>().leak());
        let mut position = game.start();
        while let Some(&mv) = game.legal_moves(&position).choose(&mut random)
            && game.draw(&position).is_none()
        {
            position = game.after(&position, mv);
            let mut sum = 0.0;
            game.terms(&Position::from_words(position.to_words()), |index, factor| {
                sum += f32::from(weight(index)) * factor
            });
            let score = sum * Draughts::SCORE_SCALE as f32 / Draughts::WEIGHT_SCALE as f32;
            assert!((score - evaluate(&game, &position) as f32).abs() < 1.1, "{position:?}");
        }
    }
}

#[test]
fn colours_are_judged_alike() {
    let game = Draughts::of(&Rules::INTERNATIONAL);
    let score = |text| evaluate(&game, &game.read_position(text).unwrap());
    assert_eq!(score("W:W27,33,46,K5:B3,12,16,K50"), score("B:B24,18,5,K46:W48,39,35,K1"));
}
