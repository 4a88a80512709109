//! Generates levels from a seed, each with a proven par. See `docs/generator.md`.
//!
//! A seed must give the same level everywhere, so nothing here may use floats, a clock or the order of a hash.

mod building;
mod candidate;
mod dice;
mod difficulty;
mod doorways;
mod gadgets;
mod guards;
mod layout;
mod small_candidate;
mod styles;
mod trial;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::building::Building;
use self::candidate::ClassicCandidate;
use self::dice::Dice;
pub use self::difficulty::Difficulty;
use self::difficulty::Requirements;
use self::layout::Layout;
use self::styles::{STYLES, Style};
use self::trial::{SLICE, Shortfall, Trial, Verdict};
use crate::effort::Pending;
use crate::rules::{Kind, Level, Plan};

/// How many changes in a row may bring no gain before the building is given up.
const PATIENCE: u32 = 400;
/// How many buildings of one style are tried before another is drawn, so that awkward styles do not become rare.
const BUILDINGS_A_STYLE: u32 = 60;
/// A building that was searched in vain counts as this many that could not be built.
const SEARCH_IN_VAIN: u32 = 20;

/// What a generated level has besides documents, keys and doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variety {
    Classic,
    Gadgets,
    /// The level has guards, and gadgets too unless it is easy.
    Guards,
}

impl Variety {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Gadgets, Self::Guards];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Gadgets => "gadgets",
            Self::Guards => "guards",
        }
    }
}

/// All that a generated level depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub variety: Variety,
}

impl Recipe {
    /// Whether a plan has the size and the kind of tiles that this recipe makes, whatever its seed.
    pub fn could_make(self, plan: &Plan) -> bool {
        let Requirements { width, height, .. } = self.difficulty.requirements();
        let ((width, height), kind) = match self.variety {
            Variety::Classic => ((width.clone(), height.clone()), Kind::Classic),
            Variety::Gadgets => (gadgets::sizes(self.difficulty), Kind::StaticGadgets),
            Variety::Guards => (guards::sizes(self.difficulty), Kind::Guarded),
        };
        width.contains(&(plan.width() as i32)) && height.contains(&(plan.height() as i32)) && plan.kind() == kind
    }

    pub fn next(self) -> Self {
        Self { seed: self.seed.wrapping_add(1), ..self }
    }
}

/// Makes the recipe's level, a slice of work at a time.
pub fn generator(Recipe { seed, difficulty, variety }: Recipe) -> Pending<Level> {
    Pending::new(|meter| async move {
        match variety {
            Variety::Classic => {}
            Variety::Gadgets => return gadgets::generate(seed, difficulty, &meter).await,
            Variety::Guards => return guards::generate(seed, difficulty, &meter).await,
        }
        let mut generator = Generator::new(seed, difficulty);
        loop {
            generator.advance(SLICE);
            if let Some(level) = generator.level.take() {
                return level;
            }
            meter.spend(SLICE as usize).await;
        }
    })
}

/// The search for a classic level. The other varieties have their own searches in [`gadgets`] and [`guards`].
struct Generator {
    dice: Dice,
    requirements: &'static Requirements,
    style: &'static Style,
    /// How many more buildings of this style are tried.
    buildings_left: u32,
    site: Option<Site>,
    trial: Option<Trial>,
    level: Option<Level>,
    /// Work that has been granted but not yet done.
    credit: u64,
}

/// A building, and the best candidate in it so far.
struct Site {
    building: Building,
    candidate: ClassicCandidate,
    shortfall: Shortfall,
    idle_changes: u32,
}

impl Generator {
    fn new(seed: u64, difficulty: Difficulty) -> Self {
        let (dice, requirements) = (Dice::new(seed, difficulty as u64), difficulty.requirements());
        Self {
            dice,
            requirements,
            style: &STYLES[0],
            buildings_left: 0,
            site: None,
            trial: None,
            level: None,
            credit: 0,
        }
    }

    /// Does about this much work. How it is sliced has no bearing on the level.
    fn advance(&mut self, work: u64) {
        self.credit = self.credit.saturating_add(work);
        while self.level.is_none() && self.credit >= SLICE {
            self.credit -= SLICE;
            match (&mut self.site, self.trial.take()) {
                (None, _) => self.site = self.build(),
                (Some(site), None) if site.idle_changes >= PATIENCE => {
                    self.buildings_left = self.buildings_left.saturating_sub(SEARCH_IN_VAIN);
                    self.site = None;
                }
                (Some(site), None) => self.trial = site.propose(self.requirements, &mut self.dice),
                (Some(site), Some(mut trial)) => match trial.advance() {
                    None => self.trial = Some(trial),
                    Some(Verdict::Worse) => {}
                    Some(Verdict::NoWorse(shortfall)) => site.adopt(trial.candidate, shortfall),
                    Some(Verdict::Good) => {
                        self.level =
                            Some(Level { name: self.style.name(&mut self.dice), ..Level::clone(&trial.level) });
                    }
                },
            }
        }
    }

    /// Starts a new building. Returns `None` if the style does not fit the size, or gives too few rooms for the
    /// requirements.
    fn build(&mut self) -> Option<Site> {
        let (dice, requirements) = (&mut self.dice, self.requirements);
        if self.buildings_left == 0 {
            (self.style, self.buildings_left) = (&STYLES[dice.below(STYLES.len())], BUILDINGS_A_STYLE);
        }
        self.buildings_left -= 1;
        let size = [dice.within(requirements.width.clone()), dice.within(requirements.height.clone())];
        let building = Building::new(&Layout::new(self.style, size, dice)?, dice);
        let candidate = ClassicCandidate::new(&building, requirements, dice)?;
        Some(Site { building, candidate, shortfall: Shortfall::MAX, idle_changes: 0 })
    }
}

impl Site {
    fn propose(&mut self, requirements: &'static Requirements, dice: &mut Dice) -> Option<Trial> {
        self.idle_changes += 1;
        let candidate = self.candidate.varied(&self.building, dice)?;
        Trial::new(candidate, &self.building, requirements, self.shortfall)
    }

    /// Keeps a changed candidate. One that is only as good is kept too, so that the search can cross a plateau.
    fn adopt(&mut self, candidate: ClassicCandidate, shortfall: Shortfall) {
        if shortfall < self.shortfall {
            self.idle_changes = 0;
        }
        (self.candidate, self.shortfall) = (candidate, shortfall);
    }
}
