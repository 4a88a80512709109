//! The way on from a finished level.

use super::{Beginning, Heist};
use crate::game::screens::{Context, Dealing, Ending, Nav};
use crate::save::{Bookmark, Origin};

impl Heist {
    /// Where Continue leads after an escape: on, unless documents were missed.
    pub(super) fn onward_bookmark(&self, context: &mut Context) -> Bookmark {
        let next = match self.list.origin {
            _ if self.session.run().state().score().documents < self.session.par().most_documents() => None,
            Origin::Endless { seed, difficulty } => {
                let seed = seed.wrapping_add(1);
                context
                    .dealer
                    .level(seed, difficulty)
                    .map(|level| Bookmark { origin: Origin::Endless { seed, difficulty }, level })
            }
            _ => self
                .list
                .entries
                .get(self.index + 1)
                .and_then(|next| next.level.as_ref().ok())
                .map(|next| self.bookmark(next)),
        };
        next.unwrap_or_else(|| self.bookmark(self.level()))
    }

    /// What confirming on the result screen does, if anything. A single file stays on its level.
    pub(super) fn onward_label(&self) -> Option<&'static str> {
        match self.list.origin {
            _ if self.beginning == Beginning::Trial => Some("back to the editor"),
            Origin::Endless { .. } => Some("next level"),
            Origin::Daily { .. } => Some("finish"),
            _ if self.index + 1 < self.list.entries.len() => Some("next level"),
            _ => (self.list.entries.len() > 1).then_some("finish"),
        }
    }

    pub(super) fn go_onward(&self, context: &mut Context) -> Nav {
        match self.list.origin {
            _ if self.onward_label().is_none() => Nav::Stay,
            _ if self.beginning == Beginning::Trial => Nav::Pop,
            Origin::Endless { seed, difficulty } => {
                Nav::Replace(Dealing::endless(seed.wrapping_add(1), difficulty).or_dealt(context))
            }
            Origin::Daily { .. } => Nav::Pop,
            _ if self.index + 1 == self.list.entries.len() => Nav::replace(Ending::new(self.list.clone(), context)),
            _ => Nav::replace(Self::new(self.list.clone(), self.index + 1, self.beginning, context)),
        }
    }
}
