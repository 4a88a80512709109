//! Saves what the game has learnt of the player: which controls they have met, and which endless levels they choose.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Saves;
use super::version::Saved;
use crate::design::{Difficulty, Variety};

pub(super) const FILE: &str = "habits.ron";

/// A control that the game offers once, when it first helps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Lesson {
    /// Walking is on offer until the player's first escape.
    Walk,
    Undo,
    Redo,
    Restart,
    Hint,
    NextWayIn,
    Dash,
    Zoom,
    BestRun,
    CountSteps,
}

impl Lesson {
    pub const ALL: [Self; 10] = [
        Self::Walk,
        Self::Undo,
        Self::Redo,
        Self::Restart,
        Self::Hint,
        Self::NextWayIn,
        Self::Dash,
        Self::Zoom,
        Self::BestRun,
        Self::CountSteps,
    ];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habits {
    /// The controls that the player has been offered, or has found alone.
    pub known: BTreeSet<Lesson>,
    /// The difficulty and the variety of the endless level that the player last chose.
    pub endless: Option<(Difficulty, Variety)>,
}

impl Saved for Habits {
    const VERSION: u32 = 1;
}

impl Saves {
    pub fn habits(&self) -> Habits {
        self.load(FILE, Some).unwrap_or_default()
    }

    /// Adds to the saved habits. A failed write is not reported, since the worst outcome is a second offer.
    pub fn keep_habits(&self, ours: &Habits) {
        self.locked(|_| {
            let (stored, may_write) = self.read_before_write(FILE, &Some::<Habits>);
            let Habits { known, endless } = stored.unwrap_or_default();
            if may_write {
                _ = self.write_file(FILE, &Habits { known: &known | &ours.known, endless: ours.endless.or(endless) });
            }
        });
    }
}
