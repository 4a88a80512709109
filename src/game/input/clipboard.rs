//! Copies to the clipboard and pastes from it. Pasted text arrives as if it were typed.

use bevy::prelude::*;

use super::Typed;
use crate::game::platform::{PlatformEvent, Request};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ClipboardState>().add_observer(hear);
}

pub struct CopyText {
    pub text: String,
    /// What to tell the player once the text has been copied.
    pub news: Option<String>,
}

/// A message that tells the player whether a [`CopyText`] succeeded.
#[derive(Event)]
pub struct CopyNews(pub String);

#[derive(Resource, Default)]
pub struct ClipboardState {
    /// Whether the system's clipboard is used. If it is not, or cannot be read, a paste takes the text in `own`.
    pub is_shared: bool,
    pub own: String,
    news: Option<String>,
}

pub fn copy(In(copy): In<CopyText>, mut clippings: ResMut<ClipboardState>, mut commands: Commands) {
    (clippings.own, clippings.news) = (copy.text.clone(), copy.news.clone());
    match clippings.is_shared {
        true => commands.trigger(Request::Copy(copy.text.clone())),
        false => commands.trigger(PlatformEvent::Copied(Ok(()))),
    }
}

pub fn paste(clippings: Res<ClipboardState>, mut commands: Commands) {
    if clippings.is_shared { commands.trigger(Request::Paste) } else { commands.trigger(PlatformEvent::Pasted(None)) }
}

fn hear(arrival: On<PlatformEvent>, mut clippings: ResMut<ClipboardState>, mut commands: Commands) {
    match &*arrival {
        PlatformEvent::Pasted(text) => commands.trigger(Typed(text.clone().unwrap_or_else(|| clippings.own.clone()))),
        PlatformEvent::Copied(outcome) => match (outcome, clippings.news.take()) {
            (Ok(()), Some(news)) => commands.trigger(CopyNews(news)),
            (Err(why), Some(_)) => commands.trigger(CopyNews(format!("The game could not copy that: {why}."))),
            (_, None) => {}
        },
        _ => {}
    }
}
