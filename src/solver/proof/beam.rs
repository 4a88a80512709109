//! Beam search over states of (latest stop, stops left, keys held), ever wider until nothing is cut: a proof.
//!
//! A pass that cuts states still bounds par by the least bound among them, and often finds a better route.

use super::layer::{Layer, Node};
use super::tree::{Ascent, Bound, StopSet, Trees, members};
use super::{SCALE, whole_steps};
use crate::rules::Keys;
use crate::solver::effort::Meter;
use crate::solver::model::NO_WAY;
use crate::solver::strategy::Heist;

/// With more keys to choose from than this, one state takes too long to expand.
const MAX_STOPS: usize = 400;
/// These keep the trail within 48 MiB, and a layer's penalties within 32 MiB.
const MAX_TRAIL: usize = 6_000_000;
const MAX_PENALTIES: usize = 8_000_000;
const MAX_WIDTH: usize = 1 << 20;

pub fn applies_to(heist: &Heist) -> bool {
    heist.legs.is_exact && heist.stops.required <= StopSet::BITS as usize && heist.stops.all.len() <= MAX_STOPS
}

pub async fn prove(heist: &Heist<'_>, meter: &Meter) {
    if !applies_to(heist) {
        return;
    }
    let mut beam = Beam::new(heist, meter).await;
    let mut width = 2;
    while !heist.is_proven() && width <= MAX_WIDTH && beam.pass(width).await {
        width *= 4;
    }
}

/// The penalties that suit each expanded state of a layer. Its successors start from them.
#[derive(Default)]
struct Penalties {
    /// Where the layer's first state is in the trail.
    first: usize,
    values: Vec<i32>,
}

struct Beam<'a> {
    heist: &'a Heist<'a>,
    meter: &'a Meter,
    trees: Trees<'a>,
    root: Node,
    root_penalties: Vec<i32>,
    /// The usual length of a leg, scaled: the yardstick for changes to penalties.
    typical_leg: i64,
    /// The parent and the stop of each expanded state.
    trail: Vec<(u32, u16)>,
    hops: Vec<(usize, i64)>,
    choices: Vec<(usize, u32)>,
}

impl<'a> Beam<'a> {
    async fn new(heist: &'a Heist<'a>, meter: &'a Meter) -> Self {
        let (stops, count) = (heist.stops, heist.stops.required);
        let left = StopSet::MAX.checked_shr(StopSet::BITS - count as u32).unwrap_or(0);
        let at = stops.start() as u16;
        let root = Node { left, bound: 0, keys: Keys::NONE, steps: 0, parent: 0, rival: 0, at, is_dominated: false };
        let mut beam = Self {
            heist,
            meter,
            trees: Trees::new(stops, heist.legs),
            root,
            root_penalties: Vec::new(),
            typical_leg: i64::from(heist.best_steps()) * SCALE / (count as i64 + 1),
            trail: Vec::new(),
            hops: Vec::new(),
            choices: Vec::new(),
        };
        meter.spend(8 * count * count).await;
        let rounds = 20 + 4 * count as u32;
        let decay = 256 - (1200 / i64::from(rounds)).max(2);
        let ascent = Ascent { rounds, first_step: beam.typical_leg / 3, decay, enough: beam.limit() };
        let mut penalties = vec![0; count];
        beam.root.bound = beam.bound(&root, &mut penalties, ascent).await.total;
        beam.root_penalties = penalties;
        heist.raise_bound(whole_steps(beam.root.bound));
        beam
    }

    /// The highest bound that leaves room for a better route.
    fn limit(&self) -> i64 {
        (i64::from(self.heist.best_steps()) - i64::from(self.heist.grain)) * SCALE
    }

    async fn bound(&mut self, node: &Node, penalties: &mut [i32], ascent: Ascent) -> Bound {
        if node.left == 0 {
            let total = i64::from(self.heist.legs.least(node.at.into(), self.heist.stops.exit())) * SCALE;
            return Bound { total, after_hop: 0 };
        }
        self.hops.clear();
        self.hops.extend(self.trees.hops(node.at.into(), node.keys, node.left));
        self.trees.ascend(&self.hops, node.left, penalties, ascent, self.meter).await
    }

