//! Strides compiled to tables: where a piece gets to from each square, given what is in its way.

use std::sync::Arc;

use ahash::AHashMap;

use super::betza::{Leap, Manner, Stride};
use super::squares::{SIDE, SQUARES, Squares, file_of, rank_of, square_at};

/// An entry for each square. Pieces that move alike share tables, which keeps them in the cache.
type Table<T> = Arc<[T; SQUARES]>;

/// The squares that a rider passes on an empty board, in two opposite directions.
#[derive(Clone, Copy, Debug, Default)]
struct Line<const W: usize> {
    lower: Squares<W>,
    upper: Squares<W>,
}

impl<const W: usize> Line<W> {
    #[inline(always)]
    fn all(&self) -> Squares<W> {
        self.lower | self.upper
    }

    #[inline(always)]
    fn has(&self, square: usize) -> bool {
        self.lower.has(square) | self.upper.has(square)
    }

    /// The squares as far as the first occupied one each way.
    #[inline(always)]
    fn ride(&self, occupied: Squares<W>) -> Squares<W> {
        self.all() & Squares::gap(self.lower & occupied, self.upper & occupied)
    }
}

/// A lame leap.
#[derive(Clone, Copy, Debug, Default)]
struct Walk<const W: usize> {
    path: Squares<W>,
    target: Squares<W>,
}

/// One way for a piece to get somewhere that depends on other pieces.
#[derive(Clone, Copy, Debug)]
pub struct Route<const W: usize> {
    /// The squares on the way.
    pub path: Squares<W>,
    /// Whether the piece needs a hurdle there. If not, the path must be empty.
    pub hops: bool,
}

/// A set of strides, for one side on one board.
#[derive(Clone, Debug)]
pub struct Gait<const W: usize> {
    leaps: Table<Squares<W>>,
    range: Table<Squares<W>>,
    rides: Box<[Table<Line<W>>]>,
    hops: Box<[(Table<Line<W>>, Manner)]>,
    walks: Box<[Table<Walk<W>>]>,
    /// Whether there are hops or walks.
    unusual: bool,
    only_leaps: bool,
}

impl<const W: usize> Gait<W> {
    /// Whether squares that the piece does not reach can affect it.
    #[inline(always)]
    pub fn is_unusual(&self) -> bool {
        self.unusual
    }

    /// Every square that the piece could get to, if other pieces stood just right.
    #[inline(always)]
    pub fn range(&self, from: usize) -> &Squares<W> {
        &self.range[from]
    }

    /// The squares that nothing can keep the piece from.
    #[inline(always)]
    pub fn leaps(&self, from: usize) -> &Squares<W> {
        &self.leaps[from]
    }

    /// The squares that the piece gets to, whatever stands on them.
    #[inline(always)]
    pub fn targets(&self, from: usize, occupied: Squares<W>) -> Squares<W> {
        let mut targets = self.leaps[from];
        if self.only_leaps {
            return targets;
        }
        for line in &self.rides {
            targets |= line[from].ride(occupied);
        }
        if self.unusual {
            targets |= self.unusual_targets(from, occupied);
        }
        targets
    }

    #[inline(always)]
    fn unusual_targets(&self, from: usize, occupied: Squares<W>) -> Squares<W> {
        let mut targets = Squares::NONE;
        for walk in &self.walks {
            if !walk[from].path.meets(occupied) {
                targets |= walk[from].target;
            }
        }
        for (line, manner) in &self.hops {
            let approach = line[from].ride(occupied);
            let stops = if *manner == Manner::Hop { occupied } else { Squares::ALL };
            targets |= line[from].ride(stops - approach) - approach;
        }
        targets
    }

    /// Whether `to` is among the [`targets`](Self::targets).
    #[inline(always)]
    pub fn reaches(&self, from: usize, to: usize, occupied: Squares<W>) -> bool {
        if self.leaps[from].has(to) {
            return true;
        }
        let in_the_way = Squares::span(from, to) & occupied;
        for line in &self.rides {
            if line[from].has(to) && !line[from].all().meets(in_the_way) {
                return true;
            }
        }
        self.unusual && self.range[from].has(to) && self.unusual_targets(from, occupied).has(to)
    }

    /// Visits every route between two squares. A leap is a route with an empty path.
    #[inline(always)]
    pub fn routes(&self, from: usize, to: usize, mut visit: impl FnMut(Route<W>)) {
        if self.leaps[from].has(to) {
            return visit(Route { path: Squares::NONE, hops: false });
        }
        let span = Squares::span(from, to);
        for line in &self.rides {
            if line[from].has(to) {
                visit(Route { path: line[from].all() & span, hops: false });
            }
        }
        if self.unusual {
            for walk in self.walks.iter().filter(|walk| walk[from].target.has(to)) {
                visit(Route { path: walk[from].path, hops: false });
            }
            for (line, _) in self.hops.iter().filter(|(line, _)| line[from].has(to)) {
                visit(Route { path: line[from].all() & span, hops: true });
            }
        }
    }
}

