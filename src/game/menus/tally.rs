//! A playlist's records, and the stars that they come to.

use std::sync::Arc;

use crate::play::{ParBook, Playlist, Standing};
use crate::rules::Score;
use crate::save::{LevelId, Record, Saves};

pub struct Tally {
    pub list: Arc<Playlist>,
    records: Vec<Option<(LevelId, Record)>>,
}

impl Tally {
    /// Reads the records, and asks for the pars that their stars depend on. [`ParBook::catch_up`] waits for those.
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

    /// `None` while the par that they depend on is still being found.
    pub fn stars(&self, index: usize, pars: &ParBook) -> Option<u8> {
        match self.record(index) {
            Some(record) => self.par(index, pars).map(|(par, _)| record.score.stars(par)),
            None => Some(0),
        }
    }

    /// Such as "12 / 24". It gives no count until that is right.
    pub fn total(&self, levels: impl ExactSizeIterator<Item = usize>, pars: &ParBook) -> String {
        let most = 3 * levels.len();
        let earned: Option<usize> = levels.map(|index| self.stars(index, pars).map(usize::from)).sum();
        format!("{} / {most}", earned.map_or("…".into(), |earned| earned.to_string()))
    }

    /// Reads the records again, and waits a moment for their pars.
    pub fn refresh(&mut self, saves: &Saves, pars: &mut ParBook) {
        *self = Self::new(self.list.clone(), saves, pars);
        pars.catch_up();
    }
}
