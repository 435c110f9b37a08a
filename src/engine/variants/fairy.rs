//! The variants on the fairy core.

use super::Variant;

pub(super) fn variants() -> Vec<Variant> {
    Vec::new()
}
