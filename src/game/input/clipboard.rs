//! The clipboard. Its text arrives as if it were typed.

use bevy::prelude::*;

use super::Typed;
use crate::game::platform::{Arrival, Request};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clippings>().add_observer(copy).add_observer(fetch).add_observer(hear);
}

#[derive(Event)]
pub struct CopyText {
    pub text: String,
    /// What to tell the player once it is done.
    pub news: Option<String>,
}

/// What has come of a [`CopyText`].
#[derive(Event)]
pub struct CopyNews(pub String);

#[derive(Event, Clone, PartialEq)]
pub struct Paste;

#[derive(Resource, Default)]
pub struct Clippings {
    /// Whether the system's clipboard is used. Otherwise, and if that fails, the game has one of its own.
    pub is_shared: bool,
    pub own: String,
    news: Option<String>,
}

fn copy(copy: On<CopyText>, mut clippings: ResMut<Clippings>, mut commands: Commands) {
    (clippings.own, clippings.news) = (copy.text.clone(), copy.news.clone());
    match clippings.is_shared {
        true => commands.trigger(Request::Copy(copy.text.clone())),
        false => commands.trigger(Arrival::Copied(Ok(()))),
    }
}

fn fetch(_: On<Paste>, clippings: Res<Clippings>, mut commands: Commands) {
    if clippings.is_shared { commands.trigger(Request::Paste) } else { commands.trigger(Arrival::Pasted(None)) }
}

fn hear(arrival: On<Arrival>, mut clippings: ResMut<Clippings>, mut commands: Commands) {
    match &*arrival {
        Arrival::Pasted(text) => commands.trigger(Typed(text.clone().unwrap_or_else(|| clippings.own.clone()))),
        Arrival::Copied(outcome) => match (outcome, clippings.news.take()) {
            (Ok(()), Some(news)) => commands.trigger(CopyNews(news)),
            (Err(why), Some(_)) => commands.trigger(CopyNews(format!("The game could not copy that: {why}."))),
            (_, None) => {}
        },
        _ => {}
    }
}
