//! The play screen, and how a board passes between it and the result screen.

use bevy::prelude::*;

use super::guides::{Pointer, ShowsBest};
use crate::art::{Line, Scene};
use crate::game::board::{Actor, BoardScene, Framing};
use crate::game::input::KeyScope;
use crate::game::screen::{BoardOf, Screen};
use crate::play::{Action, Attempt};
use crate::rules::Change;

#[derive(Component)]
#[require(Screen, KeyScope::Play, Pointer)]
pub struct PlayScreen;

/// Asks for an action in the attempt that is in view. It is an event because the play screen, the result screen and
/// their dialogs all trigger it, and handling it may open either screen.
#[derive(Event, Clone, PartialEq)]
pub struct Act(pub Action);

/// Replaces the screen `from` with a new one, which takes over its board.
pub fn hand_over(commands: &mut Commands, board: Entity, from: Entity, to: impl Bundle) {
    let to = commands.spawn(to).id();
    commands.entity(board).insert(BoardOf(to));
    commands.entity(from).despawn();
}

/// Puts a board on the play screen, if it is not there yet, and draws its run from scratch.
pub fn show_run(
    In(board): In<Entity>,
    mut boards: Query<(&Attempt, &ShowsBest, &BoardOf, &mut BoardScene, &mut Actor, &mut Framing)>,
    screens: Query<&PlayScreen>,
    mut commands: Commands,
) {
    let Ok((attempt, shows_best, &BoardOf(screen), mut scene, mut actor, mut framing)) = boards.get_mut(board) else {
        return;
    };
    if !screens.contains(screen) {
        hand_over(&mut commands, board, screen, PlayScreen);
    }
    (scene.0, *actor, *framing) = (Scene::new(attempt.run().level().clone(), Line::Trail), default(), default());
    scene.follow(&Change::Walked(attempt.run().path().to_vec()));
    shows_best.draw(attempt, &mut scene);
}
