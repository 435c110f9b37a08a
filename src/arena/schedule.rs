//! Which engines meet in each game.
//!
//! Games are numbered from 1, round by round. A round has one opening, on which each pairing plays
//! two games with sides swapped. A game's number alone fixes it, so a match can be made longer.

use std::str::FromStr;

use super::Plan;

/// One of several parts of a match, written `I/N`. Both games of a pair are in the same part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The whole match.
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match parts {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("a shard is I/N with I from 1 to N, such as 2/8"),
        }
    }
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixture {
    pub game: u64,
    /// Counts from 0.
    pub round: u64,
    /// The entrants that are player one and player two.
    pub engines: [usize; 2],
}

/// The games of the plan's shard, in order.
pub(super) fn fixtures(plan: &Plan) -> impl Iterator<Item = Fixture> + Send + use<> {
    let (engines, games, shard) = (plan.entrants.len(), plan.games, plan.shard);
    let hosts = if plan.gauntlet { 1 } else { engines };
    let pairings: Vec<_> = (0..hosts)
        .flat_map(|first| (first + 1..engines).map(move |second| [first, second]))
        .collect();
    let count = pairings.len() as u64;
    let pairs = (shard.number - 1..games.div_ceil(2) * count).step_by(shard.count as usize);
    pairs.flat_map(move |pair| {
        let (round, [first, second]) = (pair / count, pairings[(pair % count) as usize]);
        let both = [
            Fixture { game: 2 * pair + 1, round, engines: [first, second] },
            Fixture { game: 2 * pair + 2, round, engines: [second, first] },
        ];
        both.into_iter().take((games - 2 * round).min(2) as usize)
    })
}
