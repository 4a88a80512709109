//! The whole game without a window or a renderer, for tests and benchmarks. Its clock moves only when told to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::camera::RenderTargetInfo;
use bevy::camera::visibility::VisibilityPlugin;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::text::TextPlugin;
use bevy::time::TimePlugin;
use bevy::ui::UiPlugin;
use bevy::ui_widgets::{ScrollAreaPlugin, ScrollbarPlugin};
use bevy::window::{ExitCondition, PrimaryWindow, WindowEvent};

use super::board::BoardArea;
use super::frame::{Clock, FrameDemand};
use super::{app, profile};
use crate::play::{Playlist, Start};
use crate::rules::{Direction, Level};
use crate::save::{Folder, Lesson, Memory, Origin, Storage};

pub struct Headless {
    pub(super) app: App,
    pub(super) window: Entity,
}

/// Adds the Bevy plugins that lay out the interface, and gives the camera the size that a renderer would give it.
fn layout(app: &mut App) {
    app.add_plugins((TimePlugin, TransformPlugin, InputPlugin, MeshPlugin, VisibilityPlugin, TextPlugin, UiPlugin));
    app.add_plugins((DefaultPickingPlugins, ScrollAreaPlugin, ScrollbarPlugin)).init_asset::<TextureAtlasLayout>();
    app.add_systems(Update, |window: Single<&Window>, mut camera: Single<&mut Camera>| {
        let (physical_size, scale_factor) = (window.physical_size(), window.scale_factor());
        camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor });
    });
}

