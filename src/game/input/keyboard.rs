//! Turns key presses into events for the top screen, and repeats a held key at the game's own rate.

use std::time::Duration;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use winit::keyboard::ModifiersState;

use super::clipboard::paste;
use super::{Command, Commanded, KeyPressed, Keymap, Mouse, Place, Press, TileTyped, Typed};
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::{Active, Screen};
use crate::game::signal::Call;
use crate::rules::Direction;

const CMD: &[&str] = &["Super", "Meta"];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keyboard>().register_required_components::<Screen, KeyScope>();
    app.add_observer(|_: On<Add, Active>, mut keyboard: ResMut<Keyboard>| keyboard.repeating.clear());
}

/// How keys are read for a screen.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyScope {
    #[default]
    Menu,
    Play,
    Editor,
    Text,
    /// Keys are passed on as raw presses, so that the player can bind them.
    Capture,
}

#[derive(Resource, Default)]
pub(super) struct Keyboard {
    down: Vec<(KeyCode, Press)>,
    /// The held keys whose commands repeat, with the newest last. Only the newest is repeated.
    repeating: Vec<(KeyCode, Command)>,
    /// When the newest held key began or last repeated, and whether it has repeated yet.
    since: (Duration, bool),
}

pub(super) fn read(
    In(event): In<KeyboardInput>,
    scope: Query<&KeyScope, With<Active>>,
    mut keyboard: ResMut<Keyboard>,
    mut keymap: ResMut<Keymap>,
    mut mouse: ResMut<Mouse>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let scope = scope.single().copied().unwrap_or_default();
    if !event.state.is_pressed() {
        return keyboard.release(event.key_code, clock.now);
    }
    // The system's key repeat is used for typing, and otherwise only while Cmd is held. A Mac's browsers then report no
    // key releases, so the game's own repeat would never stop.
    let has_cmd = keyboard.is_down(CMD);
    if event.repeat && scope != KeyScope::Text && !has_cmd {
        return;
    }
    // Alt+Tab and its like belong to the desktop.
    let has_alt = keyboard.is_down(&["Alt"]);
    let press = keyboard.press(&event);
    // A Mac's Option is reported as Alt, and some layouts need it to type a tile's symbol.
    let is_sign = scope == KeyScope::Editor && press.tile().is_some_and(|tile| !tile.symbol().is_alphabetic());
    let is_for_desktop = has_alt && scope != KeyScope::Text && !is_sign;
    keymap.learn_layout(&press);
    mouse.put_aside();
    keymap.is_touch = false;

    let command = match (scope, press.text.clone().filter(|_| !press.ctrl), press.tile()) {
        _ if is_for_desktop => return,
        (KeyScope::Text | KeyScope::Menu | KeyScope::Play, ..) if press.chord() == "Ctrl+v" => {
            return commands.call(paste);
        }
        (KeyScope::Text, Some(text), _) => return commands.trigger(Typed(text)),
        (KeyScope::Text | KeyScope::Capture, ..) => return commands.trigger(KeyPressed(press)),
        (KeyScope::Menu, ..) if press.name.parse::<u8>().is_ok() => return commands.trigger(Typed(press.name)),
        (KeyScope::Menu, ..) => menu_command(&press).or_else(|| keymap.command(&press, Place::Play)),
        (KeyScope::Play, ..) => keymap.command(&press, Place::Play),
        (KeyScope::Editor, _, Some(tile)) => return commands.trigger(TileTyped(tile)),
        (KeyScope::Editor, ..) => {
            keymap.command(&press, Place::Editor).or_else(|| menu_command(&press).filter(|_| !press.ctrl))
        }
    };
    let Some(command) = command else { return };
    if event.repeat && !command.repeats() {
        return;
    }
    if command.repeats() && !has_cmd {
        keyboard.repeating.push((event.key_code, command));
        keyboard.since = (clock.now, false);
    }
    commands.trigger(Commanded { command, modified: keyboard.is_modified(&keymap), repeated: event.repeat });
}

