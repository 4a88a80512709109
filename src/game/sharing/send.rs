//! Copies links, results and routes to the clipboard, and offers a file when a link may be too long.

use std::path::PathBuf;

use bevy::prelude::*;

use super::backup::typed_path;
use crate::format::link::{Link, at_site, length_warning};
use crate::format::{Diagnostic, file_stem, payload_of, unused_level_path};
use crate::game::input::{Command, CopyText, copy};
use crate::game::platform::{self, Request};
use crate::game::profile::Preferences;
use crate::game::signal::{Call, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::Address;
use crate::store;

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

/// Handles the sharing commands: `CopyLink` copies the first of `shareables`, and `Share` lists them all in a dialog.
pub fn offer(command: Command, shareables: impl FnOnce() -> Vec<Shareable>, commands: &mut Commands) {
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
            commands.spawn(dialog("Copy to share", "", Vec::from_iter(items.chain([MenuItem::closing("Cancel")]))));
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
        let file = GiveFile { name: file_stem(link.payload.name()), text: link.source().text, path: None };
        let answers =
            [MenuItem::closing("Use the link"), MenuItem::new("Make a file to send", calling_with(give_file, file))];
        commands.spawn(dialog("A long link", &format!("{warning} A file arrives whole."), answers));
    }
    commands.call_with(copy, CopyText { text, news: Some(news) });
}

/// A level or a pack to give to the player as a file. On a desktop, `path` is `None` until the player has chosen one.
#[derive(Clone, PartialEq)]
struct GiveFile {
    name: String,
    text: String,
    path: Option<PathBuf>,
}

fn give_file(In(file): In<GiveFile>, mut commands: Commands) {
    match &file.path {
        _ if IS_BROWSER => commands.trigger(Request::Download { name: file.name + ".ron", text: file.text }),
        None => {
            let path = unused_level_path(&std::env::home_dir().unwrap_or_default(), &file.name);
            let form = Form::new("Make a file to send", [Field::new("File", &path.to_string_lossy())]);
            commands.spawn(form.answered(move |texts| {
                calling_with(give_file, GiveFile { path: Some(typed_path(&texts)), ..file.clone() })
            }));
        }
        Some(path) => commands.notify(match store::create_file(path, &file.text) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => format!("Cannot write {}: {error}.", path.display()),
        }),
    }
}
