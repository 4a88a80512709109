//! What the game asks of the desktop or the page, and what comes from there. An answer may take any number of frames.

use bevy::prelude::*;

/// A desktop has use for the first two only.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Request {
    Copy(String),
    Paste,
    ChooseFile,
    ChooseBackup,
    Download {
        name: String,
        text: String,
    },
    /// For a device whose keyboard is on its screen.
    AskForText {
        label: String,
        text: String,
    },
    Font(&'static str),
    Show(Whereabouts),
}

/// What the address bar, the Back button and the browser's own keys must go by.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Whereabouts {
    /// How many screens are above the title.
    pub depth: usize,
    /// From the `#` on.
    pub address: String,
    pub is_editing: bool,
    /// Whether a reload after a crash should go back to a run.
    pub is_playing: bool,
    pub bound_keys: Vec<String>,
}

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page sends some of them"))]
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Arrival {
    Copied(Result<(), String>),
    /// `None` if the clipboard could not be read.
    Pasted(Option<String>),
    File {
        name: String,
        bytes: Vec<u8>,
    },
    /// A file that was chosen as a backup, whatever it holds.
    Backup {
        name: String,
        bytes: Vec<u8>,
    },
    Text(String),
    /// What an input method shows before it commits.
    Composing(String),
    Font(Vec<u8>),
    /// Something that the page wants the player to be told.
    Notice(String),
    /// What the address bar was given.
    Address(String),
    Back,
    /// The page has been reloaded after a crash in the middle of a run.
    Resume,
    /// The game has been started from a home screen, where it may have storage of its own.
    Installed,
}
