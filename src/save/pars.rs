//! Saves the pars that the solver has found, so that menus can show stars without solving every level again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::version::Saved;
use super::{LevelId, Saves};
use crate::rules::Score;
use crate::solver::Solution;

pub(super) const FILE: &str = "pars.ron";

/// The par that a finished search found for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownPar {
    pub score: Score,
    pub is_proven: bool,
    /// No route takes more documents than these.
    pub documents_bound: u32,
}

impl From<&Solution> for KnownPar {
    fn from(best: &Solution) -> Self {
        Self { score: best.score, is_proven: best.is_proven(), documents_bound: best.documents_bound }
    }
}

impl KnownPar {
    pub fn improves_on(self, old: Self) -> bool {
        let proves_more = self.is_proven && !old.is_proven || self.documents_bound < old.documents_bound;
        self.score.beats(old.score) || self.score == old.score && proves_more
    }
}

/// A par as it is saved: the documents, the steps, whether the par is proven, and the bound on documents.
type SavedPar = (u32, u32, bool, u32);

/// Maps each level's id to its par.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct SavedPars(BTreeMap<String, SavedPar>);

impl Saved for SavedPars {
    const VERSION: u32 = 1;
}

fn known((documents, steps, is_proven, documents_bound): SavedPar) -> KnownPar {
    KnownPar { score: Score { documents, steps }, is_proven, documents_bound }
}

impl SavedPars {
    fn improve(&mut self, id: String, par: SavedPar) {
        let old = self.0.entry(id).or_insert(par);
        if known(par).improves_on(known(*old)) {
            *old = par;
        }
    }
}

impl Saves {
    pub fn pars(&self) -> impl Iterator<Item = (LevelId, KnownPar)> + use<> {
        let SavedPars(all) = self.load(FILE, Some).unwrap_or_default();
        all.into_iter().filter_map(|(id, par)| Some((LevelId::parse(&id)?, known(par))))
    }

    /// Saves each par that improves on the saved one. A failed write is not reported, since a par can be found again.
    pub fn keep_pars(&self, found: &[(LevelId, KnownPar)]) {
        self.locked(|_| {
            let (stored, may_write) = self.read_before_write(FILE, &Some::<SavedPars>);
            let mut pars = stored.unwrap_or_default();
            for (id, KnownPar { score, is_proven, documents_bound }) in found {
                pars.improve(id.to_string(), (score.documents, score.steps, *is_proven, *documents_bound));
            }
            if may_write {
                _ = self.write_file(FILE, &pars);
            }
        });
    }
}
