//! Keeps the targets in working order.

use std::fs;

use quadriga_fuzz::TARGETS;

#[test]
fn every_target_passes_on_its_seeds_whole_and_cut_short() {
    assert_eq!(fs::read_dir("seeds").unwrap().count(), TARGETS.len());
    for (name, target) in TARGETS {
        for seed in fs::read_to_string(format!("seeds/{name}")).unwrap().split("====\n") {
            (1..=8).for_each(|eighths| target(&seed.as_bytes()[..seed.len() * eighths / 8]));
        }
    }
}
