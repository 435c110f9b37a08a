//! Playing and reviewing games by hand.
