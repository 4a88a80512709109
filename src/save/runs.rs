//! Unfinished runs. A level has one to resume, and a few others, so that no run is ever written over by another.
//!
//! `own` is the run as this board last read or wrote it. Any other that is found is someone else's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::version::Saved;
use super::{LevelId, Saves};
use crate::rules::{History, Level, Run};

const MOST_OTHERS: usize = 9;

/// The newest first.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OtherRuns(pub Vec<History>);

impl Saved for History {
    const VERSION: u32 = 1;
}

impl Saved for OtherRuns {
    const VERSION: u32 = 1;
}

pub(super) fn run_file(id: LevelId) -> String {
    format!("runs/{id}.ron")
}

pub(super) fn other_runs_file(id: LevelId) -> String {
    format!("other-runs/{id}.ron")
}

impl Saves {
    /// The run to resume, with its undo history.
    pub fn run(&self, level: &Arc<Level>) -> Option<Run> {
        self.load(&run_file(LevelId::of(level)), |history| Run::restore(level.clone(), &history))
    }

    /// The same as it is saved.
    pub fn history(&self, id: LevelId) -> Option<History> {
        self.load(&run_file(id), Some)
    }

    /// Every saved run of a level but `own`, the newest first.
    pub fn other_runs(&self, level: &Arc<Level>, own: Option<&History>) -> Vec<(History, Run)> {
        let id = LevelId::of(level);
        let OtherRuns(others) = self.load(&other_runs_file(id), Some).unwrap_or_default();
        let all = self.history(id).into_iter().chain(others).filter(|history| Some(history) != own);
        let runs = all.filter_map(|history| Run::restore(level.clone(), &history).map(|run| (history, run)));
        runs.filter(|(_, run)| run.can_undo() || run.can_redo()).collect()
    }

    pub fn keep_run(&self, id: LevelId, history: History, own: Option<&History>) {
        let displaced = self.history(id).filter(|stored| Some(stored) != own && *stored != history);
        self.change_other_runs(id, displaced, own.into_iter().chain([&history]).cloned().collect());
        self.store(run_file(id), history, Some, |_, _| true);
    }

    pub fn forget_run(&self, id: LevelId, own: &History) {
        self.change_other_runs(id, None, vec![own.clone()]);
        if self.history(id).as_ref() == Some(own) {
            self.delete::<History>(&run_file(id));
        }
    }

    /// Keeps a run without displacing any, and says whether it is new.
    pub(super) fn add_run(&self, id: LevelId, history: History) -> bool {
        let OtherRuns(others) = self.load(&other_runs_file(id), Some).unwrap_or_default();
        match self.history(id) {
            stored if stored.iter().chain(&others).any(|it| *it == history) => return false,
            Some(_) => self.change_other_runs(id, Some(history), Vec::new()),
            None => self.keep_run(id, history, None),
        }
        true
    }

    fn change_other_runs(&self, id: LevelId, added: Option<History>, removed: Vec<History>) {
        self.update(other_runs_file(id), Some, move |OtherRuns(others)| {
            others.retain(|history| !removed.contains(history) && Some(history) != added.as_ref());
            others.splice(..0, added.clone());
            others.truncate(MOST_OTHERS);
        });
    }
}
