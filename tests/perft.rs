//! Leaf counts of every variant, against independently known ones.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use quadriga::engine::{Registry, Settings, Start};

#[test]
fn every_known_count_is_matched() {
    let (registry, mut variants) = (Registry::default(), BTreeSet::new());
    for row in include_str!("data/perft.tsv").lines().skip(1) {
        let [variant, text, depth, leaves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let variant = registry.find(variant).unwrap();
        let board = variant.open(Start::Text(text), &Settings::default()).expect(row);
        let (depth, stop) = (depth.parse::<u32>().unwrap(), AtomicBool::new(false));
        let below = |index| board.perft_after(index, depth - 1, &stop);
        assert_eq!((0..board.move_count()).map(below).sum::<u64>().to_string(), leaves, "{row}");
        variants.insert(variant.name());
    }
    let registered = registry.variants().iter().map(|variant| variant.name()).collect();
    assert_eq!(variants, registered, "every variant has counts");
}
