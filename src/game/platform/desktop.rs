//! The desktop side of `platform`: opens the window, and handles the clipboard and Ctrl+C.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::clipboard::Clipboard;
use bevy::diagnostic::FrameCount;
use bevy::ecs::system::NonSendMarker;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowMode, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;
use winit::dpi::PhysicalSize;

use super::{PlatformEvent, Request};
use crate::art::{Painter, Sprite};
use crate::format::Diagnostic;
use crate::play::Waker;
use crate::save::Saves;

/// Whether the game can be quit and made full screen from within.
pub const OWNS_WINDOW: bool = true;
/// The time between frames while the game waits for answers from other threads.
pub const WAITING_FRAME: Duration = Duration::from_millis(100);

const FIRST_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// How much of a monitor's height to leave for a task bar or a dock, since winit cannot measure that.
const TASK_BAR: f32 = 56.0;
/// How long the game has to close cleanly after Ctrl+C or the like, before the process exits anyway.
const GRACE: Duration = Duration::from_secs(5);

/// Opens the window. Bevy cannot be asked if there is a display and a driver, so its panic is caught and explained.
pub fn open_window() -> Result<App, Diagnostic> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(|| {
        let resize_constraints = WindowResizeConstraints { min_width: 800.0, min_height: 480.0, ..default() };
        let window = Window { resolution: FIRST_SIZE.as_uvec2().into(), resize_constraints, ..default() };
        let mut app = App::new();
        // The Vulkan loader's log is silenced, because the game explains a missing driver itself.
        app.add_plugins(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal::vulkan::instance=off".into(),
            ..default()
        });
        app.add_plugins(super::bevy_plugins(window));
        // The fit is repeated at first, because a window manager takes a few frames to add its decorations.
        app.add_systems(
            Update,
            fit_monitor
                .run_if(|time: Res<Time<Real>>, frames: Res<FrameCount>| frames.0 < 10 || time.elapsed_secs() < 1.0),
        );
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
    let (cause, help) = if reason.contains("GPU") {
        ("no graphics driver was found", "on Linux, install a Vulkan driver, such as `mesa-vulkan-drivers`")
    } else if reason.contains("event loop") && !reason.contains(".so") {
        ("there is no display", "start the game from a desktop; `latchkey --help` lists commands that need none")
    } else {
        (reason, "`scripts/play` installs the libraries that the game needs")
    };
    Diagnostic::new(format!("cannot open a window: {cause}")).help(help)
}

/// Returns the largest window that fits, in logical pixels. No frame means no window manager, and so no task bar.
fn room_for_window(monitor: Vec2, frame: Vec2) -> Vec2 {
    (monitor - frame - Vec2::Y * if frame.y > 0.0 { TASK_BAR } else { 0.0 }).floor()
}

fn fit_monitor(mut window: Single<(Entity, &mut Window)>, _main_thread: NonSendMarker) {
    let room = WINIT_WINDOWS.with_borrow(|all| {
        let real = all.get_window(window.0)?;
        let logical =
            |size: PhysicalSize<u32>| UVec2::new(size.width, size.height).as_vec2() / real.scale_factor() as f32;
        let frame = logical(real.outer_size()) - logical(real.inner_size());
        Some(room_for_window(logical(real.current_monitor()?.size()), frame.max(Vec2::ZERO)))
    });
    let window = &mut window.1;
    if let Some(room) = room.filter(|room| room.min_element() >= 400.0 && room.cmplt(window.size()).any())
        && window.mode == WindowMode::Windowed
    {
        let size = window.size().min(room);
        window.resolution.set(size.x, size.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}

/// Makes Ctrl+C, a closed terminal or a shutdown end the game at once, and cleanly. A second Ctrl+C changes nothing.
fn end_on_signal(app: &mut App, wake: impl Fn() + Send + 'static) {
    static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);
    let handled = ctrlc::set_handler(move || {
        IS_SIGNALLED.store(true, Ordering::Relaxed);
        wake();
        std::thread::sleep(GRACE);
        std::process::exit(1);
    });
    _ = handled.inspect_err(|error| error!("cannot listen for Ctrl+C: {error}"));
    let end = |mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::error());
    app.add_systems(Update, end.run_if(|| IS_SIGNALLED.load(Ordering::Relaxed)));
}

fn set_icon(_main_thread: NonSendMarker) {
    let logo = Painter::default().paint(Sprite::Logo, 128);
    let icon = winit::window::Icon::from_rgba(logo.rgba, logo.width, logo.height).ok();
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}

/// Answers the game's clipboard requests and listens for Ctrl+C. `wake` makes a sleeping window run a frame.
pub fn connect(app: &mut App, _saves: Saves, wake: impl Fn() + Send + 'static) {
    end_on_signal(app, wake);
    app.add_observer(|request: On<Request>, mut clipboard: ResMut<Clipboard>, mut commands: Commands| {
        commands.trigger(match &*request {
            Request::Copy(text) => {
                PlatformEvent::Copied(clipboard.set_text(text.clone()).map_err(|error| error.to_string()))
            }
            Request::Paste => PlatformEvent::Pasted(clipboard.fetch_text().poll_result().and_then(Result::ok)),
            _ => return,
        });
    });
}

pub fn waker(wake: impl Fn() + Send + Sync + 'static) -> Waker {
    Arc::new(wake)
}

/// Returns the address of the page that the game runs in, which on a desktop is `None`.
pub fn site() -> Option<String> {
    None
}

/// Returns the text of the pack that the page was published with. A desktop has none.
pub fn published_pack() -> Option<String> {
    None
}

/// Whether to start in touch mode, before anything has been pressed or touched.
pub fn expects_touch() -> bool {
    false
}

pub fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_leaves_room_for_its_frame_and_a_task_bar() {
        let first = |width, height, title| FIRST_SIZE.min(room_for_window(Vec2::new(width, height), Vec2::Y * title));
        assert_eq!(first(1366.0, 768.0, 31.0), Vec2::new(1280.0, 681.0));
        assert_eq!(first(1920.0 / 1.5, 1080.0 / 1.5, 31.0), Vec2::new(1280.0, 633.0));
        assert_eq!([first(1920.0, 1080.0, 31.0), first(1280.0, 720.0, 0.0)], [FIRST_SIZE; 2]);
    }
}
