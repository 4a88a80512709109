//! Works out what is drawn of the guards besides themselves: their sight, where they will walk, and which of the
//! thief's next steps would be caught. With these the player need not play a guard's moves through in their head.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mood, Sprite};
use crate::rules::{Blocked, Direction, Guard, Plan, Pos, Reaction, State};

/// A guard counts as shut in only if the room that is left to him has at most this many tiles.
const LARGEST_CELL: usize = 40;

/// What is drawn on one tile.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Danger {
    /// A bit for each side by which a beam of sight leaves the tile.
    sight: u8,
    pub way: Option<Sprite>,
    pub is_goal: bool,
    pub is_caught: bool,
}

impl Danger {
    pub fn sight(self) -> Option<Sprite> {
        (self.sight != 0).then_some(Sprite::Sight(self.sight))
    }
}

pub(super) fn dangers(plan: &Plan, state: &State) -> FxHashMap<Pos, Danger> {
    let mut dangers = FxHashMap::<Pos, Danger>::default();
    for &guard in state.guards() {
        for direction in Direction::ALL {
            let (onward, back) = (1 << direction as u8, 1 << direction.opposite() as u8);
            for pos in state.sight(plan, guard.at, direction) {
                dangers.entry(pos).or_default().sight |= onward | back;
                dangers.entry(guard.at).or_default().sight |= onward;
            }
        }
        let Some((mark, goal)) = guard.mark.zip(guard.goal()) else { continue };
        let direction = mark.direction();
        for (nth, pos) in state.sight(plan, guard.at, direction).take(mark.tiles() as usize).enumerate() {
            let way = &mut dangers.entry(pos).or_default().way;
            if nth == 0 || way.is_none() && pos != goal {
                *way = Some(Sprite::GuardWay { direction, is_next: nth == 0 });
            }
        }
        dangers.entry(goal).or_default().is_goal = true;
    }
    for direction in Direction::ALL {
        if let Some(Blocked::Guard(_)) = state.blockage(plan, direction) {
            dangers.entry(state.at() + direction).or_default().is_caught = true;
        }
    }
    dangers
}

/// Returns the mood of a guard who stands still, given what the last step made of him.
pub(super) fn mood(plan: &Plan, state: &State, guard: Guard, reaction: Reaction) -> Mood {
    let is_held = guard.mark.is_some_and(|mark| state.barrier(plan, guard.at + mark.direction()).is_some());
    match (reaction, guard.mark) {
        (Reaction::Startled, _) => Mood::Startled,
        _ if is_held || guard.mark.is_none() && is_in_cell(plan, state, guard.at) => Mood::ShutIn,
        (_, Some(_)) => Mood::Walking { left_foot: (guard.at.x + guard.at.y) % 2 == 0 },
        (Reaction::None, None) => Mood::AtEase,
        (Reaction::Arrives | Reaction::Follows, None) => Mood::Puzzled,
    }
}

/// Whether neither the thief nor the street can be walked to from `start`.
fn is_in_cell(plan: &Plan, state: &State, start: Pos) -> bool {
    let (mut seen, mut ahead) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(pos) = ahead.pop() {
        if pos == state.at() || plan.is_street(pos) || seen.len() > LARGEST_CELL {
            return false;
        }
        let open = Direction::ALL.map(|way| pos + way).into_iter().filter(|&next| state.barrier(plan, next).is_none());
        ahead.extend(open.filter(|&next| seen.insert(next)));
    }
    true
}
