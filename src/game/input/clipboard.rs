//! The clipboard's text arrives as if it were typed. A browser hands it over some frames later.

use bevy::clipboard::{Clipboard, ClipboardRead};
use bevy::prelude::*;

use super::Typed;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clippings>().add_observer(copy).add_observer(fetch);
}

#[derive(Event)]
pub struct CopyText(pub String);

#[derive(Event)]
pub struct Paste;

#[derive(Resource, Default)]
pub struct Clippings {
    /// Whether the system's clipboard is used. Otherwise, and if that fails, the game has one of its own.
    pub is_shared: bool,
    own: String,
    reading: Option<ClipboardRead>,
}

fn copy(text: On<CopyText>, clipboard: Option<ResMut<Clipboard>>, mut clippings: ResMut<Clippings>) {
    clippings.own.clone_from(&text.0);
    if let Some(Err(error)) = clipboard.filter(|_| clippings.is_shared).map(|mut it| it.set_text(text.0.clone())) {
        warn!("cannot copy to the system's clipboard: {error}");
    }
}

fn fetch(_: On<Paste>, clipboard: Option<ResMut<Clipboard>>, mut clippings: ResMut<Clippings>, mut commands: Commands) {
    let shared = clipboard.filter(|_| clippings.is_shared).map(|mut it| it.fetch_text());
    clippings.reading = Some(shared.unwrap_or_else(|| ClipboardRead::Ready(Ok(clippings.own.clone()))));
    commands.run_system_cached(deliver);
}

pub(super) fn deliver(mut clippings: ResMut<Clippings>, mut commands: Commands) {
    if let Some(text) = clippings.reading.as_mut().and_then(ClipboardRead::poll_result) {
        clippings.reading = None;
        commands.trigger(Typed(text.unwrap_or_else(|_| clippings.own.clone())));
    }
}
