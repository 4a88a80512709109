//! Decides where the result screen leads: to the next level, a chapter's end, the ending, or the screen beneath.

use bevy::prelude::*;

use crate::game::destinations::Play;
use crate::game::menus::chapter_end::{self, FinishedChapter};
use crate::game::menus::ending;
use crate::game::screen::{Shown, Top};
use crate::game::signal::Call;
use crate::play::{Attempt, Beginning, LevelSource};
use crate::save::Origin;

/// What Confirm does on the result screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NextAction {
    /// The run earned no star.
    TryAgain,
    /// Confirm leads to the place that has this label.
    GoOn(&'static str),
    Nothing,
}

impl NextAction {
    pub fn after(attempt: &Attempt, source: &LevelSource, beginning: Beginning) -> Self {
        let stars = attempt.verdict().and_then(|verdict| verdict.stars(attempt.par()));
        match leads_on(source, beginning) {
            _ if stars == Some(0) && beginning != Beginning::Trial => Self::TryAgain,
            label => label.map_or(Self::Nothing, Self::GoOn),
        }
    }
}

/// Returns the label of the place that follows a level, or `None` if there is nowhere to go, as with a lone level.
pub fn leads_on(source: &LevelSource, beginning: Beginning) -> Option<&'static str> {
    match source.origin() {
        _ if source.next().is_some() => Some("next level"),
        _ if beginning == Beginning::Trial => Some("back to the editor"),
        Origin::Daily { .. } => Some("finish"),
        _ => source.list().filter(|list| list.entries.len() > 1).map(|_| "finish"),
    }
}

pub fn go_onward(screen: Top<Entity>, board: Shown<(&LevelSource, &Beginning)>, mut commands: Commands) {
    let (source, &beginning) = *board;
    if leads_on(source, beginning).is_none() {
        return;
    }
    commands.entity(*screen).despawn();
    if let &LevelSource::Listed(ref list, last) = source
        && list.ends_chapter(last)
    {
        return commands.call_with(chapter_end::open, FinishedChapter { list: list.clone(), last, beginning });
    }
    match (source.next(), source.list()) {
        (Some(next), _) => commands.trigger(Play(next, beginning)),
        (None, Some(list)) if list.entries.len() > 1 && beginning != Beginning::Trial => {
            commands.call_with(ending::open, list.clone())
        }
        (None, _) => {}
    }
}
