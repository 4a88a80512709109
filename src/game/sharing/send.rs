//! Putting links and results on the clipboard.

use std::path::PathBuf;

use bevy::prelude::*;

use super::backup::typed_path;
use crate::format::link::{Link, at_site, length_warning};
use crate::format::{Diagnostic, cargo_of, file_stem, unused_level_path};
use crate::game::input::{Command, CopyText};
use crate::game::platform::{self, Request};
use crate::game::profile::Preferences;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::Address;
use crate::store;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send).add_observer(give_file);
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

    /// The link that holds its levels, if it is one of those.
    fn link(&self) -> Result<Option<Link>, Diagnostic> {
        Ok(match self {
            Self::Level(Address::Level(link)) => Some(link.clone()),
            Self::Pack(path) => Some(Link { cargo: cargo_of(path)?, index: 0, route: None }),
            Self::Level(_) | Self::Result(..) | Self::Route(_) => None,
        })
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
    let text = match parcel.text(&site) {
        Ok(text) => text,
        Err(error) => return commands.trigger(Notify(format!("No link was made: {}.", error.sentence()))),
    };
    if let Some(warning) = length_warning(&text)
        && let Ok(Some(link)) = parcel.link()
    {
        let file = GiveFile { name: file_stem(link.cargo.name()), text: link.source().text, path: None };
        let answers = [MenuItem::closing("Use the link"), MenuItem::new("Make a file to send", file)];
        commands.spawn(dialog("A long link", &format!("{warning} A file arrives whole."), answers));
    }
    commands.trigger(CopyText { text, news: Some(news) });
}

/// Hands the player a level or a pack as a file. A desktop asks for its path first.
#[derive(Event, Clone, PartialEq)]
struct GiveFile {
    name: String,
    text: String,
    path: Option<PathBuf>,
}

fn give_file(file: On<GiveFile>, mut commands: Commands) {
    let file = file.clone();
    match &file.path {
        _ if IS_BROWSER => commands.trigger(Request::Download { name: file.name + ".ron", text: file.text }),
        None => {
            let path = unused_level_path(&std::env::home_dir().unwrap_or_default(), &file.name);
            let form = Form::new("Make a file to send", [Field::new("File", &path.to_string_lossy())]);
            commands
                .spawn(form.answered(move |texts| GiveFile { path: Some(typed_path(&texts)), ..file.clone() }.into()));
        }
        Some(path) => commands.trigger(Notify(match store::create_file(path, &file.text) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => format!("Cannot write {}: {error}.", path.display()),
        })),
    }
}
