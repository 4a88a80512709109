//! The search and the planner against plain versions over the real step function.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::rules::testing::{any_level, level, moves, seeded};
use crate::rules::{Direction, Plan, Pos, Tile};
use crate::solver::effort::unbroken;
use crate::solver::testing::{after, any_gadget_opening, plain_search};
use crate::solver::{Search, Solution, par_within, search_plainly};

fn finished(level: &Level, from: State) -> Option<Solution> {
    let mut search = Search::new(Arc::new(level.clone()), from);
    search.advance(u64::MAX);
    assert!(search.is_finished());
    search.best().cloned()
}

fn planned(level: &Level, foresight: Foresight) -> Score {
    let (score, route) = unbroken(async |meter| planner(level, foresight, meter).await).unwrap();
    assert_eq!(State::after_escape(level, &route).map(|end| end.score()), Some(score));
    score
}

/// A position without its place and its steps. A spare key changes nothing.
fn essence(plan: &Plan, state: &State) -> impl std::hash::Hash + Eq + use<> {
    let used = plan.tiles().filter(|&(pos, tile)| state.has_used(pos) && !matches!(tile, Tile::Key(_)));
    (state.keys(), state.is_flipped(), used.map(|(pos, _)| pos).collect::<Vec<_>>())
}

/// The planner, a move at a time.
fn plain_planner(level: &Level) -> Score {
    let (plan, mut best) = (&level.plan, Score::default());
    let (mut rests, mut rested) = (vec![State::start(level)], HashSet::new());
    while let Some(nearest) = (0..rests.len()).min_by_key(|&index| rests[index].score().steps) {
        let rest = rests.swap_remove(nearest);
        let is_outside = plan.is_street(rest.at());
        if !rested.insert(((!is_outside).then(|| rest.at()), essence(plan, &rest))) {
            continue;
        }
        if is_outside && rest.score().beats(best) {
            best = rest.score();
        }
        let (mut queue, mut seen, mut nearest) = (VecDeque::from([rest]), HashSet::new(), HashMap::new());
        while let Some(state) = queue.pop_front() {
            if !seen.insert((state.at(), essence(plan, &state))) {
                continue;
            }
            for way in Direction::ALL {
                let mut next = state.clone();
                let Ok(stride) = next.step(plan, way) else { continue };
                let leaves = stride.is_step && plan.is_street(next.at());
                if stride.gains() || leaves && !is_outside {
                    let target = if leaves { Pos::START } else { next.at() };
                    if *nearest.entry(target).or_insert(next.score().steps) == next.score().steps {
                        rests.push(next.clone());
                    }
                }
                match (stride.gains(), stride.is_step) {
                    (true, _) => {}
                    (false, true) => queue.push_back(next),
                    (false, false) => queue.push_front(next),
                }
            }
        }
    }
    best
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn from_any_position_it_proves_what_a_plain_search_finds((level, opening) in any_gadget_opening()) {
        let from = after(&level, &opening);
        let (solution, expected) = (finished(&level, from.clone()), plain_search(&level, &from));
        prop_assert_eq!(solution.as_ref().map(|it| it.score), expected);
        let way_out = unbroken(async |meter| best_score(&level, &from, Goal::WayOut, meter).await);
        prop_assert_eq!(way_out.map(|it| it.is_some()), Ok(expected.is_some()));
        if let Some(solution) = solution {
            prop_assert!(solution.is_proven());
            let end = State::after_escape(&level, &[opening, solution.moves].concat());
            prop_assert_eq!(end.map(|end| end.score()), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_narrow_search_and_the_safe_routes_claim_nothing_false((level, opening) in any_gadget_opening(), width in 1..4u32) {
        let from = after(&level, &opening);
        let findings = Findings::new(Arc::new(level.clone()), from.clone());
        unbroken(async |meter| {
            safe::offer_routes(&findings, meter).await;
            search(&Graph::new(&level, &from, Goal::Par, meter).await.unwrap(), Some(width), &findings, meter).await
        });
        let (mut found, best) = (None, plain_search(&level, &from));
        findings.update(&mut found);
        if let Some((found, best)) = found.zip(best) {
            prop_assert!(!found.score.beats(best) && found.lower_bound <= best.steps);
            prop_assert!(!found.has_most_documents || found.score.documents == best.documents);
        }
    }

    #[test]
    fn sliced_and_unbroken_searches_agree((level, _) in any_gadget_opening(), slice in 1..3_000_u64, slices in 1..100_u64) {
        let [mut sliced, mut unbroken] = [(); 2].map(|()| Search::new(Arc::new(level.clone()), State::start(&level)));
        for _ in 0..slices {
 sliced.advance(slice);
 }
        unbroken.advance(slice * slices);
        prop_assert_eq!(sliced.best(), unbroken.best());
    }

    #[test]
    fn the_planner_agrees_with_a_plain_one_and_a_greedy_player_does_no_better((level, _) in any_gadget_opening()) {
        prop_assume!(search_plainly(&level, &State::start(&level)).positions < 10_000);
        let planner = planned(&level, Foresight::EveryOrder);
        prop_assert_eq!(planner, plain_planner(&level));
        prop_assert!(!planned(&level, Foresight::Nearest).beats(planner));
    }

    #[test]
    fn the_planner_makes_par_on_a_classic_level(level in any_level(6)) {
        prop_assert_eq!(planned(&level, Foresight::EveryOrder), par_within(&level, u64::MAX).score);
    }
}

#[test]
fn a_thief_who_is_shut_in_has_no_route() {
    let level = level("**** !.$* ****", "");
    assert_eq!(finished(&level, after(&level, &moves("DDRR"))), None);
    assert_eq!(
        finished(&level, State::start(&level)).map(|par| (par.score, par.is_proven())),
        Some((Score::default(), true))
    );
}

#[test]
fn a_plan_too_large_to_search_gets_a_good_route_and_nothing_is_called_proven() {
    let symbol = |at: usize| b"$$......*****!.........%=-"[at.wrapping_mul(at) % 1009 % 26];
    let mut plan = Plan::from_symbols(40, (0..40 * 40).map(symbol).collect());
    // Only a search of every position could tell that this one is a trap.
    let trap = level("*** *$* *!*", "").plan;
    trap.tiles().for_each(|(pos, tile)| plan.set(Pos::new(pos.x + 5, pos.y + 37), tile));
    let level = Level::unnamed(plan, Default::default());
    let found = par_within(&level, 100 * WORK_PER_MS);
    assert!(!found.has_most_documents && !found.is_proven() && found.lower_bound == 0);
    assert_eq!(State::after_escape(&level, &found.moves).map(|end| end.score()), Some(found.score));
    assert!(10 * found.score.documents >= 8 * level.plan.documents(), "{:?}", found.score);
}

#[test]
fn a_sweep_stops_at_its_memory_cap() {
    let level = level(&"$.$!$.$! ".repeat(8), "");
    unbroken(async |meter| {
        let start = State::start(&level);
        let graph = Graph::new(&level, &start, Goal::Par, meter).await.unwrap();
        let mut sweep = Sweep::new(&graph, None, 100_000);
        while sweep.next(meter).await.is_some() {}
        assert!(sweep.is_full() && sweep.frontier.bytes() < 101_000);
    });
}
