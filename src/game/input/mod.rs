//! Turns keyboard, mouse and touch input into the game's own events, which the top screen's observers hear.
//!
//! Window events are handled one at a time, and all that one causes has happened before the next is handled.

mod clipboard;
mod keyboard;
mod keymap;
mod pointer;
mod press;
mod touch;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy::winit::RawWinitWindowEvent;

pub use self::clipboard::{ClipboardState, CopyNews, CopyText, copy, paste};
pub use self::keyboard::{KeyScope, stop_repeating};
pub use self::keymap::Keymap;
pub use self::pointer::{BoardPointer, BoardSlot, Mouse, OnClick, OnHover, Released, Wheel, overflows};
pub use self::press::Press;
pub use self::touch::{Fingers, Pinched, Swiped};
use super::frame::Frame;
use super::profile::{KeysChanged, Preferences};
use super::screen::{Unwind, unwind};
pub use crate::controls::{BINDINGS, Command, Place};
use crate::game::signal::{Call, Signal};
use crate::rules::Tile;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RawWinitWindowEvent>();
    app.init_resource::<Keymap>().add_plugins((keyboard::plugin, clipboard::plugin, pointer::plugin, touch::plugin));
    app.add_observer(|_: On<KeysChanged>, preferences: Res<Preferences>, mut keymap: ResMut<Keymap>| {
        keymap.reset(&preferences.settings.keys);
    });
    app.add_systems(Update, (read_in_order, keyboard::repeat).chain().in_set(Frame::Input));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct Commanded {
    pub command: Command,
    /// Whether the key for [`Command::Modifier`] was held.
    pub modified: bool,
    /// Whether this is a repeat from a key that is being held.
    pub repeated: bool,
}

/// Announces that a key, a mouse button or a finger has come down. It comes before whatever the press does.
#[derive(Event)]
pub struct AnyPress;

#[derive(Event)]
pub struct Typed(pub String);

/// The text that an input method is composing and has not yet committed.
#[derive(Event)]
pub struct Composing(pub String);

#[derive(Event)]
pub struct TileTyped(pub Tile);

/// A raw key press, for screens that read keys themselves: forms, and the screen that rebinds a key.
#[derive(Event)]
pub struct KeyPressed(pub Press);

#[derive(Event, Clone, PartialEq)]
pub struct Dropped(pub std::path::PathBuf);

impl From<Command> for Signal {
    fn from(command: Command) -> Self {
        Commanded { command, modified: false, repeated: false }.into()
    }
}

/// Applies the changes of modifiers that came before the next key. Bevy reports them only among winit's raw events.
fn follow_modifiers<'a>(raw: &mut impl Iterator<Item = &'a RawWinitWindowEvent>, commands: &mut Commands) {
    use winit::event::WindowEvent::{KeyboardInput, ModifiersChanged};
    for raw in raw.take_while(|raw| !matches!(raw.event, KeyboardInput { is_synthetic: false, .. })) {
        if let ModifiersChanged(modifiers) = raw.event {
            commands.run_system_cached_with(keyboard::follow_modifiers, modifiers.state());
        }
    }
}

fn is_press(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput(key) => key.state.is_pressed() && !key.repeat,
        WindowEvent::MouseButtonInput(button) => button.state.is_pressed(),
        WindowEvent::TouchInput(finger) => finger.phase == TouchPhase::Started,
        _ => false,
    }
}

fn read_in_order(
    mut events: MessageReader<WindowEvent>,
    mut raw: MessageReader<RawWinitWindowEvent>,
    mut commands: Commands,
) {
    let mut raw = raw.read();
    for event in events.read() {
        if is_press(event) {
            commands.trigger(AnyPress);
        }
        match event {
            WindowEvent::KeyboardInput(key) => {
                follow_modifiers(&mut raw, &mut commands);
                commands.run_system_cached_with(keyboard::read, key.clone());
            }
            WindowEvent::Ime(Ime::Preedit { value, .. }) => commands.trigger(Composing(value.clone())),
            WindowEvent::WindowFocused(focus) if !focus.focused => commands.run_system_cached(keyboard::release_all),
            WindowEvent::Ime(Ime::Commit { value, .. }) => commands.trigger(Typed(value.clone())),
            WindowEvent::CursorMoved(moved) => commands.run_system_cached_with(pointer::move_to, moved.position),
            WindowEvent::CursorLeft(_) => commands.trigger(BoardPointer::<Vec2>::Over(None)),
            WindowEvent::MouseButtonInput(button) => commands.run_system_cached_with(pointer::press, *button),
            WindowEvent::MouseWheel(wheel) => commands.run_system_cached_with(pointer::turn_wheel, *wheel),
            WindowEvent::TouchInput(finger) => commands.run_system_cached_with(touch::read, *finger),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                commands.trigger(Dropped(path_buf.clone()));
            }
            WindowEvent::WindowCloseRequested(_) => commands.call_with(unwind, Unwind::Quit),
            _ => {}
        }
    }
    follow_modifiers(&mut raw, &mut commands);
}