    /// Tells whether there is memory for a wider one.
    async fn pass(&mut self, width: usize) -> bool {
        let count = self.heist.stops.required;
        let [mut layer, mut next] = [(); 2].map(|()| Layer::new(width, self.root.bound..self.limit()));
        let mut earlier = Penalties { first: 0, values: self.root_penalties.clone() };
        let (mut current, mut penalties) = (Penalties::default(), vec![0; count]);
        let (mut least_cut, mut has_room) = (i64::MAX, true);
        self.trail.clear();
        self.trail.push((0, self.root.at));
        layer.add(self.root);

        while !layer.nodes.is_empty() {
            current.first = self.trail.len();
            current.values.clear();
            // Fetching an optional key leads to a state of the same layer, which is expanded in a later round.
            let (mut round_end, mut too_high) = (0, 0);
            let mut index = 0;
            while let Some(&node) = layer.nodes.get(index) {
                if index == round_end {
                    (round_end, too_high) = (layer.nodes.len(), layer.close_round());
                }
                index += 1;
                self.meter.spend(6).await;
                if node.is_dominated || node.bound > self.limit() {
                    continue;
                }
                let is_full = self.trail.len() >= MAX_TRAIL || current.values.len() >= MAX_PENALTIES;
                has_room &= !is_full;
                if node.bound >= too_high || is_full {
                    least_cut = least_cut.min(node.bound);
                    continue;
                }
                let source = if node.parent as usize >= current.first { &current } else { &earlier };
                penalties.copy_from_slice(&source.values[(node.parent as usize - source.first) * count..][..count]);
                if self.expand(node, &mut penalties, &mut layer, &mut next).await {
                    current.values.extend(&penalties);
                }
            }
            layer.clear();
            self.meter.spend(100 + 2 * width).await;
            std::mem::swap(&mut layer, &mut next);
            std::mem::swap(&mut earlier, &mut current);
        }
        self.heist.raise_bound(whole_steps(least_cut.min(layer.least_cut).min(next.least_cut)));
        has_room && !layer.is_out_of_memory && !next.is_out_of_memory
    }

    /// Tightens the state's bound, and unless that rules it out, adds it to the trail and its successors to the beam.
    async fn expand(&mut self, node: Node, penalties: &mut [i32], layer: &mut Layer, next: &mut Layer) -> bool {
        let (stops, legs, at) = (self.heist.stops, self.heist.legs, usize::from(node.at));
        let so_far = i64::from(node.steps) * SCALE;
        let ascent = Ascent { rounds: 4, first_step: self.typical_leg / 10, decay: 200, enough: self.limit() - so_far };
        let rest = self.bound(&node, penalties, ascent).await;
        if rest.total > ascent.enough {
            return false;
        }
        let parent = self.trail.len() as u32;
        self.trail.push((node.parent, node.at));
        if node.left == 0 {
            let last_leg = legs.way(at, stops.exit(), node.keys).steps;
            if last_leg < NO_WAY && node.steps + last_leg < self.heist.best_steps() {
                self.heist.enter(&self.order(parent), self.meter).await;
            }
        }

        let new_keys = stops.optional().filter(|&stop| !node.keys.includes(stops.all[stop].gives));
        let open = members(node.left).chain(new_keys).filter(|&stop| node.keys.includes(stops.all[stop].held));
        self.choices.clear();
        self.choices.extend(open.map(|stop| (stop, legs.way(at, stop, node.keys).steps)));
        self.choices.retain(|&(_, leg)| leg < NO_WAY);
        let (mut work, limit) = (60 + 12 * self.choices.len(), self.limit());
        for &(stop, leg) in &self.choices {
            let (keys, steps) = (node.keys | stops.all[stop].gives, node.steps + leg);
            let is_required = stop < stops.required;
            let ahead = if is_required {
                rest.after_hop + i64::from(penalties[stop])
            } else {
                work += 4 * self.hops.len();
                let hops = self.trees.hops(stop, keys, node.left).map(|(to, cost)| cost + i64::from(penalties[to]));
                rest.after_hop + hops.min().unwrap_or_else(|| i64::from(legs.least(stop, stops.exit())) * SCALE)
            };
            let bound = (i64::from(steps) * SCALE + ahead).max(so_far + rest.total).max(node.bound);
            if bound > limit {
                continue;
            }
            work += 2 * self.choices.len();
            if self.passes_another(stop, leg, node.keys) {
                continue;
            }
            let child = Node { bound, keys, steps, parent, at: stop as u16, ..node };
            work +=
                if is_required { next.add(Node { left: node.left ^ 1 << stop, ..child }) } else { layer.add(child) };
        }
        self.meter.spend(work).await;
        true
    }

    /// Whether a nearer choice can be had on the way to `stop` for nothing. Then that one comes first.
    fn passes_another(&self, stop: usize, leg: u32, keys: Keys) -> bool {
        let (stops, legs) = (self.heist.stops, self.heist.legs);
        self.choices.iter().any(|&(other, first)| {
            first < leg
                && first + legs.least(other, stop) <= leg
                && first + legs.way(other, stop, keys | stops.all[other].gives).steps <= leg
        })
    }

    /// The stops made up to a state in the trail, the start included.
    fn order(&self, mut state: u32) -> Vec<u32> {
        let mut order = Vec::new();
        while state != 0 {
            let (parent, stop) = self.trail[state as usize];
            order.push(stop.into());
            state = parent;
        }
        order.reverse();
        order
    }
}
