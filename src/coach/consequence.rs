//! Says what a move did, without naming a better one.
//!
//! A sentence points with "this" and "here", and its [`Reason`] lists the tiles for the board to light.

use crate::format::sentence;
use crate::rules::{Direction, Guard, Plan, Pos, State, Stride, Tile};

/// A guard who is after the thief is close if he is within this many tiles.
const CLOSE: i32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// The tiles that the sentence blames.
    pub faults: Vec<Pos>,
    /// What stands in the thief's way because of the move: things that are shut or locked, and guards.
    pub obstacles: Vec<Pos>,
    /// The places where the trouble shows later.
    pub snags: Vec<Pos>,
    /// What happens at those places, in a few words.
    pub at_snags: &'static str,
    /// The tiles that the move made the thief walk over more often than was needed, each once for every such time.
    pub extra_walk: Vec<Pos>,
    /// The player's own moves after those that are shown, as far as it takes to see the extra walk.
    pub way_on: Vec<Stride>,
    /// The way that still looks open after the moves that are shown, as far as it can be walked.
    pub false_hope: Vec<Stride>,
    /// The next move of that way, if a gate or a guard stops it.
    pub failing_move: Option<Direction>,
    /// The documents that it says were lost.
    pub lost: Vec<Pos>,
    /// How many moves must be played, from the losing one on, to show what it caused.
    pub moves_to_show: usize,
}

impl Reason {
    pub(super) fn new(words: &str, faults: impl IntoIterator<Item = Pos>, moves_to_show: usize) -> Self {
        Self { sentence: sentence(words), faults: faults.into_iter().collect(), moves_to_show, ..Self::default() }
    }

    pub(super) fn with_snags(self, snags: impl IntoIterator<Item = Pos>, at_snags: &'static str) -> Self {
        Self { snags: snags.into_iter().filter(|pos| !self.faults.contains(pos)).collect(), at_snags, ..self }
    }
}

/// Names the thing at `pos` for a sentence that lights it: "door A", "this shutter".
pub(super) fn this(plan: &Plan, pos: Pos) -> String {
    match plan.tile(pos) {
        door @ Tile::Door(_) => door.full_name(),
        Tile::Floor | Tile::Guard => "this tile".into(),
        tile => format!("this {}", tile.name()),
    }
}

/// Describes a move as the subject of a sentence, such as "using this shutter", with the tiles that it speaks of.
pub(super) fn deed(plan: &Plan, before: &State, stride: Stride) -> (String, Vec<Pos>) {
    let (at, mut after) = (stride.to(), before.clone());
    _ = after.step(plan, stride.direction);
    let guards = || before.guards().iter().zip(after.guards());
    let walked = || guards().filter(|(old, new)| old.at != new.at).map(|(old, new)| (old.at, new.at));
    let is_close =
        |guard: &Guard| guard.goal() == Some(at) && (guard.at.x - at.x).abs() + (guard.at.y - at.y).abs() <= CLOSE;
    let (words, faults) = if stride.spends_pick {
        ("spending a lockpick here", vec![at])
    } else if plan.tile(at) == Tile::Shutter {
        ("using this shutter", vec![at])
    } else if stride.flips_gates {
        ("flipping the gates", vec![at])
    } else if stride.closes_shutter {
        ("stepping off this shutter", vec![stride.from])
    } else if let Some((_, switch)) = walked().find(|&(_, to)| plan.tile(to) == Tile::Switch) {
        ("letting the guard reach this switch", vec![switch])
    } else if let Some((shutter, _)) = walked().find(|&(from, _)| plan.tile(from) == Tile::Shutter) {
        ("letting the guard close this shutter", vec![shutter])
    } else if stride.startles_guard() {
        ("being seen here", vec![at])
    } else if after.guards().iter().any(is_close) {
        ("stepping here with the guard so close", vec![at])
    } else if stride.gains() {
        return (format!("going for {} so soon", this(plan, at)), vec![at]);
    } else if plan.is_street(stride.from) {
        ("coming in here", vec![at])
    } else {
        ("stepping here", vec![at])
    };
    (words.into(), faults)
}
