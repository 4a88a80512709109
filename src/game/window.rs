//! The real window: its size, its clock, the clipboard, and sleeping while nothing happens.

use std::time::Duration;

use bevy::clipboard::Clipboard;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowEvent, WindowMode};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::Frame;
use super::cue::Cue;
use super::screens::{Game, Pace, Scope};
use super::ui::BoardSlot;
use crate::play::Waker;

/// Layout, then the board's fit, then its texture each follow a change by a frame.
const SETTLING_FRAMES: u32 = 6;
/// A new window shows nothing until the system has finished placing it.
const WARM_UP: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (read_clock, measure).in_set(Frame::Measure));
    app.add_systems(Update, (apply_settings, copy).in_set(Frame::Present));
    app.add_systems(Update, rest.in_set(Frame::Rest));
}

/// In physical pixels.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Viewport {
    pub size: Vec2,
    /// Physical pixels to a logical one.
    pub density: f32,
    /// The part of the window that the screen leaves for the board.
    pub board: Rect,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { size: Vec2::new(1280.0, 720.0), density: 1.0, board: Rect::default() }
    }
}

pub fn waker(app: &App) -> Waker {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    super::platform::waker(move || _ = proxy.send_event(WinitUserEvent::WakeUp))
}

/// Bevy's own clock is capped, and so lags after a sleep.
fn read_clock(mut game: NonSendMut<Game>, mut start: Local<Option<Instant>>) {
    game.context.now = start.get_or_insert_with(Instant::now).elapsed();
}

fn measure(
    window: Single<&Window, With<PrimaryWindow>>,
    slots: Query<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>,
    mut viewport: ResMut<Viewport>,
) {
    let board = slots.iter().next().map(|(node, place)| Rect::from_center_size(place.translation, node.size));
    let size = window.physical_size().as_vec2().max(Vec2::ONE);
    viewport.set_if_neq(Viewport { size, density: window.scale_factor(), board: board.unwrap_or_default() });
}

fn apply_settings(game: NonSend<Game>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if game.context.settings.full_screen { full_screen } else { WindowMode::Windowed };
    // An input method swallows letters, so it is on only while text is typed.
    let is_typing = game.scope() == Scope::Text;
    if (window.mode, window.ime_enabled) != (mode, is_typing) {
        (window.mode, window.ime_enabled) = (mode, is_typing);
    }
}

fn copy(mut cues: MessageReader<Cue>, mut clipboard: ResMut<Clipboard>, mut game: NonSendMut<Game>) {
    for cue in cues.read() {
        if let Cue::Copy(text) = cue {
            game.context.notify(match clipboard.set_text(text.clone()) {
                Ok(()) => "Your route is on the clipboard.".into(),
                Err(error) => format!("Cannot copy the route: {error}"),
            });
        }
    }
}

fn rest(
    mut game: NonSendMut<Game>,
    mut events: MessageReader<WindowEvent>,
    viewport: Res<Viewport>,
    mut winit: ResMut<WinitSettings>,
    mut frames_to_settle: Local<u32>,
) {
    let pace = game.take_pace();
    let is_stirred = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    if pace == Pace::Moving || is_stirred || viewport.is_changed() {
        *frames_to_settle = SETTLING_FRAMES;
    }
    *frames_to_settle = frames_to_settle.saturating_sub(1);
    let mode = match pace {
        _ if *frames_to_settle > 0 || game.context.now < WARM_UP => UpdateMode::Continuous,
        Pace::Idle => UpdateMode::reactive_low_power(Duration::from_secs(5)),
        Pace::Waiting | Pace::Moving => UpdateMode::reactive_low_power(super::platform::WAITING_FRAME),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
