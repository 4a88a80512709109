//! Holds each method for large plans to a plain search on small ones, and the whole to known pars on large ones.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::effort::run_to_end;
use crate::rules::testing::{hard_to_settle, level, seeded};
use crate::rules::{Direction, Level, Plan, Pos, Score, State, Tile};
use crate::solver::positions::Graph;
use crate::solver::testing::{after, any_gadget_opening, par_within, plain_search};
use crate::solver::{Search, Solution, planner};

/// Runs some methods alone from a position, and returns what they found.
fn found_by(level: &Level, from: &State, methods: impl AsyncFnOnce(&Graph, &BestSoFar, &Meter)) -> Option<Solution> {
    let (best, mut found) = (BestSoFar::new(Arc::new(level.clone()), from.clone()), None);
    best.offer(Vec::new());
    run_to_end(async |meter| methods(&Graph::new(level, from, Goal::Par, meter).await.unwrap(), &best, meter).await);
    best.update(&mut found);
    found
}

fn expect_nothing_false(found: Option<Solution>, par: Option<Score>) {
    let Some(found) = found else { return };
    let par = par.expect("a thief who is shut in has a route");
    assert!(!found.score.beats(par) && found.documents_bound >= par.documents, "{found:?} against {par:?}");
    assert!(found.lower_bound <= par.steps, "{found:?} against {par:?}");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_narrow_sweep_and_the_safe_part_claim_nothing_false((level, opening) in any_gadget_opening(), width in 1..4u32) {
        let from = after(&level, &opening);
        let found = found_by(&level, &from, async |graph, best, meter| {
            safe_part::offer_routes(best, meter).await;
            sweeps::offer_routes(graph, Some(width), usize::MAX, best, meter).await.unwrap();
        });
        expect_nothing_false(found, plain_search(&level, &from));
    }

    #[test]
    fn the_regions_prove_most_documents((level, opening) in any_gadget_opening()) {
        let from = after(&level, &opening);
        let found = found_by(&level, &from, async |graph, best, meter| {
            sweeps::prove_documents(&Regions::new(graph).unwrap(), best, meter).await.unwrap();
        });
        let documents = found.map(|found| (found.score.documents, found.has_most_documents()));
        prop_assert_eq!(documents, plain_search(&level, &from).map(|par| (par.documents, true)));
    }

    #[test]
    fn the_relaxed_level_bounds_par_and_a_wide_guided_search_makes_it((level, opening) in any_gadget_opening()) {
        let (from, leads) = (after(&level, &opening), Leads::default());
        let par = plain_search(&level, &from);
        let found = found_by(&level, &from, async |graph, best, meter| {
            relaxed::solve(best, &leads, meter).await;
            let own = leads::Lead::new(&level.plan, &from, &[], Score::default(), meter).await;
            let lead = leads.take(best).map_or(Arc::new(own), |(lead, _)| lead);
            guided::follow(graph, &lead, 1 << 20, best, meter).await;
        });
        prop_assert_eq!(found.as_ref().map(|found| found.score), par);
        expect_nothing_false(found, par);
    }
}

#[test]
fn the_regions_pick_a_door_that_has_nothing_but_a_gadget_behind_it() {
    let level = level("********* **./.*..! *....*./* **...**A* *%A.!.$.* .=...*..* *********", "");
    let found = found_by(&level, &State::start(&level), async |graph, best, meter| {
        sweeps::prove_documents(&Regions::new(graph).unwrap(), best, meter).await.unwrap();
    });
    assert_eq!(found.map(|found| (found.score.documents, found.has_most_documents())), Some((1, true)));
}

/// A building of 10 by 10 rooms with doorways between most, and a document in three rooms of ten.
fn building(seed: u32) -> Level {
    let roll = |pos: Pos| (seed + (41 * pos.y + pos.x) as u32).pow(2).wrapping_mul(2_654_435_761) >> 16;
    let mut plan = Plan::filled(41, 41, Tile::Wall);
    for pos in plan.positions().filter(|pos| (1..40).contains(&pos.x) && (1..40).contains(&pos.y)) {
        match (pos.x % 4, pos.y % 4) {
            (2, 2) if roll(pos) % 10 < 3 => plan.set(pos, Tile::Document),
            (0, 2) | (2, 0) if roll(pos) % 10 < 7 => plan.set(pos, Tile::Floor),
            (1.., 1..) => plan.set(pos, Tile::Floor),
            _ => {}
        }
    }
    [Pos::new(0, 6), Pos::new(30, 40)].into_iter().for_each(|way_in| plan.set(way_in, Tile::Floor));
    Level::unnamed(plan, Default::default())
}

