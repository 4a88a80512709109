//! The way on from a finished level.

use bevy::prelude::*;

use crate::game::destinations::{Beginning, Finish, FinishChapter, Play};
use crate::game::level::LevelSource;
use crate::game::screen::{Shown, Top};
use crate::save::Origin;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(go_onward);
}

#[derive(Event)]
pub(super) struct GoOnward;

/// What confirming on the result screen does, if anything. A single file stays on its level.
pub(super) fn label(source: &LevelSource, beginning: Beginning) -> Option<&'static str> {
    match source.origin() {
        _ if beginning == Beginning::Trial => Some("back to the editor"),
        _ if source.next().is_some() => Some("next level"),
        Origin::Daily { .. } => Some("finish"),
        _ => source.list().filter(|list| list.entries.len() > 1).map(|_| "finish"),
    }
}

fn go_onward(_: On<GoOnward>, screen: Top<Entity>, board: Shown<(&LevelSource, &Beginning)>, mut commands: Commands) {
    let (source, &beginning) = *board;
    if label(source, beginning).is_none() {
        return;
    }
    commands.entity(*screen).despawn();
    if let &LevelSource::Listed(ref list, last) = source
        && list.ends_chapter(last)
    {
        return commands.trigger(FinishChapter { list: list.clone(), last, beginning });
    }
    match (source.next(), source.list()) {
        (Some(next), _) => commands.trigger(Play(next, beginning)),
        (None, Some(list)) if list.entries.len() > 1 => commands.trigger(Finish(list.clone())),
        (None, _) => {}
    }
}
