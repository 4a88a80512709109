//! The solver against a plain search over the real step function.

use std::sync::Arc;

use proptest::prelude::*;

use super::testing::{after, any_opening, finish, plain_search};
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
    #![proptest_config(seeded(150))]

    #[test]
    fn sliced_and_unbroken_searches_agree(level in any_level(30), slice in 1..50_000_u64, slices in 1..300_u64) {
        let [mut sliced, mut unbroken] = [(); 2].map(|()| Search::new(Arc::new(level.clone()), State::start(&level)));
        (0..slices).for_each(|_| sliced.advance(slice));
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
fn the_largest_floor_full_of_documents_is_swept_in_one_go() {
    let level = Level::unnamed(Plan::filled(512, 512, Tile::Document), Default::default());
    let par = par_within(&level, u64::MAX);
    assert_eq!((par.score.steps, par.lower_bound), (512 * 512 + 1, 512 * 512 + 1));
}
