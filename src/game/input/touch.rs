//! Handles touch input. A tap is a click, a swipe is a move, a drag scrolls, draws or pans, and a pinch zooms.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::ui_widgets::ScrollArea;

use super::pointer::{self, Nodes};
use super::{BoardPointer, BoardSlot, Command, KeyScope, Keymap, Mouse, OnClick, overflows};
use crate::game::frame::Clock;
use crate::game::screen::Active;
use crate::game::signal::Signal;
use crate::rules::Direction;

// Both distances are in logical pixels.
/// How far a finger may slip in a tap.
const SLIP: f32 = 10.0;
const SWIPE: f32 = 22.0;
/// On a plan that can be dragged, a finger that stays down longer than this takes no step.
const LONGEST_SWIPE: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fingers>();
}

/// Announces that fingers have moved on the board. Its points are in physical pixels.
#[derive(Event, Clone, Copy)]
pub struct Pinched {
    /// The point midway between the fingers before the move. `to` is the same point after it.
    pub from: Vec2,
    pub to: Vec2,
    /// The new distance between the fingers, divided by the old one. It is 1 for a single finger.
    pub factor: f32,
}

/// Announces a swipe that neither scrolls nor moves the thief.
#[derive(Event, Clone, Copy)]
pub struct Swiped(pub Direction);

#[derive(Resource, Default)]
pub struct Fingers {
    down: Vec<(u64, Vec2)>,
    /// Where and when the first finger came down.
    start: Vec2,
    since: Duration,
    gesture: Gesture,
    /// Whether the plan in view is larger than its area, so that a finger can move it.
    pub can_drag_plan: bool,
}

impl Fingers {
    pub fn are_pinching(&self) -> bool {
        self.gesture == Gesture::Pinching
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    /// The touch counts as a tap unless it turns into another gesture.
    #[default]
    Undecided,
    Scrolling(Entity),
    Drawing,
    /// The finger moves the plan. It was a swipe if it lifts soon, or if the plan cannot move.
    Sliding,
    Pinching,
    /// Nothing more happens until every finger has lifted.
    Spent,
}

pub(super) fn read(
    In(touch): In<TouchInput>,
    mut fingers: ResMut<Fingers>,
    scope: Query<&KeyScope, With<Active>>,
    (areas, slots, buttons): (Nodes<ScrollArea>, Nodes<BoardSlot>, Nodes<OnClick>),
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let Fingers { down, start, since, gesture, can_drag_plan } = &mut *fingers;
    let (at, window, earlier) = (touch.position, touch.window, down.clone());
    let button = |commands: &mut Commands, at, state| {
        commands
            .run_system_cached_with(|In(at), mut mouse: ResMut<Mouse>| (mouse.at, mouse.is_in_use) = (at, true), at);
        commands.run_system_cached_with(pointer::press, MouseButtonInput { button: MouseButton::Left, state, window });
    };
    match (touch.phase, down.iter().position(|(id, _)| *id == touch.id)) {
        (TouchPhase::Started, _) => {
            down.retain(|(id, _)| *id != touch.id);
            down.push((touch.id, at));
            *since = clock.now;
            if *gesture == Gesture::Drawing {
                button(&mut commands, at, ButtonState::Released);
            }
            (*start, *gesture) = (down[0].1, if down.len() == 1 { Gesture::Undecided } else { Gesture::Pinching });
        }
        (TouchPhase::Moved, Some(finger)) => {
            down[finger].1 = at;
            let (way, scope) = (at - *start, scope.single().copied().unwrap_or_default());
            if *gesture == Gesture::Undecided && way.length() > SLIP {
                match areas.at(*start).filter(|(.., node)| overflows(node)) {
                    Some((area, ..)) => *gesture = Gesture::Scrolling(area),
                    None if scope == KeyScope::Editor && slots.at(*start).is_some() => {
                        *gesture = Gesture::Drawing;
                        button(&mut commands, *start, ButtonState::Pressed);
                    }
                    None if way.length() > SWIPE => {
                        let can_slide = scope == KeyScope::Play && buttons.at(*start).is_none();
                        *gesture = if can_slide { Gesture::Sliding } else { Gesture::Spent };
                        if !can_slide {
                            commands.trigger(Swiped(direction_of(way)));
                        }
                    }
                    None => {}
                }
            }
            match (*gesture, &earlier[..], &down[..]) {
                (Gesture::Scrolling(area), [(_, before)], _) => {
                    commands.run_system_cached_with(scroll, (area, areas.physical(*before - at).y));
                }
                (Gesture::Drawing, ..) => commands.run_system_cached_with(pointer::move_to, at),
                (Gesture::Sliding, &[(_, before)], _) => {
                    commands.trigger(Pinched { from: slots.physical(before), to: slots.physical(at), factor: 1.0 });
                }
                (Gesture::Pinching, &[(_, a), (_, b)], &[(_, c), (_, d)]) => {
                    let (from, to) = (slots.physical(a.midpoint(b)), slots.physical(c.midpoint(d)));
                    commands.trigger(Pinched { from, to, factor: c.distance(d).max(SLIP) / a.distance(b).max(SLIP) });
                }
                _ => {}
            }
        }
        (TouchPhase::Ended | TouchPhase::Canceled, Some(finger)) => {
            down.remove(finger);
            match (*gesture, touch.phase) {
                (Gesture::Undecided, TouchPhase::Ended) => button(&mut commands, *start, ButtonState::Pressed),
                (Gesture::Sliding, TouchPhase::Ended) if !*can_drag_plan || clock.now - *since <= LONGEST_SWIPE => {
                    Signal::from(Command::Move(direction_of(at - *start))).send(&mut commands);
                }
                _ => {}
            }
            button(&mut commands, at, ButtonState::Released);
            commands.trigger(BoardPointer::<Vec2>::Over(None));
            *gesture = Gesture::Spent;
            // Touch mode starts only as the finger lifts, or the new layout would move its target from under it.
            commands.run_system_cached(|mut keymap: ResMut<Keymap>| keymap.is_touch = true);
        }
        (_, None) => {}
    }
}

fn direction_of(way: Vec2) -> Direction {
    match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}

fn scroll(In((area, pixels)): In<(Entity, f32)>, mut areas: Query<(&mut ScrollPosition, &ComputedNode)>) {
    if let Ok((mut position, node)) = areas.get_mut(area) {
        let furthest = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
        position.y = (position.y + pixels * node.inverse_scale_factor).clamp(0.0, furthest);
    }
}
