//! Says what would have been better. The advice is read off a route, so whoever walks that route has taken it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::coach::consequence::this;
use crate::coach::errand::{door_for, first_leg, is_errand, way_in, way_out};
use crate::format::sentence;
use crate::rules::{Direction, Pickup, Plan, Pos, Stride, Tile};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    pub sentence: String,
    /// The tiles that the sentence speaks of, in the order in which the better way passes them.
    pub aims: Vec<Pos>,
    /// The better way, from just before the losing move, as far as the sentence speaks of it.
    pub way: Vec<Stride>,
    /// The moves that follow the better way.
    pub(super) onward: Onward,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Onward {
    Best(Arc<[Direction]>),
    /// Nothing is proven, so the route goes on as the run did from the move with this index.
    AsTheRun(usize),
}

impl Default for Onward {
    fn default() -> Self {
        Self::Best(Arc::new([]))
    }
}

impl Onward {
    pub fn along(strides: &[Stride]) -> Self {
        Self::Best(strides.iter().map(|stride| stride.direction).collect())
    }
}

impl Advice {
    /// Tells the player to do what `best` does next. `run` is the run from the losing move on, and the first `blamed`
    /// of its moves are the mistake. There are none if the mistake was to escape.
    pub(super) fn to_follow(plan: &Plan, best: &[Stride], run: &[Stride], blamed: usize) -> Self {
        let way = first_leg(plan, best);
        // If the player was going for the same thing, only the way can be better.
        let is_aim = |&index: &usize| blamed > 0 && way.last().is_some_and(|aim| aim.to() == run[index].to());
        let yours = &run[..run.iter().position(Stride::gains).filter(is_aim).map_or(blamed, |index| index + 1)];
        let onward = Onward::along(&best[way.len()..]);
        let aim = match way.last().filter(|last| is_errand(plan, best, last)) {
            Some(aim) if yours.last().is_none_or(|last| last.to() != aim.to()) => aim,
            same => return Self::to_go_by(plan, way.to_vec(), same.map(Stride::to), yours, onward),
        };
        let (thing, when) = (this(plan, aim.to()), if yours.is_empty() { "next" } else { "first" });
        let errand = match (plan.tile(aim.to()), aim.pickup) {
            _ if !aim.reaches_thing(plan) => format!("let a guard see you here {when}"),
            (Tile::Shutter, _) => format!("go through {thing} {when}"),
            (Tile::Switch, _) => format!("step on {thing} {when}"),
            (Tile::Door(_), _) => format!("pick {thing} {when}"),
            (_, Some(Pickup::Key(letter))) if door_for(plan, best, letter).is_some() => {
                format!("fetch {thing} {when}, for door {}", letter.door())
            }
            _ => format!("take {thing} {when}"),
        };
        let entry = way_in(plan, way).filter(|&entry| entry != aim.to() && way_in(plan, yours) != Some(entry));
        let words = if entry.is_some() { format!("use this entrance, and {errand}") } else { errand };
        let aims = entry.into_iter().chain([aim.to()]).collect();
        Self { sentence: sentence(&words), aims, way: way.to_vec(), onward }
    }

    /// Tells the player to go by `way`, which leads to `goal` or else to the street, and not as in `yours`.
    pub(super) fn to_go_by(plan: &Plan, way: Vec<Stride>, goal: Option<Pos>, yours: &[Stride], onward: Onward) -> Self {
        let on_yours: FxHashSet<_> = yours.iter().flat_map(|stride| [stride.from, stride.to()]).collect();
        let mut new_ground = way.iter().map(Stride::to).filter(|pos| plan.is_inside(*pos) && !on_yours.contains(pos));
        let is_door = |pos: &Pos| matches!(plan.tile(*pos), Tile::Door(_) | Tile::Gate { .. });
        let (enters, leaves) = (way_in(plan, &way), way_out(plan, &way));
        let (words, via) = match (goal.map(|goal| this(plan, goal)), leaves, enters) {
            (None, None, _) => ("stay outside, and escape".into(), vec![]),
            (None, Some(out), _) if way_out(plan, yours) == leaves => ("go straight out here".into(), vec![out]),
            (None, Some(out), _) => ("leave by this way out".into(), vec![out]),
            (Some(thing), ..) if new_ground.clone().next().is_none() && way.len() < yours.len() && leaves.is_none() => {
                (format!("go straight on to {thing}"), vec![])
            }
            (Some(thing), Some(out), Some(entry)) => (format!("go round by the street to {thing}"), vec![out, entry]),
            (Some(thing), _, Some(entry)) if way_in(plan, yours) != enters => {
                (format!("use this entrance for {thing}"), vec![entry])
            }
            (Some(thing), None, None) if way_out(plan, yours).is_some() => {
                (format!("stay in the building on the way to {thing}"), vec![])
            }
            (Some(thing), ..) => match new_ground.clone().find(is_door) {
                Some(door) => (format!("go through {} to {thing}", plan.tile(door).described()), vec![door]),
                None => (format!("take another way to {thing}"), Vec::from_iter(new_ground.next())),
            },
        };
        Self { sentence: sentence(&words), aims: via.into_iter().chain(goal).collect(), way, onward }
    }
}
