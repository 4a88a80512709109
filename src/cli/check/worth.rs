//! Solves a level without each of its parts, within one time limit for all.

use std::time::Duration;

use web_time::Instant;

use crate::design::{Part, Report};
use crate::rules::Level;
use crate::solver::{Route, Solution, par_before};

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
        let share = limit.saturating_sub(began.elapsed()) / (count - tried.len()).clamp(1, MOST_SHARES) as u32;
        let Some(par) = par_before(&part.removed_from(level), share, began + limit) else { break };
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
