//! The draughts family.
