//! Tests that compare the count of orders with a plain search that uses only the step function.

use std::collections::{BTreeMap, HashSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::effort::{WORK_PER_MS, run_to_end};
use crate::rules::Keys;
use crate::rules::testing::{any_gadget_level, any_guard_level, any_level, level, seeded};
use crate::solver::par_within;
use crate::solver::testing::identifier;

fn ranked_as(kind: Kind, level: &Level) -> (Solution, OrderCounts) {
    let (par, orders) = (par_within(level, 1000 * WORK_PER_MS), Shared::default());
    _ = run_to_end(async |meter| rank(kind, level, &par, true, &orders, meter).await);
    (par, orders.lock().clone())
}

fn ranked(level: &Level) -> (Solution, OrderCounts) {
    ranked_as(level.plan.kind(), level)
}

/// The fewest steps of each order that ends on the street with so many documents.
fn costs(level: &Level, documents: u32) -> BTreeMap<Vec<Pos>, u32> {
    let (plan, mut costs, mut seen) = (&level.plan, BTreeMap::new(), HashSet::new());
    let (mut ahead, position) = (VecDeque::from([(State::start(level), Vec::new())]), identifier(plan));
    while let Some((state, order)) = ahead.pop_front() {
        if !seen.insert((state.at(), position(&state), order.clone())) {
            continue;
        }
        if plan.is_street(state.at()) && state.score().documents == documents {
            costs.entry(order.clone()).or_insert(state.score().steps);
        }
        for way in Direction::ALL {
            let mut next = state.clone();
            let Ok(stride) = next.step(plan, way) else { continue };
            let next = (next, order.iter().copied().chain(stride.gains().then(|| stride.to())).collect());
            if stride.is_step { ahead.push_back(next) } else { ahead.push_front(next) }
        }
    }
    costs
}

fn order_of(level: &Level, moves: &[Direction]) -> Vec<Pos> {
    let strides = State::start(level).walk(&level.plan, moves.iter().copied());
    strides.iter().filter(|stride| stride.gains()).map(Stride::to).collect()
}

#[test]
fn a_corridor_has_two_orders_and_a_dead_end_one_and_no_runner_up() {
    let (_, through) = ranked(&level("***** .$.$. *****", ""));
    assert_eq!((through.at_par, through.others_at_par.len(), through.runner_up), (Some(2), 1, Some(None)));
    let (par, fork) = ranked(&level("***.*** *$...a* ***$*** *******", ""));
    assert_eq!((par.score.steps, fork.at_par, fork.runner_up.unwrap().unwrap().steps), (10, Some(2), 14));
    assert_eq!((fork.decoys[0].0, fork.decoys[0].1.as_ref().unwrap().steps), (Pos::new(5, 1), 14));
}

#[test]
fn a_level_with_too_many_stops_gets_no_figures() {
    let row = "$".repeat(300);
    assert_eq!(ranked(&Level { keys: Keys::NONE, ..level(&row, "") }).1, OrderCounts::default());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_figure_is_that_of_a_plain_search(
        level in prop_oneof![any_level(5), any_gadget_level(5), any_guard_level(4)].prop_filter("few orders", |level| {
            level.plan.lines().collect::<String>().matches(|it| "$&abc/".contains(it)).count() <= 4
        }),
    ) {
        for kind in [level.plan.kind(), Kind::Other] {
            let (par, orders) = ranked_as(kind, &level);
            let costs = costs(&level, par.score.documents);
            prop_assert_eq!(orders.at_par, Some(costs.values().filter(|&&steps| steps == par.score.steps).count() as u64));
            let runner_up = orders.runner_up.unwrap();
            prop_assert_eq!(runner_up.as_ref().map(|it| it.steps), costs.values().copied().filter(|&it| it > par.score.steps).min());
            for (pos, route) in &orders.decoys {
                let fetching = costs.iter().filter(|(order, _)| order.contains(pos)).map(|(_, &steps)| steps);
                prop_assert_eq!(route.as_ref().map(|it| it.steps), fetching.min());
            }
            let mut seen = HashSet::from([order_of(&level, &par.moves)]);
            prop_assert!(orders.others_at_par.iter().all(|route| seen.insert(order_of(&level, &route.moves))));
            for route in orders.others_at_par.iter().chain(&runner_up).chain(orders.decoys.iter().flat_map(|it| &it.1)) {
                prop_assert_eq!(State::after_escape(&level, &route.moves).unwrap().score().steps, route.steps);
                prop_assert_eq!(costs[&order_of(&level, &route.moves)], route.steps);
            }
        }
    }
}
