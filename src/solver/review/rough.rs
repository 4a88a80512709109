//! Wandering: the steps by which each stretch exceeds the shortest way between its own ends.

use super::{Replay, Stretch};
use crate::rules::{Keys, Pickup, State};
use crate::solver::effort::Meter;
use crate::solver::model::{Flood, Maze};

pub(super) async fn detours(replay: &Replay, meter: &Meter) -> Vec<Stretch> {
    let plan = &replay.level.plan;
    let maze = Maze::new(plan, &State::start(&replay.level), meter).await;
    let (mut flood, mut keys, mut detours) = (Flood::new(&maze), Keys::NONE, Vec::new());
    for moves in &replay.stretches {
        let (first, last) = (replay.strides[moves.start], replay.strides[moves.end - 1]);
        let (from, to) = (maze.cell(plan, first.from), maze.cell(plan, last.to()));
        // Spreading back from the end tells for each move whether it came any nearer.
        flood.seek(to, keys, |cell| cell == from, meter).await;
        let best_through = |index: usize| {
            let rest = flood.steps_to(maze.cell(plan, replay.strides[index].to()))?;
            Some(replay.steps_after(index + 1) + rest)
        };
        let best = flood.steps_to(from).map(|steps| replay.steps_after(moves.start) + steps);
        if let (Some(best), Some(first_move)) = (best, moves.clone().find(|&index| best_through(index) != best)) {
            detours.push(replay.stretch(replay.steps_after(moves.end) - best, first_move));
        }
        if let Some(Pickup::Key(letter)) = last.pickup {
            keys = keys.with(letter);
        }
        meter.spend(5 * moves.len()).await;
    }
    detours
}
