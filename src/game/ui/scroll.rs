//! Adds scroll bars, scrolls by keys, and keeps the node that has the keyboard's focus in view.

use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;
use bevy::ui::{IgnoreScroll, UiSystems};
use bevy::ui_widgets::{ControlOrientation, ScrollArea, ScrollIntoView, Scrollbar, ScrollbarThumb};

use super::colour;
use crate::art::palette;
use crate::game::frame::FrameDemand;
use crate::game::input::{Command, Commanded, Mouse, overflows};
use crate::game::screen::{Active, Top};
use crate::rules::Direction;

/// How far one key press scrolls, in units of the interface.
const KEY_STEP: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputFocus>().add_observer(add_bar).add_observer(scroll_by_keys);
    app.add_systems(PostUpdate, (show_bars, follow_focus).after(UiSystems::Layout));
}

/// Marks a node that has the keyboard's focus. Each list has at most one.
#[derive(Component)]
pub(super) struct Focused;

/// Marks a screen that has nothing to focus, so that up and down scroll it.
#[derive(Component, Default)]
pub struct ScrollsByKeys;

fn add_bar(area: On<Add, ScrollArea>, mut commands: Commands) {
    let thumb = ScrollbarThumb { border_radius: BorderRadius::all(px(3)), ..default() };
    commands.spawn((
        ChildOf(area.entity),
        Scrollbar::new(area.entity, ControlOrientation::Vertical, 24.0),
        Node {
            position_type: PositionType::Absolute,
            right: px(1),
            top: px(0),
            width: px(6),
            height: percent(100),
            ..default()
        },
        (IgnoreScroll(BVec2::TRUE), ZIndex(1), Visibility::Hidden),
        children![(thumb, BackgroundColor(colour(palette::MUTED)))],
    ));
}

fn show_bars(bars: Query<(&Scrollbar, &mut Visibility)>, areas: Query<&ComputedNode>) {
    for (bar, mut visibility) in bars {
        let is_needed = areas.get(bar.target).is_ok_and(overflows);
        visibility.set_if_neq(if is_needed { Visibility::Inherited } else { Visibility::Hidden });
    }
}

/// Scrolls the focused node into view, and tells a screen reader about it. A node that the mouse has focused is not
/// scrolled to, because it is in view already and must not slide away under the pointer.
fn follow_focus(
    focused: Query<(Entity, Ref<Focused>, Ref<ComputedNode>)>,
    parents: Query<&ChildOf>,
    top: Single<(Entity, Ref<Active>)>,
    mouse: Res<Mouse>,
    mut input_focus: ResMut<InputFocus>,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    for (entity, focus, node) in focused.iter().filter(|(node, ..)| parents.root_ancestor(*node) == top.0) {
        if focus.is_changed() || top.1.is_added() {
            input_focus.set(entity, FocusCause::Navigated);
        }
        if (focus.is_changed() || node.is_changed()) && !mouse.is_in_use || node.is_added() {
            commands.trigger(ScrollIntoView { entity });
            *demand = FrameDemand::Moving;
        }
    }
}

fn scroll_by_keys(
    input: On<Commanded>,
    screen: Top<(Entity, &ScrollsByKeys)>,
    children: Query<&Children>,
    mut areas: Query<(&mut ScrollPosition, &ComputedNode), With<ScrollArea>>,
) {
    let step = match input.command {
        Command::Move(Direction::Up) => -KEY_STEP,
        Command::Move(Direction::Down) => KEY_STEP,
        _ => return,
    };
    let mut areas = areas.iter_many_mut(children.iter_descendants(screen.0));
    while let Some((mut position, node)) = areas.fetch_next() {
        let furthest = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
        position.y = (position.y + step).clamp(0.0, furthest);
    }
}
