//! The stack of open screens. Each is an entity: spawning a [`Screen`] opens it on top, and despawning it closes it.
//!
//! Screens are not Bevy states, because those change only between frames, and the second of two quick presses must
//! reach the screen that the first one opened.

use bevy::prelude::*;

use super::profile::Store;
use crate::game::signal::{Call, Signal, calling_with};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stack>();
    app.add_observer(push).add_observer(pop).add_observer(retry_saving);
    app.add_observer(|_: On<Insert, BoardOf>, mut commands: Commands| commands.run_system_cached(mark));
    app.add_systems(Last, close_all.run_if(on_message::<AppExit>));
}

/// Marks an open screen. The entity is also the root node of that screen's interface.
#[derive(Component, Default)]
#[require(Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() })]
pub struct Screen;

/// Marks a screen, such as a dialog, that leaves the screen beneath it in view.
#[derive(Component, Default)]
pub struct Overlay;

/// Marks the top screen, which gets all input.
#[derive(Component)]
pub struct Active;

/// Marks the screens that can be seen, and their boards.
#[derive(Component)]
pub struct InView;

/// The top screen. A system or an observer is skipped unless that screen has `D`.
pub type Top<'w, 's, D> = Single<'w, 's, D, With<Active>>;

/// The one screen or board in view that has `D`.
pub type Shown<'w, 's, D> = Single<'w, 's, D, With<InView>>;

/// Links a board to the screen that owns it. The board is despawned with that screen.
#[derive(Component)]
#[relationship(relationship_target = OwnBoard)]
pub struct BoardOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = BoardOf, linked_spawn)]
pub struct OwnBoard(Entity);

impl OwnBoard {
    pub fn entity(&self) -> Entity {
        self.0
    }
}

/// The open screens, the lowest first.
#[derive(Resource, Default, Deref)]
pub struct Stack(Vec<Entity>);

/// How far [`unwind`] closes screens from the top. It stops at a screen that [may object](MayObject).
#[derive(Clone, Copy, PartialEq)]
pub enum Unwind {
    /// Closes only the top screen, unless that is the title.
    One,
    ToTitle,
    Quit,
}

impl From<Unwind> for Signal {
    fn from(choice: Unwind) -> Self {
        calling_with(unwind, choice)
    }
}

/// Marks a screen that [`unwind`] does not close, but asks with [`CloseRequested`].
#[derive(Component, Default)]
pub struct MayObject;

/// Asks the top screen to close. To agree, it despawns itself, and calls [`unwind`] again if more screens are to close.
#[derive(Event)]
pub struct CloseRequested(pub Unwind);

fn push(added: On<Add, Screen>, mut stack: ResMut<Stack>, mut commands: Commands) {
    stack.0.push(added.entity);
    commands.run_system_cached(mark);
}

fn pop(removed: On<Remove, Screen>, mut stack: ResMut<Stack>, mut commands: Commands) {
    stack.0.retain(|&screen| screen != removed.entity);
    commands.run_system_cached(mark);
}

/// Gives [`Active`] to the top screen and [`InView`] to the visible screens and their boards, and hides the rest.
fn mark(
    stack: Res<Stack>,
    mut screens: Query<(&mut Node, Has<Overlay>, Has<Active>, Option<&OwnBoard>), With<Screen>>,
    mut commands: Commands,
) {
    let mut is_in_view = true;
    for (depth, &screen) in stack.iter().enumerate().rev() {
        let Ok((node, is_overlay, was_active, board)) = screens.get_mut(screen) else { continue };
        node.map_unchanged(|node| &mut node.display).set_if_neq(if is_in_view { Display::Flex } else { Display::None });
        commands.entity(screen).try_insert(GlobalZIndex(depth as i32));
        for entity in [screen].into_iter().chain(board.map(|board| board.0)) {
            match is_in_view {
                true => commands.entity(entity).try_insert(InView),
                false => commands.entity(entity).try_remove::<InView>(),
            };
        }
        if was_active && depth + 1 < stack.len() {
            commands.entity(screen).try_remove::<Active>();
        }
        is_in_view &= is_overlay;
    }
    if let Some(&top) = stack.last() {
        commands.entity(top).try_insert(Active);
    }
}

pub fn unwind(
    In(choice): In<Unwind>,
    stack: Res<Stack>,
    objectors: Query<(), With<MayObject>>,
    mut commands: Commands,
    mut exit: MessageWriter<AppExit>,
) {
    match (choice, &stack[..]) {
        (Unwind::Quit, []) => _ = exit.write(AppExit::Success),
        (Unwind::One | Unwind::ToTitle, [] | [_]) => {}
        (goal, &[.., top]) if objectors.contains(top) => commands.trigger(CloseRequested(goal)),
        (Unwind::One, &[.., top]) => commands.entity(top).despawn(),
        (goal, &[.., top]) => {
            commands.entity(top).despawn();
            commands.call_with(unwind, goal);
        }
    }
}

/// Closes every screen without asking, as after Ctrl+C in the terminal. Each saves what it can as it closes.
pub fn close_all(stack: Res<Stack>, mut commands: Commands) {
    stack.iter().rev().for_each(|&screen| commands.entity(screen).despawn());
    commands.run_system_cached(|store: Res<Store>| store.retry());
}

fn retry_saving(_: On<Remove, Active>, store: Res<Store>) {
    store.retry();
}
