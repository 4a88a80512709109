//! Actions that stand for many moves: running, going round to the next way in, walking to a click.
//!
//! None works a gadget that the player did not aim at.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::rules::{Direction, Plan, Pos, State, Tile};

/// Straight on, until a wall, an item, an opening to the side or the street. Only its first move may be onto a gadget.
pub fn run(plan: &Plan, state: &State, direction: Direction) -> Vec<Direction> {
    let is_open = |pos| state.can_enter(plan, pos);
    let (mut moves, mut at) = (Vec::new(), state.at());
    if !state.can_cross_freely(plan, at + direction) {
        return vec![direction];
    }
    while state.can_cross_freely(plan, at + direction) {
        let from = at;
        at = at + direction;
        moves.push(direction);
        let on_item = matches!(plan.tile(at), Tile::Document | Tile::Key(_) | Tile::Pick) && !state.has_used(at);
        // In an open room the sides are always free; what counts is a gap that begins here.
        let gap_begins = |side| is_open(at + side) && (plan.is_street(from) || !is_open(from + side));
        let stops = if plan.is_street(at) {
            plan.is_inside(from) || is_at_way_in(plan, state, at)
        } else {
            on_item || gap_begins(direction.clockwise()) || gap_begins(direction.clockwise().opposite())
        };
        if stops {
            break;
        }
    }
    moves
}

fn is_at_way_in(plan: &Plan, state: &State, street: Pos) -> bool {
    plan.inward(street).is_some_and(|way| state.can_enter(plan, street + way))
}

/// Along the street to the next other edge tile that can be entered.
pub fn to_next_way_in(plan: &Plan, state: &State, clockwise: bool) -> Option<Vec<Direction>> {
    let (mut moves, mut at) = (Vec::new(), state.at());
    loop {
        let direction = plan.along_street(at, clockwise);
        at = at + direction;
        moves.push(direction);
        if at == state.at() {
            return None;
        }
        if is_at_way_in(plan, state, at) {
            return Some(moves);
        }
    }
}

/// The way of fewest steps, then of fewest moves, with the keys held now and over no gadget but the goal.
pub fn to_place(plan: &Plan, state: &State, goal: Pos) -> Option<Vec<Direction>> {
    let is_open = |pos| if pos == goal { state.can_enter(plan, pos) } else { state.can_cross_freely(plan, pos) };
    way_over(plan, state, goal, is_open)
}

pub fn lies_past_gadget(plan: &Plan, state: &State, goal: Pos) -> bool {
    way_over(plan, state, goal, |pos| state.can_enter(plan, pos)).is_some()
}

fn way_over(plan: &Plan, state: &State, goal: Pos, is_open: impl Fn(Pos) -> bool) -> Option<Vec<Direction>> {
    if !is_open(goal) {
        return None;
    }
    let mut arrived_by = FxHashMap::default();
    let mut frontier = BinaryHeap::from([Reverse((0, 0, state.at(), 0))]);
    while let Some(Reverse((steps, moves, at, way))) = frontier.pop() {
        if arrived_by.contains_key(&at) {
            continue;
        }
        arrived_by.insert(at, Direction::ALL[way]);
        if at == goal {
            let back = std::iter::successors(Some(goal), |&pos| Some(pos + arrived_by[&pos].opposite()));
            let mut route: Vec<_> = back.take(moves).map(|pos| arrived_by[&pos]).collect();
            route.reverse();
            return Some(route);
        }
        for way in Direction::ALL.into_iter().filter(|&way| is_open(at + way)) {
            frontier.push(Reverse((steps + u32::from(plan.is_step(at, at + way)), moves + 1, at + way, way as usize)));
        }
    }
    None
}
