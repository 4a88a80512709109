//! Saves which level each day's heist is, so that the calendar can find its records without generating any level, and
//! the player's first escape from each.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::files::Merge;
use super::version::{Saved, contents};
use super::{LevelId, Saves};
use crate::rules::{Direction, Level, Score, State};

pub(super) const FILE: &str = "dailies.ron";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dailies {
    /// The ids of each date's levels. A date has two if it was also played in the first release, which had no gadgets.
    levels: BTreeMap<String, BTreeSet<String>>,
    /// The moves of the first escape from each level, by the level's id.
    #[serde(default)]
    first_escapes: BTreeMap<String, String>,
    /// Whether the records have been searched for the first release's daily heists.
    #[serde(rename = "has_earlier")]
    pub has_searched_records: bool,
}

impl Saved for Dailies {
    /// Version 1 had no `first_escapes`.
    const VERSION: u32 = 2;

    fn migrate(version: u32, text: &str) -> Option<Self> {
        contents(text).filter(|_| version == 1)
    }
}

impl Dailies {
    pub fn add(&mut self, date: impl ToString, level: LevelId) {
        self.levels.entry(date.to_string()).or_default().insert(level.to_string());
    }

    pub fn levels(&self) -> impl Iterator<Item = (&str, LevelId)> {
        self.levels.iter().flat_map(|(date, ids)| ids.iter().filter_map(|id| Some((&**date, LevelId::parse(id)?))))
    }

    /// Notes the first escape from a level, unless an earlier one is known.
    pub fn add_first_escape(&mut self, level: LevelId, moves: impl Iterator<Item = Direction>) {
        self.first_escapes.entry(level.to_string()).or_insert_with(|| Direction::spell(moves));
    }

    pub fn first_escape(&self, level: &Level) -> Option<Score> {
        let letters = self.first_escapes.get(&LevelId::of(level).to_string())?;
        let moves: Vec<_> = letters.chars().map(Direction::from_letter).collect::<Option<_>>()?;
        State::after_escape(level, &moves).map(|end| end.score())
    }

    pub(super) fn add_all(&mut self, more: &Self) {
        for (level, moves) in &more.first_escapes {
            self.first_escapes.entry(level.clone()).or_insert_with(|| moves.clone());
        }
        for (date, level) in more.levels() {
            self.add(date, level);
        }
    }
}

impl Merge for Dailies {
    fn read(saves: &Saves, name: &str) -> (Self, bool) {
        let (dailies, may_write) = saves.read_before_write(name, &Some);
        (dailies.unwrap_or_default(), may_write)
    }

    fn write(&self, _: &Self, saves: &Saves, name: &str) -> io::Result<()> {
        saves.write_file(name, self)
    }

    fn merged(base: &Self, ours: &Self, mut theirs: Self, _: &Saves) -> Self {
        theirs.add_all(ours);
        if ours.has_searched_records != base.has_searched_records {
            theirs.has_searched_records = ours.has_searched_records;
        }
        theirs
    }
}

impl Saves {
    pub fn dailies(&self) -> Dailies {
        self.load(FILE, Some).unwrap_or_default()
    }

    /// Adds the days in `more` to the saved ones.
    pub fn keep_dailies(&self, more: &Dailies) {
        self.update(FILE, |known: &mut Dailies| {
            known.add_all(more);
            known.has_searched_records |= more.has_searched_records;
        });
    }
}
