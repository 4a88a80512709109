//! A playlist's records, and the stars that they come to.

use std::ops::Range;
use std::sync::Arc;

use super::Context;
use crate::play::{Playlist, Standing};
use crate::rules::Score;
use crate::save::{LevelId, Record};

pub struct Tally {
    pub list: Arc<Playlist>,
    records: Vec<Option<(LevelId, Record)>>,
}

impl Tally {
    /// Reads the records, and asks for the pars that their stars depend on.
    pub fn new(list: Arc<Playlist>, context: &mut Context) -> Self {
        let records = list.entries.iter().map(|entry| {
            let level = entry.level.as_ref().ok()?;
            let id = LevelId::of(level);
            let record = context.saves.record(id)?;
            context.pars.request(id, level);
            Some((id, record))
        });
        Self { records: records.collect(), list }
    }

    pub fn record(&self, index: usize) -> Option<&Record> {
        self.records[index].as_ref().map(|(_, record)| record)
    }

    /// Known only for a level that has been escaped from, and not at once.
    pub fn par(&self, index: usize, context: &Context) -> Option<(Score, Standing)> {
        let (id, record) = self.records[index].as_ref()?;
        context.pars.get(*id, record.score)
    }

    pub fn stars(&self, index: usize, context: &Context) -> u8 {
        self.record(index).zip(self.par(index, context)).map_or(0, |(record, (par, _))| record.score.stars(par))
    }

    /// "12 / 24".
    pub fn total(&self, levels: Range<usize>, context: &Context) -> String {
        let earned: usize = levels.clone().map(|index| usize::from(self.stars(index, context))).sum();
        format!("{earned} / {}", 3 * levels.len())
    }
}
