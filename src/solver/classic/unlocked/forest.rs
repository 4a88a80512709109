//! The Held-Karp lower bound on a block's tours. Any forest of joins is allowed, but each stop pays for its joins.

use super::savings::{Join, Savings, Tour};
use crate::effort::Meter;

/// Bounds and penalties count this many units to a step.
pub const SCALE: i64 = 1024;
/// How many low bits hold a join's index, so that its weight and index can be sorted as one number.
const INDEX_BITS: u32 = 21;
/// Penalties that favour more joins than this are so far off that their bound is not worth the sort.
const MAX_SORTED: usize = 80_000;

/// The tours that make all of `forced` and any of `free`.
#[derive(Clone)]
pub struct JoinSet {
    pub forced: Vec<Join>,
    pub free: Vec<Join>,
    pub penalties: Vec<i64>,
}

impl JoinSet {
    fn weight(&self, join: Join) -> i64 {
        let [a, b] = join.ends();
        self.penalties[a] + self.penalties[b] - i64::from(join.saving) * SCALE
    }
}

/// A stop in the union-find. Paths are not compressed, so that they remember at what weight they were joined.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    size: u32,
    weight: i64,
}

pub struct Forest<'a> {
    savings: &'a Savings,
    unjoined: i64,
    links: Vec<Link>,
    sorted: Vec<i64>,
    /// The free joins in the latest forest, by index.
    pub chosen: Vec<usize>,
    /// By how many joins each stop is over its capacity.
    excess: Vec<i64>,
    /// How often the latest ascent chose each free join.
    pub uses: Vec<u32>,
}

impl<'a> Forest<'a> {
    pub fn new(savings: &'a Savings) -> Self {
        let (unjoined, excess) = (savings.unjoined_steps() * SCALE, vec![0; savings.len()]);
        Self { savings, unjoined, links: Vec::new(), sorted: Vec::new(), chosen: Vec::new(), excess, uses: Vec::new() }
    }

    /// Grows the lightest forest under the choice's penalties by Kruskal's algorithm, and returns its bound.
    pub async fn grow(&mut self, choice: &JoinSet, meter: &Meter) -> i64 {
        let mut bound = self.unjoined;
        self.links.clear();
        for (stop, excess) in self.excess.iter_mut().enumerate() {
            self.links.push(Link { parent: stop, size: 1, weight: i64::MAX });
            *excess = -self.savings.capacity(stop);
            bound += *excess * choice.penalties[stop];
        }
        for &join in &choice.forced {
            self.unite(join, i64::MIN / 2);
            bound += choice.weight(join);
        }
        self.sorted.resize(choice.free.len() + 1, 0);
        let mut count = 0;
        for (&join, index) in choice.free.iter().zip(0..) {
            let weight = choice.weight(join);
            self.sorted[count] = weight << INDEX_BITS | index;
            count += usize::from(weight < 0);
        }
        meter.spend(2 * choice.free.len()).await;
        self.chosen.clear();
        if count > MAX_SORTED {
            return 0;
        }
        self.sorted[..count].sort_unstable();
        for rank in 0..count {
            let (weight, index) = (self.sorted[rank] >> INDEX_BITS, self.sorted[rank] as usize % (1 << INDEX_BITS));
            if self.unite(choice.free[index], weight) {
                self.chosen.push(index);
                bound += weight;
            }
        }
        meter.spend(50 + 15 * self.links.len() + 35 * count).await;
        bound
    }

    fn root(&self, mut stop: usize) -> usize {
        while self.links[stop].parent != stop {
            stop = self.links[stop].parent;
        }
        stop
    }

    fn unite(&mut self, join: Join, weight: i64) -> bool {
        let [a, b] = join.ends().map(|end| self.root(end));
        if a != b {
            let (small, large) = if self.links[a].size < self.links[b].size { (a, b) } else { (b, a) };
            self.links[large].size += self.links[small].size;
            self.links[small] = Link { parent: large, weight, ..self.links[small] };
            join.ends().into_iter().for_each(|end| self.excess[end] += 1);
        }
        a != b
    }

    /// By how much the latest bound would rise if `join` had to be made.
    pub fn regret(&self, choice: &JoinSet, join: Join) -> i64 {
        let ([mut a, mut b], mut displaced) = (join.ends(), 0);
        while a != b {
            if self.links[a].weight > self.links[b].weight {
                (a, b) = (b, a);
            }
            if self.links[a].parent == a {
                return choice.weight(join);
            }
            (a, displaced) = (self.links[a].parent, self.links[a].weight);
        }
        choice.weight(join) - displaced
    }

    /// Improves the choice's penalties until the bound passes `enough`, and keeps any better tour that turns up.
    /// `boldness` is the first step's share, in 256ths, of one that would get there if the bound were linear.
    pub async fn ascend(
        &mut self,
        choice: &mut JoinSet,
        (rounds, boldness): (u32, i64),
        enough: i64,
        tour: &mut Tour,
        meter: &Meter,
    ) -> i64 {
        let (mut best, mut best_penalties) = (i64::MIN, choice.penalties.clone());
        let mut direction = vec![0; self.excess.len()];
        self.uses.clear();
        self.uses.resize(choice.free.len(), 0);
        for round in 0..rounds {
            let bound = self.grow(choice, meter).await;
            self.chosen.iter().for_each(|&index| self.uses[index] += 1);
            if bound > best {
                best = bound;
                best_penalties.copy_from_slice(&choice.penalties);
            }
            self.keep_if_tour(choice, tour);
            let (mut length, mut is_settled) = (1, true);
            for ((direction, &excess), &penalty) in direction.iter_mut().zip(&self.excess).zip(&choice.penalties) {
                is_settled &= excess == 0 || (excess < 0 && penalty == 0);
                *direction = *direction * 3 / 8 + 16 * excess;
                if penalty == 0 {
                    *direction = (*direction).max(0);
                }
                length += *direction * *direction;
            }
            if best > enough || is_settled {
                break;
            }
            let share = boldness * i64::from(rounds - round) / i64::from(rounds);
            // A tour that is far too long would be a poor thing to aim for.
            let step = ((enough - best).min(enough / 30) + SCALE) * share * 16 / length;
            for (penalty, direction) in choice.penalties.iter_mut().zip(&direction) {
                *penalty = (*penalty + step * direction / 256).clamp(0, 1 << 32);
            }
        }
        choice.penalties = best_penalties;
        best
    }

    fn keep_if_tour(&self, choice: &JoinSet, tour: &mut Tour) {
        if self.excess.iter().all(|&excess| excess <= 0) {
            let joins = || self.chosen.iter().map(|&index| choice.free[index]).chain(choice.forced.iter().copied());
            let saved: i64 = joins().map(|join| i64::from(join.saving)).sum();
            if self.unjoined / SCALE - saved < i64::from(tour.steps) {
                *tour = self.savings.tour_of(&joins().collect::<Vec<_>>());
            }
        }
    }
}
