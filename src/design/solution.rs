//! Takes a level's `solution` along when the plan is turned, mirrored or resized.

use crate::rules::{Direction, Plan, Pos};

/// The same walk on `new`, where `to` says what has become of each place of `old` and its street.
///
/// Gives `None` if the text is no walk, or if a part of the walk has no place any more.
pub fn carried_over(route: &str, old: &Plan, new: &Plan, to: impl Fn(Pos) -> Option<Pos>) -> Option<String> {
    let (mut old_at, mut at, mut moves) = (Pos::START, Pos::START, Vec::new());
    let mut go_to = |goal: Pos, is_along_street: bool| {
        let way = if is_along_street { along_street(new, at, goal) } else { straight(at, goal) };
        at = goal;
        way.map(|way| moves.extend(way))
    };
    let mut was_step = false;
    for letter in route.chars().filter(|letter| !letter.is_whitespace()) {
        let (from, next) = (old_at, old_at + Direction::from_letter(letter)?);
        if !old.is_inside(next) && !old.is_street(next) {
            return None;
        }
        // Every route begins at the top-left corner, so the free moves are made anew, from one way in to the next.
        let is_step = old.is_step(from, next);
        if is_step && !was_step {
            go_to(to(from)?, true)?;
        }
        // A tile that is gone is passed over, which works if the walk went straight across it.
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

/// The shorter way round.
fn along_street(plan: &Plan, from: Pos, to: Pos) -> Option<Vec<Direction>> {
    let way_round = |clockwise| {
        let (mut at, mut moves) = (from, Vec::new());
        while at != to {
            moves.push(plan.along_street(at, clockwise));
            at = at + plan.along_street(at, clockwise);
        }
        moves
    };
    let ways = (plan.is_street(from) && plan.is_street(to)).then(|| [true, false].map(way_round))?;
    ways.into_iter().min_by_key(Vec::len)
}
