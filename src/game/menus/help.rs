//! The "How to play" screen, which explains the tiles, the scoring and the controls.

use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::Arc;

use bevy::prelude::*;

use super::title;
use crate::art::{Sprite, Thief, palette};
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded, Keymap, Place};
use crate::game::screen::{Screen, Shown, Top};
use crate::game::signal::calling_with;
use crate::game::ui::key_hints::KeyHint;
use crate::game::ui::menu::ClosesOnBack;
use crate::game::ui::widgets::{page, panel};
use crate::game::ui::{ScrollsByKeys, Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, text};
use crate::rules::{Letter, Level, Tile};

pub fn plugin(app: &mut App) {
    title::add_entry(app, "How to play", calling_with(open, None));
    app.add_observer(close_on_confirm).add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, ClosesOnBack, ScrollsByKeys)]
struct Help(Vec<(Sprite, &'static str)>);

const THIEF: (Sprite, &str) = (
    Sprite::Thief(Thief::PORTRAIT),
    "Walk in at any gap in the edge. Come and go as you like, and escape from the street.",
);

const TILES: [(Tile, &str); 9] = [
    (Tile::Document, "Take every document you can. Some may be out of anyone's reach."),
    (Tile::Key(Letter::A), "A key opens every door with its letter, and is never used up."),
    (Tile::Door(Letter::A), "A locked door in the outer wall can be your way out."),
    (Tile::Shutter, "A shutter closes for good when you step off it."),
    (Tile::Pick, "A lockpick opens one door whose key you lack, and is used up. That door stays open."),
    (Tile::Switch, "Each time you step on a switch, every gate flips."),
    (Tile::Gate { open: false }, "A flip opens the gates that are shut, and shuts those that are open."),
    (Tile::Prize, "A prize is a document. Taking it flips every gate, once."),
    (
        Tile::Guard,
        "A guard sees along his row and column. After each step, he walks one tile towards where he last saw you.",
    ),
];

const GUARD_SIGNS: [(Sprite, &str); 2] = [
    (
        Sprite::GuardGoal,
        "This is where a guard is going. He works shutters and switches on the way, and then stays there.",
    ),
    (Sprite::Catch, "A step onto this tile would be caught. It does not count, and nothing changes."),
];

const SCORING: [(Sprite, &str); 2] = [
    (Sprite::Arrow(palette::MUTED), "Steps inside count, and so do those in and out. The street is free."),
    (
        Sprite::Star { earned: true },
        "Take all that can be taken to earn a star. Two within 120% of par, the solver's fewest steps; three at par.",
    ),
];

const GESTURES: [(&str, &str); 5] = [
    ("Tap", "walk there"),
    ("Swipe", "one step"),
    ("Drag", "look round"),
    ("Pinch", "zoom"),
    ("Pause", "has every other action"),
];

/// Opens the help screen. Given a level, it explains only the kinds of tile that the level has.
pub fn open(In(level): In<Option<Arc<Level>>>, mut commands: Commands) {
    let used = level.map(|level| level.plan.tiles().map(|(_, tile)| discriminant(&tile)).collect::<HashSet<_>>());
    let tiles =
        TILES.into_iter().filter(|(tile, _)| used.as_ref().is_none_or(|used| used.contains(&discriminant(tile))));
    let signs = |tile| GUARD_SIGNS.into_iter().filter(move |_| tile == Tile::Guard);
    let tiles = tiles.flat_map(|(tile, rule)| [(Sprite::of(tile), rule)].into_iter().chain(signs(tile)));
    let rules = [THIEF].into_iter().chain(tiles).chain(SCORING);
    commands.spawn(Help(rules.collect()));
}

fn close_on_confirm(input: On<Commanded>, screen: Top<(Entity, &Help)>, mut commands: Commands) {
    if input.command == Command::Confirm {
        commands.entity(screen.0).despawn();
    }
}

fn view(screen: Shown<(&Help, &mut View)>, keymap: Res<Keymap>, metrics: Res<WindowMetrics>) {
    let (Help(rules), mut view) = screen.into_inner();
    let (size, side, gap) = if metrics.is_short() || rules.len() > 7 { (15.0, 36.0, 5.0) } else { (18.0, 48.0, 13.0) };
    let rules = rules
        .iter()
        .map(|&(sprite, words)| row([icon(sprite, side), paragraph(words, size, Tone::Text).grow()]).gap(16.0));
    let label = |command| keymap.label(command, Place::Play);
    let keys = [
        KeyHint::new(keymap.label_of_four(Command::Move, Place::Play), "walk"),
        KeyHint::new(label(Command::Modifier), "hold to dash"),
        KeyHint::new(label(Command::Next), "next way in"),
        KeyHint::new("Click", "walk there"),
        KeyHint::new(label(Command::Point), "count steps"),
        KeyHint::new(label(Command::Confirm), "escape"),
        KeyHint::new(format!("{} {}", label(Command::Undo), label(Command::Redo)), "undo, redo"),
        KeyHint::new(label(Command::Restart), "restart"),
        KeyHint::new(label(Command::Hint), "hint"),
        KeyHint::new(label(Command::BestTrail), "your best run"),
        KeyHint::new(format!("{} {}", label(Command::ZoomIn), label(Command::ZoomOut)), "zoom"),
        KeyHint::new(label(Command::WholePlan), "whole plan"),
        KeyHint::new(label(Command::Back), "pause"),
    ];
    let after_escape = [
        (Command::Confirm, "go on"),
        (Command::Restart, "try again"),
        (Command::Undo, "undo the escape"),
        (Command::Next, "next mistake"),
        (Command::Resume, "play on from it"),
        (Command::Hint, "advice on it"),
        (Command::NextLeg, "a little of the route"),
        (Command::Watch, "watch the solver"),
        (Command::WatchSender, "watch the sender"),
        (Command::CopyRoute, "copy your route"),
        (Command::CopyLink, "copy a link"),
        (Command::Share, "more ways to share"),
    ]
    .map(|(command, action)| KeyHint::new(label(command), action));
    let listed = |title, hints: Vec<KeyHint>| {
        let title = text(title, 16.0, Tone::You).bold();
        column([title]).with(hints.into_iter().flat_map(KeyHint::views)).gap(6.0).if_touch(false)
    };
    let lists = [listed("In play", keys.into()), listed("After an escape", after_escape.into())];
    let lists = if metrics.is_compact() { column(lists) } else { row(lists).stretch_children() };
    let gesture = |(name, action)| row([text(name, 15.0, Tone::You).bold(), text(action, 15.0, Tone::Muted)]).gap(8.0);
    let controls = panel([lists.gap(18.0).if_touch(false)]).with(GESTURES.map(|it| gesture(it).if_touch(true)));
    let (rules, controls) = (panel(rules).gap(gap + 6.0), controls.gap(gap));
    let panels = if metrics.is_narrow() { column([controls, rules]) } else { row([rules.grow(), controls]) };
    let body = scrolling([panels.stretch_children().gap(16.0)]).up_to(1180.0);
    view.set_if_neq(View::of(page(&keymap, "How to play", body, [])));
}
