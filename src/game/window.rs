//! Runs the real window: reads the clock, applies full screen, and sleeps while nothing happens.

use std::time::Duration;

use bevy::input_focus::InputFocus;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, OnMonitor, PrimaryWindow, WindowEvent, WindowMode};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::frame::{Clock, Frame, FrameDemand};
use super::input::{ClipboardState, KeyScope, Keymap};
use super::level::WakeWindow;
use super::platform;
use super::profile::{Preferences, Store};
use super::screen::Top;
use super::ui::WindowMetrics;
use crate::save::Saves;

/// How many frames run after a change. The layout, the board's fit and its texture each take one frame to follow.
const SETTLING_FRAMES: u32 = 6;
/// How long a new window stays awake, since it shows nothing until the system has finished placing it.
const WARM_UP: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = move || _ = proxy.send_event(WinitUserEvent::WakeUp);
    app.insert_resource(WakeWindow(platform::waker(wake.clone())));
    platform::connect(app, Saves::clone(app.world().resource::<Store>()), wake);
    app.world_mut().resource_mut::<ClipboardState>().is_shared = true;
    let mut keymap = app.world_mut().resource_mut::<Keymap>();
    (keymap.is_touch, keymap.is_mac) = (platform::expects_touch(), platform::is_mac());
    app.add_observer(outlive_monitor);
    app.add_systems(Update, read_clock.in_set(Frame::Measure));
    app.add_systems(Update, (apply_settings, place_input_method).in_set(Frame::Board));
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

/// Puts the input method's list of candidates under the field that is being typed in.
fn place_input_method(
    focus: Res<InputFocus>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    if let Some((node, place)) = focus.get().filter(|_| window.ime_enabled).and_then(|it| nodes.get(it).ok()) {
        let corner = (place.translation + node.size * Vec2::new(-0.5, 0.5)) / window.scale_factor();
        window.reborrow().map_unchanged(|window| &mut window.ime_position).set_if_neq(corner);
    }
}

/// Bevy despawns a window with its monitor, which would end the game when a laptop is undocked.
fn outlive_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).remove::<OnMonitor>();
}

fn rest(
    mut demand: ResMut<FrameDemand>,
    mut events: MessageReader<WindowEvent>,
    metrics: Res<WindowMetrics>,
    clock: Res<Clock>,
    mut winit: ResMut<WinitSettings>,
    mut frames_to_settle: Local<u32>,
) {
    let demand = std::mem::take(&mut *demand);
    let is_stirred = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    if demand == FrameDemand::Moving || is_stirred || metrics.is_changed() {
        *frames_to_settle = SETTLING_FRAMES;
    }
    *frames_to_settle = frames_to_settle.saturating_sub(1);
    let mode = match demand {
        _ if *frames_to_settle > 0 || clock.now < WARM_UP => UpdateMode::Continuous,
        FrameDemand::Idle => UpdateMode::reactive_low_power(Duration::from_secs(5)),
        FrameDemand::Waiting | FrameDemand::Moving => UpdateMode::reactive_low_power(platform::WAITING_FRAME),
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(outlive_monitor);
        let monitor = world.spawn_empty().id();
        let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
        world.flush();
        world.despawn(monitor);
        world.flush();
        assert!(world.get::<Window>(window).is_some());
    }
}
