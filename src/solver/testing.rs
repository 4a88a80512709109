//! What the solver's tests share: a plain search to compare with, and positions to try.

use std::collections::VecDeque;
use std::sync::Arc;

use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::effort::{Meter, unbroken};
use super::model::{Legs, Locks, Maze, Stops};
use super::problem::Problem;
use super::record::Record;
use super::{Search, Solution, greedy};
use crate::rules::testing::{any_direction, any_level};
use crate::rules::{Direction, Keys, Level, Plan, Score, State, Tile};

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
        Level::unnamed(Plan::from_symbols(9, (0..63).map(pick).collect()), Default::default())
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

pub fn finish(level: &Level, from: State) -> Solution {
    Search::new(Arc::new(level.clone()), from).run_until(|_| false)
}

/// Applies one of the solver's methods alone to the greedy route, and returns the steps and the bound that it leaves.
pub fn alone(level: &Level, from: State, method: impl AsyncFnOnce(&Problem, &Meter)) -> (u32, u32) {
    let record = Record::new(Arc::new(level.clone()), from);
    unbroken(async |meter| {
        let maze = Maze::new(&level.plan, &record.from, meter).await;
        let locks = Locks::new(&maze, meter).await;
        let path = greedy::path(&maze, &locks, Keys::NONE, meter).await.unwrap();
        record.enter_path(&maze, &path, locks.documents, meter).await;
        let stops = Stops::new(&maze, &locks, meter).await;
        let legs = Legs::thorough(&maze, &stops, meter).await;
        method(&Problem::new(&record, &maze, &locks, &stops, &legs, path), meter).await;
    });
    (record.steps(), record.lower_bound())
}
