//! Tests of the classic solver, many of which compare it with a plain search over the real step function.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use proptest::prelude::*;

use super::model::Legs;
use super::problem::{Model, Problem, offer_path};
use super::{Cores, fallback_route};
use crate::effort::{Meter, WORK_PER_MS, run_to_end};
use crate::rules::testing::{level, moves, seeded};
use crate::rules::{Kind, Level, Plan, Score, State, Tile};
use crate::solver::best::BestSoFar;
use crate::solver::maze::{Cell, Maze, STREET};
use crate::solver::testing::{after, any_opening, any_rooms, finish, par_within, plain_search};
use crate::solver::{Search, most_documents};

/// Runs one of the solver's methods alone, starting from the greedy route. Returns the best steps and the bound.
pub fn alone(level: &Level, from: State, method: impl AsyncFnOnce(&Problem, &Legs, &Meter)) -> (u32, u32) {
    let found = BestSoFar::new(Arc::new(level.clone()), from);
    run_to_end(async |meter| {
        let maze = Maze::new(&level.plan, &found.from, meter).await;
        let model = Model::new(&maze, &found, meter).await.unwrap();
        let problem = Problem::new(&found, &model);
        method(&problem, &Legs::thorough(problem.maze, problem.stops, meter).await, meter).await;
    });
    (found.steps(), found.lower_bound())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn folding_rooms_away_keeps_par((level, opening) in any_rooms()) {
        let from = after(&level, &opening);
        let solution = finish(&level, from.clone());
        prop_assert_eq!((solution.score, solution.is_proven()), (plain_search(&level, &from).unwrap(), true));
    }

    #[test]
    fn the_fallback_route_has_most_documents((level, opening) in any_opening()) {
        let found = BestSoFar::new(Arc::new(level.clone()), after(&level, &opening));
        run_to_end(async |meter| {
            let maze = Maze::new(&level.plan, &found.from, meter).await;
            let (path, documents) = fallback_route::path(&maze, meter).await;
            offer_path(&found, &maze, &path, documents, meter).await;
        });
        prop_assert_eq!(found.score().map(|score| score.documents), most_documents(&level));
    }

    #[test]
    fn a_sampled_way_is_never_shorter_than_the_shortest((level, opening) in any_opening()) {
        alone(&level, after(&level, &opening), async |problem, exact, meter| {
            let (stops, keys) = (problem.stops, problem.keys_in_reach);
            let sampled = Legs::sampled(problem.maze, stops, &problem.best_path(), meter).await;
            for (from, to) in (0..stops.exit()).flat_map(|from| (0..stops.all.len()).map(move |to| (from, to))) {
                let way = sampled.way(from, to, keys);
                assert!(exact.way(from, to, way.needs).steps <= way.steps);
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    /// The levels are large enough that some searches outlast the beam's head start, and so use the second core.
    #[test]
    fn two_cores_never_contradict_one(symbols in prop::collection::vec(prop::sample::select(&b"..................******$$aAbBcC"[..]), 22 * 22)) {
        let level = Arc::new(Level::unnamed(Plan::from_symbols(22, symbols), Default::default()));
        let [one, two] = [Cores::One, Cores::Two].map(|cores| {
            let mut search = Search::with(Kind::Classic, cores, level.clone(), State::start(&level));
            search.advance(60 * WORK_PER_MS);
            search.run_until(|_| true)
        });
        prop_assert!(one.lower_bound <= two.score.steps && two.lower_bound <= one.score.steps);
    }
}

#[test]
fn a_fault_stops_a_test_and_leaves_a_release_without_a_proof() {
    fn enter(found: &BestSoFar, path: &[Cell]) {
        run_to_end(async |meter| offer_path(found, &Maze::of(&found.level), path, 1, meter).await);
    }
    let faults: [fn(&BestSoFar); 4] = [
        |found| found.raise_bound(5),
        |found| _ = found.offer(moves("RDU")),
        |found| enter(found, &[1, 2, STREET]),
        |found| enter(found, &[1]),
    ];
    for fault in faults {
        let level = Arc::new(level("$*", ""));
        let found = BestSoFar::new(level.clone(), State::start(&level));
        found.offer(moves("RDUDU"));
        found.raise_bound(4);
        assert!(found.is_settled());
        assert_eq!(catch_unwind(AssertUnwindSafe(|| fault(&found))).is_err(), cfg!(debug_assertions));
        found.raise_bound(found.steps());
        assert_eq!((found.is_settled(), found.lower_bound()), (false, 0));
    }
}

#[test]
fn an_offered_route_is_kept_only_if_it_is_legal_and_complete() {
    let level = level("$*$", "");
    let mut search = Search::new(Arc::new(level.clone()), State::start(&level));
    for route in ["DRL", "DRR", "DRURRD"] {
        search.offer(&moves(route));
        assert_eq!(search.best(), None);
    }
    search.offer(&moves("DRURRDU"));
    assert_eq!(search.best().map(|best| best.score), Some(Score { documents: 2, steps: 4 }));
}

#[test]
fn the_street_is_walked_the_short_way_round() {
    assert_eq!(par_within(&level("***** ***** $****", ""), 0).moves.len(), 5);
    assert_eq!(par_within(&level("***$* ***** *****", ""), 0).moves, moves("RRRRDU"));
}

/// A floor with pillars and a scatter of documents, some of them behind doors.
fn crowded_floor(side: usize) -> Level {
    let symbol = |at: usize| b"$$$.......**$.A.B.a.$.b"[at.wrapping_mul(at) % 1009 % 23];
    Level::unnamed(Plan::from_symbols(side, (0..side * side).map(symbol).collect()), Default::default())
}

#[test]
fn too_many_stops_for_a_proof_still_get_a_better_route_and_a_bound() {
    let level = crowded_floor(56);
    let (first, later) = (par_within(&level, 0), par_within(&level, 150 * WORK_PER_MS));
    assert!(Some(later.score.documents) == most_documents(&level) && later.score.documents > 500);
    assert_eq!(after(&level, &later.moves).score(), later.score);
    assert!(later.score.steps < first.score.steps);
    assert!(first.lower_bound < later.lower_bound && later.lower_bound < later.score.steps);
}

#[test]
fn a_tree_is_proven_in_work_that_grows_in_step_with_its_tiles() {
    for side in [64, 256] {
        let symbol = |at: usize| match (at % side, at / side) {
            (x, 1) if x + 1 < side => b'.',
            (x, y) if x % 2 == 1 && x + 1 < side && y > 1 && y + 1 < side => {
                if y + 2 == side {
                    b'$'
                } else {
                    b'.'
                }
            }
            _ => b'*',
        };
        let comb = Level::unnamed(Plan::from_symbols(side, (0..side * side).map(symbol).collect()), Default::default());
        let (par, floor) = (par_within(&comb, 300 * (side * side) as u64), (side / 2 - 1) * (side - 3) + side - 2);
        assert_eq!((par.score.steps, par.lower_bound), (2 * floor as u32, 2 * floor as u32));
    }
}

#[test]
fn the_largest_floor_full_of_documents_is_swept_in_one_go() {
    let level = Level::unnamed(Plan::filled(512, 512, Tile::Document), Default::default());
    let par = par_within(&level, u64::MAX);
    assert_eq!((par.score.steps, par.lower_bound), (512 * 512 + 1, 512 * 512 + 1));
}
