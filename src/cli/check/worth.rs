//! Solves a level without each of its parts, within one time limit for all.

use std::time::{Duration, Instant};

use crate::design::{Part, Report};
use crate::rules::Level;
use crate::solver::{Route, Solution, par_by};

/// Even a short limit leaves time to appraise a small level in full.
const LEAST_TIME: Duration = Duration::from_millis(500);
/// With more parts than this, those that come first get a useful share and the rest go untried.
const MOST_SHARES: usize = 40;

pub struct Worth {
    /// Each part, and par without it.
    pub tried: Vec<(Part, Solution)>,
    pub untried: usize,
}

pub fn appraise(level: &Level, limit: Duration) -> Worth {
    let (parts, began) = (Part::all(level), Instant::now());
    let (count, mut tried) = (parts.len(), Vec::new());
    for part in parts {
        let Some(left) = limit.max(LEAST_TIME).checked_sub(began.elapsed()) else { break };
        let par = par_by(&part.removed_from(level), left / (count - tried.len()).clamp(1, MOST_SHARES) as u32);
        tried.push((part, par));
    }
    Worth { untried: count - tried.len(), tried }
}

/// If the part is a decoy, and that is known: the best route that fetches it, if there is any.
pub fn fetching<'a>(part: &Part, report: &'a Report) -> Option<Option<&'a Route>> {
    let is_this = |pos| matches!(*part, Part::Thing(_, at) if at == pos);
    report.orders.decoys.iter().find(|&&(pos, _)| is_this(pos)).map(|(_, route)| route.as_ref())
}

pub fn label(part: &Part) -> String {
    match part {
        Part::StartingKey(letter) => format!("starting key {}", letter.key()),
        Part::Thing(tile, pos) => format!("{} at {pos}", tile.described().trim_start_matches("the ")),
        Part::WayIn(tiles) => match tiles[..] {
            [first, .., last] => format!("way in from {first} to {last}"),
            _ => format!("way in at {}", tiles[0]),
        },
    }
}
