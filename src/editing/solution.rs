//! Rewrites a level's `solution` to match when its plan is turned, mirrored or resized.

use crate::rules::{Direction, Plan, Pos};

/// Returns the same route on the plan `new`. `to` gives the new position of each tile of `old` and of its street.
///
/// Returns `None` if the text is not a route, or if a part of the route no longer has a place on the plan.
pub fn carried_over(route: &str, old: &Plan, new: &Plan, to: impl Fn(Pos) -> Option<Pos>) -> Option<String> {
    let (mut old_at, mut at, mut moves) = (Pos::START, Pos::START, Vec::new());
    let mut go_to = |goal: Pos, is_along_street: bool| {
        let way = if is_along_street { new.street_moves(at, goal) } else { straight(at, goal) };
        at = goal;
        way.map(|way| moves.extend(way))
    };
    let mut was_step = false;
    for letter in route.chars().filter(|letter| !letter.is_whitespace()) {
        let (from, next) = (old_at, old_at + Direction::from_letter(letter)?);
        if !old.is_inside(next) && !old.is_street(next) {
            return None;
        }
        // Every route begins at the top-left corner, so the free moves along the street are worked out afresh.
        let is_step = old.is_step(from, next);
        if is_step && !was_step {
            go_to(to(from)?, true)?;
        }
        // A tile that was removed is skipped, which works if the route went straight across it.
        if let Some(goal) = to(next).filter(|_| is_step) {
            go_to(goal, false)?;
        }
        (old_at, was_step) = (next, is_step);
    }
    (!moves.is_empty()).then(|| Direction::spell(moves))
}

fn straight(from: Pos, to: Pos) -> Option<Vec<Direction>> {
    let length = (from.x.abs_diff(to.x) + from.y.abs_diff(to.y)) as usize;
    let arrives = |way: &Direction| (0..length).fold(from, |at, _| at + *way) == to;
    Direction::ALL.into_iter().find(arrives).map(|way| vec![way; length])
}
