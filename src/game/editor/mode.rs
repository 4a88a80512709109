//! An overlay on the editor that shows only key hints, while a move or a suggestion waits to be kept or cancelled.

use bevy::prelude::*;

use crate::game::frame::Frame;
use crate::game::input::{Command, KeyScope, Keymap, Place};
use crate::game::screen::{Overlay, Screen, Shown};
use crate::game::ui::key_hints::{KeyHint, key_hints};
use crate::game::ui::{View, column, spacer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, KeyScope::Editor)]
pub(super) struct Mode {
    /// The status line that the editor shows under the board during this mode.
    pub status: String,
    pub hints: &'static [(Command, &'static str)],
    /// The command that a click outside the key hints gives.
    pub click: Command,
}

fn view(mut screen: Shown<(&Mode, &mut View)>, keymap: Res<Keymap>) {
    let hints = screen.0.hints.iter().map(|&(command, action)| match command {
        Command::Move(_) => KeyHint::new(keymap.label_of_four(Command::Move, Place::Editor), action),
        _ => KeyHint::of(&keymap, command, Place::Editor, action),
    });
    let view = View::of(column([spacer().on_click(screen.0.click), key_hints(hints)]));
    screen.1.set_if_neq(view);
}
