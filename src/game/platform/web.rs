//! The game in a browser's canvas.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use clap::ValueEnum;
use web_sys::wasm_bindgen::JsValue;

use crate::design::{Difficulty, Recipe};
use crate::format::Diagnostic;
use crate::play::{Start, Waker};
use crate::save::{Origin, Storage};

/// The browser closes the page and makes it full screen.
pub const OWNS_WINDOW: bool = false;
/// Work is done a slice a frame, so frames must keep coming.
pub const WAITING_FRAME: Duration = Duration::from_millis(1);

pub fn open_window() -> Result<App, Diagnostic> {
    // The page keeps the game's own keys from the browser, and leaves it the rest.
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(super::default_plugins(window));
    Ok(app)
}

struct LocalStorage;

impl LocalStorage {
    fn with<T>(
        name: &str,
        act: impl FnOnce(web_sys::Storage, &str) -> Result<T, JsValue>,
        failure: &str,
    ) -> io::Result<T> {
        let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
        let storage = storage.ok_or_else(|| io::Error::new(io::ErrorKind::PermissionDenied, "it is blocked"))?;
        act(storage, &format!("latchkey/{name}")).map_err(|_| io::Error::other(failure))
    }
}

impl Storage for LocalStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        // Blocked storage holds nothing. The player hears of it once, at the first save.
        let item = Self::with(name, |storage, key| storage.get_item(key), "it is blocked").unwrap_or_default();
        Ok(item.map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        Self::with(name, |storage, key| storage.set_item(key, &String::from_utf8_lossy(bytes)), "it is full")
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        Self::with(name, |storage, key| storage.remove_item(key), "it is blocked")
    }

    fn describe(&self, name: &str) -> String {
        if name.is_empty() { "the browser's storage".into() } else { format!("latchkey/{name}") }
    }
}

/// A page served over plain HTTP has none, and asking for it would throw.
pub fn has_clipboard() -> bool {
    web_sys::window().is_some_and(|window| window.is_secure_context())
}

pub fn storage() -> Arc<dyn Storage> {
    Arc::new(LocalStorage)
}

pub fn levels_folder() -> Option<PathBuf> {
    None
}

/// With no files to watch, nothing needs to wake the page.
pub fn waker(_wake: impl Fn() + 'static) -> Waker {
    Arc::new(|| {})
}

/// An address such as `#endless/hard/42` or `#gadgets/hard/42` opens that level.
pub fn start(asked_for: Start) -> Start {
    let endless = |address: String| {
        let gadgets = address.starts_with("#gadgets/");
        let (difficulty, seed) = address.strip_prefix(address_of(gadgets))?.split_once('/')?;
        Some(Start::Endless(Recipe {
            seed: seed.parse().ok()?,
            difficulty: Difficulty::from_str(difficulty, true).ok()?,
            gadgets,
        }))
    };
    web_sys::window().and_then(|window| window.location().hash().ok()).and_then(endless).unwrap_or(asked_for)
}

fn address_of(gadgets: bool) -> &'static str {
    if gadgets { "#gadgets/" } else { "#endless/" }
}

pub fn show_address(playing: Option<&Origin>) {
    let Some(window) = web_sys::window() else { return };
    let address = match playing.and_then(Origin::recipe) {
        Some(Recipe { seed, difficulty, gadgets }) => format!("{}{difficulty}/{seed}", address_of(gadgets)),
        None => window.location().pathname().unwrap_or_default() + &window.location().search().unwrap_or_default(),
    };
    // A page that may not change its address plays as well.
    _ = window.history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
}
