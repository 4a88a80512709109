//! Finds a block's shortest tour by branch and bound on which stops it joins directly.

use super::forest::{Forest, JoinSet, SCALE};
use super::savings::{Join, Savings, Tour};
use crate::effort::Meter;

/// How many of each stop's shortest joins the first ascent begins with.
const NEAR_JOINS: usize = 6;
const ROUNDS_PER_BRANCH: u32 = 12;
/// This limit keeps the choices that wait their turn within 64 MiB.
const MAX_WAITING_JOINS: usize = 8_000_000;

/// Returns a lower bound on the block's tours, no less than `at_least`, and the penalties for `search` to start from.
pub async fn first_bound(savings: &Savings, at_least: u32, tour: &mut Tour, meter: &Meter) -> (u32, Vec<i64>) {
    if savings.len() < 3 {
        return (tour.steps, Vec::new());
    }
    let mut core = JoinSet { free: Vec::new(), forced: Vec::new(), penalties: Vec::new() };
    for stop in 0..savings.len() {
        let others = (0..savings.len()).filter(|&other| other != stop);
        let mut near: Vec<_> = others.map(|other| (savings.between(stop, other), other)).collect();
        if near.len() > NEAR_JOINS {
            near.select_nth_unstable(NEAR_JOINS);
            near.truncate(NEAR_JOINS);
        }
        near.sort_unstable();
        core.free.extend(near.iter().map(|&(_, other)| savings.join(stop, other)).filter(|join| join.saving > 0));
        // With this penalty, about two of the stop's joins are worth making.
        core.penalties
            .push((i64::from(savings.to_entrance[stop]) * SCALE - i64::from(near[1].0) * SCALE * 5 / 8).max(0));
        meter.spend(200 + 10 * savings.len()).await;
    }
    let mut all = every_join(savings, core.penalties.clone(), meter).await;

    // Penalties are tuned on a few likely joins. Only a forest over all joins is a bound, and its joins are then added.
    let (mut forest, mut best) = (Forest::new(savings), (0, all.penalties.clone()));
    let rounds = (20 + savings.len() as u32).min(100);
    for boldness in [512, 384, 256, 192, 128, 96, 64, 48, 32, 16, 0] {
        all.penalties.clone_from(&core.penalties);
        let bound = forest.grow(&all, meter).await;
        if bound > best.0 {
            best = (bound, all.penalties.clone());
        }
        let enough = (i64::from(tour.steps) - i64::from(savings.step_multiple)) * SCALE;
        if best.0 > enough || boldness == 0 {
            break;
        }
        core.free.extend(forest.chosen.iter().map(|&index| all.free[index]));
        core.free.sort_unstable_by_key(|join| join.ends);
        core.free.dedup_by_key(|join| join.ends);
        forest.ascend(&mut core, (rounds, boldness), enough, tour, meter).await;
    }
    let gap = (i64::from(tour.steps) * SCALE - best.0.max(i64::from(at_least) * SCALE)).max(0) / SCALE;
    (tour.steps - gap as u32 / savings.step_multiple * savings.step_multiple, best.1)
}

async fn every_join(savings: &Savings, penalties: Vec<i64>, meter: &Meter) -> JoinSet {
    let mut free = Vec::with_capacity(savings.len() * savings.len() / 2);
    for stop in 0..savings.len() {
        free.extend((0..stop).map(|other| savings.join(stop, other)).filter(|join| join.saving > 0));
        meter.spend(4 * stop).await;
    }
    JoinSet { forced: Vec::new(), free, penalties }
}

/// Makes `tour` the shortest there is, if that has at most `target` steps. Returns `None` if memory ran out.
pub async fn search(savings: &Savings, penalties: &[i64], target: u32, tour: &mut Tour, meter: &Meter) -> Option<()> {
    let mut forest = Forest::new(savings);
    let mut waiting = vec![every_join(savings, penalties.to_vec(), meter).await];
    let mut rounds = 1;
    while let Some(mut choice) = waiting.pop() {
        let enough = i64::from(target).min(i64::from(tour.steps) - i64::from(savings.step_multiple)) * SCALE;
        if forest.ascend(&mut choice, (rounds, 512), enough, tour, meter).await > enough {
            continue;
        }
        let slack = enough - forest.grow(&choice, meter).await;
        let is_viable = |&(join, _): &(Join, u32)| forest.regret(&choice, join) <= slack;
        let viable: Vec<_> = choice.free.iter().copied().zip(forest.uses.iter().copied()).filter(is_viable).collect();
        meter.spend(200 + 15 * choice.free.len() + waiting.len()).await;

        // The search branches on the join that the ascent was least sure of, favouring one that saves many steps.
        let doubt = |&(join, uses): &(Join, u32)| (i64::from(uses.min(rounds - uses)) * i64::from(join.saving), uses);
        let Some(pick) = (0..viable.len()).max_by_key(|&index| doubt(&viable[index])) else {
            keep_forced(savings, &choice, tour);
            continue;
        };
        choice.free = viable.into_iter().map(|(join, _)| join).collect();
        let join = choice.free.swap_remove(pick);
        let with = forcing(savings, choice.clone(), join);
        waiting.extend([choice, with]);
        if waiting.iter().map(|choice| choice.free.len() + choice.penalties.len()).sum::<usize>() > MAX_WAITING_JOINS {
            return None;
        }
        rounds = ROUNDS_PER_BRANCH;
    }
    Some(())
}

fn keep_forced(savings: &Savings, choice: &JoinSet, tour: &mut Tour) {
    let only = savings.tour_of(&choice.forced);
    if only.steps < tour.steps {
        *tour = only;
    }
}

/// The choice with `join` made, and without the joins that no longer fit. One that would close a loop is dropped
/// later, because its regret is huge.
fn forcing(savings: &Savings, mut choice: JoinSet, join: Join) -> JoinSet {
    choice.forced.push(join);
    for end in join.ends {
        let taken = choice.forced.iter().filter(|join| join.ends.contains(&end)).count();
        if taken as i64 == savings.capacity(end.into()) {
            choice.free.retain(|join| !join.ends.contains(&end));
        }
    }
    choice
}
