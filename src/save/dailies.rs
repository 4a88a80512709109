//! Saves which level each day's heist is, so that the calendar can find its records without generating any level.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::files::Merge;
use super::version::Saved;
use super::{LevelId, Saves};

pub(super) const FILE: &str = "dailies.ron";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dailies {
    /// The ids of each date's levels. A date has two if it was also played in the first release, which had no gadgets.
    levels: BTreeMap<String, BTreeSet<String>>,
    /// Whether the records have been searched for the first release's daily heists.
    #[serde(rename = "has_earlier")]
    pub has_searched_records: bool,
}

impl Saved for Dailies {
    const VERSION: u32 = 1;
}

impl Dailies {
    pub fn add(&mut self, date: impl ToString, level: LevelId) {
        self.levels.entry(date.to_string()).or_default().insert(level.to_string());
    }

    pub fn levels(&self) -> impl Iterator<Item = (&str, LevelId)> {
        self.levels.iter().flat_map(|(date, ids)| ids.iter().filter_map(|id| Some((&**date, LevelId::parse(id)?))))
    }

    pub(super) fn add_all(&mut self, more: &Self) {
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
