//! Edits a level's look: its theme, which rooms are out of doors, and the props on its walls.

use accesskit::Role;
use bevy::prelude::*;

use super::Editor;
use crate::art::{Mount, Sprite};
use crate::editing::Pen;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Overlay, Screen, Shown, Top};
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::key_hints::{KeyHint, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, turned};
use crate::game::ui::widgets::{framed, panel, veiled};
use crate::game::ui::{Notify, Tone, View, icon, row, scrolling, spacer, text};
use crate::rules::{Direction, Prop, Theme};

const COLUMNS: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_observer(decorate_by_key).add_observer(steer);
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, ClosesOnBack)]
struct Picker;

/// The index in [`choices`] of the prop in focus. It is a resource so that the picker remembers it for the next wall.
#[derive(Resource, Default)]
struct Focus(usize);

#[derive(Clone, Copy, PartialEq)]
enum PropChoice {
    Focus(usize),
    Place(usize),
}

impl From<PropChoice> for Signal {
    fn from(choice: PropChoice) -> Self {
        calling_with(choose_prop, choice)
    }
}

fn choices() -> Vec<Option<Prop>> {
    [None].into_iter().chain(Prop::things().map(Some)).collect()
}

fn decorate_by_key(input: On<Commanded>, screen: Top<(&mut Editor, &Pen)>, mut commands: Commands) {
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
    commands.notify(news);
}

fn steer(input: On<Commanded>, _: Top<&Picker>, focus: Res<Focus>, mut commands: Commands) {
    let by = |steps: isize| PropChoice::Focus(focus.0.saturating_add_signed(steps).min(choices().len() - 1));
    commands.call_with(
        choose_prop,
        match input.command {
            Command::Move(Direction::Left) => by(-1),
            Command::Move(Direction::Right) => by(1),
            Command::Move(Direction::Up) => by(-(COLUMNS as isize)),
            Command::Move(Direction::Down) => by(COLUMNS as isize),
            Command::Confirm => PropChoice::Place(focus.0),
            Command::Erase => PropChoice::Place(0),
            _ => return,
        },
    );
}

fn choose_prop(
    In(choice): In<PropChoice>,
    picker: Top<(Entity, &Picker)>,
    under: Shown<(&mut Editor, &Pen)>,
    mut focus: ResMut<Focus>,
    mut commands: Commands,
) {
    let (PropChoice::Focus(index) | PropChoice::Place(index)) = choice;
    focus.0 = index;
    if choice == PropChoice::Place(index) {
        let (mut editor, &Pen { cursor, .. }) = under.into_inner();
        editor.alter(|level| {
            level.scenery.retain(|&(_, pos)| pos != cursor);
            level.scenery.extend(choices()[index].map(|prop| (prop, cursor)));
        });
        commands.entity(picker.0).despawn();
    }
}

fn view(mut screen: Shown<(&Picker, &mut View)>, focus: Res<Focus>) {
    let (choices, name) = (choices(), |prop: Option<Prop>| prop.map_or("no prop", Prop::name));
    let cell = |index: usize| {
        let Some(&prop) = choices.get(index) else { return spacer() };
        let picture = prop.map_or(text("×", 22.0, Tone::Muted), |prop| icon(Sprite::Prop(prop, Mount::Alone), 40.0));
        let cell =
            framed(row([picture]).centred().height(48.0).grow(), index == focus.0).on_click(PropChoice::Place(index));
        cell.on_hover(PropChoice::Focus(index)).named(Role::Button, name(prop)).focused(index == focus.0)
    };
    let lines = (0..choices.len()).step_by(COLUMNS).map(|first| row((first..first + COLUMNS).map(cell)));
    let hints = menu_hints("put on this wall").into_iter().chain([KeyHint::new("Esc", "back").clicking(Command::Back)]);
    let panel = panel([
        row([text("Props", 24.0, Tone::Text).bold(), spacer(), text(name(choices[focus.0]), 18.0, Tone::You)]),
        scrolling(lines).named(Role::Grid, "Props"),
        row(hints.flat_map(KeyHint::views)).centred().wrapping().gap(16.0),
    ]);
    screen.1.set_if_neq(View::of(veiled(panel.up_to(600.0).named(Role::Dialog, "Props"))));
}
