//! The table of legs, which tells how far it is from one stop to another for any set of keys held.
//!
//! A short locked way and a long open one both matter, so each pair keeps every way that no other beats in both
//! steps and keys needed. With many stops only near pairs are kept: enough to improve a route, not to prove one.

use super::Stops;
use super::portals::Portals;
use super::samples::Samples;
use super::spread::{Way, WayFinder, is_beaten};
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::maze::{Cell, Maze};

/// The length of a way that does not exist. It is longer than any leg, yet small enough to add a few up.
pub const NO_WAY: u32 = 1 << 22;

/// The most stops for which every pair is measured.
const MAX_FULL_TABLE: usize = 400;
/// How many ways a full table keeps in all, which bounds both time and memory.
const MAX_WAYS: usize = 6_000_000;
/// Without a full table, these are how many pairs are kept in all, and the fewest that are kept for one stop.
const NEAR_PAIRS: usize = 150_000;
const MIN_PAIRS_EACH: usize = 10;

/// The most stops for which the shortest ways are copied into a compact table.
const MAX_COMPACT: usize = 2048;
/// In the compact table, these values mean that no way is known, and that the way is too long for a `u16`.
const UNKNOWN: u16 = u16::MAX;
const TOO_LONG: u16 = u16::MAX - 1;

const NO_WAY_AT_ALL: Way = Way { steps: NO_WAY, needs: Keys::NONE };

/// The shortest way between two stops, and the range of `Legs::longer` that holds their other ways, shortest first.
#[derive(Clone, Copy)]
struct Leg {
    shortest: Way,
    longer: (u32, u32),
}

const NO_LEG: Leg = Leg { shortest: NO_WAY_AT_ALL, longer: (0, 0) };

/// The ways between stops. The tables `nearest`, `legs` and `compact` have a row for each stop.
pub struct Legs {
    stops: usize,
    row_size: usize,
    /// Each row lists the other stops, nearest first. A row that has too few is padded with the exit.
    nearest: Vec<u32>,
    /// A row is indexed by stop if it has room for every stop, and otherwise follows the order of `nearest`.
    legs: Vec<Leg>,
    longer: Vec<Way>,
    /// The steps of the shortest ways, for quick look-ups in inner loops. It is empty if there are too many stops.
    compact: Vec<u16>,
    /// Whether every way between every pair is here. If not, a leg may be shorter than it seems.
    pub is_exact: bool,
}

impl Legs {
    pub fn has_full_table(stops: &Stops) -> bool {
        stops.all.len() <= MAX_FULL_TABLE
    }

    /// Measures every way between every pair of stops, or only near pairs if there are too many stops.
    pub async fn thorough(maze: &Maze, stops: &Stops, meter: &Meter) -> Self {
        Self::new(maze, stops, Self::has_full_table(stops), meter).await
    }

    /// Measures only a few ways between near pairs of stops, which is quicker.
    pub async fn hasty(maze: &Maze, stops: &Stops, meter: &Meter) -> Self {
        Self::new(maze, stops, false, meter).await
    }

    async fn new(maze: &Maze, stops: &Stops, is_full: bool, meter: &Meter) -> Self {
        let count = stops.all.len();
        let row_size = if is_full { count } else { (NEAR_PAIRS / count).max(MIN_PAIRS_EACH).min(count) };
        let portals =
            Portals::new(maze, stops, if is_full { usize::MAX } else { row_size.clamp(MIN_PAIRS_EACH, 32) }, meter)
                .await;
        let (all_ways, most_each) = if is_full { (MAX_WAYS, 512) } else { (MAX_WAYS / 10, 16) };
        let ways_each = (all_ways / count / portals.len()).clamp(3, most_each);
        let mut spread = WayFinder::new(&portals, ways_each);
        let mut legs = Self::empty(count, row_size);
        for from in 0..count {
            spread.run(stops, from, row_size, meter).await;
            legs.add_row(from, stops, &spread.reached, |to| spread.ways(to), meter).await;
        }
        Self { is_exact: is_full && portals.is_complete && !spread.has_overflowed, ..legs }
    }

