//! What the game asks of the desktop or the page, and what comes from there. An answer may take any number of frames.

use bevy::prelude::*;

/// A desktop has use for the first two only.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Request {
    Copy(String),
    Paste,
    ChooseFile,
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
    Text(String),
    Font(Vec<u8>),
    /// What the address bar was given.
    Address(String),
    Back,
}
