//! Where a level comes from.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use time::Date;

use crate::design::Recipe;
use crate::format::Diagnostic;
use crate::play::{LevelMaker, Playlist, daily};
use crate::rules::Level;
use crate::save::Origin;

#[derive(Component, Clone)]
pub enum LevelSource {
    /// An entry of the campaign, a pack or a file.
    Listed(Arc<Playlist>, usize),
    Generated {
        recipe: Recipe,
        origin: Origin,
    },
    /// A draft, or a picture.
    Given(Arc<Level>),
}

impl LevelSource {
    pub fn endless(recipe: Recipe) -> Self {
        Self::Generated { recipe, origin: Origin::endless(recipe) }
    }

    pub fn daily(date: Date) -> Self {
        Self::Generated { recipe: daily::recipe(date), origin: Origin::Daily { date: date.to_string() } }
    }

    /// `None` while it is being made.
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

    /// Its file, if that can be read again, and which of that file's levels it is.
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

    /// The line above the level's name.
    pub fn caption(&self) -> String {
        match self {
            Self::Listed(list, index) => list.caption(*index),
            Self::Generated { origin, .. } => origin.caption().unwrap_or_default(),
            Self::Given(_) => "Test play".into(),
        }
    }
}
