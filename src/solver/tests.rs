//! The solver against a plain search over the real step function.

use std::sync::Arc;

use proptest::prelude::*;

use super::model::Legs;
use super::record::Record;
use super::strategy::Cores;
use super::testing::{after, alone, any_opening, any_rooms, finish, plain_search};
use super::*;
use crate::rules::testing::{any_level, level, moves, seeded};
use crate::rules::{Level, Plan, Score, State, Tile};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn from_any_position_it_proves_what_a_plain_search_finds((level, opening) in any_opening()) {
        let from = after(&level, &opening);
        let solution = finish(&level, from.clone());
        prop_assert_eq!(solution.score, plain_search(&level, &from).unwrap());
        prop_assert!(solution.is_proven());
        let end = after(&level, &[opening, solution.moves].concat());
        prop_assert_eq!(end.score(), solution.score);
        prop_assert!(level.plan.is_street(end.at()));
    }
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
    fn the_patrol_is_a_route_with_most_documents((level, opening) in any_opening()) {
        let record = Record::new(Arc::new(level.clone()), after(&level, &opening));
        unbroken(async |meter| {
            let maze = Maze::new(&level.plan, &record.from, meter).await;
            let (path, documents) = patrol::path(&maze, meter).await;
            record.enter_path(&maze, &path, documents, meter).await;
        });
        prop_assert_eq!(record.news.lock().take().map(|(_, score)| score.documents), Some(most_documents(&level)));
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

    /// Large enough to outlast the beam's head start now and then.
    #[test]
    fn two_cores_never_contradict_one(symbols in prop::collection::vec(prop::sample::select(&b"..................******$$aAbBcC"[..]), 22 * 22)) {
        let level = Arc::new(Level::unnamed(Plan::from_symbols(22, symbols), Default::default()));
        let [one, two] = [Cores::One, Cores::Two].map(|cores| {
            let mut search = Search::on(cores, level.clone(), State::start(&level));
            search.advance(60 * WORK_PER_MS);
            search.run_until(|_| true)
        });
        prop_assert!(one.lower_bound <= two.score.steps && two.lower_bound <= one.score.steps);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn sliced_and_unbroken_searches_agree(level in any_level(30), slice in 1..50_000_u64, slices in 1..300_u64) {
        let [mut sliced, mut unbroken] = [(); 2].map(|()| Search::new(Arc::new(level.clone()), State::start(&level)));
        for _ in 0..slices {
 sliced.advance(slice);
 }
        unbroken.advance(slice * slices);
        prop_assert_eq!(sliced.best(), unbroken.best());
        prop_assert_eq!(sliced.is_finished(), unbroken.is_finished());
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
    assert!(later.score.documents == most_documents(&level) && later.score.documents > 500);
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
