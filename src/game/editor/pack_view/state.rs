//! What the pack view holds: the pack, a drag that is under way, and what the solver has found of each level.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use crate::design::{Curve, Figures, Placing};
use crate::editing::{PackDraft, Spot};
use crate::format::{Diagnostic, numbered_name};
use crate::game::input::KeyScope;
use crate::game::screen::Screen;
use crate::play::Job;
use crate::rules::Level;
use crate::save::LevelId;

/// The pack that was last in the view, so that undo still works after a visit to the editor, and the figures found so far.
#[derive(Resource, Default)]
pub struct KeptPack {
    pub(super) draft: Option<PackDraft>,
    pub(super) figures: HashMap<LevelId, Figures>,
}

#[derive(Component)]
#[require(Screen, KeyScope::Editor)]
pub struct PackView {
    pub(super) draft: PackDraft,
    /// The spot that the mouse is over, while it drags whatever is in focus.
    pub(super) drag: Option<Spot>,
    /// One for each level, in order of play.
    pub(super) cards: Vec<Card>,
    /// The search for the figures of the levels that have these ids.
    survey: Option<(Vec<LevelId>, Job<Vec<Figures>>)>,
}

pub(super) struct Card {
    pub level: Arc<Level>,
    id: LevelId,
    pub name: String,
    pub is_side_job: bool,
    pub figures: Option<Figures>,
    pub placing: Placing,
}

impl PackView {
    /// Opens the view on the level that has this index in order of play.
    pub fn open(path: &Path, index: usize, kept: &mut KeptPack) -> Result<Self, Diagnostic> {
        let mut draft = match kept.draft.take_if(|draft| draft.path() == path) {
            Some(mut draft) => draft.catch_up().map(|_| draft)?,
            None => PackDraft::open(path)?,
        };
        draft.look_at(Spot::of_index(draft.outline(), index));
        let mut view = Self { draft, drag: None, cards: Vec::new(), survey: None };
        view.lay_out_cards(kept);
        Ok(view)
    }

    /// Makes the cards anew, after a change to the pack or to the figures.
    pub(super) fn lay_out_cards(&mut self, kept: &KeptPack) {
        let mut curve = Curve::default();
        let card = |(index, sheet): (usize, &crate::format::outline::Sheet)| {
            let (level, id, is_side_job) = (sheet.level.clone(), LevelId::of(&sheet.level), sheet.is_side_job);
            let name = if level.name.trim().is_empty() { numbered_name(index) } else { level.name.clone() };
            let figures = kept.figures.get(&id).copied();
            Card {
                placing: curve.add(&level, figures.and_then(|it| it.bits), is_side_job),
                level,
                id,
                name,
                is_side_job,
                figures,
            }
        };
        self.cards = self.draft.outline().sheets().enumerate().map(card).collect();
    }

    /// Collects figures, and begins a search for any that are missing. Returns whether one is still running.
    pub(super) fn survey(&mut self, kept: &mut KeptPack) -> bool {
        if let Some((ids, job)) = &mut self.survey
            && job.poll()
        {
            // A search that has failed leaves its levels without figures, and is not tried again.
            let found = job.answer().into_iter().flatten().copied();
            let rest = std::iter::repeat(Figures::default()).take_while(|_| job.is_finished());
            kept.figures.extend(ids.iter().copied().zip(found.chain(rest)));
            self.survey.take_if(|(_, job)| job.is_finished());
            self.lay_out_cards(kept);
        }
        if self.survey.is_none() {
            let missing = self.cards.iter().filter(|card| card.figures.is_none());
            let (ids, levels): (Vec<_>, _) = missing.map(|card| (card.id, card.level.clone())).unzip();
            self.survey = (!ids.is_empty()).then(|| (ids, Job::survey(levels)));
        }
        self.survey.is_some()
    }

    /// The card in focus, or `None` if a chapter has the focus.
    pub(super) fn card(&self) -> Option<&Card> {
        self.draft.spot().level.map(|_| &self.cards[self.index()])
    }

    pub(super) fn index(&self) -> usize {
        self.draft.spot().index(self.draft.outline())
    }

    pub(super) fn cards_of(&self, chapter: usize) -> &[Card] {
        let pack = self.draft.outline();
        &self.cards[pack.levels_before(chapter)..pack.levels_before(chapter + 1)]
    }
}
