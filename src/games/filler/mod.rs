//! The filler family.
