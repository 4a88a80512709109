//! Says where the level on a board comes from: a playlist, the generator, or a level that is handed over directly.

use std::path::PathBuf;
use std::sync::Arc;

use time::Date;

use super::{LevelMaker, Playlist, daily};
use crate::design::Recipe;
use crate::format::Diagnostic;
use crate::rules::Level;
use crate::save::{Bookmark, Origin, Saves};

#[derive(Clone)]
pub enum LevelSource {
    /// An entry of the campaign, a pack or a file.
    Listed(Arc<Playlist>, usize),
    Generated {
        recipe: Recipe,
        origin: Origin,
    },
    /// A level that is handed over directly: the editor's draft, or the picture on the title screen.
    Given(Arc<Level>),
}

impl LevelSource {
    pub fn endless(recipe: Recipe) -> Self {
        Self::Generated { recipe, origin: Origin::endless(recipe) }
    }

    pub fn daily(date: Date) -> Self {
        Self::Generated { recipe: daily::recipe(date), origin: Origin::Daily { date: date.to_string() } }
    }

    /// Returns the level, or `None` while it is still being generated.
    pub fn level(&self, maker: &mut LevelMaker) -> Result<Option<Arc<Level>>, Diagnostic> {
        match self {
            Self::Listed(list, index) => list.entries[*index].level.clone().map(Some),
            Self::Generated { recipe, .. } => Ok(maker.level(*recipe)),
            Self::Given(level) => Ok(Some(level.clone())),
        }
    }

    pub fn origin(&self) -> &Origin {
        match self {
            Self::Listed(list, _) => &list.origin,
            Self::Generated { origin, .. } => origin,
            Self::Given(_) => &Origin::Loose,
        }
    }

    pub fn list(&self) -> Option<&Arc<Playlist>> {
        self.entry().map(|(list, _)| list)
    }

    pub fn entry(&self) -> Option<(&Arc<Playlist>, usize)> {
        if let Self::Listed(list, index) = self { Some((list, *index)) } else { None }
    }

    /// The level's file and its index in that file, if the file can be read again.
    pub fn file(&self) -> Option<&(PathBuf, usize)> {
        if let Self::Listed(list, index) = self { list.entries[*index].file.as_ref() } else { None }
    }

    /// The level that comes after this one.
    pub fn next(&self) -> Option<Self> {
        match (self.origin().recipe(), self) {
            (Some(recipe), _) => Some(Self::endless(recipe.next())),
            (_, Self::Listed(list, index)) => list.after(*index).map(|next| Self::Listed(list.clone(), next)),
            _ => None,
        }
    }

    /// Returns where Continue leads once this level is finished, or `None` if no next level is ready.
    pub(super) fn bookmark_after(&self, saves: &Saves, maker: &mut LevelMaker) -> Option<Bookmark> {
        let next = match self.entry() {
            Some((list, index)) if self.origin().recipe().is_none() => {
                Self::Listed(list.clone(), list.next_unfinished(index, saves)?)
            }
            _ => self.next()?,
        };
        Some(Bookmark { origin: next.origin().clone(), level: next.level(maker).ok()?? })
    }

    /// The line above the level's name.
    pub fn caption(&self) -> String {
        match self {
            Self::Listed(list, index) => list.caption(*index),
            Self::Generated { origin, .. } => origin.caption().unwrap_or_default(),
            Self::Given(_) => "Test play".into(),
        }
    }
}
