//! Menus: lists with one item in focus, worked by keys or mouse. Choosing an item sends its signal.

use std::borrow::Cow;

use accesskit::Role;
use bevy::prelude::*;

use super::widgets::framed;
use super::{Element, Tone, WindowMetrics, column, paragraph, row, spacer, text};
use crate::game::cue::Cue;
use crate::game::input::{Command, Commanded, Wheel};
use crate::game::screen::Top;
use crate::game::signal::{Call, Signal, calling_with};
use crate::rules::Direction;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(navigate).add_observer(turn_wheel).add_observer(close_on_back);
}

/// A screen's menu. It must have at least one item.
#[derive(Component)]
pub struct Menu {
    pub focus: usize,
    pub items: Vec<MenuItem>,
}

#[derive(Clone)]
pub struct MenuItem {
    pub label: Cow<'static, str>,
    pub chosen: Option<Signal>,
    /// The signals that left and right send, if the item has a value to change.
    turned: Option<[Signal; 2]>,
}

#[derive(Component, Default)]
pub struct ClosesOnBack;

/// Marks a screen that closes when an item is chosen, before the item's signal is sent.
#[derive(Component, Default)]
pub struct ClosesOnChoice;

/// An action on the top screen's menu. Each first moves the focus to the item with this index.
#[derive(Clone, Copy, PartialEq)]
pub enum MenuAction {
    Focus(usize),
    Choose(usize),
    /// Changes the item's value to the next (`true`) or the previous (`false`).
    Turn(usize, bool),
}

impl From<MenuAction> for Signal {
    fn from(choice: MenuAction) -> Self {
        calling_with(pick, choice)
    }
}

impl MenuItem {
    pub fn new(label: impl Into<Cow<'static, str>>, chosen: impl Into<Signal>) -> Self {
        Self { label: label.into(), chosen: Some(chosen.into()), turned: None }
    }

    /// Makes an item that sends no signal, so it only closes a screen that has [`ClosesOnChoice`].
    pub fn closing(label: &'static str) -> Self {
        Self { label: label.into(), chosen: None, turned: None }
    }

    pub fn turning<S: Into<Signal>>(self, turned: impl Fn(bool) -> S) -> Self {
        Self { turned: Some([false, true].map(|up| turned(up).into())), ..self }
    }
}

impl Menu {
    pub fn new(items: impl IntoIterator<Item = MenuItem>) -> Self {
        Self { focus: 0, items: items.into_iter().collect() }
    }

    fn beside_focus(&self, forward: bool) -> MenuAction {
        MenuAction::Focus((self.focus + if forward { 1 } else { self.items.len() - 1 }) % self.items.len())
    }

    /// Shows every item as a plain label.
    pub fn view(&self, name: &str, metrics: &WindowMetrics) -> Element {
        list(name, (0..self.items.len()).map(|index| self.item(index, [], metrics)))
    }

    /// Shows one item: its label, with `rest` at the right.
    pub fn item(&self, index: usize, rest: impl IntoIterator<Item = Element>, metrics: &WindowMetrics) -> Element {
        let label = self.items[index].label.clone();
        let line = match metrics.is_narrow() {
            true => row([paragraph(label, 17.0, Tone::Text).shrink(), spacer()]).with(rest).gap(3.0).pad(8.0, 0.0),
            false => row([text(label, 19.0, Tone::Text), spacer()]).with(rest).gap(8.0).pad(16.0, 0.0),
        };
        framed(line.min_height(if metrics.is_compact() { 38.0 } else { 44.0 }), index == self.focus)
            .on_click(MenuAction::Choose(index))
            .on_hover(MenuAction::Focus(index))
            .focused(index == self.focus)
    }

    /// Shows an item with a value that left and right change, between two arrows.
    pub fn dial(&self, index: usize, value: &str, metrics: &WindowMetrics) -> Element {
        let label = &self.items[index].label;
        let arrow = |glyph, up, word| {
            let arrow =
                row([text(glyph, 19.0, Tone::Muted)]).centred().pad(8.0, 4.0).on_click(MenuAction::Turn(index, up));
            arrow.named(Role::Button, format!("{label}: {word}"))
        };
        let (size, width) = if metrics.is_narrow() { (16.0, 84.0) } else { (18.0, 120.0) };
        let shown = row([text(value, size, Tone::You).bold()]).centred().width(width);
        let item = self.item(index, [arrow("←", false, "previous"), shown, arrow("→", true, "next")], metrics);
        item.named(Role::Button, format!("{label}: {value}"))
    }
}

pub fn list(name: &str, items: impl IntoIterator<Item = Element>) -> Element {
    column(items).named(Role::List, name)
}

/// Returns the value after `now` in `all` if `up`, or else the one before it, wrapping round at the ends.
pub fn turned<T: Copy + PartialEq>(all: &[T], now: T, up: bool) -> T {
    let index = all.iter().position(|&it| it == now).unwrap_or(0);
    all[(index + if up { 1 } else { all.len() - 1 }) % all.len()]
}

fn navigate(input: On<Commanded>, menu: Top<&Menu>, mut commands: Commands) {
    commands.call_with(
        pick,
        match input.command {
            Command::Move(way @ (Direction::Up | Direction::Down)) => menu.beside_focus(way == Direction::Down),
            Command::Move(way) if !input.repeated => MenuAction::Turn(menu.focus, way == Direction::Right),
            Command::Next => menu.beside_focus(!input.modified),
            Command::Confirm => MenuAction::Choose(menu.focus),
            _ => return,
        },
    );
}

fn turn_wheel(wheel: On<Wheel>, menu: Top<&Menu>, mut commands: Commands) {
    commands.call_with(pick, menu.beside_focus(!wheel.up));
}

pub fn pick(
    In(choice): In<MenuAction>,
    top: Top<(Entity, &mut Menu, Has<ClosesOnChoice>)>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (screen, mut menu, closes) = top.into_inner();
    let (MenuAction::Focus(index) | MenuAction::Choose(index) | MenuAction::Turn(index, _)) = choice;
    if choice == MenuAction::Focus(menu.focus) {
        return;
    }
    menu.focus = index;
    cues.write(Cue::Tick);
    let MenuItem { chosen, turned, .. } = &menu.items[index];
    match choice {
        MenuAction::Choose(_) => {
            if closes {
                commands.entity(screen).despawn();
            }
            if let Some(signal) = chosen {
                signal.send(&mut commands);
            }
        }
        // In a dialog, left and right move the focus too, since players may think of the answers as a row.
        MenuAction::Turn(_, up) if closes => {
            menu.focus = index.saturating_add_signed(if up { 1 } else { -1 }).min(menu.items.len() - 1)
        }
        MenuAction::Turn(_, up) => {
            if let Some(signals) = turned {
                signals[usize::from(up)].send(&mut commands);
            }
        }
        MenuAction::Focus(_) => {}
    }
}

fn close_on_back(
    input: On<Commanded>,
    top: Top<(Entity, &ClosesOnBack)>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    if input.command == Command::Back {
        cues.write(Cue::Tick);
        commands.entity(top.0).despawn();
    }
}
