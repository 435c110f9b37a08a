//! The fairy family.
