//! Playing a level. The board holds the run; the play screen and the result screen hand that board to and fro.

mod designing;
mod guides;
mod hud;
mod pause;
mod playing;
mod remarks;
mod result;
mod run;
mod saving;
mod sending;

use bevy::prelude::*;

pub use self::saving::EscapeListener;
use super::board::spawn_board;
use super::destinations::Play;
use super::input::KeyScope;
use super::screen::{BoardOf, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        run::plugin,
        saving::plugin,
        playing::plugin,
        remarks::plugin,
        guides::plugin,
        designing::plugin,
        hud::plugin,
        pause::plugin,
        sending::plugin,
        result::plugin,
    ));
    app.add_observer(open);
}

#[derive(Component)]
#[require(Screen, KeyScope::Play, guides::Pointer)]
struct PlayScreen;

fn open(play: On<Play>, mut commands: Commands) {
    let screen = commands.spawn(PlayScreen).id();
    spawn_board(&mut commands, screen, play.0.clone(), play.1);
}

/// Replaces the screen `from` with a new one, which takes over its board.
fn hand_over(commands: &mut Commands, board: Entity, from: Entity, to: impl Bundle) {
    let to = commands.spawn(to).id();
    commands.entity(board).insert(BoardOf(to));
    commands.entity(from).despawn();
}
