//! The chess family.
