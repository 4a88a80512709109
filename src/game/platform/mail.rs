//! The game's requests to the desktop or the web page, and what arrives from there, perhaps many frames later.

use bevy::prelude::*;

/// Something that the game asks the platform to do. A desktop handles only `Copy` and `Paste`.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Request {
    Copy(String),
    Paste,
    ChooseFile,
    ChooseBackup,
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// Asks the page to get a field's text from the player, on a device with an on-screen keyboard.
    AskForText {
        label: String,
        text: String,
    },
    Font(&'static str),
    Show(PageState),
}

/// Where the player is in the game. The page needs this for its address bar, its Back button and the browser's keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PageState {
    /// How many screens are above the title.
    pub depth: usize,
    /// The fragment that the address bar should show, from the `#` on.
    pub address: String,
    pub is_editing: bool,
    /// Whether a reload after a crash should go back to a run.
    pub is_playing: bool,
    pub bound_keys: Vec<String>,
}

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page sends some of them"))]
#[derive(Event, Clone, Debug, PartialEq)]
pub enum PlatformEvent {
    Copied(Result<(), String>),
    /// The clipboard's text, or `None` if it could not be read.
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
    /// The text that an input method is composing and has not yet committed.
    Composing(String),
    Font(Vec<u8>),
    /// Something that the page wants the player to be told.
    Notice(String),
    /// An address that the player has opened in the browser.
    Address(String),
    Back,
    /// The page has been reloaded after a crash in the middle of a run.
    Resume,
    /// The game has been started from a home screen, where it may have storage of its own.
    Installed,
}
