//! The generator's difficulties, and what each requires of a classic level.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// The fewest steps by which greedy play misses par, at any difficulty.
pub(super) const LEAST_GAP: u32 = 4;

pub(super) struct Requirements {
    pub width: RangeInclusive<i32>,
    pub height: RangeInclusive<i32>,
    pub documents: RangeInclusive<i32>,
    /// How many letters lock off a part of the building.
    pub locks: RangeInclusive<i32>,
    pub open_entrances: RangeInclusive<i32>,
    pub locked_entrances: RangeInclusive<i32>,
    pub loops: RangeInclusive<i32>,
    /// The fewest rounds of keys that it may take to bring the last document into reach.
    pub key_rounds: u32,
    pub gap_percent: u32,
    /// The fewest pick-ups at which the better greedy player must lose steps that it cannot win back.
    pub wrong_turns: u32,
    pub longest_par: u32,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(super) fn requirements(self) -> &'static Requirements {
        match self {
            Self::Easy => &Requirements {
                width: 15..=19,
                height: 10..=13,
                documents: 4..=5,
                locks: 1..=2,
                open_entrances: 2..=2,
                locked_entrances: 0..=1,
                loops: 1..=2,
                key_rounds: 1,
                gap_percent: 10,
                wrong_turns: 1,
                longest_par: 64,
            },
            Self::Medium => &Requirements {
                width: 21..=25,
                height: 13..=16,
                documents: 6..=8,
                locks: 2..=3,
                open_entrances: 2..=3,
                locked_entrances: 1..=2,
                loops: 2..=4,
                key_rounds: 2,
                gap_percent: 15,
                wrong_turns: 2,
                longest_par: 110,
            },
            Self::Hard => &Requirements {
                width: 26..=31,
                height: 16..=19,
                documents: 9..=11,
                locks: 3..=4,
                open_entrances: 2..=3,
                locked_entrances: 1..=3,
                loops: 4..=6,
                key_rounds: 3,
                gap_percent: 20,
                wrong_turns: 3,
                longest_par: 160,
            },
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}
