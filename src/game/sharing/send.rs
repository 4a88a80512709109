//! Putting links and results on the clipboard.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::format::link::{Link, at_site};
use crate::format::{Diagnostic, cargo_of};
use crate::game::input::{Command, CopyText};
use crate::game::platform;
use crate::game::profile::Preferences;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::Address;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send);
}

#[derive(Event, Clone, PartialEq)]
pub enum Parcel {
    Level(Address),
    /// A folder or a file.
    Pack(PathBuf),
    /// A line about a day's heist, and its link.
    Result(String, Address),
    Route(String),
}

impl Parcel {
    fn name(&self) -> &'static str {
        match self {
            Self::Level(Address::Level(Link { route: Some(_), .. })) => "A link with your route to beat",
            Self::Level(_) => "A link to this level",
            Self::Pack(..) => "A link to the whole pack",
            Self::Result(..) => "Your result, without spoilers",
            Self::Route(_) => "Your route as letters",
        }
    }

    fn text(&self, site: &str) -> Result<String, Diagnostic> {
        Ok(match self {
            Self::Level(address) => at_site(site, &address.fragment()?),
            Self::Pack(path) => at_site(site, &Link { cargo: cargo_of(path)?, index: 0, route: None }.fragment()?),
            Self::Result(line, address) => format!("{line}\n{}", at_site(site, &address.fragment()?)),
            Self::Route(moves) => moves.clone(),
        })
    }
}

/// One command copies the first of these at once, and the other lists them all.
pub fn offer(command: Command, parcels: impl FnOnce() -> Vec<Parcel>, commands: &mut Commands) {
    match command {
        Command::CopyLink => parcels().into_iter().take(1).for_each(|parcel| commands.trigger(parcel)),
        Command::Share => {
            let items = parcels().into_iter().map(|parcel| MenuItem::new(parcel.name(), parcel));
            commands.spawn(dialog("Copy to share", "", Vec::from_iter(items.chain([MenuItem::closing("Cancel")]))));
        }
        _ => {}
    }
}

fn send(parcel: On<Parcel>, preferences: Res<Preferences>, mut commands: Commands) {
    let site = platform::site().unwrap_or_else(|| preferences.settings.site().into());
    let mut news = format!("Copied: {}.", parcel.name().to_lowercase());
    if site.is_empty() && !matches!(*parcel, Parcel::Route(_)) {
        news += " It opens when pasted into Latchkey. For a browser, give the game's address in the settings.";
    }
    match parcel.text(&site) {
        Ok(text) => commands.trigger(CopyText { text, news: Some(news) }),
        Err(error) => commands.trigger(Notify(format!("No link was made: {}.", error.sentence()))),
    }
}
