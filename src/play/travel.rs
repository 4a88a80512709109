//! Turns one action into many moves: running, going round to the next way in, or walking to a clicked tile.
//!
//! None of these sets off a gadget that the player did not aim at, goes on once a guard has stirred, or is caught.

use rustc_hash::FxHashSet;

use crate::rules::{Blocked, Direction, Plan, Pos, RoutesToGoal, State, Stride, Tile};

/// Returns the moves of running straight on until a wall, an item, an opening to the side or the street.
/// Only the first move may be onto a gadget. Along the street, it stops at each of `ways_in`.
pub fn run(plan: &Plan, state: &State, direction: Direction, ways_in: &FxHashSet<Pos>) -> Vec<Direction> {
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
        // In an open room the sides are always free, so only a gap that begins at this tile stops the thief.
        let gap_begins = |side| is_open(at + side) && (plan.is_street(from) || !is_open(from + side));
        let stops = if plan.is_street(at) {
            plan.is_inside(from) || ways_in.contains(&at)
        } else {
            on_item || gap_begins(direction.clockwise()) || gap_begins(direction.clockwise().opposite())
        };
        if stops {
            break;
        }
    }
    moves
}

/// Returns the moves along the street to the next way into the building, or `None` if there is no other.
pub fn to_next_way_in(plan: &Plan, state: &State, clockwise: bool, ways_in: &FxHashSet<Pos>) -> Option<Vec<Direction>> {
    let (mut moves, mut at) = (Vec::new(), state.at());
    loop {
        let direction = plan.along_street(at, clockwise);
        at = at + direction;
        moves.push(direction);
        if at == state.at() {
            return None;
        }
        if ways_in.contains(&at) {
            return Some(moves);
        }
    }
}

/// Why a click leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoWay {
    /// The clicked tile itself cannot be entered.
    Shut(Blocked),
    /// The clicked tile lies behind obstacles, and this is the first of them.
    Behind(Blocked),
    PastGadget,
    /// A guard stands in the only way there.
    PastGuard,
    /// The first step of the way would be caught.
    Caught,
    WalledOff,
}

/// Returns the route to `goal` with the fewest steps. It uses only the keys held now, and no gadget but one at `goal`.
pub fn to_place(plan: &Plan, state: &State, goal: Pos) -> Result<Vec<Direction>, NoWay> {
    if let Some(obstacle) = state.obstacle(plan, goal).filter(|_| goal != state.at()) {
        return Err(NoWay::Shut(obstacle));
    }
    let way_over =
        |is_open: &dyn Fn(Pos) -> bool| RoutesToGoal::new(plan, state.at(), goal, is_open).moves_from(state.at());
    let moves = way_over(&|pos| state.can_cross_freely(plan, pos)).ok_or_else(|| {
        if way_over(&|pos| state.can_enter(plan, pos) && state.guard_at(pos).is_none()).is_some() {
            return NoWay::PastGadget;
        }
        if way_over(&|pos| state.can_enter(plan, pos)).is_some() {
            return NoWay::PastGuard;
        }
        let moves = way_over(&|pos| plan.tile(pos) != Tile::Wall).unwrap_or_default();
        let places = moves.into_iter().scan(state.at(), |at, way| Some(std::mem::replace(at, *at + way) + way));
        places.filter_map(|pos| state.obstacle(plan, pos)).next().map_or(NoWay::WalledOff, NoWay::Behind)
    })?;
    let is_there = moves.is_empty();
    Some(until_a_guard_stirs(plan, state, moves)).filter(|moves| is_there || !moves.is_empty()).ok_or(NoWay::Caught)
}

/// Cuts `moves` short after the first at which a guard sees the thief or walks, and before any that would be caught.
pub fn until_a_guard_stirs(plan: &Plan, state: &State, mut moves: Vec<Direction>) -> Vec<Direction> {
    if !state.guards().is_empty() {
        let strides = state.clone().walk(plan, moves.iter().copied());
        moves.truncate(strides.iter().position(Stride::stirs_guard).map_or(strides.len(), |index| index + 1));
    }
    moves
}
