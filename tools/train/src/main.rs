//! Generates training data and fits evaluations.

fn main() {}
