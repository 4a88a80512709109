//! The Held-Karp lower bound on the steps that remain of a route, which the beam uses to drop states.
//!
//! The rest of a route is a hop to a required stop, a path through the others and a hop to the exit. That path is
//! a spanning tree, so the lightest tree bounds it. A penalty on each stop's edges adds the same to every path but
//! not to every tree, so penalties that push the tree towards a path raise the bound. They are tuned once: what
//! the bound misses later in a route is due to locks, and tuning them again does not pay.

use super::SCALE;
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::classic::model::{Legs, NO_WAY, Stops};

/// A set of required stops.
pub type StopSet = u128;

const SLOTS: usize = StopSet::BITS as usize;
/// This limit keeps the sum of an edge and two penalties within an `i32`.
const MAX_PENALTY: i64 = 1 << 27;

pub fn members(mut set: StopSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let stop = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        stop
    })
}

/// Hashes a set and the number `more` to an index below `slots`, which must be a power of two above one.
pub fn hash(set: StopSet, more: u64, slots: usize) -> usize {
    let mixed = (set as u64) ^ ((set >> 64) as u64 ^ more << 48 ^ more).wrapping_mul(0xd6e8_feb8_6659_fd93);
    ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.ilog2())) as usize
}

pub struct RemainderBound<'a> {
    stops: &'a Stops,
    legs: &'a Legs,
    /// The scaled steps between each two required stops that can follow each other, in the shorter direction.
    edges: Vec<[i32; SLOTS]>,
    to_exit: Vec<i32>,
    penalties: [i32; SLOTS],
    /// For each stop, the hops to the required stops, cheapest first.
    hops: Vec<Vec<Hop>>,
    /// Recent results of [`Self::after_hop`].
    cache: Vec<(StopSet, i64)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hop {
    /// The scaled steps of the hop, plus the penalty of the stop where it ends.
    cost: i32,
    to: u8,
    /// The keys of the required stops that must come earlier.
    after: Keys,
}

impl<'a> RemainderBound<'a> {
    /// Builds the tables and tunes the penalties. `steps` is the length of any known route.
    pub async fn new(stops: &'a Stops, legs: &'a Legs, steps: u32, meter: &Meter) -> Self {
        let required = &stops.all[..stops.required];
        let opens = |stop: usize| required[stop].gives & stops.sole;
        let precedes = |a: usize, b: usize| !(opens(a) & required[b].held).is_empty();
        let later: Vec<Keys> = (0..required.len())
            .map(|a| (0..required.len()).filter(|&b| precedes(a, b)).fold(Keys::NONE, |all, b| all | opens(b)))
            .collect();
        let leg = |a: usize, b: usize| {
            let can_be_next = !precedes(b, a) && (later[a] & required[b].held).is_empty();
            if can_be_next { legs.least(a, b) } else { NO_WAY }
        };
        let edge = |a: usize, b: usize| if b < required.len() { scaled(leg(a, b).min(leg(b, a))) } else { 0 };
        let edges = (0..required.len()).map(|a| std::array::from_fn(|b| edge(a, b))).collect();
        let to_exit = (0..required.len())
            .map(|stop| scaled(if opens(stop).is_empty() { legs.least(stop, stops.exit()) } else { NO_WAY }))
            .collect();
        meter.spend(12 * required.len() * required.len()).await;

        let mut trees =
            Self { stops, legs, edges, to_exit, penalties: [0; SLOTS], hops: Vec::new(), cache: Vec::new() };
        trees.tune(i64::from(steps) * SCALE, meter).await;
        for from in 0..stops.exit() {
            let mut hops: Vec<_> = trees.hops_from(from).collect();
            hops.sort_unstable();
            trees.hops.push(hops);
            meter.spend(30 * required.len()).await;
        }
        trees.expect(1);
        trees
    }

    pub fn all(&self) -> StopSet {
        StopSet::MAX.checked_shr(StopSet::BITS - self.stops.required as u32).unwrap_or(0)
    }

    /// Makes room to remember the bounds of a beam this wide.
    pub fn expect(&mut self, width: usize) {
        self.cache = vec![(0, 0); (4 * width).clamp(64, 1 << 16).next_power_of_two()];
    }

    pub fn penalty(&self, stop: usize) -> i64 {
        self.penalties[stop].into()
    }

