//! Reads the player's records for a playlist, and counts the stars that they earn.

use std::sync::Arc;

use crate::play::{ParBook, Playlist, Standing};
use crate::rules::Score;
use crate::save::{LevelId, Record, Saves};

#[derive(Clone)]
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

    pub fn is_robbed(&self, index: usize) -> bool {
        self.record(index).is_some_and(|record| record.score.documents > 0)
    }

    /// Returns a level's par, or `None` if the level has no record or its par has not been found yet.
    pub fn par(&self, index: usize, pars: &ParBook) -> Option<(Score, Standing)> {
        let (id, record) = self.records[index].as_ref()?;
        pars.get(*id, record.score)
    }

    /// Returns a level's stars, or `None` while the par that they depend on is still being found.
    pub fn stars(&self, index: usize, pars: &ParBook) -> Option<u8> {
        match self.record(index) {
            Some(record) => self.par(index, pars).map(|(par, standing)| match standing {
                Standing::DocumentsUnproven => 0,
                _ => record.score.stars(par),
            }),
            None => Some(0),
        }
    }

    /// Returns the stars earned out of those possible, such as "12 / 24". The first number is "…" until all are known.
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