    /// Measures a few ways between near pairs, for key sets that `route` holds. The stops must fit a full table.
    pub async fn sampled(maze: &Maze, stops: &Stops, route: &[Cell], meter: &Meter) -> Self {
        let (mut legs, mut samples) = (Self::empty(stops.all.len(), stops.all.len()), Samples::new(maze, stops, route));
        for from in 0..stops.all.len() {
            samples.run(stops, from, meter).await;
            legs.add_row(from, stops, &samples.reached, |to| &samples.ways[to as usize], meter).await;
        }
        legs
    }

    fn empty(stops: usize, row_size: usize) -> Self {
        Self {
            stops,
            row_size,
            nearest: Vec::with_capacity(stops * row_size),
            legs: Vec::with_capacity(stops * row_size),
            longer: Vec::new(),
            compact: Vec::with_capacity(if stops <= MAX_COMPACT { stops * stops } else { 0 }),
            is_exact: false,
        }
    }

    /// Adds the row of the stop `from`. `reached` must be sorted nearest first, and `ways_to` shortest first.
    async fn add_row<'w>(
        &mut self,
        from: usize,
        stops: &Stops,
        reached: &[u32],
        ways_to: impl Fn(u32) -> &'w [Way],
        meter: &Meter,
    ) {
        let (row, count) = (from * self.row_size, self.stops);
        self.legs.resize(row + self.row_size, NO_LEG);
        if count <= MAX_COMPACT {
            self.compact.resize((from + 1) * count, UNKNOWN);
        }
        let reached = reached.iter().map(|&to| to as usize).filter(|&to| to < count && to != from);
        for (rank, to) in reached.take(self.row_size).enumerate() {
            self.nearest.push(to as u32);
            let (stop, first, ways) = (stops.all[to], self.longer.len(), ways_to(to as u32));
            for way in ways.iter().filter(|way| (way.needs & stop.unheld).is_empty()) {
                let needs = way.needs - stop.held;
                if !is_beaten(&self.longer[first..], needs) {
                    self.longer.push(Way { needs, ..*way });
                }
            }
            if self.longer.len() > first {
                let shortest = self.longer.remove(first);
                let column = if self.row_size == count { to } else { rank };
                self.legs[row + column] = Leg { shortest, longer: (first as u32, self.longer.len() as u32) };
                if let Some(steps) = self.compact.get_mut(from * count + to) {
                    *steps = shortest.steps.min(TOO_LONG.into()) as u16;
                }
            }
            meter.spend(25 + ways.len() * ways.len() / 2).await;
        }
        self.nearest.resize(row + self.row_size, stops.exit() as u32);
    }

    fn leg(&self, from: usize, to: usize) -> &Leg {
        let row = from * self.row_size;
        if self.row_size == self.stops {
            return &self.legs[row + to];
        }
        let rank = self.nearest[row..][..self.row_size].iter().position(|&stop| stop as usize == to);
        rank.map_or(&NO_LEG, |rank| &self.legs[row + rank])
    }

    /// The shortest way between two stops that `keys` open. It has [`NO_WAY`] steps if there is none.
    #[inline]
    pub fn way(&self, from: usize, to: usize, keys: Keys) -> Way {
        let leg = self.leg(from, to);
        if keys.includes(leg.shortest.needs) {
            return leg.shortest;
        }
        let longer = &self.longer[leg.longer.0 as usize..leg.longer.1 as usize];
        longer.iter().copied().find(|way| keys.includes(way.needs)).unwrap_or(NO_WAY_AT_ALL)
    }

    /// The fewest steps between two stops, with the best keys that could be held by then.
    #[inline]
    pub fn least(&self, from: usize, to: usize) -> u32 {
        match self.compact.get(from * self.stops + to) {
            None | Some(&TOO_LONG) => self.leg(from, to).shortest.steps,
            Some(&UNKNOWN) => NO_WAY,
            Some(&steps) => steps.into(),
        }
    }

    /// Whether the compact table exists, which makes [`Self::least`] quicker.
    pub fn is_compact(&self) -> bool {
        !self.compact.is_empty()
    }

    pub fn nearest(&self, from: usize) -> &[u32] {
        &self.nearest[from * self.row_size..][..self.row_size]
    }
}
