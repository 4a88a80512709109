//! The Held-Karp bound on what remains of a route.
//!
//! The rest of a route is a hop to a required stop, a path through the others and a hop to the exit. That path is
//! a spanning tree, so the lightest tree bounds it. A penalty on each stop's edges adds the same to every path but
//! not to every tree, so penalties that push the tree towards a path raise the bound.

use super::SCALE;
use crate::rules::Keys;
use crate::solver::effort::Meter;
use crate::solver::model::{Legs, NO_WAY, Stops};

/// A set of required stops.
pub type StopSet = u128;

pub fn members(mut set: StopSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let stop = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        stop
    })
}

/// How hard to look for better penalties.
#[derive(Clone, Copy)]
pub struct Ascent {
    pub rounds: u32,
    pub first_step: i64,
    /// What is left of the step after each round, in 256ths.
    pub decay: i64,
    /// Any bound above this will do.
    pub enough: i64,
}

#[derive(Clone, Copy)]
pub struct Bound {
    pub total: i64,
    /// Without the first hop and the penalty at its end.
    pub after_hop: i64,
}

const SLOTS: usize = StopSet::BITS as usize;
/// Keeps an edge and two penalties within an `i32`.
const MAX_PENALTY: i64 = 1 << 27;

pub struct Trees<'a> {
    stops: &'a Stops,
    legs: &'a Legs,
    /// Between required stops that can follow each other, whichever way round is shorter.
    edges: Vec<[i32; SLOTS]>,
    to_exit: Vec<i32>,
    /// These are indexed by stop.
    trial: [i32; SLOTS],
    excess: [i32; SLOTS],
    momentum: [i32; SLOTS],
}

impl<'a> Trees<'a> {
    pub fn new(stops: &'a Stops, legs: &'a Legs) -> Self {
        let required = &stops.all[..stops.required];
        let opens = |stop: usize| required[stop].gives & stops.sole;
        let precedes = |a: usize, b: usize| !(opens(a) & required[b].held).is_empty();
        let later: Vec<Keys> = (0..required.len())
            .map(|a| (0..required.len()).filter(|&b| precedes(a, b)).fold(Keys::NONE, |all, b| all | opens(b)))
            .collect();
        let hop = |a: usize, b: usize| {
            let is_possible = !precedes(b, a) && (later[a] & required[b].held).is_empty();
            if is_possible { legs.least(a, b) } else { NO_WAY }
        };
        let scaled = |steps: u32| steps as i32 * SCALE as i32;
        let edge = |a: usize, b: usize| if b < required.len() { scaled(hop(a, b).min(hop(b, a))) } else { 0 };
        let edges = (0..required.len()).map(|a| std::array::from_fn(|b| edge(a, b))).collect();
        let to_exit = (0..required.len())
            .map(|stop| scaled(if opens(stop).is_empty() { legs.least(stop, stops.exit()) } else { NO_WAY }))
            .collect();
        Self { stops, legs, edges, to_exit, trial: [0; SLOTS], excess: [0; SLOTS], momentum: [0; SLOTS] }
    }

    /// The stops of `left` that can be the next required one, each with the least that it costs to get there.
    pub fn hops(&self, at: usize, keys: Keys, left: StopSet) -> impl Iterator<Item = (usize, i64)> + use<'a> {
        let (stops, legs) = (self.stops, self.legs);
        let is_next = move |&stop: &usize| keys.includes(stops.all[stop].held & stops.sole);
        members(left).filter(is_next).map(move |stop| (stop, i64::from(legs.least(at, stop)) * SCALE))
    }

    /// Bounds the route from one of `hops` through all of `left`, which is not empty, and improves `penalties`.
    pub async fn ascend(
        &mut self,
        hops: &[(usize, i64)],
        left: StopSet,
        penalties: &mut [i32],
        ascent: Ascent,
        meter: &Meter,
    ) -> Bound {
        let mut list = [0; SLOTS];
        let count = members(left).zip(&mut list).map(|(stop, slot)| *slot = stop as u8).count();
        let list = &list[..count];
        self.trial[..penalties.len()].copy_from_slice(penalties);
        self.momentum[..penalties.len()].fill(0);
        let (mut best, mut step) = (Bound { total: i64::MIN, after_hop: 0 }, ascent.first_step << 8);
        for _ in 0..ascent.rounds {
            let bound = self.span(hops, list);
            meter.spend(40 + 10 * count + count * count / 2).await;
            if bound.total > best.total {
                best = bound;
                penalties.copy_from_slice(&self.trial[..penalties.len()]);
            }
            let mut is_path = true;
            for stop in list.iter().map(|&stop| usize::from(stop)) {
                is_path &= self.excess[stop] == 0;
                self.momentum[stop] = self.momentum[stop] * 3 / 8 + self.excess[stop] * 16;
                let penalty = i64::from(self.trial[stop]) + step * i64::from(self.momentum[stop]) / (16 << 8);
                self.trial[stop] = penalty.clamp(-MAX_PENALTY, MAX_PENALTY) as i32;
            }
            if is_path || best.total > ascent.enough {
                break;
            }
            step = step * ascent.decay / 256;
        }
        best
    }

    /// Prim's algorithm under the trial penalties. Leaves in `excess` how far each degree is from two.
    fn span(&mut self, hops: &[(usize, i64)], list: &[u8]) -> Bound {
        let slot = |packed: i64| packed as usize % SLOTS;
        // A weight and the tree's end of the edge in one number, so that choosing takes no branch.
        let mut cheapest = [i64::MAX >> 8; SLOTS];
        let mut outside = [0; SLOTS];
        let (mut total, mut exit) = (0, (i64::MAX, 0));
        for (place, stop) in list.iter().map(|&stop| usize::from(stop)).enumerate() {
            outside[place] = stop as u8;
            self.excess[stop] = -2;
            total -= 2 * i64::from(self.trial[stop]);
            exit = exit.min((i64::from(self.to_exit[stop] + self.trial[stop]), stop));
        }
        let mut newest = usize::from(outside[list.len() - 1]);
        for count in (1..list.len()).rev() {
            let (edges, penalty) = (&self.edges[newest], self.trial[newest]);
            let mut nearest = i64::MAX;
            for (place, (&stop, cheapest)) in outside[..count].iter().zip(&mut cheapest).enumerate() {
                let stop = usize::from(stop) % SLOTS;
                *cheapest = (*cheapest).min(i64::from(edges[stop] + self.trial[stop] + penalty) << 7 | newest as i64);
                nearest = nearest.min(*cheapest << 7 | place as i64);
            }
            let place = slot(nearest);
            newest = usize::from(outside[place]);
            total += nearest >> 14;
            self.excess[newest] += 1;
            self.excess[slot(nearest >> 7)] += 1;
            (outside[place], cheapest[place]) = (outside[count - 1], cheapest[count - 1]);
        }
        let hop = hops.iter().map(|&(stop, cost)| (cost + i64::from(self.trial[stop]), stop)).min();
        let hop = hop.unwrap_or((i64::from(NO_WAY) * SCALE, exit.1));
        self.excess[exit.1] += 1;
        self.excess[hop.1] += 1;
        Bound { total: total + exit.0 + hop.0, after_hop: total + exit.0 }
    }
}
