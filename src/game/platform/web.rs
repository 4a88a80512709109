//! The game in a browser's canvas.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use wasm_bindgen::prelude::{Closure, wasm_bindgen};

use super::{Arrival, Request};
use crate::format::Diagnostic;
use crate::game::frame::{Frame, Pace};
use crate::play::Waker;
use crate::save::Saves;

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
    app.add_plugins(super::bevy_plugins(window));
    Ok(app)
}

// See `web/host.js`.
#[wasm_bindgen(js_namespace = latchkeyHost)]
extern "C" {
    fn listen(receive: &Closure<dyn Fn(String, String, Vec<u8>)>);
    fn copy(text: &str);
    fn paste();
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file();
    fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = askForText)]
    fn ask_for_text(label: &str, text: &str);
    #[wasm_bindgen(js_name = fetchFont)]
    fn fetch_font(name: &str);
    fn show(depth: usize, address: &str, is_editing: bool);
    #[wasm_bindgen(js_name = site)]
    fn page_address() -> String;
    #[wasm_bindgen(js_name = expectsTouch)]
    fn has_coarse_pointer() -> bool;
    #[wasm_bindgen(js_name = isMac)]
    fn is_on_mac() -> bool;
    fn ready();
}

/// Passes the game's requests to the page, and its answers back. `wake` brings on a frame.
pub fn connect(app: &mut App, saves: Saves, wake: impl Fn() + 'static) {
    let (sender, inbox) = mpsc::channel();
    let receive = Closure::new(move |kind: String, text: String, bytes: Vec<u8>| {
        _ = sender.send(match kind.as_str() {
            "copied" => Arrival::Copied(if text.is_empty() { Ok(()) } else { Err(text) }),
            "pasted" => Arrival::Pasted(Some(text)),
            "not-pasted" => Arrival::Pasted(None),
            "file" => Arrival::File { name: text, bytes },
            "text" => Arrival::Text(text),
            "font" => Arrival::Font(bytes),
            "address" => Arrival::Address(text),
            "back" => Arrival::Back,
            // The page is being hidden, and may get no further frame.
            _ => return saves.retry(),
        });
        wake();
    });
    listen(&receive);
    receive.forget();
    let inbox = Mutex::new(inbox);
    let deliver = move |mut pace: ResMut<Pace>, mut commands: Commands| {
        for arrival in inbox.lock().iter().flat_map(|inbox| inbox.try_iter()) {
            commands.trigger(arrival);
            *pace = Pace::Moving;
        }
    };
    app.add_systems(Update, deliver.in_set(Frame::Input)).add_observer(send);
    // By then the first screen has been laid out and drawn.
    app.add_systems(Last, (|| ready()).run_if(|frames: Res<FrameCount>| frames.0 == 3));
}

fn send(request: On<Request>) {
    match &*request {
        Request::Copy(text) => copy(text),
        Request::Paste => paste(),
        Request::ChooseFile => choose_file(),
        Request::Download { name, text } => download(name, text),
        Request::AskForText { label, text } => ask_for_text(label, text),
        Request::Font(name) => fetch_font(name),
        Request::Show(place) => show(place.depth, &place.address, place.is_editing),
    }
}

/// With no threads, nothing needs to wake the page.
pub fn waker(_wake: impl Fn() + 'static) -> Waker {
    Arc::new(|| {})
}

pub fn site() -> Option<String> {
    Some(page_address())
}

pub fn expects_touch() -> bool {
    has_coarse_pointer()
}

pub fn is_mac() -> bool {
    is_on_mac()
}