/// Compiles gaits for one board, each distinct table once.
pub struct Compiler<const W: usize> {
    board: Squares<W>,
    gaits: AHashMap<Vec<Stride>, Gait<W>>,
    leaps: AHashMap<Vec<Stride>, Table<Squares<W>>>,
    lines: AHashMap<(Leap, [u8; 2]), Table<Line<W>>>,
}

impl<const W: usize> Compiler<W> {
    /// A compiler for a board of these squares.
    pub fn new(board: Squares<W>) -> Self {
        Self { board, gaits: AHashMap::new(), leaps: AHashMap::new(), lines: AHashMap::new() }
    }

    /// The gait of White's piece, or turned half round for Black's.
    pub fn gait(&mut self, strides: &[Stride], side: usize) -> Gait<W> {
        let sign = [1, -1][side];
        let turn = |stride: &Stride| Stride {
            leap: (sign * stride.leap.0, sign * stride.leap.1),
            ..*stride
        };
        let mut strides: Vec<Stride> = strides.iter().map(turn).collect();
        strides.sort();
        if let Some(gait) = self.gaits.get(&strides) {
            return gait.clone();
        }
        let gait = self.compile(&strides);
        self.gaits.insert(strides, gait.clone());
        gait
    }

    fn compile(&mut self, strides: &[Stride]) -> Gait<W> {
        let (leaps, others): (Vec<Stride>, Vec<Stride>) =
            strides.iter().partition(|stride| stride.manner == Manner::Ride && stride.range == 1);
        let leaps = self.leaps(leaps);
        let rides: Box<[_]> = self.lines(&others, Manner::Ride).into();
        let mut hops = Vec::new();
        for manner in [Manner::Hop, Manner::Grasshop] {
            hops.extend(self.lines(&others, manner).into_iter().map(|line| (line, manner)));
        }
        let walks: Box<[_]> = (others.iter().filter(|stride| stride.manner == Manner::Lame))
            .map(|stride| self.table(|from| self.walk(from, stride.leap)))
            .collect();
        let range = self.table(|from| {
            let lines = rides.iter().chain(hops.iter().map(|(line, _)| line));
            (lines.map(|line| line[from].all()).chain(walks.iter().map(|walk| walk[from].target)))
                .fold(leaps[from], |range, part| range | part)
        });
        let unusual = !hops.is_empty() || !walks.is_empty();
        Gait {
            leaps,
            range,
            rides,
            hops: hops.into(),
            walks,
            unusual,
            only_leaps: others.is_empty(),
        }
    }

    fn leaps(&mut self, strides: Vec<Stride>) -> Table<Squares<W>> {
        let table = self.table(|from| {
            strides.iter().filter_map(|stride| self.shift(from, stride.leap)).collect()
        });
        self.leaps.entry(strides).or_insert(table).clone()
    }

    /// Pairs each stride of one manner with its opposite, since a line costs no more than a ray.
    fn lines(&mut self, strides: &[Stride], manner: Manner) -> Vec<Table<Line<W>>> {
        let mut pairs = std::collections::BTreeMap::<Leap, [u8; 2]>::new();
        for stride in strides.iter().filter(|stride| stride.manner == manner) {
            let (right, up) = stride.leap;
            let ascends = (up, right) > (0, 0);
            let leap = if ascends { (right, up) } else { (-right, -up) };
            pairs.entry(leap).or_default()[usize::from(ascends)] = stride.range;
        }
        pairs.into_iter().map(|(leap, ranges)| self.line(leap, ranges)).collect()
    }

    fn line(&mut self, (right, up): Leap, ranges: [u8; 2]) -> Table<Line<W>> {
        if let Some(table) = self.lines.get(&((right, up), ranges)) {
            return table.clone();
        }
        let ray = |from, leap, range: u8| {
            let squares = std::iter::successors(Some(from), |&square| self.shift(square, leap));
            squares.skip(1).take(range.into()).collect()
        };
        let table = self.table(|from| Line {
            lower: ray(from, (-right, -up), ranges[0]),
            upper: ray(from, (right, up), ranges[1]),
        });
        self.lines.insert(((right, up), ranges), table.clone());
        table
    }

    fn walk(&self, from: usize, leap: Leap) -> Walk<W> {
        let Some(to) = self.shift(from, leap) else { return Walk::default() };
        // Seen from the target, the walk is diagonal first.
        let back = |side: i8, steps: i8| -side.clamp(-steps, steps);
        let path = (1..leap.0.abs().max(leap.1.abs()))
            .filter_map(|steps| self.shift(to, (back(leap.0, steps), back(leap.1, steps))));
        Walk { path: path.collect(), target: Squares::of(to) }
    }

    fn shift(&self, from: usize, (right, up): Leap) -> Option<usize> {
        let moved =
            |place: usize, by: i8| place.checked_add_signed(by.into()).filter(|&to| to < SIDE);
        let to = square_at(moved(file_of(from), right)?, moved(rank_of(from), up)?);
        self.board.has(to).then_some(to)
    }

    fn table<T: Default>(&self, entry: impl Fn(usize) -> T) -> Table<T> {
        Arc::new(std::array::from_fn(
            |from| if self.board.has(from) { entry(from) } else { T::default() },
        ))
    }
}