/// Repeats the newest held key, at most once a frame, so that a stall cannot fling the thief across a room.
pub(super) fn repeat(
    mut keyboard: ResMut<Keyboard>,
    keymap: Res<Keymap>,
    preferences: Res<Preferences>,
    clock: Res<Clock>,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    let Some((&(_, command), (first, rest))) = keyboard.repeating.last().zip(preferences.settings.repeat.timing())
    else {
        return;
    };
    *demand = FrameDemand::Moving;
    let due = keyboard.since.0 + if keyboard.since.1 { rest } else { first };
    if clock.now >= due {
        keyboard.since = (due.max(clock.now.saturating_sub(rest / 2)), true);
        commands.trigger(Commanded { command, modified: keyboard.is_modified(&keymap), repeated: true });
    }
}

/// Stops the keys that are held now from repeating until they are pressed again.
pub fn stop_repeating(commands: &mut Commands) {
    commands.run_system_cached(|mut keyboard: ResMut<Keyboard>| keyboard.repeating.clear());
}

pub(super) fn release_all(mut keyboard: ResMut<Keyboard>) {
    *keyboard = Keyboard::default();
}

/// Releases the modifiers that the system says are up, since a release can get lost, as after a screenshot chord.
pub(super) fn follow_modifiers(In(held): In<ModifiersState>, mut keyboard: ResMut<Keyboard>, clock: Res<Clock>) {
    let is_stuck = |name: &str| match name {
        "Shift" => !held.shift_key(),
        "Control" => !held.control_key(),
        "Alt" => !held.alt_key(),
        name => CMD.contains(&name) && !held.super_key(),
    };
    let stuck = Vec::from_iter(keyboard.down.iter().filter(|(_, press)| is_stuck(&press.name)).map(|(code, _)| *code));
    stuck.into_iter().for_each(|key| keyboard.release(key, clock.now));
}

impl Keyboard {
    fn is_down(&self, names: &[&str]) -> bool {
        self.down.iter().any(|(_, press)| names.contains(&press.name.as_str()))
    }

    fn press(&mut self, event: &KeyboardInput) -> Press {
        let (ctrl, shift) = (self.is_down(&["Control", "Super", "Meta"]), self.is_down(&["Shift"]));
        let press = Press { ctrl, shift, ..Press::new(event) };
        self.down.retain(|(code, _)| *code != event.key_code);
        self.down.push((event.key_code, press.clone()));
        press
    }

    fn release(&mut self, key: KeyCode, now: Duration) {
        if self.repeating.last().is_some_and(|(newest, _)| *newest == key) {
            self.since = (now, false);
        }
        if self.down.iter().any(|(code, press)| *code == key && CMD.contains(&press.name.as_str())) {
            self.down.retain(|(_, press)| ["Shift", "Control", "Alt"].contains(&press.name.as_str()));
            self.repeating.clear();
        }
        self.down.retain(|(code, _)| *code != key);
        self.repeating.retain(|(code, _)| *code != key);
    }

    fn is_modified(&self, keymap: &Keymap) -> bool {
        self.down.iter().any(|(_, press)| keymap.command(press, Place::Both) == Some(Command::Modifier))
    }
}

/// Returns the command for a fixed menu key. These ignore remapping, so that nobody is locked out of the settings.
fn menu_command(press: &Press) -> Option<Command> {
    Some(match press.name.as_str() {
        "ArrowUp" => Command::Move(Direction::Up),
        "ArrowDown" => Command::Move(Direction::Down),
        "ArrowLeft" => Command::Move(Direction::Left),
        "ArrowRight" => Command::Move(Direction::Right),
        "Enter" | "Space" => Command::Confirm,
        "Escape" => Command::Back,
        "Tab" => Command::Next,
        "Backspace" | "Delete" => Command::Erase,
        _ => return None,
    })
}
