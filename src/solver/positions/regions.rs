//! A space in which steps do not count, and only moves that work a gadget are choices. It settles most documents.
//!
//! A *region* is all that the thief can walk to, and back from, without working a gadget. Taking what lies there can do
//! no harm, so the thief takes it all, and where in the region they then stand makes no difference.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::frontier::is_same;
use super::graph::Graph;
use super::space::{FutureMoves, IsReached, OUTSIDE, Space, Transition};
use crate::effort::Meter;
use crate::rules::Pos;

/// A region is filled without a pause, so this keeps each fill to a few milliseconds.
const MOST_LINKS: usize = 1_500_000;

pub struct Regions<'a>(&'a Graph<'a>);

impl<'a> Regions<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Option<Self> {
        (graph.link_count() <= MOST_LINKS).then_some(Self(graph))
    }

    /// Takes everything in the thief's region, and moves the thief to its first stop.
    /// Returns the stops that border on the region, and the work done.
    fn empty_region(&self, position: &mut [u64]) -> (Vec<usize>, usize) {
        let (graph, mut first) = (self.0, self.place(position));
        let (mut is_met, mut ahead, mut border) = (vec![false; graph.places().len()], vec![first], Vec::new());
        let mut work = is_met.len() / 8;
        is_met[first] = true;
        while !ahead.is_empty() {
            while let Some(stop) = ahead.pop() {
                if !graph.is_free(position, stop) {
                    border.push(stop);
                    continue;
                }
                graph.arrive(position, stop);
                first = first.min(stop);
                let next = graph.links(stop).iter().map(|&(next, _)| next as usize);
                ahead.extend(next.filter(|&next| !std::mem::replace(&mut is_met[next], true)));
                work += 15 + 2 * graph.links(stop).len();
            }
            // The keys that were found may have opened doors on the border.
            (ahead, border) = border.into_iter().partition(|&stop| graph.is_free(position, stop));
        }
        graph.arrive(position, first);
        (border, work)
    }

    /// Whether the one move from `position`, which is on a free stop, is to empty its region.
    fn empties_region(&self, position: &[u64]) -> bool {
        let mut emptied = position.to_vec();
        self.empty_region(&mut emptied);
        !is_same(&emptied, position)
    }

    /// Walks within the region to the nearest stop that `is_goal`, and adds the stops on the way to `stops`.
    async fn walk(
        &self,
        position: &mut [u64],
        stops: &mut Vec<usize>,
        is_goal: impl Fn(&[u64], usize) -> bool,
        meter: &Meter,
    ) -> Option<()> {
        let (from, mut came_from) = (self.place(position), FxHashMap::default());
        let mut nearest = BinaryHeap::from([Reverse((0, from, from))]);
        let goal = loop {
            let Reverse((steps, stop, previous)) = nearest.pop()?;
            meter.spend(40).await;
            if came_from.contains_key(&stop) {
                continue;
            }
            came_from.insert(stop, previous);
            if is_goal(position, stop) {
                break stop;
            }
            if self.0.is_free(position, stop) {
                let links = self.0.links(stop).iter().filter(|(next, _)| !came_from.contains_key(&(*next as usize)));
                nearest.extend(links.map(|&(next, further)| Reverse((steps + further, next as usize, stop))));
                meter.charge(20 * self.0.links(stop).len());
            }
        };
        let back = std::iter::successors(Some(goal), |stop| Some(came_from[stop])).take_while(|&stop| stop != from);
        for stop in Vec::from_iter(back).into_iter().rev() {
            self.0.arrive(position, stop)?;
            stops.push(stop);
        }
        Some(())
    }
}

impl Space for Regions<'_> {
    fn start(&self) -> &[u64] {
        self.0.start()
    }

    /// Every transition counts as one step. A thief who has just come into a region has only one move, which is to empty it.
    fn successors(&self, from: &[u64], next: &mut [u64], found: &mut dyn FnMut(&[u64], Transition)) -> usize {
        let mut report = |next: &[u64]| found(next, Transition { steps: 1, place: self.place(next), picks_up: false });
        if !self.0.is_free(from, self.place(from)) {
            return self.0.successors(from, next, &mut |next, _| report(next));
        }
        next.copy_from_slice(from);
        let (border, work) = self.empty_region(next);
        if !is_same(next, from) {
            report(next);
            return work;
        }
        for stop in border {
            next.copy_from_slice(from);
            if self.0.arrive(next, stop).is_some() {
                report(next);
            }
        }
        work
    }

    fn place(&self, position: &[u64]) -> usize {
        self.0.place(position)
    }

    fn places(&self) -> &[Pos] {
        self.0.places()
    }

    fn documents(&self, position: &[u64]) -> u32 {
        self.0.documents(position)
    }

    fn pickups(&self, position: &[u64]) -> u32 {
        self.0.pickups(position)
    }

    fn most_documents(&self) -> u32 {
        self.0.most_documents()
    }

    /// The route empties each region by always fetching the nearest thing.
    fn moves<'b>(&'b self, path: Vec<&'b [u64]>, meter: &'b Meter) -> FutureMoves<'b> {
        Box::pin(async move {
            let (graph, mut position) = (self.0, self.start().to_vec());
            let mut stops = vec![self.place(&position)];
            for pair in path.windows(2) {
                let goal = self.place(pair[1]);
                if !graph.is_free(pair[0], self.place(pair[0])) {
                    graph.arrive(&mut position, goal)?;
                    stops.push(goal);
                } else if self.empties_region(pair[0]) {
                    let is_wanted = |at: &[u64], stop| graph.is_free(at, stop) && graph.has_pickup(at, stop);
                    while self.walk(&mut position, &mut stops, is_wanted, meter).await.is_some() {}
                } else {
                    self.walk(&mut position, &mut stops, |_, stop| stop == goal, meter).await?;
                }
            }
            self.walk(&mut position, &mut stops, |_, stop| stop == OUTSIDE, meter).await?;
            graph.moves_through(&stops, meter).await
        })
    }

    /// A pick in hand does not outdo an open door here. Opening the door is a move of its own, which leads to the very
    /// position that would be skipped.
    fn is_outdone(&self, position: &mut [u64], is_reached: &mut IsReached) -> bool {
        self.0.is_reached_with_shutter_open(position, is_reached)
    }
}
