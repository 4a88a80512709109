//! The browser side of `platform`: runs the game in a canvas, and talks to the page around it.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use wasm_bindgen::prelude::{Closure, wasm_bindgen};

use super::{PlatformEvent, Request};
use crate::format::Diagnostic;
use crate::game::frame::{Frame, FrameDemand};
use crate::play::Waker;
use crate::save::Saves;

/// The game offers neither Quit nor full screen, because the browser does both.
pub const OWNS_WINDOW: bool = false;
/// The time between frames while the game waits. It is short because background work runs one slice in each frame.
pub const WAITING_FRAME: Duration = Duration::from_millis(1);

pub fn open_window() -> Result<App, Diagnostic> {
    // Bevy blocks no browser shortcuts, because the page blocks those that the game uses and leaves the rest.
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(super::bevy_plugins(window));
    Ok(app)
}

// These functions are defined in `web/host.js`.
#[wasm_bindgen(js_namespace = latchkeyHost)]
extern "C" {
    fn listen(receive: &Closure<dyn Fn(String, String, Vec<u8>)>, save_what_is_left: &Closure<dyn Fn() -> bool>);
    fn copy(text: &str);
    fn paste();
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file(kind: &str);
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = askForText)]
    fn ask_for_text(label: &str, text: &str);
    #[wasm_bindgen(js_name = fetchFont)]
    fn fetch_font(name: &str);
    fn show(depth: usize, address: &str, is_editing: bool, is_playing: bool, bound_keys: Vec<String>);
    #[wasm_bindgen(js_name = placeTyping)]
    fn place_typing(is_typing: bool, x: f32, y: f32);
    #[wasm_bindgen(js_name = site)]
    fn page_address() -> String;
    #[wasm_bindgen(js_name = expectsTouch)]
    fn has_coarse_pointer() -> bool;
    #[wasm_bindgen(js_name = isMac)]
    fn is_on_mac() -> bool;
    #[wasm_bindgen(js_name = publishedPack)]
    fn pack_in_page() -> Option<String>;
    fn ready();
    fn stopped();
}

/// Dropping this resource tells the page that the game has stopped. A system could not do that, because after a render
/// error Bevy runs no further frame, but only clears the world.
#[derive(Resource)]
struct TellsOfTheEnd;

impl Drop for TellsOfTheEnd {
    fn drop(&mut self) {
        stopped();
    }
}

/// Passes the game's requests to the page, and its answers back. `wake` makes a sleeping game run a frame.
pub fn connect(app: &mut App, saves: Saves, wake: impl Fn() + 'static) {
    let (sender, inbox) = mpsc::channel();
    let receive = Closure::new(move |kind: String, text: String, bytes: Vec<u8>| {
        _ = sender.send(match kind.as_str() {
            "copied" => PlatformEvent::Copied(if text.is_empty() { Ok(()) } else { Err(text) }),
            "pasted" => PlatformEvent::Pasted(Some(text)),
            "not-pasted" => PlatformEvent::Pasted(None),
            "file" => PlatformEvent::File { name: text, bytes },
            "backup" => PlatformEvent::Backup { name: text, bytes },
            "composing" => PlatformEvent::Composing(text),
            "notice" => PlatformEvent::Notice(text),
            "resume" => PlatformEvent::Resume,
            "installed" => PlatformEvent::Installed,
            "text" => PlatformEvent::Text(text),
            "font" => PlatformEvent::Font(bytes),
            "address" => PlatformEvent::Address(text),
            "back" => PlatformEvent::Back,
            _ => return,
        });
        wake();
    });
    // The page calls this when it is hidden or left, as no further frame may run. It returns whether all is saved.
    let save_what_is_left = Closure::new(move || {
        saves.retry();
        !saves.has_unwritten_data()
    });
    listen(&receive, &save_what_is_left);
    receive.forget();
    save_what_is_left.forget();
    app.insert_resource(TellsOfTheEnd).add_systems(Last, follow_typing);
    let inbox = Mutex::new(inbox);
    let deliver = move |mut demand: ResMut<FrameDemand>, mut commands: Commands| {
        for arrival in inbox.lock().iter().flat_map(|inbox| inbox.try_iter()) {
            commands.trigger(arrival);
            *demand = FrameDemand::Moving;
        }
    };
    app.add_systems(Update, deliver.in_set(Frame::Input)).add_observer(send);
    // By the third frame the first screen has been laid out and drawn, so the page is told that the game is ready.
    app.add_systems(Last, (|| ready()).run_if(|frames: Res<FrameCount>| frames.0 == 3));
}

/// Places the page's hidden text field, which is needed because a canvas gets no text from an input method.
fn follow_typing(window: Single<&Window, Changed<Window>>) {
    place_typing(window.ime_enabled, window.ime_position.x, window.ime_position.y);
}

fn send(request: On<Request>) {
    match &*request {
        Request::Copy(text) => copy(text),
        Request::Paste => paste(),
        Request::ChooseFile => choose_file("file"),
        Request::ChooseBackup => choose_file("backup"),
        Request::Download { name, bytes } => download(name, bytes),
        Request::AskForText { label, text } => ask_for_text(label, text),
        Request::Font(name) => fetch_font(name),
        Request::Show(place) => {
            show(place.depth, &place.address, place.is_editing, place.is_playing, place.bound_keys.clone())
        }
    }
}

/// Returns a waker that does nothing, because in a browser there are no threads to wake the game.
pub fn waker(_wake: impl Fn() + 'static) -> Waker {
    Arc::new(|| {})
}

pub fn site() -> Option<String> {
    Some(page_address())
}

pub fn published_pack() -> Option<String> {
    pack_in_page()
}

pub fn expects_touch() -> bool {
    has_coarse_pointer()
}

pub fn is_mac() -> bool {
    is_on_mac()
}
