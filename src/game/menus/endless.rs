//! The Endless screen, on which the player chooses the difficulty, variety and seed of a generated level.

use std::sync::Arc;

use bevy::prelude::*;

use super::title;
use crate::design::{Difficulty, Recipe, Variety};
use crate::game::destinations::Play;
use crate::game::frame::{Frame, FrameDemand};
use crate::game::input::{Command, Commanded, Keymap, Typed};
use crate::game::level::LevelMaking;
use crate::game::platform::{PlatformEvent, Request};
use crate::game::profile::{KnownHabits, Store};
use crate::game::screen::{Screen, Shown, Top};
use crate::game::signal::{Signal, calling, calling_with};
use crate::game::ui::key_hints::{KeyHint, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, Menu, MenuItem, list, turned};
use crate::game::ui::widgets::{page, panel, preview};
use crate::game::ui::{Tone, View, WindowMetrics, column, paragraph, row, scrolling, text};
use crate::play::{LevelSource, random_seed};
use crate::rules::Level;

const PLAY: usize = 0;
const DIFFICULTY: usize = 1;
const VARIETY: usize = 2;
const SEED: usize = 3;
const SHUFFLE: usize = 4;

pub fn plugin(app: &mut App) {
    title::add_entry_of_main_game(app, "Endless", calling(open));
    app.add_observer(type_digits).add_observer(erase_digit).add_observer(take_answer);
    app.add_systems(Update, (make_ahead.in_set(Frame::Advance), view.in_set(Frame::View)));
}

#[derive(Component)]
#[require(Screen, ClosesOnBack)]
struct Endless {
    recipe: Recipe,
    /// Whether the player typed the seed. If not, the next digit replaces the seed instead of being added to it.
    is_typed: bool,
    /// Whether the last text typed was refused, because it did not make a valid seed.
    is_refused: bool,
    /// The level that the recipe gives, once it has been made.
    level: Option<Arc<Level>>,
}

#[derive(Clone, Copy, PartialEq)]
enum RecipeChoice {
    Play,
    TurnDifficulty(bool),
    TurnVariety(bool),
    TurnSeed(bool),
    Retype,
    Shuffle,
}

impl From<RecipeChoice> for Signal {
    fn from(choice: RecipeChoice) -> Self {
        calling_with(change_recipe, choice)
    }
}

pub fn open(habits: Res<KnownHabits>, mut commands: Commands) {
    let menu = Menu::new([
        MenuItem::new("Play", RecipeChoice::Play).turning(RecipeChoice::TurnDifficulty),
        MenuItem::new("Difficulty", RecipeChoice::TurnDifficulty(true)).turning(RecipeChoice::TurnDifficulty),
        MenuItem::new("Kind", RecipeChoice::TurnVariety(true)).turning(RecipeChoice::TurnVariety),
        MenuItem::new("Seed", RecipeChoice::Play).turning(RecipeChoice::TurnSeed),
        MenuItem::new("Another seed", RecipeChoice::Shuffle),
    ]);
    let (difficulty, variety) = habits.endless.unwrap_or((Difficulty::Medium, Variety::Gadgets));
    let recipe = Recipe { seed: random_seed(), difficulty, variety };
    commands.spawn((Endless { recipe, is_typed: false, is_refused: false, level: None }, menu));
}

fn change_recipe(
    In(choice): In<RecipeChoice>,
    screen: Top<(Entity, &mut Endless)>,
    keymap: Res<Keymap>,
    (store, mut habits): (Res<Store>, ResMut<KnownHabits>),
    mut commands: Commands,
) {
    let (entity, mut screen) = screen.into_inner();
    let Endless { recipe, is_typed, is_refused, .. } = &mut *screen;
    *is_refused = false;
    match choice {
        RecipeChoice::Play => {
            commands.entity(entity).despawn();
            commands.trigger(Play::resumed(LevelSource::endless(*recipe)));
        }
        RecipeChoice::TurnDifficulty(up) => recipe.difficulty = turned(&Difficulty::ALL, recipe.difficulty, up),
        RecipeChoice::TurnVariety(up) => recipe.variety = turned(&Variety::ALL, recipe.variety, up),
        RecipeChoice::TurnSeed(up) => recipe.seed = recipe.seed.saturating_add_signed(if up { 1 } else { -1 }),
        RecipeChoice::Retype => {
            *is_typed = false;
            if keymap.is_touch {
                commands.trigger(Request::AskForText { label: "Seed".into(), text: recipe.seed.to_string() });
            }
        }
        RecipeChoice::Shuffle => (recipe.seed, *is_typed) = (random_seed(), false),
    }
    habits.change(&store, |habits| habits.endless = Some((recipe.difficulty, recipe.variety)));
}

