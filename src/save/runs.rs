//! Saves unfinished runs. A level has one to resume and any number of others, so that no run is ever overwritten.
//!
//! A parameter named `own` is the run as the calling attempt last read or wrote it. An attempt replaces only that run.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::Merge;
use super::progress::record_file;
use super::version::Saved;
use super::{LevelId, Saves};
use crate::rules::{History, Level, Run};

/// A level's unfinished runs other than the one to resume, the newest first.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OtherRuns(pub Vec<History>);

impl Saved for History {
    const VERSION: u32 = 1;
}

impl Saved for OtherRuns {
    const VERSION: u32 = 1;
}

/// All the unfinished runs of a level. They are stored in `runs/` and `other-runs/`, and named by the file in `runs/`.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Runs {
    pub to_resume: Option<History>,
    pub others: Vec<History>,
}

fn run_file(id: LevelId) -> String {
    format!("runs/{id}.ron")
}

fn other_runs_file(run_file: &str) -> String {
    format!("other-{run_file}")
}

impl Runs {
    pub fn all(&self) -> impl Iterator<Item = &History> {
        self.to_resume.iter().chain(&self.others)
    }

    fn remove(&mut self, history: &History) {
        self.to_resume.take_if(|it| it == history);
        self.others.retain(|it| it != history);
    }

    /// Makes `history` the run to resume. The run that it displaces becomes the first of the others.
    fn put_first(&mut self, history: History) {
        self.remove(&history);
        self.others.splice(..0, self.to_resume.replace(history));
    }

    /// Appends the runs of `more` that are not here yet.
    fn add(&mut self, more: &Self) {
        let here: HashSet<_> = self.all().cloned().collect();
        let mut seen = HashSet::new();
        for history in more.all().filter(|history| !here.contains(history) && seen.insert(*history)) {
            match self.to_resume {
                None if more.to_resume.as_ref() == Some(history) => self.to_resume = Some(history.clone()),
                _ => self.others.push(history.clone()),
            }
        }
    }
}

impl Merge for Runs {
    fn read(saves: &Saves, name: &str) -> (Self, bool) {
        let (to_resume, may_write_first) = saves.read_before_write(name, &Some);
        let (others, may_write_others) =
            saves.read_before_write(&other_runs_file(name), &|OtherRuns(others)| Some(others));
        (Self { to_resume, others: others.unwrap_or_default() }, may_write_first && may_write_others)
    }

    /// Writes the two files in such a sequence that every run is in one of them, whichever write fails.
    fn write(&self, stored: &Self, saves: &Saves, name: &str) -> io::Result<()> {
        let write_others = |others: &[History]| saves.write_file(&other_runs_file(name), &OtherRuns(others.into()));
        let mut others = stored.others.clone();
        if let Some(displaced) = stored.to_resume.as_ref().filter(|run| self.others.contains(run)) {
            others.insert(0, displaced.clone());
            write_others(&others)?;
        }
        match &self.to_resume {
            unchanged if *unchanged == stored.to_resume => {}
            Some(history) => saves.write_file(name, history)?,
            None => saves.storage.remove(name)?,
        }
        if others == self.others { Ok(()) } else { write_others(&self.others) }
    }

    fn merged(base: &Self, ours: &Self, mut theirs: Self, _: &Saves) -> Self {
        let is_in = |runs: &Self, history: &History| runs.all().any(|it| it == history);
        for ended in base.all().filter(|history| !is_in(ours, history)) {
            theirs.remove(ended);
        }
        if let Some(latest) = ours.to_resume.clone().filter(|_| ours.to_resume != base.to_resume) {
            theirs.put_first(latest);
        }
        let others = ours.others.iter().filter(|history| !is_in(base, history)).cloned().collect();
        theirs.add(&Self { to_resume: None, others });
        theirs
    }
}

impl Saves {
    pub(super) fn runs(&self, id: LevelId) -> Runs {
        self.unsaved(&run_file(id)).unwrap_or_else(|| {
            let others = self.load(&other_runs_file(&run_file(id)), |OtherRuns(others)| Some(others));
            Runs { to_resume: self.load(&run_file(id), Some), others: others.unwrap_or_default() }
        })
    }

    /// The run to resume, with its undo history.
    pub fn run(&self, level: &Arc<Level>) -> Option<Run> {
        let (name, restore) = (run_file(LevelId::of(level)), |history| Run::restore(level.clone(), &history));
        match self.unsaved::<Runs>(&name) {
            Some(runs) => runs.to_resume.and_then(restore),
            None => self.load(&name, restore),
        }
    }

    /// The run to resume, as its saved history, which has not been checked by replay.
    pub fn history(&self, id: LevelId) -> Option<History> {
        self.runs(id).to_resume
    }

    pub fn has_run(&self, id: LevelId) -> bool {
        self.runs(id).all().next().is_some()
    }

    /// Every saved run of a level but `own`, the newest first.
    pub fn other_runs(&self, level: &Arc<Level>, own: Option<&History>) -> Vec<(History, Run)> {
        let (saved, mut seen) = (self.runs(LevelId::of(level)), HashSet::new());
        let others = saved.all().filter(|history| Some(*history) != own && seen.insert(*history));
        let runs = others.filter_map(|history| Some((history.clone(), Run::restore(level.clone(), history)?)));
        runs.filter(|(_, run)| run.can_undo() || run.can_redo()).collect()
    }

    pub fn keep_run(&self, id: LevelId, history: History, own: Option<&History>) {
        self.update(&run_file(id), |runs: &mut Runs| {
            if let Some(own) = own {
                runs.remove(own);
            }
            runs.put_first(history);
        });
    }

    /// Deletes the run `own`, unless the level's record is still unwritten, when a crash would lose both.
    pub fn forget_run(&self, id: LevelId, own: &History) {
        if self.is_unsaved(&record_file(id)) {
            return;
        }
        self.update(&run_file(id), |runs: &mut Runs| runs.remove(own));
    }

    /// Adds runs without displacing any, and returns how many of them are new.
    pub(super) fn add_runs(&self, id: LevelId, more: &Runs) -> usize {
        let mut added = 0;
        self.update(&run_file(id), |runs: &mut Runs| {
            let before = runs.all().count();
            runs.add(more);
            added = runs.all().count() - before;
        });
        added
    }
}