    /// The least that it costs to get to the next of `left`, penalty included, or to the exit if there is none.
    pub fn hop(&self, from: usize, keys: Keys, left: StopSet) -> i64 {
        let first = self.hops[from].iter().find(|hop| left >> hop.to & 1 == 1 && keys.includes(hop.after));
        first.map_or_else(|| scaled(self.legs.least(from, self.stops.exit())), |hop| hop.cost).into()
    }

    /// The bound on the way through all of `left` and out, without the hop to the first.
    pub fn after_hop(&mut self, left: StopSet, meter: &Meter) -> i64 {
        let slot = hash(left, 0, self.cache.len());
        if left != 0 && self.cache[slot].0 != left {
            self.cache[slot] = (left, self.span(left, |_| (), meter));
        }
        if left == 0 { 0 } else { self.cache[slot].1 }
    }

    fn hops_from(&self, from: usize) -> impl Iterator<Item = Hop> {
        (0..self.stops.required).map(move |to| Hop {
            cost: scaled(self.legs.least(from, to)) + self.penalties[to],
            to: to as u8,
            after: self.stops.all[to].held & self.stops.sole,
        })
    }

    /// Tunes the penalties by subgradient ascent on the bound for the whole route, which cannot pass `ceiling`.
    async fn tune(&mut self, ceiling: i64, meter: &Meter) {
        let count = self.stops.required;
        let rounds = 16 + 12 * count as i64;
        let (mut best, mut momentum) = ((i64::MIN, self.penalties), [0; SLOTS]);
        // `step` is in 256ths. It starts at a third of a typical leg and ends at about a hundredth of that.
        let mut step = (ceiling << 8) / (3 * count as i64 + 3);
        for _ in 0..rounds {
            let Some(hop) = self.hops_from(self.stops.start()).filter(|hop| hop.after.is_empty()).min() else { break };
            let mut excess = [-2; SLOTS];
            excess[usize::from(hop.to)] += 1;
            let bound = i64::from(hop.cost) + self.span(self.all(), |stop| excess[stop] += 1, meter);
            if bound > best.0 {
                best = (bound, self.penalties);
            }
            if bound > ceiling - SCALE || excess[..count].iter().all(|&excess| excess == 0) {
                break;
            }
            for ((penalty, momentum), excess) in self.penalties[..count].iter_mut().zip(&mut momentum).zip(excess) {
                *momentum = *momentum * 3 / 8 + 16 * excess;
                *penalty = (i64::from(*penalty) + step * *momentum / (16 << 8)).clamp(-MAX_PENALTY, MAX_PENALTY) as i32;
            }
            step -= step * 9 / (2 * rounds);
            meter.spend(50 + 8 * count).await;
        }
        self.penalties = best.1;
    }

    /// Weighs the lightest tree over a non-empty set (Prim) plus the hop to the exit. `touch` gets each edge's ends.
    fn span(&self, set: StopSet, mut touch: impl FnMut(usize), meter: &Meter) -> i64 {
        let slot = |packed: i64| packed as usize % SLOTS;
        // Each entry packs an edge's weight and its end in the tree into one number, so that choosing takes no branch.
        let mut cheapest = [i64::MAX >> 8; SLOTS];
        let mut outside = [0; SLOTS];
        let (mut count, mut total, mut exit) = (0, 0, (i32::MAX, 0));
        for stop in members(set) {
            outside[count] = stop as u8;
            count += 1;
            total -= 2 * self.penalty(stop);
            exit = exit.min((self.to_exit[stop] + self.penalties[stop], stop));
        }
        meter.charge(40 + 14 * count + count * count * 5 / 8);
        let mut newest = usize::from(outside[count - 1]);
        for count in (1..count).rev() {
            let (edges, penalty) = (&self.edges[newest], self.penalties[newest]);
            let mut nearest = i64::MAX;
            for (place, (&stop, cheapest)) in outside[..count].iter().zip(&mut cheapest).enumerate() {
                let stop = usize::from(stop) % SLOTS;
                *cheapest =
                    (*cheapest).min(i64::from(edges[stop] + self.penalties[stop] + penalty) << 7 | newest as i64);
                nearest = nearest.min(*cheapest << 7 | place as i64);
            }
            let place = slot(nearest);
            newest = usize::from(outside[place]);
            total += nearest >> 14;
            touch(newest);
            touch(slot(nearest >> 7));
            (outside[place], cheapest[place]) = (outside[count - 1], cheapest[count - 1]);
        }
        touch(exit.1);
        total + i64::from(exit.0)
    }
}

fn scaled(steps: u32) -> i32 {
    steps as i32 * SCALE as i32
}
