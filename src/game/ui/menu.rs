//! A list with one item in focus, worked by keys or by mouse. Each item triggers an event.

use std::borrow::Cow;

use accesskit::Role;
use bevy::prelude::*;

use super::widgets::framed;
use super::{Canvas, Element, Tone, column, paragraph, row, spacer, text};
use crate::game::cue::Cue;
use crate::game::input::{Command, Commanded, Wheel};
use crate::game::screen::Top;
use crate::game::signal::Signal;
use crate::rules::Direction;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(navigate).add_observer(turn_wheel).add_observer(pick).add_observer(close_on_back);
}

/// Never empty.
#[derive(Component)]
pub struct Menu {
    pub focus: usize,
    pub items: Vec<MenuItem>,
}

#[derive(Clone)]
pub struct MenuItem {
    pub label: Cow<'static, str>,
    chosen: Option<Signal>,
    /// For left and right.
    turned: Option<[Signal; 2]>,
}

#[derive(Component, Default)]
pub struct ClosesOnBack;

/// The screen closes, and then its item's event is triggered.
#[derive(Component, Default)]
pub struct ClosesOnChoice;

/// Each moves the top menu's focus to an item first.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Pick {
    Focus(usize),
    Choose(usize),
    /// Up or down.
    Turn(usize, bool),
}

impl MenuItem {
    pub fn new(label: impl Into<Cow<'static, str>>, chosen: impl Into<Signal>) -> Self {
        Self { label: label.into(), chosen: Some(chosen.into()), turned: None }
    }

    /// For a screen that [closes on a choice](ClosesOnChoice), and then does nothing more.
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

    fn beside_focus(&self, forward: bool) -> Pick {
        Pick::Focus((self.focus + if forward { 1 } else { self.items.len() - 1 }) % self.items.len())
    }

    /// Every item as a plain label.
    pub fn view(&self, name: &str, canvas: &Canvas) -> Element {
        list(name, (0..self.items.len()).map(|index| self.item(index, [], canvas)))
    }

    /// Its label, with `rest` at the right.
    pub fn item(&self, index: usize, rest: impl IntoIterator<Item = Element>, canvas: &Canvas) -> Element {
        let label = self.items[index].label.clone();
        let line = match canvas.is_narrow() {
            true => row([paragraph(label, 17.0, Tone::Text).shrink(), spacer()]).with(rest).gap(3.0).pad(8.0, 0.0),
            false => row([text(label, 19.0, Tone::Text), spacer()]).with(rest).gap(8.0).pad(16.0, 0.0),
        };
        framed(line.min_height(if canvas.is_compact() { 38.0 } else { 44.0 }), index == self.focus)
            .on_click(Pick::Choose(index))
            .on_hover(Pick::Focus(index))
            .focused(index == self.focus)
    }

    /// An item whose value is turned by left and right.
    pub fn dial(&self, index: usize, value: &str, canvas: &Canvas) -> Element {
        let label = &self.items[index].label;
        let arrow = |glyph, up, word| {
            let arrow = row([text(glyph, 19.0, Tone::Muted)]).centred().pad(8.0, 4.0).on_click(Pick::Turn(index, up));
            arrow.named(Role::Button, format!("{label}: {word}"))
        };
        let (size, width) = if canvas.is_narrow() { (16.0, 84.0) } else { (18.0, 120.0) };
        let shown = row([text(value, size, Tone::You).bold()]).centred().width(width);
        let item = self.item(index, [arrow("←", false, "previous"), shown, arrow("→", true, "next")], canvas);
        item.named(Role::Button, format!("{label}: {value}"))
    }
}

pub fn list(name: &str, items: impl IntoIterator<Item = Element>) -> Element {
    column(items).named(Role::List, name)
}

/// The next or the previous of `all`, going round.
pub fn turned<T: Copy + PartialEq>(all: &[T], now: T, up: bool) -> T {
    let index = all.iter().position(|&it| it == now).unwrap_or(0);
    all[(index + if up { 1 } else { all.len() - 1 }) % all.len()]
}

fn navigate(input: On<Commanded>, menu: Top<&Menu>, mut commands: Commands) {
    commands.trigger(match input.command {
        Command::Move(way @ (Direction::Up | Direction::Down)) => menu.beside_focus(way == Direction::Down),
        Command::Move(way) if !input.repeated => Pick::Turn(menu.focus, way == Direction::Right),
        Command::Next => menu.beside_focus(!input.modified),
        Command::Confirm => Pick::Choose(menu.focus),
        _ => return,
    });
}

fn turn_wheel(wheel: On<Wheel>, menu: Top<&Menu>, mut commands: Commands) {
    commands.trigger(menu.beside_focus(!wheel.up));
}

fn pick(
    pick: On<Pick>,
    top: Top<(Entity, &mut Menu, Has<ClosesOnChoice>)>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (screen, mut menu, closes) = top.into_inner();
    let (Pick::Focus(index) | Pick::Choose(index) | Pick::Turn(index, _)) = *pick;
    if *pick == Pick::Focus(menu.focus) {
        return;
    }
    menu.focus = index;
    cues.write(Cue::Tick);
    let MenuItem { chosen, turned, .. } = &menu.items[index];
    match *pick {
        Pick::Choose(_) => {
            if closes {
                commands.entity(screen).despawn();
            }
            chosen.iter().for_each(|signal| signal.trigger(&mut commands));
        }
        // A row of answers is as natural as a column.
        Pick::Turn(_, up) if closes => {
            menu.focus = index.saturating_add_signed(if up { 1 } else { -1 }).min(menu.items.len() - 1)
        }
        Pick::Turn(_, up) => turned.iter().for_each(|signals| signals[usize::from(up)].trigger(&mut commands)),
        Pick::Focus(_) => {}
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
