//! What a generated level with gadgets is made of, and what each difficulty requires of it.

use std::ops::RangeInclusive;

use crate::design::generator::Difficulty;
use crate::design::generator::dice::Dice;
use crate::design::generator::small_candidate::Parts;

/// The simulated player that par must beat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rival {
    Nobody,
    Greedy,
    Planner,
    /// Par must take at least one more document than the planner.
    PlannerByADocument,
}

pub struct Requirements {
    pub width: RangeInclusive<i32>,
    pub height: RangeInclusive<i32>,
    pub parts: Parts,
    pub longest_par: u32,
    pub rival: Rival,
    /// After this many changes the requirements are [eased](Self::eased). After twice as many, [`Self::quickest`]
    /// replaces them.
    pub patience: u32,
    pub tip: &'static str,
}

/// The symbols of the barriers, the symbols of the items, and the tip that teaches an easy level's rule.
type Kit = (&'static str, &'static str, &'static str);

const SINGLE_GADGETS: [Kit; 4] = [
    (".!!!", "", "A shutter closes for good when you step off it."),
    ("..AB", "/", "A lockpick opens one door whose key you lack, and is used up."),
    ("..=-", "%", "Each time you step on a switch, every gate flips."),
    ("..=-", "&", "A prize is a document. Taking it flips every gate, once."),
];

const MIXTURES: [Kit; 5] =
    [("..!!!", "", ""), ("..!!!A", "a", ""), ("..!!!A", "/", ""), ("..!!=-", "%", ""), ("..!!=-", "&", "")];

/// The widths and the heights that a level of this difficulty may have.
pub fn sizes(difficulty: Difficulty) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
    let Requirements { width, height, .. } = Requirements::with(difficulty, MIXTURES[0]);
    (width, height)
}

impl Requirements {
    pub fn new(difficulty: Difficulty, dice: &mut Dice) -> Self {
        let kits: &[Kit] = if difficulty == Difficulty::Easy { &SINGLE_GADGETS } else { &MIXTURES };
        Self::with(difficulty, kits[dice.below(kits.len())])
    }

    /// The requirements that are quickest to meet: the smallest size, and the kit with a prize, which is last in both
    /// lists.
    pub fn quickest(difficulty: Difficulty) -> Self {
        let ([.., single], [.., mixture]) = (SINGLE_GADGETS, MIXTURES);
        let requirements = Self::with(difficulty, if difficulty == Difficulty::Easy { single } else { mixture });
        Self {
            width: *requirements.width.start()..=*requirements.width.start(),
            height: *requirements.height.start()..=*requirements.height.start(),
            ..requirements
        }
    }

    /// Lowers the rival to what `docs/generator.md` guarantees: the planner, or nobody on an easy level.
    pub fn eased(self) -> Self {
        Self { rival: if self.rival >= Rival::Planner { Rival::Planner } else { Rival::Nobody }, ..self }
    }

    fn with(difficulty: Difficulty, (barriers, items, tip): Kit) -> Self {
        let (width, height, documents, most_gadgets, longest_par, rival, patience) = match difficulty {
            Difficulty::Easy => (8..=11, 7..=8, 2, 5, 40, Rival::Greedy, 4_000),
            Difficulty::Medium => (10..=12, 7..=10, 3, 7, 56, Rival::Planner, 4_000),
            Difficulty::Hard => (11..=13, 8..=10, 4, 8, 80, Rival::PlannerByADocument, 1_300),
        };
        Self {
            width,
            height,
            parts: Parts::new(documents, most_gadgets, barriers, items),
            longest_par,
            rival,
            patience,
            tip,
        }
    }
}
