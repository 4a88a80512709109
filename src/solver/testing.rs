//! Helpers for the solver's tests: a plain search to compare with, and random levels and positions.

use std::collections::VecDeque;
use std::sync::Arc;

use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::{Search, Solution};
use crate::rules::testing::{any_direction, any_gadget_level, any_guard_level, any_level};
use crate::rules::{Direction, Keys, Level, Plan, Pos, Score, State, Tile};

pub type Identity = (Pos, Keys, bool, u128, Vec<(Pos, Option<Pos>)>);

/// Returns a function that identifies a position, whatever steps led to it. Taking a spare key makes no difference.
pub fn identifier(plan: &Plan) -> impl Fn(&State) -> Identity {
    let things = plan.tiles().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall | Tile::Key(_)));
    let things = Vec::from_iter(things.map(|(pos, _)| pos));
    assert!(things.len() <= 128, "the plan is too large for a plain search");
    move |state| {
        let used = things.iter().fold(0, |used, &pos| used << 1 | u128::from(state.has_used(pos)));
        let place = if plan.is_street(state.at()) { Pos::START } else { state.at() };
        let mut guards = Vec::from_iter(state.guards().iter().map(|guard| (guard.at, guard.goal())));
        guards.sort();
        (place, state.keys(), state.is_flipped(), used, guards)
    }
}

/// The best score from `from`, if there is a way out. It shares no code with the solver.
pub fn plain_search(level: &Level, from: &State) -> Option<Score> {
    let (plan, position, mut best) = (&level.plan, identifier(&level.plan), None);
    let (mut seen, mut queue) = (FxHashSet::default(), VecDeque::from([from.clone()]));
    while let Some(state) = queue.pop_front() {
        if !seen.insert((state.at(), position(&state))) {
            continue;
        }
        if plan.is_street(state.at()) && best.is_none_or(|best| state.score().beats(best)) {
            best = Some(state.score());
        }
        for way in Direction::ALL {
            let mut next = state.clone();
            let Ok(stride) = next.step(plan, way) else { continue };
            if stride.is_step { queue.push_back(next) } else { queue.push_front(next) }
        }
    }
    best
}

/// Generates walled levels with few ways in, where keys and dead ends decide the route.
fn any_building(inside: &'static [u8], edge: &'static [u8]) -> impl Strategy<Value = Level> {
    let symbol = prop::sample::select(inside);
    let edge = prop::sample::select(edge);
    (prop::collection::vec(symbol, 63), prop::collection::vec(edge, 63)).prop_map(|(inner, edge)| {
        let pick =
            |at: usize| if (1..8).contains(&(at % 9)) && (1..6).contains(&(at / 9)) { inner[at] } else { edge[at] };
        Level::unnamed(Plan::from_symbols(9, (0..63).map(pick).collect()), Default::default())
    })
}

/// Generates a classic level and some legal moves on it.
pub fn any_opening() -> impl Strategy<Value = (Level, Vec<Direction>)> {
    let building = any_building(b"....................*********$$aabcdABBCD", b"******************..AB");
    opened(prop_oneof![any_level(7), building].prop_filter("too large", |level| level.plan.documents() <= 6))
}

/// Generates nine rooms of two by two with few doorways, so that many can be entered through one tile only.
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

pub fn any_guard_opening() -> impl Strategy<Value = (Level, Vec<Direction>)> {
    let is_small = |level: &Level| {
        level.plan.tiles().filter(|(_, tile)| b"$&aAB!/?".contains(&(tile.symbol() as u8))).count() <= 7
    };
    opened(any_guard_level(5).prop_filter("too large", is_small))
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

/// The best route from the start that this much work finds. It is the same on every machine.
pub fn par_within(level: &Level, work: u64) -> Solution {
    let mut search = Search::new(Arc::new(level.clone()), State::start(level));
    search.advance(work);
    search.run_until(|_| true)
}