impl Headless {
    /// Starts a game of 1280 by 720 pixels, with whatever `more` adds. Saves go to `home`, or to memory without one.
    pub(super) fn with(start: Start, home: Option<&Path>, more: fn(&mut App)) -> Self {
        let mut app = App::new();
        let window = WindowPlugin { exit_condition: ExitCondition::DontExit, close_when_requested: false, ..default() };
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), window)).init_asset::<Image>();
        let storage: Arc<dyn Storage> = home.map_or(Arc::new(Memory::default()), |home| Arc::new(Folder(home.into())));
        profile::open(app.world_mut(), storage, home.map(|home| home.join("levels")));
        // The player has met every control, so that no offer gets in the way of what is being tested or measured.
        app.world_mut().resource_mut::<profile::KnownHabits>().0.known.extend(Lesson::ALL);
        app.add_plugins(app::plugin);
        more(&mut app);
        app::open_first_screens(app.world_mut(), start);
        let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world());
        let mut headless = Self { window: window.expect("the plugin has made one"), app };
        headless.frame(Duration::ZERO);
        headless
    }

    pub(super) fn new(start: Start, home: Option<&Path>) -> Self {
        Self::with(start, home, layout)
    }

    /// Starts a game that plays these levels in order.
    pub fn playing(levels: impl IntoIterator<Item = Level>) -> Self {
        Self::new(in_order(levels), None)
    }

    /// Works like [`Self::playing`], but runs only the game's own systems, with no layout and a fixed board area.
    pub fn playing_without_layout(levels: impl IntoIterator<Item = Level>) -> Self {
        Self::with(in_order(levels), None, |app| {
            _ = app.insert_resource(BoardArea(Rect::new(12.0, 76.0, 1268.0, 642.0)))
        })
    }

    /// Moves the clock on by `after`, and runs one frame.
    pub fn frame(&mut self, after: Duration) {
        self.app.world_mut().resource_mut::<Clock>().now += after;
        self.app.insert_resource(FrameDemand::Idle).update();
    }

    /// Runs frames until nothing moves and nothing is awaited.
    pub fn settle(&mut self) {
        while {
            self.frame(Duration::from_millis(50));
            *self.app.world().resource::<FrameDemand>() != FrameDemand::Idle
        } {
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    pub(super) fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    /// Queues the press or release of a key. `name` is one character, or one of the names matched below.
    pub(super) fn key(&mut self, name: &str, state: ButtonState) {
        let (key_code, logical_key) = match name {
            "Up" => (KeyCode::ArrowUp, Key::ArrowUp),
            "Down" => (KeyCode::ArrowDown, Key::ArrowDown),
            "Left" => (KeyCode::ArrowLeft, Key::ArrowLeft),
            "Right" => (KeyCode::ArrowRight, Key::ArrowRight),
            "Enter" => (KeyCode::Enter, Key::Enter),
            "Esc" => (KeyCode::Escape, Key::Escape),
            "Tab" => (KeyCode::Tab, Key::Tab),
            "Space" => (KeyCode::Space, Key::Space),
            "Backspace" => (KeyCode::Backspace, Key::Backspace),
            "Delete" => (KeyCode::Delete, Key::Delete),
            "Shift" => (KeyCode::ShiftLeft, Key::Shift),
            "Ctrl" => (KeyCode::ControlLeft, Key::Control),
            "Cmd" => (KeyCode::SuperLeft, Key::Super),
            "Alt" => (KeyCode::AltLeft, Key::Alt),
            "PageUp" => (KeyCode::PageUp, Key::PageUp),
            "PageDown" => (KeyCode::PageDown, Key::PageDown),
            "F1" => (KeyCode::F1, Key::F1),
            "F2" => (KeyCode::F2, Key::F2),
            "F3" => (KeyCode::F3, Key::F3),
            "F4" => (KeyCode::F4, Key::F4),
            "F5" => (KeyCode::F5, Key::F5),
            "F6" => (KeyCode::F6, Key::F6),
            "F7" => (KeyCode::F7, Key::F7),
            "F10" => (KeyCode::F10, Key::F10),
            character => {
                let position = match character.to_lowercase().as_str() {
                    "w" => KeyCode::KeyW,
                    "a" => KeyCode::KeyA,
                    "s" => KeyCode::KeyS,
                    "d" => KeyCode::KeyD,
                    // Every other key is bound by what it types.
                    _ => KeyCode::IntlBackslash,
                };
                (position, Key::Character(character.into()))
            }
        };
        let text = logical_key_text(&logical_key).filter(|_| state.is_pressed()).map(Into::into);
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window });
    }

    /// Queues the tap of a key or of a chord such as `Ctrl+s`.
    pub(super) fn press(&mut self, chord: &str) {
        let names: Vec<_> = if chord == "+" { vec![chord] } else { chord.split('+').collect() };
        names.iter().for_each(|name| self.key(name, ButtonState::Pressed));
        names.iter().rev().for_each(|name| self.key(name, ButtonState::Released));
    }

    /// Taps keys such as `"Down Ctrl+s Enter"`, all within one frame.
    pub fn tap(&mut self, keys: &str) {
        keys.split_whitespace().for_each(|chord| self.press(chord));
        self.frame(Duration::from_millis(16));
    }

    /// Waits until a press no longer counts as the second half of a double one, and presses Enter.
    pub fn go_on(&mut self) {
        self.frame(Duration::from_secs(1));
        self.tap("Enter");
    }

    /// Taps the arrow keys for a route.
    pub fn walk(&mut self, moves: &[Direction]) {
        self.tap(&moves.iter().map(|direction| format!("{direction:?} ")).collect::<String>());
    }

    pub fn images(&self) -> usize {
        self.app.world().resource::<Assets<Image>>().len()
    }

    pub fn entities(&self) -> usize {
        self.app.world().entities().count_spawned() as usize
    }
}

fn in_order(levels: impl IntoIterator<Item = Level>) -> Start {
    let entries = levels.into_iter().flat_map(|level| Playlist::single(Origin::Loose, level.into()).entries);
    Start::Play(Playlist { origin: Origin::Loose, entries: entries.collect(), root: default() }, 0)
}

fn logical_key_text(key: &Key) -> Option<&str> {
    match key {
        Key::Character(text) => Some(text),
        Key::Space => Some(" "),
        _ => None,
    }
}