fn type_digits(digits: On<Typed>, _: Top<&Endless>, mut commands: Commands) {
    commands.run_system_cached_with(add_digits, digits.0.clone());
}

fn add_digits(digits: In<String>, screen: Query<(&mut Endless, &mut Menu)>) {
    // If the text was a pasted link, opening it has closed this screen by now.
    let Some((mut screen, mut menu)) = screen.into_iter().next() else { return };
    let so_far = if screen.is_typed { screen.recipe.seed } else { 0 };
    let seed = format!("{so_far}{}", digits.0.trim()).parse();
    screen.is_refused = seed.is_err();
    if let Ok(seed) = seed {
        (screen.recipe.seed, screen.is_typed, menu.focus) = (seed, true, SEED);
    }
}

fn take_answer(arrival: On<PlatformEvent>, _: Top<&Endless>, mut commands: Commands) {
    if let PlatformEvent::Text(digits) = &*arrival {
        commands.run_system_cached_with(add_digits, digits.clone());
    }
}

fn erase_digit(input: On<Commanded>, screen: Top<(&mut Endless, &mut Menu)>) {
    let (mut screen, mut menu) = screen.into_inner();
    if input.command == Command::Erase {
        screen.recipe.seed /= 10;
        (screen.is_typed, screen.is_refused, menu.focus) = (true, false, SEED);
    }
}

fn make_ahead(mut screen: Top<&mut Endless>, mut maker: ResMut<LevelMaking>, mut demand: ResMut<FrameDemand>) {
    screen.level = maker.level(screen.recipe);
    demand.wait_while(screen.level.is_none() && !maker.has_failed());
}

fn view(screen: Shown<(&Endless, &Menu, &mut View)>, keymap: Res<Keymap>, metrics: Res<WindowMetrics>) {
    let (Endless { recipe, is_refused, level, .. }, menu, mut view) = screen.into_inner();
    let caret = if menu.focus == SEED { "_" } else { " " };
    let items = [
        menu.item(PLAY, [], &metrics),
        menu.dial(DIFFICULTY, &recipe.difficulty.to_string(), &metrics),
        menu.dial(VARIETY, recipe.variety.name(), &metrics),
        menu.item(SEED, [text(format!("{}{caret}", recipe.seed), 18.0, Tone::You).code()], &metrics)
            .on_click(RecipeChoice::Retype),
        menu.item(SHUFFLE, [], &metrics),
    ];
    let note = match is_refused {
        true => paragraph(format!("A seed is a whole number up to {}.", u64::MAX), 14.0, Tone::Loss),
        false => paragraph("A seed gives everyone the same building, with a proven par.", 14.0, Tone::Muted),
    };
    let choices = panel([scrolling([list("Endless", items)])]).pad(14.0, 6.0);
    let choices = choices.style(|node| node.justify_content = JustifyContent::Center);
    let picture = panel([preview(level.clone()), note.centred_lines()]).grow();
    let body = match metrics.is_portrait() {
        true => column([picture, choices]).up_to(620.0).height(900.0),
        false => row([choices.width(if metrics.is_compact() { 370.0 } else { 420.0 }), picture])
            .stretch_children()
            .up_to(1040.0)
            .height(480.0),
    };
    let body = body.gap(12.0);
    let hints = menu_hints("confirm").into_iter().chain([KeyHint::new("0–9", "type a seed")]);
    view.set_if_neq(View::of(page(&keymap, "Endless", body, hints)));
}
