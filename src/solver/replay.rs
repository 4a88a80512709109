//! Replays a route through the rules with pauses, since a route on a huge plan takes longer to replay than a frame lasts.

use crate::effort::Meter;
use crate::rules::{Direction, Plan, State, Stride};

const MOVES_AT_A_TIME: usize = 4096;
const WORK_PER_MOVE: usize = 20;

/// Shows each stride to `see`, and returns the position at the end. Returns `None` if a move is blocked.
pub async fn replay(
    plan: &Plan,
    from: &State,
    moves: &[Direction],
    meter: &Meter,
    mut see: impl FnMut(Stride),
) -> Option<State> {
    let mut state = from.clone();
    for some_moves in moves.chunks(MOVES_AT_A_TIME) {
        meter.spend(WORK_PER_MOVE * some_moves.len()).await;
        some_moves.iter().try_for_each(|&way| state.step(plan, way).map(&mut see)).ok()?;
    }
    Some(state)
}
