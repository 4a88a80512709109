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

use bevy::prelude::*;

pub use self::saving::EscapeListener;
use super::board::spawn_board;
use super::destinations::{Beginning, Play};
use super::frame::Frame;
use super::input::{Dropped, KeyScope};
use super::level::LevelSource;
use super::platform;
use super::screen::{Active, BoardOf, InView, OwnBoard, Screen, Unwind};
use super::ui::Notify;
use crate::play::Playlist;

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
        result::plugin,
    ));
    app.add_observer(open).add_observer(play_dropped).add_systems(Update, show_address.in_set(Frame::View));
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

fn play_dropped(dropped: On<Dropped>, mut commands: Commands) {
    match Playlist::open(&dropped.0) {
        Ok(list) => {
            commands.trigger(Unwind::ToTitle);
            commands.trigger(Play(LevelSource::Listed(list.into(), 0), Beginning::Resumed));
        }
        Err(error) => commands.trigger(Notify(error.summary())),
    }
}

/// A screen without a board leaves the address as it is.
fn show_address(_new_top: Single<&OwnBoard, Added<Active>>, source: Single<&LevelSource, With<InView>>) {
    platform::show_address(Some(source.origin()));
}
