//! The game in a window of its own.

use std::panic;
use std::sync::Arc;
use std::time::Duration;

use bevy::clipboard::Clipboard;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{WindowCreated, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use super::{Arrival, Request};
use crate::art::{Painter, Sprite};
use crate::format::Diagnostic;
use crate::play::Waker;
use crate::save::Saves;

/// Whether the game can be quit and made full screen from within.
pub const OWNS_WINDOW: bool = true;
/// How often to look for answers while threads work.
pub const WAITING_FRAME: Duration = Duration::from_millis(100);

/// Bevy panics where it finds no display or no graphics driver, and offers no way to ask first.
pub fn open_window() -> Result<App, Diagnostic> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(|| {
        let resize_constraints = WindowResizeConstraints { min_width: 800.0, min_height: 600.0, ..default() };
        let window = Window { resolution: (1280, 720).into(), resize_constraints, ..default() };
        let mut app = App::new();
        // Pipelining would show each move a frame later.
        app.add_plugins(super::default_plugins(window).disable::<PipelinedRenderingPlugin>());
        app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
        app
    });
    panic::set_hook(usual_hook);
    opened.map_err(|panic| {
        let reason = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        explain(reason.unwrap_or("for an unknown reason"))
    })
}

fn explain(reason: &str) -> Diagnostic {
    let (cause, mend) = if reason.contains("GPU") {
        ("no graphics driver was found", "on Linux, install a Vulkan driver, such as `mesa-vulkan-drivers`")
    } else if reason.contains("event loop") && !reason.contains(".so") {
        ("there is no display", "start the game from a desktop; `latchkey --help` lists commands that need none")
    } else {
        (reason, "`scripts/play` installs the libraries that the game needs")
    };
    Diagnostic::new(format!("cannot open a window: {cause}")).mend(mend)
}

fn set_icon(_main_thread: NonSendMarker) {
    let logo = Painter::default().paint(Sprite::Logo, 128);
    let icon = winit::window::Icon::from_rgba(logo.rgba, logo.width, logo.height).ok();
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}

/// Answers the game's requests. `wake` brings on a frame.
pub fn connect(app: &mut App, _saves: Saves, _wake: impl Fn() + 'static) {
    app.add_observer(|request: On<Request>, mut clipboard: ResMut<Clipboard>, mut commands: Commands| {
        commands.trigger(match &*request {
            Request::Copy(text) => Arrival::Copied(clipboard.set_text(text.clone()).map_err(|error| error.to_string())),
            Request::Paste => Arrival::Pasted(clipboard.fetch_text().poll_result().and_then(Result::ok)),
            _ => return,
        });
    });
}

pub fn waker(wake: impl Fn() + Send + Sync + 'static) -> Waker {
    Arc::new(wake)
}

/// Where the browser game is, if this is it.
pub fn site() -> Option<String> {
    None
}

/// Before anything has been pressed or touched.
pub fn expects_touch() -> bool {
    false
}
