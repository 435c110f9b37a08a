//! Randomness that a seed fixes on every machine.

use rand::SeedableRng;

/// The project's one generator. It is named, so its stream does not change with `rand`'s default.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The generator for a seed.
pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// A well-spread word for each number (SplitMix64), for key tables built at compile time.
#[inline(always)]
pub const fn scramble(number: u64) -> u64 {
    let mut word = number.wrapping_add(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
