//! What a generated level with guards is made of, and what each difficulty requires of it.

use std::ops::RangeInclusive;

use crate::design::generator::Difficulty;
use crate::design::generator::dice::Dice;
use crate::design::generator::small_candidate::Parts;
use crate::solver::{Bits, Dawdling, Limits};

/// The fewest steps by which the guards must change par, unless they change how many documents can be had.
pub const LEAST_EFFECT: u32 = 4;

pub struct Requirements {
    pub width: RangeInclusive<i32>,
    pub height: RangeInclusive<i32>,
    pub parts: Parts,
    /// The longest par, and the most positions that a candidate may have.
    pub limits: Limits,
    /// The number of steps by which the guards must change par.
    pub effect: u32,
    pub least_bits: Bits,
    pub most_dawdling: Dawdling,
    /// After this many changes, [`Self::quickest`] replaces these requirements.
    pub patience: u32,
    pub tip: &'static str,
}

/// The symbols of the barriers, and the symbols of the items and guards.
type Kit = (&'static str, &'static str);

const EASY: [Kit; 1] = [(".", "?")];
const MEDIUM: [Kit; 3] = [("....!", "?"), ("....=-", "?%"), ("....=-", "?&")];
const HARD: [Kit; 4] = [("....!", "??"), (".", "??"), ("....!=-", "?%"), ("....!=-", "?&")];

/// The widths and the heights that a level of this difficulty may have.
pub fn sizes(difficulty: Difficulty) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
    let Requirements { width, height, .. } = Requirements::with(difficulty, EASY[0]);
    (width, height)
}

fn kits(difficulty: Difficulty) -> &'static [Kit] {
    match difficulty {
        Difficulty::Easy => &EASY,
        Difficulty::Medium => &MEDIUM,
        Difficulty::Hard => &HARD,
    }
}

impl Requirements {
    pub fn new(difficulty: Difficulty, dice: &mut Dice) -> Self {
        let requirements = Self::with(difficulty, kits(difficulty)[dice.below(kits(difficulty).len())]);
        // Dodging a guard in a circle is by far the easiest trick to come upon, so most levels must do without it.
        if dice.chance(20) { requirements } else { Self { most_dawdling: Dawdling::None, ..requirements } }
    }

    /// The requirements that are quickest to meet, which have one guard, and ask only for what `docs/generator.md` guarantees.
    pub fn quickest(difficulty: Difficulty) -> Self {
        let kit = if difficulty == Difficulty::Easy { EASY[0] } else { MEDIUM[0] };
        Self { effect: LEAST_EFFECT, ..Self::with(difficulty, kit) }
    }

    fn with(difficulty: Difficulty, (barriers, items): Kit) -> Self {
        let (width, height, documents, steps, effect, least_bits, patience) = match difficulty {
            Difficulty::Easy => (7..=10, 7..=8, 1, 30, 6, 4, 4_000),
            Difficulty::Medium => (8..=11, 7..=9, 2, 40, 6, 12, 3_000),
            Difficulty::Hard => (10..=12, 7..=9, 3, 50, 8, 18, 1_400),
        };
        let tip = "A guard sees along his row and his column, and walks to where he last saw you.";
        Self {
            width,
            height,
            parts: Parts::new(documents, 4, barriers, items),
            limits: Limits { steps, positions: 12_000 },
            effect,
            least_bits: Bits::whole(least_bits),
            most_dawdling: Dawdling::Circles,
            patience,
            tip: if difficulty == Difficulty::Easy { tip } else { "" },
        }
    }
}
