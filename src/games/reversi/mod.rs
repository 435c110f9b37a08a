//! The reversi family.
