//! Finds the shortest route with every door open that can be opened. That bounds par, and is par if locks cost nothing.
//!
//! With no locks to tie them together, the parts of a building that meet at single tiles are separate
//! travelling-salesman problems, and their shortest tours add up.

mod blocks;
mod branch;
mod distances;
mod forest;
mod savings;

use rustc_hash::FxHashMap;

use self::blocks::Block;
use self::distances::BlockDistances;
use super::problem::Problem;
use crate::effort::Meter;
use crate::solver::maze::Cell;

/// The most stops in a block that gets a Held-Karp bound, and in one that is searched for its shortest tour.
const MAX_BOUNDED: usize = 1500;
const MAX_BRANCHED: usize = 400;
/// From this many stops, it pays to look whether the best route has found a shorter tour of a block.
const WORTH_A_FRESH_TOUR: usize = 30;

/// Raises the lower bound block by block, then offers the joined tours. Returns `None` if it gave up before that.
pub async fn prove(problem: &Problem<'_>, meter: &Meter) -> Option<()> {
    let mut blocks = blocks::split(problem, meter).await;
    blocks.sort_by_key(|block| block.stops.len());
    meter.spend(30 * blocks.len()).await;
    let (mut distances, mut bounds) = (BlockDistances::new(problem, meter), Vec::new());
    for block in &blocks {
        bounds.push(distances.neighbour_bound(block).await);
    }
    let mut total: u32 = bounds.iter().sum();
    problem.raise_bound(total);

    // `headroom` is how far the total bound could still rise.
    let mut headroom = 0;
    let (mut times, mut unsolved) = (first_visits(problem, meter).await, Vec::new());
    for (block, rough_bound) in blocks.iter_mut().zip(bounds) {
        if block.stops.len() > MAX_BOUNDED {
            return None;
        }
        let savings = distances.savings(block).await;
        let mut tour = savings.tour_by(|stop| times[block.stops[stop] as usize]);
        let (bound, penalties) = branch::first_bound(&savings, rough_bound, &mut tour, meter).await;
        total += bound - rough_bound;
        headroom += tour.steps - bound;
        problem.raise_bound(total);
        block.follow(&tour.order);
        unsolved.extend((bound < tour.steps).then_some((block, bound, penalties, tour)));
    }

    for (block, mut bound, penalties, mut tour) in unsolved {
        if block.stops.len() > MAX_BRANCHED {
            return None;
        }
        let savings = distances.savings(block).await;
        while bound < tour.steps {
            if total + headroom < problem.lower_bound() {
                return None;
            }
            headroom -= tour.steps - bound;
            if block.stops.len() >= WORTH_A_FRESH_TOUR {
                times = first_visits(problem, meter).await;
                let latest = savings.tour_by(|stop| times[block.stops[stop] as usize]);
                tour = std::cmp::min_by_key(tour, latest, |tour| tour.steps);
            }
            // Ruling out half of the gap costs far less than all of it, and raises the bound meanwhile.
            if let Some(gap) = ((tour.steps - bound) / savings.step_multiple).checked_sub(1) {
                let target = bound + if gap > 2 { gap / 2 } else { gap } * savings.step_multiple;
                branch::search(&savings, &penalties, target, &mut tour, meter).await?;
                let raised = tour.steps.min(target + savings.step_multiple);
                total += raised - std::mem::replace(&mut bound, raised);
                problem.raise_bound(total);
            }
            headroom += tour.steps - bound;
        }
        block.follow(&tour.order);
    }

    if total < problem.best_steps() {
        problem.offer_order(&joined(problem, &blocks, meter).await, meter).await;
    }
    Some(())
}

/// For each cell, the step at which the best route first stands on it.
async fn first_visits(problem: &Problem<'_>, meter: &Meter) -> Vec<u32> {
    let (path, mut times) = (problem.best_path(), vec![0; problem.maze.len()]);
    for (time, &cell) in path.iter().enumerate().rev() {
        times[cell as usize] = time as u32 + 1;
        meter.spend(3).await;
    }
    times[problem.maze.start as usize] = 0;
    times
}

/// Joins the blocks' tours into one order of the required stops. Each is walked when its entrance is first reached.
async fn joined(problem: &Problem<'_>, blocks: &[Block], meter: &Meter) -> Vec<u32> {
    let (mut side_trips, mut ways_out) = (FxHashMap::<Cell, Vec<Cell>>::default(), FxHashMap::default());
    for block in blocks {
        match block.start {
            Some(start) => drop(ways_out.insert(block.stops[start], block)),
            None => side_trips.entry(block.entrance).or_default().extend(&block.tour),
        }
        meter.spend(60).await;
    }
    let mut numbers = vec![None; problem.maze.len()];
    let required = &problem.stops.all[..problem.stops.required];
    required.iter().zip(0..).for_each(|(stop, number)| numbers[stop.cell as usize] = Some(number));

    let (mut order, mut ahead) = (Vec::new(), vec![problem.maze.start]);
    while let Some(cell) = ahead.pop() {
        order.extend(numbers[cell as usize]);
        if let Some(block) = ways_out.get(&cell) {
            ahead.push(block.entrance);
            ahead.extend(block.tour.iter().rev().filter(|&&stop| stop != cell));
        }
        ahead.extend(side_trips.get(&cell).into_iter().flatten().rev());
        meter.spend(30).await;
    }
    order
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::prove;
    use crate::rules::testing::{any_direction, seeded};
    use crate::rules::{Level, Plan, State};
    use crate::solver::classic::proof::beam;
    use crate::solver::classic::tests::alone;
    use crate::solver::testing::{after, any_opening, plain_search};

    fn unlocked(level: &Level, from: &State) -> (u32, u32) {
        alone(level, from.clone(), async |problem, _, meter| prove(problem, meter).await.unwrap_or(()))
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_bound_never_passes_par((level, opening) in any_opening()) {
            let from = after(&level, &opening);
            let ((steps, bound), par) = (unlocked(&level, &from), plain_search(&level, &from).unwrap().steps);
            prop_assert!(bound <= par && par <= steps);
        }

        #[test]
        fn without_locks_it_proves_the_same_par_as_the_beam(
            symbols in prop::collection::vec(prop::sample::select(&b"........****$"[..]), 18 * 18),
            tried in prop::collection::vec(any_direction(), 0..200),
        ) {
            let level = Level::unnamed(Plan::from_symbols(18, symbols), Default::default());
            let mut from = State::start(&level);
            tried.into_iter().for_each(|way| drop(from.walk(&level.plan, [way])));
            let (par, bound) = alone(&level, from.clone(), async |problem, legs, meter| beam::prove(problem, legs, meter).await);
            prop_assert_eq!((bound, unlocked(&level, &from)), (par, (par, par)));
        }
    }
}
