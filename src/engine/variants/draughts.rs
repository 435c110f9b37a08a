//! The variants on the draughts core.

use super::Variant;

pub(super) fn variants() -> Vec<Variant> {
    Vec::new()
}
