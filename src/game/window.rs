//! The real window: its clock, its mode, and sleeping while nothing happens.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowEvent, WindowMode};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::frame::{Clock, Frame, Pace};
use super::input::{Clippings, KeyScope, Keymap};
use super::level::WakeWindow;
use super::platform;
use super::profile::{Preferences, Store};
use super::screen::Top;
use super::ui::Canvas;
use crate::save::Saves;

/// Layout, then the board's fit, then its texture each follow a change by a frame.
const SETTLING_FRAMES: u32 = 6;
/// A new window shows nothing until the system has finished placing it.
const WARM_UP: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = move || _ = proxy.send_event(WinitUserEvent::WakeUp);
    app.insert_resource(WakeWindow(platform::waker(wake.clone())));
    platform::connect(app, Saves::clone(app.world().resource::<Store>()), wake);
    app.world_mut().resource_mut::<Clippings>().is_shared = true;
    app.world_mut().resource_mut::<Keymap>().is_touch = platform::expects_touch();
    app.add_systems(Update, read_clock.in_set(Frame::Measure));
    app.add_systems(Update, apply_settings.in_set(Frame::Board));
    app.add_systems(Update, rest.in_set(Frame::Rest));
}

fn read_clock(mut clock: ResMut<Clock>, mut start: Local<Option<Instant>>) {
    clock.now = start.get_or_insert_with(Instant::now).elapsed();
}

fn apply_settings(
    preferences: Res<Preferences>,
    scope: Top<&KeyScope>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if preferences.settings.full_screen { full_screen } else { WindowMode::Windowed };
    // An input method swallows letters, so it is on only while text is typed.
    let is_typing = **scope == KeyScope::Text;
    if (window.mode, window.ime_enabled) != (mode, is_typing) {
        (window.mode, window.ime_enabled) = (mode, is_typing);
    }
}

fn rest(
    mut pace: ResMut<Pace>,
    mut events: MessageReader<WindowEvent>,
    canvas: Res<Canvas>,
    clock: Res<Clock>,
    mut winit: ResMut<WinitSettings>,
    mut frames_to_settle: Local<u32>,
) {
    let pace = std::mem::take(&mut *pace);
    let is_stirred = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    if pace == Pace::Moving || is_stirred || canvas.is_changed() {
        *frames_to_settle = SETTLING_FRAMES;
    }
    *frames_to_settle = frames_to_settle.saturating_sub(1);
    let mode = match pace {
        _ if *frames_to_settle > 0 || clock.now < WARM_UP => UpdateMode::Continuous,
        Pace::Idle => UpdateMode::reactive_low_power(Duration::from_secs(5)),
        Pace::Waiting | Pace::Moving => UpdateMode::reactive_low_power(platform::WAITING_FRAME),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
