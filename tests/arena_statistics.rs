//! Elo and the SPRT, against what fastchess gives for the same counts and against simulation.

use quadriga::arena::{Decision, Elo, Model, Share, Sprt};
use quadriga::game::seed;
use rand::RngExt;

#[test]
fn elo_agrees_with_fastchess() {
    let estimates = Elo::estimate([4, 3, 17, 4, 2]).unwrap();
    assert_eq!(estimates.map(|elo| elo.to_string()), ["-17.39 +/- 63.75", "-24.29 +/- 87.91"]);
}

#[test]
fn what_the_games_leave_open_is_not_given_a_number() {
    assert_eq!(Elo::estimate([0; 5]), None);
    assert_eq!(Elo::estimate([0, 0, 0, 0, 9]).unwrap()[0].to_string(), "+inf +/- inf");
    let [elo, _] = Elo::estimate([0, 0, 1, 0, 9]).unwrap();
    assert!(elo.low > 0.0 && elo.low < elo.value && elo.high == f64::INFINITY);
}

#[test]
fn a_share_has_an_interval_even_with_no_miss() {
    let ends = |hits, misses| {
        Share::estimate(hits, misses).map(|share| format!("{:.4} {:.4}", share.low, share.high))
    };
    assert_eq!(ends(50, 50).unwrap(), "0.4038 0.5962");
    assert_eq!(ends(10, 0).unwrap(), "0.7225 1.0000");
    assert_eq!(ends(0, 0), None);
}

#[test]
fn the_llr_agrees_with_fastchess() {
    for (bounds, model, pairs, expected) in [
        ([0.0, 5.0], Model::Normalized, [149, 385, 184, 253, 241], 0.536531),
        ([0.0, 5.0], Model::Logistic, [149, 385, 184, 253, 241], 0.550462),
        ([0.0, 5.0], Model::Normalized, [40, 261, 341, 89, 92], -1.48608),
        ([0.0, 20.0], Model::Logistic, [40, 261, 341, 89, 92], -11.5656),
        ([-5.0, 0.0], Model::Normalized, [0, 0, 50, 0, 0], 0.0176807),
        ([0.0, 20.0], Model::Normalized, [0, 0, 0, 5, 300], 23.6943),
    ] {
        let llr = Sprt::new(bounds, model, 0.05, 0.05).unwrap().test(pairs).llr;
        assert!((llr - expected).abs() < 1e-3, "{pairs:?}: {llr}");
    }
}

#[test]
fn equal_engines_are_seldom_told_apart() {
    let mut random = seed::random(1);
    let mut pair = || [0, 1, 1, 2, 2, 2, 2, 3, 3, 4][random.random_range(0..10)];
    let sprt = Sprt::new([0.0, 30.0], Model::Logistic, 0.05, 0.05).unwrap();
    let (mut outside, mut passed) = (0, 0);
    for _ in 0..400 {
        let mut pairs = [0; 5];
        (0..200).for_each(|_| pairs[pair()] += 1);
        let [elo, _] = Elo::estimate(pairs).unwrap();
        outside += usize::from(elo.low > 0.0 || elo.high < 0.0);
        pairs = [0; 5];
        while sprt.test(pairs).decision == Decision::Undecided {
            pairs[pair()] += 1;
        }
        passed += usize::from(sprt.test(pairs).decision == Decision::H1);
    }
    // One in twenty is expected of each.
    assert!((8..=32).contains(&outside) && (8..=32).contains(&passed), "{outside} {passed}");
}
