//! Solves a level without each of its keys and ways in, within one time limit for all.

use std::time::{Duration, Instant};

use super::place;
use crate::design::Part;
use crate::rules::Level;
use crate::solver::{Solution, par_by};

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

pub fn label(part: &Part) -> String {
    match part {
        Part::StartingKey(letter) => format!("starting key {}", letter.key()),
        Part::Key(letter, pos) => format!("key {} at {}", letter.key(), place(*pos)),
        Part::WayIn(tiles) => match tiles[..] {
            [first, .., last] => format!("way in from {} to {}", place(first), place(last)),
            _ => format!("way in at {}", place(tiles[0])),
        },
    }
}
