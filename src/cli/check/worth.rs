//! Finds what each part of a level is worth by solving the level without it. All the parts share one time limit.

use std::time::Duration;

use web_time::Instant;

use crate::design::{Part, Report};
use crate::rules::Level;
use crate::solver::{Route, Solution, par_before};

/// The time is split into at most this many shares, so that the first parts get enough even if the rest go untried.
const MOST_SHARES: usize = 40;

pub struct Worth {
    /// Each part, and par without it.
    pub tried: Vec<(Part, Solution)>,
    pub untried: usize,
}

/// Each search begins with the route of `par`, which often still stands.
pub fn appraise(level: &Level, par: &Solution, limit: Duration) -> Worth {
    let (parts, began) = (Part::all(level), Instant::now());
    let (count, mut tried) = (parts.len(), Vec::new());
    for part in parts {
        let share = limit.saturating_sub(began.elapsed()) / (count - tried.len()).clamp(1, MOST_SHARES) as u32;
        let Some(without) = par_before(&part.removed_from(level), &par.moves, share, began + limit) else { break };
        tried.push((part, without));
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
