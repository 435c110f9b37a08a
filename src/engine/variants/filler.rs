//! The variants on the filler core.

use super::Variant;

pub(super) fn variants() -> Vec<Variant> {
    Vec::new()
}
