//! Counts the orders of pick-ups that make par, and finds the best that does not and what each decoy costs.
//!
//! An order is the tiles of the documents, picks and new keys that a route takes, in turn. It costs the fewest steps of
//! any route that takes just those, in that order, has most documents and ends on the street.

mod bound;
mod round;
mod tally;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use self::bound::Bound;
use self::round::Round;
use self::tally::Rank;
use super::best::Solution;
use super::positions::{self, Goal, OUTSIDE, SMALL_SWEEP_BYTES, Space, Sweep, TooLarge};
use crate::effort::{Meter, Shared, TaskWithProgress};
use crate::rules::{Direction, Kind, Level, Pos, State, Stride, Tile};

/// With no more places than this, the number of a place fits in a byte.
const MOST_PLACES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub steps: u32,
    pub moves: Vec<Direction>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrderCounts {
    /// How many orders make par, once that is known.
    pub at_par: Option<u64>,
    /// Routes for a few of the orders that make par, other than the order of the solver's own route.
    pub others_at_par: Vec<Route>,
    /// A route for the best order that misses par. It is `None` until known, and `Some(None)` if there is none.
    pub runner_up: Option<Option<Route>>,
    /// Keys and picks that the solver's route leaves lying, each with the best route that fetches it, if there is any.
    /// Those for which that is not known are left out.
    pub decoys: Vec<(Pos, Option<Route>)>,
}

/// Finds the [`OrderCounts`] of a level whose par is proven. If the level is too large, some figures stay unknown.
pub fn count_orders(level: Arc<Level>, par: Solution, with_decoys: bool) -> TaskWithProgress<OrderCounts> {
    TaskWithProgress::new(OrderCounts::default(), |orders, meter| async move {
        _ = rank(level.plan.kind(), &level, &par, with_decoys, &orders, &meter).await;
    })
}

async fn rank(
    kind: Kind,
    level: &Level,
    par: &Solution,
    with_decoys: bool,
    orders: &Shared<OrderCounts>,
    meter: &Meter,
) -> Result<(), TooLarge> {
    let start = State::start(level);
    let strides = start.clone().walk(&level.plan, par.moves.iter().copied());
    let taken: Vec<Pos> = strides.iter().filter(|stride| stride.gains()).map(Stride::to).collect();
    if taken.len() >= MOST_PLACES {
        return Err(TooLarge);
    }
    let space = positions::space(kind, level, &start, Goal::EveryPickup, meter).await?;
    let space = Some(&*space).filter(|space| space.places().len() <= MOST_PLACES).ok_or(TooLarge)?;
    let place = |number: u8| space.places()[usize::from(number)];
    let is_decoy = |&number: &u8| match level.plan.tile(place(number)) {
        _ if !with_decoys || taken.contains(&place(number)) => false,
        Tile::Key(letter) => !level.keys.has(letter),
        tile => tile == Tile::Pick,
    };
    let mut decoys: Vec<u8> = (1..=(space.places().len() - 1) as u8).filter(is_decoy).take(64).collect();
    // Unless par takes all that is in reach, another route may choose other documents.
    let needed = if par.score.documents == space.most_documents() { &taken[..] } else { &[] };
    let mut bound = Bound::new(level, space.places(), needed, meter).await;

    let (mut found, mut slack) = (OrderCounts::default(), 0);
    while found.runner_up.is_none() || !decoys.is_empty() {
        let limit = par.score.steps + slack;
        let round = Round { space, bound: &mut bound, most_documents: par.score.documents, decoys: &decoys, limit };
        let outcome = round.run(meter).await?;
        let best = outcome.all.ranks().first().filter(|best| best.steps == par.score.steps);
        debug_assert!(best.is_some(), "the orders disagree with par");
        let Rank { steps, count, examples } = best.ok_or(TooLarge)?;
        if found.at_par.replace(*count).is_none() {
            for order in examples.iter().filter(|order| order.iter().map(|&stop| place(stop)).ne(taken.iter().copied()))
            {
                found.others_at_par.push(route(space, order, *steps, meter).await?);
            }
        }
        let is_settled = |rank: Option<&Rank>| !outcome.has_cut || rank.is_some_and(|rank| rank.steps <= limit);
        let second = outcome.all.ranks().get(1);
        if found.runner_up.is_none() && is_settled(second) {
            found.runner_up = Some(example(space, second, meter).await?);
        }
        for (stop, tally) in std::mem::take(&mut decoys).into_iter().zip(&outcome.with_decoy) {
            match tally.ranks().first() {
                best if is_settled(best) => found.decoys.push((place(stop), example(space, best, meter).await?)),
                _ => decoys.push(stop),
            }
        }
        orders.lock().clone_from(&found);
        slack += 2.max(slack / 2);
    }
    Ok(())
}

async fn example(space: &dyn Space, rank: Option<&Rank>, meter: &Meter) -> Result<Option<Route>, TooLarge> {
    let Some(rank) = rank else { return Ok(None) };
    route(space, &rank.examples[0], rank.steps, meter).await.map(Some)
}

/// Finds a route that follows `order`, which is known to take `cost` steps.
async fn route(space: &dyn Space, order: &[u8], cost: u32, meter: &Meter) -> Result<Route, TooLarge> {
    let mut sweep = Sweep::new(space, SMALL_SWEEP_BYTES);
    while let Some(visit) = sweep.next(meter).await? {
        let wanted = order.get(space.pickups(sweep.here()) as usize).map(|&place| usize::from(place));
        if wanted.is_none() && visit.place == OUTSIDE {
            debug_assert_eq!(visit.steps, cost, "an order's route disagrees with its count");
            return Ok(Route { steps: visit.steps, moves: sweep.moves_to(visit, meter).await.ok_or(TooLarge)? });
        }
        sweep.expand(|arrival| !arrival.transition.picks_up || wanted == Some(arrival.transition.place));
    }
    Err(TooLarge)
}
