//! Weights files: what is written is read back, and anything else is refused.

use quadriga::eval::{Layout, WeightsError};
use quadriga::game::seed;
use rand::RngExt;

const SMALL: Layout = Layout { name: "test-1", count: 5 };
const WEIGHTS: [i16; 5] = [0, -1, 1, i16::MIN, i16::MAX];

#[test]
fn a_large_file_is_packed_and_read_back() {
    let layout = Layout { name: "test-1", count: 2_500_000 };
    let mut random = seed::random(1);
    let weights: Vec<i16> = (0..layout.count).map(|_| random.random_range(-9..9)).collect();
    let file = layout.encode(&weights);
    assert!(file.len() < layout.count);
    assert!(layout.decode(&file).unwrap() == weights);
    assert!(matches!(layout.decode(&file[..file.len() / 2]), Err(WeightsError::Damaged)));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let file = SMALL.encode(&WEIGHTS);
    assert_eq!(SMALL.decode(&file).unwrap(), WEIGHTS);
    for index in 0..file.len() {
        let mut changed = file.clone();
        changed[index] ^= 1;
        assert!(SMALL.decode(&changed).is_err(), "byte {index}");
        assert!(SMALL.decode(&file[..index]).is_err(), "length {index}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let other = Layout { name: "other-1", count: 6 };
    let message = other.decode(&SMALL.encode(&WEIGHTS)).unwrap_err().to_string();
    assert_eq!(message, "5 weights for 'test-1', but 6 for 'other-1' are needed");
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(SMALL.read(folder.path()), Err(WeightsError::Unreadable(_))));
    assert!(matches!(SMALL.read(&folder.path().join("absent")), Err(WeightsError::Unreadable(_))));
}
