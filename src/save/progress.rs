//! Saves records, rivals' runs, and the bookmark that Continue opens. A record is kept as moves and checked by replay.
//!
//! Each level has files of its own, so a damaged file affects only one level, and two games seldom write the same file.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::version::{Saved, contents};
use super::{LevelId, Saves};
use crate::design::{Difficulty, Recipe, Variety};
use crate::format::link::Route;
use crate::rules::{Direction, Letter, Level, Plan, Pos, Prop, Run, Score, State, Theme};

pub(super) const BOOKMARK: &str = "continue.ron";

/// Where a level came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Campaign,
    /// The level came from the file or pack at this path.
    Path(PathBuf),
    Endless {
        seed: u64,
        difficulty: Difficulty,
    },
    EndlessWithGadgets {
        seed: u64,
        difficulty: Difficulty,
    },
    EndlessWithGuards {
        seed: u64,
        difficulty: Difficulty,
    },
    Daily {
        date: String,
    },
    /// The level has no source that can be opened again.
    Loose,
}

impl Origin {
    pub fn endless(Recipe { seed, difficulty, variety }: Recipe) -> Self {
        match variety {
            Variety::Classic => Self::Endless { seed, difficulty },
            Variety::Gadgets => Self::EndlessWithGadgets { seed, difficulty },
            Variety::Guards => Self::EndlessWithGuards { seed, difficulty },
        }
    }

    /// Returns the recipe of an endless level, or `None` for any other origin.
    pub fn recipe(&self) -> Option<Recipe> {
        match *self {
            Self::Endless { seed, difficulty } => Some(Recipe { seed, difficulty, variety: Variety::Classic }),
            Self::EndlessWithGadgets { seed, difficulty } => {
                Some(Recipe { seed, difficulty, variety: Variety::Gadgets })
            }
            Self::EndlessWithGuards { seed, difficulty } => Some(Recipe { seed, difficulty, variety: Variety::Guards }),
            _ => None,
        }
    }

    /// The line above the name of a generated level.
    pub fn caption(&self) -> Option<String> {
        match self {
            Self::Endless { seed, difficulty } => Some(format!("Seed {seed} · {difficulty}")),
            Self::EndlessWithGadgets { seed, difficulty } => Some(format!("Seed {seed} · {difficulty} · gadgets")),
            Self::EndlessWithGuards { seed, difficulty } => Some(format!("Seed {seed} · {difficulty} · guards")),
            Self::Daily { date } => Some(format!("Daily heist · {date}")),
            Self::Campaign | Self::Path(_) | Self::Loose => None,
        }
    }
}

/// The level that Continue opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub origin: Origin,
    pub level: Arc<Level>,
}

