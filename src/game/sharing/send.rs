//! Copies links, results and routes to the clipboard, and offers a file when a link may be too long.

use std::path::PathBuf;

use bevy::prelude::*;

use super::give::{GiveFile, give_file};
use crate::format::link::{Link, at_site, length_warning};
use crate::format::{Diagnostic, payload_of};
use crate::game::input::{Command, CopyText, copy};
use crate::game::platform;
use crate::game::profile::Preferences;
use crate::game::signal::{Call, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::Address;

#[derive(Clone, PartialEq)]
pub enum Shareable {
    Level(Address),
    /// A whole pack, given by the path of its folder or file.
    Pack(PathBuf),
    /// A line of text with the result of a daily heist, and the address of that heist.
    Result(String, Address),
    Route(String),
}

impl Shareable {
    fn name(&self) -> &'static str {
        match self {
            Self::Level(Address::Level(Link { route: Some(_), .. })) => "A link with your route to beat",
            Self::Level(_) => "A link to this level",
            Self::Pack(..) => "A link to the whole pack",
            Self::Result(..) => "Your result, without spoilers",
            Self::Route(_) => "Your route as letters",
        }
    }

    /// Returns the link if it contains the levels themselves. Returns `None` for a seed, a day, a result or a route.
    fn link(&self) -> Result<Option<Link>, Diagnostic> {
        Ok(match self {
            Self::Level(Address::Level(link)) => Some(link.clone()),
            Self::Pack(path) => Some(Link { payload: payload_of(path)?, index: 0, route: None }),
            Self::Level(_) | Self::Result(..) | Self::Route(_) => None,
        })
    }

    fn text(&self, site: &str) -> Result<String, Diagnostic> {
        Ok(match self {
            Self::Level(address) => at_site(site, &address.fragment()?),
            Self::Pack(path) => at_site(site, &Link { payload: payload_of(path)?, index: 0, route: None }.fragment()?),
            Self::Result(line, address) => format!("{line}\n{}", at_site(site, &address.fragment()?)),
            Self::Route(moves) => moves.clone(),
        })
    }
}

/// Handles the sharing commands: `CopyLink` copies the first of `shareables`, and `Share` lists them all in a dialog,
/// with `more` after them.
pub fn offer(
    command: Command,
    shareables: impl FnOnce() -> Vec<Shareable>,
    more: Option<MenuItem>,
    commands: &mut Commands,
) {
    match command {
        Command::CopyLink => {
            if let Some(shareable) = shareables().into_iter().next() {
                commands.call_with(share, shareable);
            }
        }
        Command::Share => {
            let items = shareables()
                .into_iter()
                .map(|shareable| MenuItem::new(shareable.name(), calling_with(share, shareable)));
            commands.spawn(dialog(
                "Copy to share",
                "",
                Vec::from_iter(items.chain(more).chain([MenuItem::closing("Cancel")])),
            ));
        }
        _ => {}
    }
}

pub fn share(In(shareable): In<Shareable>, preferences: Res<Preferences>, mut commands: Commands) {
    let site = platform::site().unwrap_or_else(|| preferences.settings.site().into());
    let mut news = format!("Copied: {}.", shareable.name().to_lowercase());
    if site.is_empty() && !matches!(shareable, Shareable::Route(_)) {
        news += " It opens when pasted into Latchkey. For a browser, give the game's address in the settings.";
    }
    let text = match shareable.text(&site) {
        Ok(text) => text,
        Err(error) => return commands.notify(format!("No link was made: {}.", error.sentence())),
    };
    if let Some(warning) = length_warning(&text)
        && let Ok(Some(link)) = shareable.link()
    {
        let file = GiveFile::new(link.payload.name(), "ron", link.source().text.into());
        let answers =
            [MenuItem::closing("Use the link"), MenuItem::new("Make a file to send", calling_with(give_file, file))];
        commands.spawn(dialog("A long link", &format!("{warning} A file arrives whole."), answers));
    }
    commands.call_with(copy, CopyText { text, news: Some(news) });
}
