//! Handles the mouse: finds which of the top screen's nodes a click, a hover or the wheel is meant for.
//!
//! Bevy's picking sees only the last position in a frame, and not in order with the keys. So it is used only for
//! scrolling, and clicks are matched to nodes here, in the order in which they came.

use std::time::Duration;

use bevy::a11y::ActionRequest;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::ui::{CalculatedClip, ComputedStackIndex, InteractionDisabled};
use bevy::ui_widgets::ScrollArea;
use bevy::window::PrimaryWindow;

use crate::game::frame::{Clock, Frame};
use crate::game::screen::Active;
use crate::game::signal::Signal;

/// How far apart the two clicks of a double click may be, in time and in logical pixels.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(500), 5.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mouse>().add_message::<ActionRequest>();
    app.add_systems(Update, click_for_screen_reader.run_if(on_message::<ActionRequest>).in_set(Frame::Input));
}

#[derive(Component)]
pub struct OnClick(pub Signal);

#[derive(Component)]
pub struct OnHover(pub Signal);

/// The node that the board shows through.
#[derive(Component)]
pub struct BoardSlot;

/// What the mouse does on a [`BoardSlot`]. It is triggered with physical pixels, and again by the board with tiles.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum BoardPointer<At: Send + Sync + 'static> {
    Down {
        at: At,
        secondary: bool,
    },
    Dragged(At),
    Up,
    /// The mouse is here with no button held. The place is `None` once it has left the board.
    Over(Option<At>),
}

/// Announces that a mouse button or a finger has been lifted, which ends a drag.
#[derive(Event)]
pub struct Released;

/// One notch of the mouse wheel, triggered only if there is nothing to scroll under the pointer.
#[derive(Event)]
pub struct Wheel {
    pub up: bool,
}

#[derive(Resource, Default)]
pub struct Mouse {
    /// Whether the mouse has moved since the last key press or [`Wheel`] event.
    pub is_in_use: bool,
    /// The pointer's position in logical pixels.
    pub(super) at: Vec2,
    is_dragging: bool,
    /// How much of a notch has been scrolled so far. A touchpad scrolls by pixels, which add up to notches.
    scrolled: f32,
    /// The time, position and screen of the last click, so that a double click does not act on two screens.
    last_click: Option<(Duration, Vec2, Entity)>,
}

impl Mouse {
    pub(super) fn put_aside(&mut self) {
        (self.is_in_use, self.last_click) = (false, None);
    }
}

#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's, C: Component> {
    nodes: Query<
        'w,
        's,
        (
            Entity,
            &'static C,
            &'static ComputedNode,
            &'static UiGlobalTransform,
            Option<&'static CalculatedClip>,
            &'static ComputedStackIndex,
        ),
    >,
    parents: Query<'w, 's, &'static ChildOf>,
    top: Query<'w, 's, Entity, With<Active>>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl<C: Component> Nodes<'_, '_, C> {
    pub(super) fn physical(&self, logical: Vec2) -> Vec2 {
        logical * self.window.single().map_or(1.0, Window::scale_factor)
    }

    fn is_on_top_screen(&self, node: Entity) -> bool {
        self.top.contains(self.parents.root_ancestor(node))
    }

    /// Returns the foremost of the top screen's nodes that has `C` at a position in logical pixels.
    pub(super) fn at(&self, logical: Vec2) -> Option<(Entity, &C, &ComputedNode)> {
        let point = self.physical(logical);
        let hit = self.nodes.iter().filter(|(entity, _, node, place, clip, _)| {
            node.contains_point(**place, point)
                && clip.is_none_or(|clip| clip.clip.contains(point))
                && self.is_on_top_screen(*entity)
        });
        hit.max_by_key(|(.., depth)| depth.0).map(|(entity, found, node, ..)| (entity, found, node))
    }
}

pub(super) fn move_to(
    In(at): In<Vec2>,
    mut mouse: ResMut<Mouse>,
    nodes: Nodes<OnHover>,
    slots: Nodes<BoardSlot>,
    mut commands: Commands,
) {
    // A system may report a mouse that lies still, for instance when a window is redrawn under it.
    if mouse.at == at {
        return;
    }
    (mouse.at, mouse.is_in_use) = (at, true);
    if mouse.is_dragging {
        commands.trigger(BoardPointer::Dragged(nodes.physical(at)));
    } else {
        commands.trigger(BoardPointer::Over(slots.at(at).map(|_| slots.physical(at))));
        if let Some((_, OnHover(signal), _)) = nodes.at(at) {
            signal.send(&mut commands);
        }
    }
}

pub(super) fn press(
    In(event): In<MouseButtonInput>,
    mut mouse: ResMut<Mouse>,
    buttons: Nodes<OnClick>,
    slots: Nodes<BoardSlot>,
    disabled: Query<(), With<InteractionDisabled>>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    if !event.state.is_pressed() {
        if std::mem::take(&mut mouse.is_dragging) {
            commands.trigger(BoardPointer::<Vec2>::Up);
        }
        commands.trigger(Released);
        return;
    }
    let (Ok(screen), at) = (buttons.top.single(), mouse.at) else { return };
    let is_left_over =
        mouse.last_click.replace((clock.now, at, screen)).is_some_and(|(then, there, earlier_screen)| {
            earlier_screen != screen && clock.now - then <= DOUBLE_CLICK.0 && there.distance(at) <= DOUBLE_CLICK.1
        });
    match (buttons.at(at), event.button) {
        _ if is_left_over => {}
        (Some((button, OnClick(signal), _)), MouseButton::Left) if !disabled.contains(button) => {
            signal.send(&mut commands);
        }
        (None, MouseButton::Left | MouseButton::Right) if slots.at(at).is_some() => {
            mouse.is_dragging = true;
            let secondary = event.button == MouseButton::Right;
            commands.trigger(BoardPointer::Down { at: slots.physical(at), secondary });
        }
        _ => {}
    }
}

pub(super) fn turn_wheel(
    In(wheel): In<MouseWheel>,
    mut mouse: ResMut<Mouse>,
    areas: Nodes<ScrollArea>,
    mut commands: Commands,
) {
    if areas.at(mouse.at).is_some_and(|(.., node)| overflows(node)) {
        return;
    }
    mouse.scrolled += if wheel.unit == MouseScrollUnit::Line { wheel.y } else { wheel.y / 80.0 };
    if mouse.scrolled.abs() >= 1.0 {
        mouse.is_in_use = false;
        commands.trigger(Wheel { up: std::mem::take(&mut mouse.scrolled) > 0.0 });
    }
}

/// Whether an area holds more than it shows, rounding aside.
pub fn overflows(area: &ComputedNode) -> bool {
    area.content_size.y > area.size.y + 1.0
}

fn click_for_screen_reader(
    mut requests: MessageReader<ActionRequest>,
    buttons: Nodes<OnClick>,
    disabled: Query<(), With<InteractionDisabled>>,
    mut commands: Commands,
) {
    let clicks = requests.read().filter(|request| request.action == accesskit::Action::Click);
    // Only one click is handled in a frame, since it may close the screen that the others are meant for.
    if let Some(button) = clicks.filter_map(|request| Entity::try_from_bits(request.target_node.0)).last()
        && let Ok((_, OnClick(signal), ..)) = buttons.nodes.get(button)
        && buttons.is_on_top_screen(button)
        && !disabled.contains(button)
    {
        signal.send(&mut commands);
    }
}
