//! The clipboard's text arrives as if it were typed. A browser hands it over some frames later.

use bevy::clipboard::{Clipboard, ClipboardRead};
use bevy::prelude::*;

use super::Typed;
use crate::game::platform;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pasting>().add_observer(fetch);
}

#[derive(Event)]
pub(super) struct Paste;

#[derive(Resource, Default)]
pub(super) struct Pasting(Option<ClipboardRead>);

fn fetch(_: On<Paste>, mut clipboard: If<ResMut<Clipboard>>, mut pasting: ResMut<Pasting>, mut commands: Commands) {
    if platform::has_clipboard() {
        pasting.0 = Some(clipboard.fetch_text());
        commands.run_system_cached(deliver);
    }
}

pub(super) fn deliver(mut pasting: ResMut<Pasting>, mut commands: Commands) {
    if let Some(text) = pasting.0.as_mut().and_then(ClipboardRead::poll_result) {
        pasting.0 = None;
        text.into_iter().for_each(|text| commands.trigger(Typed(text)));
    }
}
