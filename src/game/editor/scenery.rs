//! A level's look: its theme, and the picker that puts a prop on a wall.

use accesskit::Role;
use bevy::prelude::*;

use super::Editor;
use super::tools::Pen;
use crate::art::Sprite;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Overlay, Screen, Shown, Top};
use crate::game::ui::key_hints::{KeyHint, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, turned};
use crate::game::ui::widgets::{framed, panel, veiled};
use crate::game::ui::{Notify, Tone, View, icon, row, scrolling, spacer, text};
use crate::rules::{Direction, Prop, Theme};

const COLUMNS: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Choice>().add_observer(read_key).add_observer(steer).add_observer(pick);
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, ClosesOnBack)]
struct Picker;

/// Among [`choices`]. It stays for the next wall.
#[derive(Resource, Default)]
struct Choice(usize);

#[derive(Event, Clone, Copy, PartialEq)]
enum Pick {
    Focus(usize),
    Place(usize),
}

fn choices() -> Vec<Option<Prop>> {
    [None].into_iter().chain(Prop::things().map(Some)).collect()
}

fn read_key(input: On<Commanded>, screen: Top<(&mut Editor, &Pen)>, mut commands: Commands) {
    let (mut editor, &Pen { cursor, .. }) = screen.into_inner();
    let level = editor.draft.level().clone();
    let news = match input.command {
        Command::Theme => {
            let name = turned(Theme::NAMES, level.theme.name(), !input.modified);
            return editor.alter(|level| level.theme = Theme::named(name).unwrap_or_default());
        }
        Command::Prop if !Prop::YARD.can_stand(&level.plan, cursor) => {
            commands.spawn(Picker);
            return;
        }
        Command::Prop if level.scenery.iter().any(|&(_, pos)| pos == cursor) => {
            editor.alter(|level| level.scenery.retain(|&(_, pos)| pos != cursor));
            "This tile has no scenery now."
        }
        Command::Prop => {
            editor.alter(|level| level.scenery.push((Prop::YARD, cursor)));
            "This room is out of doors now. Props stand on walls."
        }
        _ => return,
    };
    commands.trigger(Notify(news.into()));
}

fn steer(input: On<Commanded>, _: Top<&Picker>, choice: Res<Choice>, mut commands: Commands) {
    let by = |steps: isize| Pick::Focus(choice.0.saturating_add_signed(steps).min(choices().len() - 1));
    commands.trigger(match input.command {
        Command::Move(Direction::Left) => by(-1),
        Command::Move(Direction::Right) => by(1),
        Command::Move(Direction::Up) => by(-(COLUMNS as isize)),
        Command::Move(Direction::Down) => by(COLUMNS as isize),
        Command::Confirm => Pick::Place(choice.0),
        Command::Erase => Pick::Place(0),
        _ => return,
    });
}

fn pick(
    pick: On<Pick>,
    picker: Top<(Entity, &Picker)>,
    under: Shown<(&mut Editor, &Pen)>,
    mut choice: ResMut<Choice>,
    mut commands: Commands,
) {
    let (Pick::Focus(index) | Pick::Place(index)) = *pick;
    choice.0 = index;
    if *pick == Pick::Place(index) {
        let (mut editor, &Pen { cursor, .. }) = under.into_inner();
        editor.alter(|level| {
            level.scenery.retain(|&(_, pos)| pos != cursor);
            level.scenery.extend(choices()[index].map(|prop| (prop, cursor)));
        });
        commands.entity(picker.0).despawn();
    }
}

fn view(mut screen: Shown<(&Picker, &mut View)>, choice: Res<Choice>) {
    let (choices, name) = (choices(), |prop: Option<Prop>| prop.map_or("no prop", Prop::name));
    let cell = |index: usize| {
        let Some(&prop) = choices.get(index) else { return spacer() };
        let picture = prop.map_or(text("×", 22.0, Tone::Muted), |prop| icon(Sprite::Prop(prop), 40.0));
        let cell = framed(row([picture]).centred().height(48.0).grow(), index == choice.0).on_click(Pick::Place(index));
        cell.on_hover(Pick::Focus(index)).named(Role::Button, name(prop)).focused(index == choice.0)
    };
    let lines = (0..choices.len()).step_by(COLUMNS).map(|first| row((first..first + COLUMNS).map(cell)));
    let hints = menu_hints("put on this wall").into_iter().chain([KeyHint::new("Esc", "back").clicking(Command::Back)]);
    let panel = panel([
        row([text("Props", 24.0, Tone::Text).bold(), spacer(), text(name(choices[choice.0]), 18.0, Tone::You)]),
        scrolling(lines).named(Role::Grid, "Props"),
        row(hints.flat_map(KeyHint::views)).centred().wrapping().gap(16.0),
    ]);
    screen.1.set_if_neq(View::of(veiled(panel.up_to(600.0).named(Role::Dialog, "Props"))));
}
