//! The bar at the foot of a screen: keys and what they do, which work as buttons too.

use accesskit::Role;
use bevy::prelude::*;

use super::{Element, Tone, row, text};
use crate::game::input::{Command, Keymap, Place};

pub struct KeyHint {
    key: String,
    action: &'static str,
    /// All that it says at other times. It keeps room for them, so that its neighbours stay where they are.
    others: &'static [&'static str],
    click: Option<Command>,
    applies: bool,
}

impl KeyHint {
    pub fn new(key: impl Into<String>, action: &'static str) -> Self {
        Self { key: key.into(), action, others: &[], click: None, applies: true }
    }

    /// It names the player's own key, and works as a button too.
    pub fn of(keymap: &Keymap, command: Command, place: Place, action: &'static str) -> Self {
        Self::new(keymap.label(command, place), action).clicking(command)
    }

    /// The same, for a button that says `actions[now]` just now.
    pub fn changing(
        keymap: &Keymap,
        command: Command,
        place: Place,
        actions: &'static [&'static str],
        now: usize,
    ) -> Self {
        Self { others: actions, ..Self::of(keymap, command, place, actions[now]) }
    }

    pub fn clicking(self, command: Command) -> Self {
        Self { click: Some(command), ..self }
    }

    /// Otherwise it is dimmed, and stays where it is.
    pub fn when(self, applies: bool) -> Self {
        Self { applies, ..self }
    }

    pub fn view(self) -> Element {
        let tone = |tone| if self.applies { tone } else { Tone::Dimmed };
        let key = row([text(self.key, 14.0, tone(Tone::Text)).bold()]).centred().height(26.0).pad(9.0, 0.0);
        let key = key.filled(if self.applies { Tone::Raised } else { Tone::Panel }, 6.0);
        let others = self.others.iter().filter(|&&other| other != self.action);
        let actions = [&self.action].into_iter().chain(others).map(|&action| {
            let in_one_cell = |node: &mut Node| {
                (node.grid_row, node.grid_column) = (GridPlacement::start(1), GridPlacement::start(1))
            };
            text(action, 15.0, tone(Tone::Muted)).hidden(action != self.action).style(in_one_cell)
        });
        let hint = row([key, row(actions).style(|node| node.display = Display::Grid)]).gap(8.0);
        match self.click {
            Some(command) => hint.on_click(command).disabled(!self.applies),
            None => hint,
        }
    }
}

pub fn key_hints(hints: impl IntoIterator<Item = KeyHint>) -> Element {
    let bar = row(hints.into_iter().map(KeyHint::view)).centred().wrapping().pad(8.0, 11.0);
    bar.style(|node| (node.column_gap, node.row_gap) = (px(18), px(6))).named(Role::Toolbar, "Keys")
}

pub fn menu_hints(confirm: &'static str) -> [KeyHint; 2] {
    [KeyHint::new("Arrows", "choose"), KeyHint::new("Enter", confirm).clicking(Command::Confirm)]
}