/// The player's best escape from a level, or a rival's escape that came with a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub level: Arc<Level>,
    pub moves: Vec<Direction>,
    pub score: Score,
    pub hinted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLevel {
    name: String,
    author: String,
    tip: String,
    keys: String,
    map: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedRecord {
    level: SavedLevel,
    moves: String,
    hinted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedBookmark {
    origin: Origin,
    level: SavedLevel,
    #[serde(default)]
    extras: SavedExtras,
}

/// The parts of a level that a record omits. A bookmark needs them, because its level may have no file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedExtras {
    hints: Vec<String>,
    idea: String,
    theme: String,
    scenery: Vec<(String, u16, u16)>,
}

impl Saved for SavedRecord {
    const VERSION: u32 = 1;
}

impl Saved for SavedBookmark {
    /// Version 1 had no gadgets and no extras, and version 2 no guards. The higher number makes a release that lacks
    /// them leave this file alone.
    const VERSION: u32 = 3;

    fn migrate(version: u32, text: &str) -> Option<Self> {
        contents(text).filter(|_| matches!(version, 1 | 2))
    }
}

impl SavedLevel {
    fn new(level: &Level) -> Self {
        let Level { name, author, tip, keys, plan, .. } = level.clone();
        Self { name, author, tip, keys: keys.to_string(), map: plan.lines().collect() }
    }

    fn checked(self) -> Option<Level> {
        let Self { name, author, tip, keys, map } = self;
        let keys = keys.chars().map(Letter::new).collect::<Option<_>>()?;
        Some(Level { name, author, tip, ..Level::unnamed(Plan::from_lines(&map)?, keys) })
    }
}

impl SavedRecord {
    pub fn new(level: &Level, moves: impl Iterator<Item = Direction>, hinted: bool) -> Self {
        Self { level: SavedLevel::new(level), moves: Direction::spell(moves), hinted }
    }

    pub fn checked(self, id: LevelId) -> Option<Record> {
        let level = self.level.checked().filter(|level| LevelId::of(level) == id)?;
        let moves: Vec<_> = self.moves.chars().map(Direction::from_letter).collect::<Option<_>>()?;
        let score = State::after_escape(&level, &moves)?.score();
        Some(Record { level: level.into(), moves, score, hinted: self.hinted })
    }
}

impl SavedBookmark {
    pub fn new(Bookmark { origin, level }: &Bookmark) -> Self {
        let scenery =
            level.scenery.iter().map(|(prop, pos)| (prop.name().into(), pos.x as u16, pos.y as u16)).collect();
        let extras = SavedExtras {
            hints: level.hints.clone(),
            idea: level.idea.clone(),
            theme: level.theme.name().into(),
            scenery,
        };
        Self { origin: origin.clone(), level: SavedLevel::new(level), extras }
    }

    pub fn checked(self) -> Option<Bookmark> {
        let SavedExtras { hints, idea, theme, scenery } = self.extras;
        // A theme or prop from a later release is ignored, so that the bookmark is not lost because of it.
        let theme = Theme::named(&theme).unwrap_or_default();
        let prop = |(name, x, y): (String, u16, u16)| Some((Prop::named(&name)?, Pos::new(x.into(), y.into())));
        let scenery = scenery.into_iter().filter_map(prop).collect();
        Some(Bookmark {
            origin: self.origin,
            level: Arc::new(Level { hints, idea, theme, scenery, ..self.level.checked()? }),
        })
    }
}

pub(super) fn record_file(id: LevelId) -> String {
    format!("records/{id}.ron")
}

pub(super) fn rival_file(id: LevelId) -> String {
    format!("rivals/{id}.ron")
}

impl Saves {
    pub fn record(&self, id: LevelId) -> Option<Record> {
        self.load(&record_file(id), |saved: SavedRecord| saved.checked(id))
    }

    /// Saves an escaped run if it beats the record, and returns whether it did. On a tie, a run without hints wins.
    pub fn offer_record(&self, run: &Run) -> bool {
        self.keep_if_best(LevelId::of(run.level()), SavedRecord::new(run.level(), run.moves(), run.is_hinted()))
    }

    pub(super) fn keep_if_best(&self, id: LevelId, saved: SavedRecord) -> bool {
        let beats = |new: &Record, old: &Record| {
            new.score.beats(old.score) || (new.score == old.score && old.hinted && !new.hinted)
        };
        self.store(record_file(id), saved, move |saved| saved.checked(id), beats)
    }

    pub fn recorded_levels(&self) -> impl Iterator<Item = LevelId> + use<> {
        self.ids("records")
    }

    pub(super) fn ids(&self, folder: &str) -> impl Iterator<Item = LevelId> + use<> {
        self.stems(folder).into_iter().filter_map(|stem| LevelId::parse(&stem))
    }

    /// The run that came with the latest link to a level.
    pub fn rival(&self, id: LevelId) -> Option<Record> {
        self.load(&rival_file(id), |saved: SavedRecord| saved.checked(id))
    }

    pub fn keep_rival(&self, level: &Level, route: &Route) {
        let (id, saved) = (LevelId::of(level), SavedRecord::new(level, route.moves.iter().copied(), route.hinted));
        self.store(rival_file(id), saved, move |saved| saved.checked(id), Record::ne);
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.load(BOOKMARK, SavedBookmark::checked)
    }

    pub fn keep_bookmark(&self, bookmark: &Bookmark) {
        self.store(BOOKMARK.into(), SavedBookmark::new(bookmark), SavedBookmark::checked, Bookmark::ne);
    }
}
