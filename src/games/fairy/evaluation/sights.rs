//! What each piece attacks, remembered from one position to the next.

use crate::games::fairy::gait::Gait;
use crate::games::fairy::rules::Code;
use crate::games::fairy::squares::{SQUARES, Squares};

#[derive(Clone, Copy, Default)]
struct Sight<const W: usize> {
    attacks: Squares<W>,
    /// Those of the attacked squares that were occupied.
    blockers: Squares<W>,
    code: Code,
}

/// The attacks last found from each square. A move changes few of them.
pub struct Sights<const W: usize>(Box<[Sight<W>; SQUARES]>);

impl<const W: usize> Default for Sights<W> {
    fn default() -> Self {
        Self(Box::new([Sight::default(); SQUARES]))
    }
}

impl<const W: usize> Sights<W> {
    /// The attacks of the piece on a square. Those of a rider stay the same until a piece enters
    /// or leaves one of them.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        square: usize,
        code: Code,
        gait: &Gait<W>,
        occupied: Squares<W>,
    ) -> Squares<W> {
        let sight = &mut self.0[square];
        if (sight.code != code)
            | gait.is_unusual()
            | !((sight.attacks & occupied) ^ sight.blockers).is_empty()
        {
            let attacks = gait.targets(square, occupied);
            *sight = Sight { attacks, blockers: attacks & occupied, code };
        }
        sight.attacks
    }

    /// What [`refresh`](Self::refresh) last gave for a square.
    #[inline(always)]
    pub fn attacks(&self, square: usize) -> Squares<W> {
        self.0[square].attacks
    }
}
