//! Beam search over states of (latest stop, stops left, keys held). It widens until a pass cuts none, which proves par.
//!
//! A pass that cuts states still bounds par by the least bound among them, and often finds a better route.

use super::layer::{Layer, Node};
use super::tree::{RemainderBound, StopSet, members};
use super::{SCALE, whole_steps};
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::classic::model::{Legs, NO_WAY, Stops};
use crate::solver::classic::problem::Problem;

/// This limit keeps the trail within 128 MiB.
const MAX_TRAIL: usize = 1 << 24;
const MAX_WIDTH: usize = 1 << 21;

pub fn can_search(stops: &Stops) -> bool {
    stops.required <= StopSet::BITS as usize
}

/// Runs ever wider passes until par is proven or a limit is reached. Does nothing unless `legs` are exact.
pub async fn prove(problem: &Problem<'_>, legs: &Legs, meter: &Meter) {
    if !legs.is_exact || !can_search(problem.stops) {
        return;
    }
    let trees = RemainderBound::new(problem.stops, legs, problem.best_steps(), meter).await;
    let mut beam = Beam { problem, legs, meter, trees, trail: Vec::new(), choices: Vec::new() };
    let mut width = 1;
    while !problem.is_proven() && width <= MAX_WIDTH && beam.pass(width).await {
        width *= 8;
    }
}

struct Beam<'a> {
    problem: &'a Problem<'a>,
    legs: &'a Legs,
    meter: &'a Meter,
    trees: RemainderBound<'a>,
    /// The parent and the stop of each expanded state.
    trail: Vec<(u32, u16)>,
    /// Where the state being expanded can go next, and in how many steps.
    choices: Vec<(usize, u32)>,
}

impl Beam<'_> {
    /// The highest bound that leaves room for a better route.
    fn limit(&self) -> i64 {
        (i64::from(self.problem.best_steps()) - i64::from(self.problem.step_multiple)) * SCALE
    }

    fn root(&mut self) -> Node {
        let (at, left, keys) = (self.problem.stops.start(), self.trees.all(), Keys::NONE);
        let bound = self.trees.hop(at, keys, left) + self.trees.after_hop(left, self.meter);
        Node { left, bound, keys, steps: 0, parent: 0, rival: 0, at: at as u16, is_dominated: false }
    }

    /// Runs one pass of this width, and returns whether there is memory for a wider one.
    async fn pass(&mut self, width: usize) -> bool {
        let root = self.root();
        self.problem.raise_bound(whole_steps(root.bound));
        self.trees.expect(width);
        // The trail is reserved now, since growing it later would copy it all at once.
        self.trail = Vec::with_capacity((4 * width * self.problem.stops.all.len()).min(MAX_TRAIL));
        self.trail.push((0, root.at));
        let [mut layer, mut next] = [(); 2].map(|()| Layer::new(width, root.bound..self.limit()));
        let mut least_cut = i64::MAX;
        layer.add(root);

        while !layer.nodes.is_empty() {
            // Fetching an optional key leads to a state of the same layer, which is expanded in a later round.
            let (mut index, mut round_end, mut too_high) = (0, 0, 0);
            while let Some(&node) = layer.nodes.get(index) {
                if index == round_end {
                    (round_end, too_high) = (layer.nodes.len(), layer.close_round());
                }
                index += 1;
                self.meter.spend(8).await;
                if node.is_dominated || node.bound > self.limit() {
                    continue;
                }
                if node.bound >= too_high || self.trail.len() >= MAX_TRAIL {
                    least_cut = least_cut.min(node.bound);
                } else if let Some((finished, steps)) = self.expand(node, &mut layer, &mut next) {
                    self.problem.offer_sure_order(&self.order(finished), steps, self.meter).await;
                }
            }
            layer.clear(self.meter).await;
            std::mem::swap(&mut layer, &mut next);
        }
        // A shorter route than the best would have to pass a state that was cut.
        let least_cut = whole_steps(least_cut.min(layer.least_cut).min(next.least_cut));
        self.problem.raise_bound(least_cut.min(self.problem.best_steps()));
        self.trail.len() < MAX_TRAIL && !layer.is_out_of_memory && !next.is_out_of_memory
    }

    /// Adds the state's successors to the beam. If leaving now beats the best route, returns the state's place in
    /// the trail and the steps in all.
    fn expand(&mut self, node: Node, layer: &mut Layer, next: &mut Layer) -> Option<(u32, u32)> {
        let (stops, legs, at) = (self.problem.stops, self.legs, usize::from(node.at));
        let after_hop = self.trees.after_hop(node.left, self.meter);
        let own_bound = i64::from(node.steps) * SCALE + self.trees.hop(at, node.keys, node.left) + after_hop;
        let limit = self.limit();
        self.meter.charge(40);
        if own_bound > limit {
            return None;
        }
        let parent = self.trail.len() as u32;
        self.trail.push((node.parent, node.at));

        self.choices.clear();
        let new_keys = stops.optional().filter(|&stop| !node.keys.includes(stops.all[stop].gives));
        for stop in members(node.left).chain(new_keys).filter(|&stop| node.keys.includes(stops.all[stop].held)) {
            let leg = legs.way(at, stop, node.keys).steps;
            self.choices.extend((leg < NO_WAY).then_some((stop, leg)));
        }
        let mut work = 4 * stops.all.len() + 25 * self.choices.len();
        for &(stop, leg) in &self.choices {
            let (keys, steps) = (node.keys | stops.all[stop].gives, node.steps + leg);
            let is_required = stop < stops.required;
            let ahead = if is_required { self.trees.penalty(stop) } else { self.trees.hop(stop, keys, node.left) };
            let bound = (i64::from(steps) * SCALE + ahead + after_hop).max(own_bound).max(node.bound);
            let (target, left) =
                if is_required { (&mut *next, node.left ^ 1 << stop) } else { (&mut *layer, node.left) };
            if bound > limit || target.ignores(bound) {
                continue;
            }
            work += 20 + 2 * self.choices.len();
            if !self.passes_another(stop, leg, node.keys) {
                work += target.add(Node { left, bound, keys, steps, parent, at: stop as u16, ..node });
            }
        }
        self.meter.charge(work);

        let last_leg = if node.left == 0 { legs.way(at, stops.exit(), node.keys).steps } else { NO_WAY };
        (last_leg < NO_WAY && node.steps + last_leg < self.problem.best_steps())
            .then_some((parent, node.steps + last_leg))
    }

    /// Whether a nearer choice lies on the way to `stop` at no extra cost, so that it should be visited first.
    fn passes_another(&self, stop: usize, leg: u32, keys: Keys) -> bool {
        let (stops, legs) = (self.problem.stops, self.legs);
        self.choices.iter().any(|&(other, first)| {
            (first < leg) & (first + legs.least(other, stop) <= leg)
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
