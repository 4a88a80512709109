//! A plain search over the step function, which tests and benchmarks hold the solver against.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::rules::{Direction, Keys, Level, Pos, Score, State, Tile};

/// The place, the keys, the gates, and a bit for each tile that has been used.
type Position = (Pos, Keys, bool, u128);

pub struct PlainSearch {
    /// `None` if there is no way out.
    pub best: Option<Score>,
    pub positions: usize,
    pub bytes: usize,
}

/// Tries every move in every position, on a plan with at most 128 tiles that can change.
pub fn search_plainly(level: &Level, from: &State) -> PlainSearch {
    let plan = &level.plan;
    let can_change = |tile| matches!(tile, Tile::Document | Tile::Prize | Tile::Pick | Tile::Shutter | Tile::Door(_));
    let changing: Vec<_> = plan.tiles().filter(|&(_, tile)| can_change(tile)).map(|(pos, _)| pos).collect();
    assert!(changing.len() <= 128);
    let position = |state: &State| -> Position {
        let used = changing.iter().fold(0, |used, &pos| used << 1 | u128::from(state.has_used(pos)));
        (state.at(), state.keys(), state.is_flipped(), used)
    };
    let (mut seen, mut queue, mut best) = (FxHashSet::default(), VecDeque::from([from.clone()]), None);
    while let Some(mut state) = queue.pop_front() {
        if !seen.insert(position(&state)) {
            continue;
        }
        if plan.is_street(state.at()) && best.is_none_or(|best| state.score().beats(best)) {
            best = Some(state.score());
        }
        for way in Direction::ALL {
            let Ok(stride) = state.step(plan, way) else { continue };
            match seen.contains(&position(&state)) {
                true => {}
                false if stride.is_step => queue.push_back(state.clone()),
                false => queue.push_front(state.clone()),
            }
            state.take_back(stride);
        }
    }
    PlainSearch { best, positions: seen.len(), bytes: seen.capacity() * (size_of::<Position>() + 1) }
}
