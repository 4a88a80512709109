//! A playlist's records, and the stars that they come to.

use std::ops::Range;
use std::sync::Arc;

use crate::play::{ParBook, Playlist, Standing};
use crate::rules::Score;
use crate::save::{LevelId, Record, Saves};

pub struct Tally {
    pub list: Arc<Playlist>,
    records: Vec<Option<(LevelId, Record)>>,
}

impl Tally {
    /// Reads the records, and asks for the pars that their stars depend on.
    pub fn new(list: Arc<Playlist>, saves: &Saves, pars: &mut ParBook) -> Self {
        let records = list.entries.iter().map(|entry| {
            let level = entry.level.as_ref().ok()?;
            let id = LevelId::of(level);
            let record = saves.record(id)?;
            pars.request(id, level);
            Some((id, record))
        });
        Self { records: records.collect(), list }
    }

    pub fn record(&self, index: usize) -> Option<&Record> {
        self.records[index].as_ref().map(|(_, record)| record)
    }

    /// Known only for a level that has been escaped from, and not at once.
    pub fn par(&self, index: usize, pars: &ParBook) -> Option<(Score, Standing)> {
        let (id, record) = self.records[index].as_ref()?;
        pars.get(*id, record.score)
    }

    pub fn stars(&self, index: usize, pars: &ParBook) -> u8 {
        self.record(index).zip(self.par(index, pars)).map_or(0, |(record, (par, _))| record.score.stars(par))
    }

    /// "12 / 24".
    pub fn total(&self, levels: Range<usize>, pars: &ParBook) -> String {
        let earned: usize = levels.clone().map(|index| usize::from(self.stars(index, pars))).sum();
        format!("{earned} / {}", 3 * levels.len())
    }
}
