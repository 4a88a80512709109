//! The solver against a plain search over the real step function.

use std::collections::VecDeque;
use std::sync::Arc;

use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::*;
use crate::rules::testing::{any_direction, any_level, level, moves, seeded};
use crate::rules::{Direction, Level, Pickup, Score, State, Tile};

/// The best score from `from`, by trying every move in every position.
pub fn plain_search(level: &Level, from: &State) -> Score {
    let plan = &level.plan;
    let documents: Vec<_> = plan.tiles().filter(|(_, tile)| *tile == Tile::Document).map(|(pos, _)| pos).collect();
    let (mut seen, mut queue) = (FxHashSet::default(), VecDeque::from([from.clone()]));
    let mut best = Score { documents: 0, steps: u32::MAX };
    while let Some(state) = queue.pop_front() {
        let taken = documents.iter().fold(0_u64, |taken, &pos| taken << 1 | u64::from(state.has_taken(pos)));
        if !seen.insert((state.at(), state.keys(), taken)) {
            continue;
        }
        if plan.is_street(state.at()) && state.score().beats(best) {
            best = state.score();
        }
        for way in Direction::ALL {
            let mut next = state.clone();
            match next.step(plan, way) {
                Ok(stride) if stride.is_step => queue.push_back(next),
                Ok(_) => queue.push_front(next),
                Err(_) => {}
            }
        }
    }
    best
}

/// Walled levels with few ways in, where keys and dead ends decide the route.
fn any_building() -> impl Strategy<Value = Level> {
    let symbol = prop::sample::select(&b"....................*********$$aabcdABBCD"[..]);
    let edge = prop::sample::select(&b"******************..AB"[..]);
    (prop::collection::vec(symbol, 63), prop::collection::vec(edge, 63)).prop_map(|(inner, edge)| {
        let pick =
            |at: usize| if (1..8).contains(&(at % 9)) && (1..6).contains(&(at / 9)) { inner[at] } else { edge[at] };
        Level::unnamed(crate::rules::Plan::from_symbols(9, (0..63).map(pick).collect()), Default::default())
    })
}

/// A level and some legal moves on it.
pub fn any_opening() -> impl Strategy<Value = (Level, Vec<Direction>)> {
    let levels =
        prop_oneof![any_level(7), any_building()].prop_filter("too large", |level| level.plan.documents() <= 6);
    let walks = prop::collection::vec((any_direction(), 1..4_usize), 0..40);
    (levels, walks).prop_map(|(level, walks)| {
        let mut state = State::start(&level);
        let tried = walks.into_iter().flat_map(|(way, times)| std::iter::repeat_n(way, times));
        let made = tried.filter(|&way| state.step(&level.plan, way).is_ok()).collect();
        (level, made)
    })
}

pub fn after(level: &Level, moves: &[Direction]) -> State {
    let mut state = State::start(level);
    assert_eq!(state.walk(&level.plan, moves.iter().copied()).len(), moves.len(), "a move is blocked");
    state
}

fn finish(level: &Level, from: State) -> Solution {
    Search::new(Arc::new(level.clone()), from).run_until(|_| false)
}

fn review(level: &Level, moves: &[Direction], par: Solution) -> Option<Losses> {
    let mut review = Review::new(Arc::new(level.clone()), moves.to_vec(), par);
    while !review.is_finished() {
        review.advance(10_000);
    }
    review.losses()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn from_any_position_it_proves_what_a_plain_search_finds((level, opening) in any_opening()) {
        let from = after(&level, &opening);
        let solution = finish(&level, from.clone());
        prop_assert_eq!(solution.score, plain_search(&level, &from));
        prop_assert!(solution.is_proven());
        let end = after(&level, &[opening, solution.moves].concat());
        prop_assert_eq!(end.score(), solution.score);
        prop_assert!(level.plan.is_street(end.at()));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sliced_and_unbroken_searches_agree(level in any_level(30), slice in 1..50_000_u64, slices in 1..300_u64) {
        let [mut sliced, mut unbroken] = [(); 2].map(|()| Search::new(Arc::new(level.clone()), State::start(&level)));
        (0..slices).for_each(|_| sliced.advance(slice));
        unbroken.advance(slice * slices);
        prop_assert_eq!(sliced.best(), unbroken.best());
        prop_assert_eq!(sliced.is_finished(), unbroken.is_finished());
    }

    #[test]
    fn losses_are_those_of_the_moves_and_add_up((level, opening) in any_opening()) {
        let run = [opening.clone(), finish(&level, after(&level, &opening)).moves].concat();
        let par = par_within(&level, u64::MAX);
        let mut state = State::start(&level);
        let (mut expected, mut is_open, mut before) = (Vec::<Stretch>::new(), false, par.score.steps);
        for (first_move, &way) in run.iter().enumerate() {
            let stride = state.step(&level.plan, way).unwrap();
            let best = if stride.is_step { plain_search(&level, &state).steps } else { before };
            let lost = best - std::mem::replace(&mut before, best);
            if lost > 0 && !std::mem::replace(&mut is_open, true) {
                expected.push(Stretch { lost: 0, first_move, step: state.score().steps, at: state.at() });
            }
            expected.last_mut().into_iter().for_each(|stretch| stretch.lost += lost);
            is_open &= !matches!(stride.pickup, Some(Pickup::Document | Pickup::Key(_)));
        }
        expected.sort_by_key(|stretch| std::cmp::Reverse(stretch.lost));
        prop_assert_eq!(expected.iter().map(|stretch| stretch.lost).sum::<u32>(), state.score().steps - par.score.steps);
        prop_assert_eq!(review(&level, &run, par), Some(Losses::Exact(expected)));
    }
}

#[test]
fn without_a_proof_losses_are_split_into_wandering_and_order() {
    let level = level("******* $.$...$ *******", "");
    let par = Solution { lower_bound: 0, ..par_within(&level, u64::MAX) };
    assert_eq!(par.score.steps, 8);
    // In from the right with a step back on the way, which is wandering; then in from the left as well.
    let run = moves("RRRRRRRRDDLLRLLLLRRRRRUULLLLLLLLDDRL");
    let detour = Stretch { lost: 2, first_move: 12, step: 3, at: crate::rules::Pos::new(6, 1) };
    let Some(Losses::Rough { wandering, order, detours }) = review(&level, &run, par) else { panic!("not rough") };
    assert_eq!((wandering, order), (6, 0));
    assert_eq!(detours[1], detour);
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