/// Lays shutters in some doorways that a best route passes once, so that par stays what it was. Returns that par too.
fn building_with_shutters(seed: u32) -> (Level, Solution) {
    let mut level = building(seed);
    let par = par_within(&level, 5_000 * WORK_PER_MS);
    assert!(par.is_proven() && par.score.documents > 20, "seed {seed}: {:?}, bound {}", par.score, par.lower_bound);
    let path = Vec::from_iter(State::start(&level).walk(&level.plan, par.moves.clone()).iter().map(|it| it.to()));
    let is_doorway = |pos: &&Pos| level.plan.is_inside(**pos) && (pos.x % 4 == 0 || pos.y % 4 == 0);
    let once = path.iter().filter(is_doorway).filter(|&pos| path.iter().filter(|&other| other == pos).count() == 1);
    Vec::from_iter(once.step_by(7)).into_iter().for_each(|&pos| level.plan.set(pos, Tile::Shutter));
    (level, par)
}

#[test]
fn shutters_along_a_best_route_of_a_large_plan_leave_its_par_proven() {
    for seed in [0, 1, 3] {
        let (level, par) = building_with_shutters(seed);
        let found = par_within(&level, 2_000 * WORK_PER_MS);
        assert_eq!((found.score, found.is_proven()), (par.score, true), "seed {seed}");
    }
}

#[test]
fn a_trap_in_a_large_plan_is_proven_to_be_one() {
    let (whole, par) = building_with_shutters(0);
    // The first trap is a dead end behind a shutter. In the second, taking the prize shuts the only way out.
    for trap in ["*** *$* *!*", "*&* *-* *.*"] {
        let mut plan = Plan::filled(41, 44, Tile::Wall);
        whole.plan.tiles().for_each(|(pos, tile)| plan.set(pos, tile));
        level(trap, "").plan.tiles().for_each(|(pos, tile)| plan.set(Pos::new(pos.x, pos.y + 41), tile));
        // The trap's rows hide the way in at the bottom, so a corridor leads through them.
        (41..44).for_each(|y| plan.set(Pos::new(30, y), Tile::Floor));
        let found = par_within(&Level::unnamed(plan, whole.keys), 500 * WORK_PER_MS);
        assert_eq!((found.score.documents, found.has_most_documents()), (par.score.documents, true), "{trap}");
        assert!(found.score.steps <= par.score.steps + 6, "{trap}: {:?} against {:?}", found.score, par.score);
    }
}

#[test]
fn more_work_never_gives_a_worse_route_and_the_greedy_player_is_soon_matched() {
    let level = building_with_shutters(4).0;
    let (greedy, _) = run_to_end(async |meter| planner(&level, Foresight::Nearest, meter).await.unwrap());
    let (mut search, mut best) = (Search::new(Arc::new(level.clone()), State::start(&level)), Score::default());
    for _ in 0..200 {
        search.advance(WORK_PER_MS);
        assert!(!best.beats(search.best().unwrap().score));
        best = search.best().unwrap().score;
    }
    assert!(!greedy.beats(best), "{greedy:?} beats {best:?}");
}

#[test]
fn the_levels_own_solution_counts_from_the_first_moment() {
    let (level, par) = building_with_shutters(1);
    let level = Level { solution: Direction::spell(par.moves), ..level };
    assert_eq!(par_within(&level, 0).score, par.score);
}

#[test]
fn a_plan_too_hard_to_settle_gets_a_good_route_and_nothing_is_called_proven() {
    let level = hard_to_settle();
    let found = par_within(&level, 100 * WORK_PER_MS);
    assert!(!found.has_most_documents() && !found.is_proven() && found.lower_bound == 0);
    assert_eq!(State::after_escape(&level, &found.moves).map(|end| end.score()), Some(found.score));
    assert_eq!(found.score.documents, level.plan.documents() - 1);
}
