//! The variants on the reversi core.

use super::Variant;

pub(super) fn variants() -> Vec<Variant> {
    Vec::new()
}
