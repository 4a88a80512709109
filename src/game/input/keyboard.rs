//! Turns presses into input for a screen, and repeats a held key at the game's own rate.

use std::time::Duration;

use bevy::input::keyboard::{KeyCode, KeyboardInput};

use super::{Command, Input, Keymap, Manner, Place, Press};
use crate::game::screens::Scope;
use crate::rules::Direction;
use crate::save::Repeat;

#[derive(Default)]
pub struct Keyboard {
    down: Vec<(KeyCode, Press)>,
    /// Newest last.
    repeating: Vec<(KeyCode, Command)>,
    /// When the newest of those began or last repeated, and whether it has repeated yet.
    since: (Duration, bool),
}

impl Keyboard {
    pub fn read(&mut self, event: &KeyboardInput, scope: Scope, keymap: &mut Keymap, now: Duration) -> Option<Input> {
        if !event.state.is_pressed() {
            self.release(event.key_code, now);
            return None;
        }
        // The system's repeat is right for typing and for nothing else.
        if event.repeat && scope != Scope::Text {
            return None;
        }
        let is_down = |names: &[&str]| self.down.iter().any(|(_, press)| names.contains(&press.name.as_str()));
        let press =
            Press { ctrl: is_down(&["Control", "Super", "Meta"]), shift: is_down(&["Shift"]), ..Press::new(event) };
        // Alt+Tab and its like belong to the desktop.
        let is_for_desktop = is_down(&["Alt"]) && scope != Scope::Text;
        self.down.retain(|(code, _)| *code != event.key_code);
        self.down.push((event.key_code, press.clone()));
        keymap.learn_layout(&press);

        let command = match scope {
            _ if is_for_desktop => return None,
            Scope::Capture => return Some(Input::Key(press)),
            Scope::Text | Scope::Menu if press.chord() == "Ctrl+v" => return Some(Input::Paste),
            Scope::Text => {
                return Some(press.text.clone().filter(|_| !press.ctrl).map_or(Input::Key(press), Input::Typed));
            }
            Scope::Menu if press.name.parse::<u8>().is_ok() => return Some(Input::Typed(press.name)),
            Scope::Menu => menu_command(&press).or_else(|| keymap.command(&press, Place::Play))?,
            Scope::Play => keymap.command(&press, Place::Play)?,
            Scope::Editor => match press.tile() {
                Some(tile) => return Some(Input::Tile(tile)),
                None => {
                    keymap.command(&press, Place::Editor).or_else(|| menu_command(&press).filter(|_| !press.ctrl))?
                }
            },
        };
        if command.repeats() {
            self.repeating.push((event.key_code, command));
            self.since = (now, false);
        }
        Some(Input::Command(command, Manner { modified: self.is_modified(keymap), repeated: false }))
    }

    fn release(&mut self, key: KeyCode, now: Duration) {
        if self.repeating.last().is_some_and(|(newest, _)| *newest == key) {
            self.since = (now, false);
        }
        self.down.retain(|(code, _)| *code != key);
        self.repeating.retain(|(code, _)| *code != key);
    }

    fn is_modified(&self, keymap: &Keymap) -> bool {
        self.down.iter().any(|(_, press)| keymap.command(press, Place::Both) == Some(Command::Modifier))
    }

    /// At most one repeat a frame, so that a stall cannot fling the thief across a room.
    pub fn repeat(&mut self, rate: Repeat, keymap: &Keymap, now: Duration) -> Option<Input> {
        let (&(_, command), (first, rest)) = (self.repeating.last()?, rate.timing()?);
        let due = self.since.0 + if self.since.1 { rest } else { first };
        if now < due {
            return None;
        }
        self.since = (due.max(now.saturating_sub(rest / 2)), true);
        Some(Input::Command(command, Manner { modified: self.is_modified(keymap), repeated: true }))
    }

    pub fn is_repeating(&self) -> bool {
        !self.repeating.is_empty()
    }

    /// Keys that are down now must be pressed afresh.
    pub fn stop_repeating(&mut self) {
        self.repeating.clear();
    }
}

/// These work in menus however keys are remapped, so that nobody is locked out of the settings.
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
