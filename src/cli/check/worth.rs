//! Finds what each part of a level is worth by solving the level without it. All the parts share one time limit.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::design::{Part, PlayerKind, PlayerRun, Report, runs_within};
use crate::rules::{Level, Score};
use crate::solver::{Route, Solution, par_before};

/// The time is split into at most this many shares, so that the first parts get enough even if the rest go untried.
const MOST_SHARES: usize = 40;

/// A part, and how the level plays without it. A player's run is `None` if time ran out.
pub struct Tried {
    pub part: Part,
    pub par: Solution,
    pub greedy: Option<PlayerRun>,
    pub planner: Option<PlayerRun>,
}

pub struct Worth {
    pub tried: Vec<Tried>,
    pub untried: usize,
}

/// Each search begins with the route of `par`, which often still stands.
pub fn appraise(level: &Level, par: &Solution, limit: Duration) -> Worth {
    let (parts, began) = (Part::all(level), Instant::now());
    let (count, mut tried) = (parts.len(), Vec::new());
    for part in parts {
        let share = limit.saturating_sub(began.elapsed()) / (count - tried.len()).clamp(1, MOST_SHARES) as u32;
        let Some(without) = par_before(&part.removed_from(level), &par.moves, share, began + limit) else { break };
        tried.push(Tried { part, par: without, greedy: None, planner: None });
    }
    // The players come second, so that they never take time from a par.
    let mut left = tried.len();
    for tried in &mut tried {
        let share = limit.saturating_sub(began.elapsed()) / left.clamp(1, MOST_SHARES) as u32;
        left -= 1;
        if tried.par.is_proven() && !share.is_zero() {
            let without = Arc::new(tried.part.removed_from(level));
            [tried.greedy, tried.planner] = runs_within(&without, share);
            // The planner is not asked on a classic level, where it always makes par.
            if without.plan.is_classic() {
                let (Score { documents, steps }, moves) = (tried.par.score, tried.par.moves.clone());
                tried.planner = Some(PlayerRun { player: PlayerKind::Planner, documents, steps, moves, trapped: None });
            }
        }
    }
    Worth { untried: count - tried.len(), tried }
}

/// Returns the best route that fetches a decoy, or `Some(None)` if no route with the most documents does.
/// Returns `None` if the part is not known to be a decoy.
pub fn fetching<'a>(part: &Part, report: &'a Report) -> Option<Option<&'a Route>> {
    let is_this = |pos| matches!(*part, Part::Thing(_, at) if at == pos);
    report.orders.decoys.iter().find(|&&(pos, _)| is_this(pos)).map(|(_, route)| route.as_ref())
}

pub fn label(part: &Part) -> String {
    match part {
        Part::StartingKey(letter) => format!("starting key {}", letter.key()),
        Part::Thing(tile, pos) => format!("{} at {pos}", tile.full_name()),
        Part::WayIn(tiles) => match tiles[..] {
            [first, .., last] => format!("way in from {first} to {last}"),
            _ => format!("way in at {}", tiles[0]),
        },
    }
}
