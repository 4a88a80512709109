//! What the solver's tests share: a plain search to compare with, and positions to try.

use std::sync::Arc;

use proptest::prelude::*;

use super::effort::{Meter, unbroken};
use super::model::{Legs, Maze};
use super::problem::{Model, Problem};
use super::record::Record;
use super::{Search, Solution};
use crate::rules::testing::{any_direction, any_gadget_level, any_level};
use crate::rules::{Direction, Level, Plan, Score, State};

/// The best score from `from`, if there is a way out.
pub fn plain_search(level: &Level, from: &State) -> Option<Score> {
    super::search_plainly(level, from).best
}

/// Walled levels with few ways in, where keys and dead ends decide the route.
fn any_building(inside: &'static [u8], edge: &'static [u8]) -> impl Strategy<Value = Level> {
    let symbol = prop::sample::select(inside);
    let edge = prop::sample::select(edge);
    (prop::collection::vec(symbol, 63), prop::collection::vec(edge, 63)).prop_map(|(inner, edge)| {
        let pick =
            |at: usize| if (1..8).contains(&(at % 9)) && (1..6).contains(&(at / 9)) { inner[at] } else { edge[at] };
        Level::unnamed(Plan::from_symbols(9, (0..63).map(pick).collect()), Default::default())
    })
}

/// A level and some legal moves on it.
pub fn any_opening() -> impl Strategy<Value = (Level, Vec<Direction>)> {
    let building = any_building(b"....................*********$$aabcdABBCD", b"******************..AB");
    opened(prop_oneof![any_level(7), building].prop_filter("too large", |level| level.plan.documents() <= 6))
}

/// Nine rooms of two by two with few doorways, so that many hang on a single tile.
pub fn any_rooms() -> impl Strategy<Value = (Level, Vec<Direction>)> {
    let symbols = |from: &'static [u8]| prop::collection::vec(prop::sample::select(from), 100);
    let level = (symbols(b"...............$$$ab"), symbols(b"*********...AB")).prop_map(|(rooms, walls)| {
        let pick = |at: usize| match [at % 10, at / 10].map(|it| it % 3 == 0) {
            [true, true] => b'*',
            [false, false] => rooms[at],
            _ => walls[at],
        };
        Level::unnamed(Plan::from_symbols(10, (0..100).map(pick).collect()), Default::default())
    });
    opened(level.prop_filter("too large", |level| level.plan.documents() <= 7))
}

pub fn any_gadget_opening() -> impl Strategy<Value = (Level, Vec<Direction>)> {
    let building =
        any_building(b"........................***********$$$&aABB!!!//%=-", b"**************************..!!A=-");
    let is_small =
        |level: &Level| level.plan.tiles().filter(|(_, tile)| !b".*=-%".contains(&(tile.symbol() as u8))).count() <= 12;
    opened(prop_oneof![any_gadget_level(6), building].prop_filter("too large", is_small))
}

fn opened(levels: impl Strategy<Value = Level>) -> impl Strategy<Value = (Level, Vec<Direction>)> {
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
pub fn alone(level: &Level, from: State, method: impl AsyncFnOnce(&Problem, &Legs, &Meter)) -> (u32, u32) {
    let record = Record::new(Arc::new(level.clone()), from);
    unbroken(async |meter| {
        let maze = Maze::new(&level.plan, &record.from, meter).await;
        let model = Model::new(&maze, &record, meter).await.unwrap();
        let problem = Problem::new(&record, &model);
        method(&problem, &Legs::thorough(problem.maze, problem.stops, meter).await, meter).await;
    });
    (record.steps(), record.lower_bound())
}
