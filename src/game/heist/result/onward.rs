//! Decides where the result screen leads: to the next level, a chapter's end, the ending, or the screen beneath.

use bevy::prelude::*;

use crate::game::destinations::Play;
use crate::game::menus::chapter_end::{self, FinishedChapter};
use crate::game::menus::ending;
use crate::game::screen::{Shown, Top};
use crate::game::signal::Call;
use crate::play::{Beginning, LevelSource};
use crate::save::Origin;

/// Returns the label for Confirm on the result screen, or `None` if there is nowhere to go, as with a lone level.
pub(super) fn label(source: &LevelSource, beginning: Beginning) -> Option<&'static str> {
    match source.origin() {
        _ if beginning == Beginning::Trial => Some("back to the editor"),
        _ if source.next().is_some() => Some("next level"),
        Origin::Daily { .. } => Some("finish"),
        _ => source.list().filter(|list| list.entries.len() > 1).map(|_| "finish"),
    }
}

pub(super) fn go_onward(screen: Top<Entity>, board: Shown<(&LevelSource, &Beginning)>, mut commands: Commands) {
    let (source, &beginning) = *board;
    if label(source, beginning).is_none() {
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
        (None, Some(list)) if list.entries.len() > 1 => commands.call_with(ending::open, list.clone()),
        (None, _) => {}
    }
}
