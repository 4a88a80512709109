//! Whether the answer is unique: the orders of pick-ups that make par, the best that does not, and what decoys cost.
//!
//! An order is the tiles of the documents, picks and new keys that a route takes, in turn. It costs the fewest steps of
//! any route that takes just those, in that order, has most documents and ends on the street.

mod bound;
mod round;
mod tally;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::bound::Bound;
use self::round::Round;
use self::tally::Rank;
use super::frontier::Frontier;
use super::graph::{Arrival, Goal, Graph, Stop};
use super::sweep::work_per_look;
use super::{NARROW_BYTES, TooLarge};
use crate::rules::{Direction, Level, Pos, State, Stride};
use crate::solver::Solution;
use crate::solver::effort::{Meter, Shared, Task};

/// So that the number of a stop is a byte.
const MOST_STOPS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub steps: u32,
    pub moves: Vec<Direction>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// How many make par, once that is known.
    pub at_par: Option<u64>,
    /// A route for a few of those, other than the order of the solver's own.
    pub others_at_par: Vec<Route>,
    /// Once it is known: the best order that misses par, if there is any.
    pub runner_up: Option<Option<Route>>,
    /// Keys and picks that the solver's route leaves lying, each with the best route that fetches it, if there is any.
    /// Those for which that is not known are left out.
    pub decoys: Vec<(Pos, Option<Route>)>,
}

/// Finds the [`Orders`] of a level whose par is proven, a slice at a time.
pub struct Ranking {
    task: Task<'static>,
    orders: Arc<Shared<Orders>>,
}

impl Ranking {
    pub fn new(level: Arc<Level>, par: Solution, with_decoys: bool) -> Self {
        let orders = Arc::new(Shared::<Orders>::default());
        let shared = orders.clone();
        // On a level that is too large, what has been found has to do.
        let task = Task::new(|meter| async move { _ = rank(&level, &par, with_decoys, &shared, &meter).await });
        Self { task, orders }
    }

    pub fn advance(&mut self, work: u64) {
        self.task.advance(work);
    }

    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    pub fn so_far(&self) -> Orders {
        self.orders.lock().clone()
    }
}

async fn rank(
    level: &Level,
    par: &Solution,
    with_decoys: bool,
    orders: &Shared<Orders>,
    meter: &Meter,
) -> Result<(), TooLarge> {
    let start = State::start(level);
    let strides = start.clone().walk(&level.plan, par.moves.iter().copied());
    let taken: Vec<Pos> = strides.iter().filter(|stride| stride.gains()).map(Stride::to).collect();
    let graph = if taken.len() < MOST_STOPS { Graph::new(level, &start, Goal::EveryPickup, meter).await } else { None };
    let graph = &graph.filter(|graph| graph.stop_count() <= MOST_STOPS).ok_or(TooLarge)?;
    let place = |stop: u8| graph.stop(stop.into()).1;
    let is_decoy = |&stop: &u8| {
        matches!(graph.stop(stop.into()).0, Stop::Key(..) | Stop::Pick(_)) && !taken.contains(&place(stop))
    };
    let mut decoys: Vec<u8> =
        (0..=(graph.stop_count() - 1) as u8).filter(|stop| with_decoys && is_decoy(stop)).take(64).collect();
    // Unless par takes all that is in reach, another route may choose other documents.
    let needed = if par.score.documents == graph.most_documents { &taken[..] } else { &[] };
    let mut bound = Bound::new(graph, needed, meter).await;

    let (mut found, mut slack) = (Orders::default(), 0);
    while found.runner_up.is_none() || !decoys.is_empty() {
        let limit = par.score.steps + slack;
        let round = Round { graph, bound: &mut bound, most_documents: par.score.documents, decoys: &decoys, limit };
        let outcome = round.run(meter).await?;
        let best = outcome.all.ranks().first().filter(|best| best.steps == par.score.steps);
        debug_assert!(best.is_some(), "the orders disagree with par");
        let Rank { steps, count, examples } = best.ok_or(TooLarge)?;
        if found.at_par.replace(*count).is_none() {
            for order in examples.iter().filter(|order| order.iter().map(|&stop| place(stop)).ne(taken.iter().copied()))
            {
                found.others_at_par.push(route(graph, order, *steps, meter).await?);
            }
        }
        let is_settled = |rank: Option<&Rank>| !outcome.has_cut || rank.is_some_and(|rank| rank.steps <= limit);
        let second = outcome.all.ranks().get(1);
        if found.runner_up.is_none() && is_settled(second) {
            found.runner_up = Some(example(graph, second, meter).await?);
        }
        for (stop, tally) in std::mem::take(&mut decoys).into_iter().zip(&outcome.with_decoy) {
            match tally.ranks().first() {
                best if is_settled(best) => found.decoys.push((place(stop), example(graph, best, meter).await?)),
                _ => decoys.push(stop),
            }
        }
        orders.lock().clone_from(&found);
        slack += 2.max(slack / 2);
    }
    Ok(())
}

async fn example(graph: &Graph<'_>, rank: Option<&Rank>, meter: &Meter) -> Result<Option<Route>, TooLarge> {
    let Some(rank) = rank else { return Ok(None) };
    route(graph, &rank.examples[0], rank.steps, meter).await.map(Some)
}

/// A route that keeps to `order`, which is known to cost so many steps.
async fn route(graph: &Graph<'_>, order: &[u8], cost: u32, meter: &Meter) -> Result<Route, TooLarge> {
    // One more word counts the pick-ups that have been made.
    let (made, mut next) = (graph.start.len(), [&graph.start[..], &[0]].concat());
    let mut ways = Frontier::new(&next);
    while let Some((id, steps)) = ways.pop().filter(|_| ways.bytes() <= NARROW_BYTES) {
        let here = ways.position(id).to_vec();
        let wanted = order.get(here[made] as usize).map(|&stop| u32::from(stop));
        if wanted.is_none() && graph.is_on_street(&here) {
            debug_assert_eq!(steps, cost, "an order's route disagrees with its count");
            let stops: Vec<_> = ways.path_to(id).into_iter().map(|position| graph.packing.stop(position)).collect();
            return Ok(Route { steps, moves: graph.moves(&stops, meter).await.ok_or(TooLarge)? });
        }
        for &(stop, further) in graph.links(&here) {
            next.copy_from_slice(&here);
            match graph.arrive(&mut next, stop) {
                Arrival::Passed => {}
                Arrival::PickedUp if wanted == Some(stop) => next[made] += 1,
                Arrival::PickedUp | Arrival::Blocked => continue,
            }
            ways.reach(&next, steps + further, id);
        }
        meter.spend((2 + graph.links(&here).len()) * work_per_look(&ways, &here)).await;
    }
    Err(TooLarge)
}
