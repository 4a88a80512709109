//! The title screen: the main menu, beside a picture of a heist.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use crate::art::Sprite;
use crate::format::{Source, one_line};
use crate::game::board::{BoardBuilt, BoardScene, Framing, Getaway, spawn_board};
use crate::game::destinations::Play;
use crate::game::frame::Frame;
use crate::game::input::{Keymap, paste};
use crate::game::level::{Campaign, Published};
use crate::game::platform::{self, PlatformEvent};
use crate::game::profile::Store;
use crate::game::screen::{Active, CloseRequested, MayObject, Screen, Shown, Top, Unwind, unwind};
use crate::game::sharing::Backup;
use crate::game::signal::{Call, Signal, calling};
use crate::game::ui::dialog::dialog;
use crate::game::ui::key_hints::{KeyHint, key_hints, menu_hints};
use crate::game::ui::menu::{Menu, MenuItem, list};
use crate::game::ui::widgets::panel;
use crate::game::ui::{Tone, View, WindowMetrics, board, column, icon, paragraph, row, scrolling};
use crate::play::{Entry, LevelSource, Playlist};
use crate::rules::{Change, Direction, Level, Pos, State};
use crate::save::Bookmark;

const MOTTO: &str = "Take every document in the fewest steps.";
/// The moves that the thief in the title's picture has made.
const PICTURE_MOVES: &str = "DDDDDDDDRRRUULURRRU";
/// The tile of the street beside which the van waits in that picture.
const PICTURE_VAN: Pos = Pos::new(3, 7);

pub fn plugin(app: &mut App) {
    app.init_resource::<Entries>().init_resource::<EntryNote>();
    app.add_observer(pose).add_observer(read_bookmark);
    app.add_observer(resume_after_crash).add_observer(consider_quitting);
    app.add_systems(Update, view.in_set(Frame::View));
}

/// Lets a feature's plugin put an item on the title screen.
pub fn add_entry(app: &mut App, label: &'static str, chosen: impl Into<Signal>) {
    app.world_mut().get_resource_or_init::<Entries>().0.push(MenuItem::new(label, chosen));
}

/// Works like [`add_entry`], for an item that a published pack goes without, since it leads away from that pack.
pub fn add_entry_of_main_game(app: &mut App, label: &'static str, chosen: impl Into<Signal>) {
    if !app.world().contains_resource::<Published>() {
        add_entry(app, label, chosen);
    }
}

#[derive(Resource, Default)]
pub struct Entries(Vec<MenuItem>);

/// A note, such as the daily streak, to show beside the title's menu item that sends the given signal.
#[derive(Resource, Default)]
pub struct EntryNote(pub Option<(Signal, String)>);

#[derive(Component, Default)]
#[require(Screen, MayObject)]
pub struct Title {
    bookmark: Option<Bookmark>,
}

#[derive(Component)]
struct Picture;

pub fn open(entries: Res<Entries>, published: Option<Res<Published>>, mut commands: Commands) {
    let quit = platform::OWNS_WINDOW.then(|| MenuItem::new("Quit", Unwind::Quit));
    let items = [MenuItem::new("Start", calling(play))].into_iter().chain(entries.0.clone()).chain(quit);
    let screen = commands.spawn((Title::default(), Menu::new(items))).id();
    let framing = Framing { overview: true, ..default() };
    if let Some(level) = published.and_then(|pack| pack.entries[0].level.clone().ok()) {
        spawn_board(&mut commands, screen, LevelSource::Given(level), (framing, Getaway::NoVan));
    } else if let Some(level) = picture() {
        spawn_board(
            &mut commands,
            screen,
            LevelSource::Given(level),
            (Picture, framing, Getaway::WaitingAt(PICTURE_VAN)),
        );
    }
}

fn picture() -> Option<Arc<Level>> {
    let source = Source::decode(Path::new("title.ron"), include_bytes!("../../../assets/title.ron").to_vec()).ok()?;
    Some(Arc::new(source.levels().next()?.ok()?.level))
}

fn pose(built: On<BoardBuilt>, mut pictures: Query<&mut BoardScene, With<Picture>>) {
    if let Ok(mut scene) = pictures.get_mut(built.entity) {
        let moves = PICTURE_MOVES.chars().filter_map(Direction::from_letter);
        scene.follow(&Change::Walked(State::start(&built.level).walk(&built.level.plan, moves)));
    }
}

fn read_bookmark(
    shown: On<Add, Active>,
    mut titles: Query<(&mut Title, &mut Menu)>,
    store: Res<Store>,
    campaign: Res<Campaign>,
) {
    if let Ok((mut title, mut menu)) = titles.get_mut(shown.entity) {
        title.bookmark = campaign.place_to_continue(&store);
        menu.items[0].label = if title.bookmark.is_some() { "Continue" } else { "Start" }.into();
    }
}

fn play(title: Single<&Title>, campaign: Res<Campaign>, mut commands: Commands) {
    let (list, index) = match title.bookmark.clone() {
        Some(Bookmark { origin, level }) => Playlist::locate_saved_level(origin, level, &campaign),
        None => (campaign.clone(), 0),
    };
    commands.trigger(Play::resumed(LevelSource::Listed(list, index)));
}

fn resume_after_crash(arrival: On<PlatformEvent>, title: Top<&Title>, mut commands: Commands) {
    if *arrival == PlatformEvent::Resume && title.bookmark.is_some() {
        commands.call(play);
    }
}

/// The title is the last screen to close, so this is the last chance to keep what could not be saved.
fn consider_quitting(_: On<CloseRequested>, _: Top<&Title>, store: Res<Store>, mut commands: Commands) {
    store.retry();
    if !store.has_unwritten_data() {
        return commands.call(quit);
    }
    let text = "Some of your progress could not be saved, and would be lost. A backup can hold it.";
    let answers = [
        MenuItem::closing("Stay"),
        MenuItem::new("Export a backup", Backup::Export),
        MenuItem::new("Quit and lose it", calling(quit)),
    ];
    commands.spawn(dialog("Quit without saving?", text, answers));
}

fn quit(title: Single<Entity, With<Title>>, mut commands: Commands) {
    commands.entity(*title).despawn();
    commands.call_with(unwind, Unwind::Quit);
}

/// Returns a published pack's name, and the line that goes under it.
fn name_and_credit(first: &Entry) -> (String, String) {
    let name = first.chapter.within.first().unwrap_or(&first.chapter.name);
    let author = first.level.as_ref().map_or(String::new(), |level| one_line(&level.author, 60));
    let credit =
        if author.is_empty() { "Made with Latchkey.".into() } else { format!("By {author}. Made with Latchkey.") };
    (one_line(name, 60), credit)
}

fn view(
    screen: Shown<(&Title, &Menu, &mut View)>,
    entry_note: Res<EntryNote>,
    published: Option<Res<Published>>,
    keymap: Res<Keymap>,
    metrics: Res<WindowMetrics>,
) {
    let (title, menu, mut view) = screen.into_inner();
    let (width, margin, size) = if metrics.is_compact() { (340.0, 24.0, 44.0) } else { (380.0, 44.0, 60.0) };
    let (name, motto) = published.map_or(("Latchkey".into(), MOTTO.into()), |pack| name_and_credit(&pack.entries[0]));
    let lettering = paragraph(&name, (8.0 * size / name.chars().count().max(8) as f32).max(0.5 * size), Tone::Text);
    let name = row([icon(Sprite::Logo, size), lettering.bold().grow()]).gap(16.0);
    let motto = paragraph(motto, size * 0.1 + 10.0, Tone::Muted);
    let items = (0..menu.items.len()).map(|index| {
        let place = title.bookmark.as_ref().filter(|_| index == 0);
        let own = entry_note.0.as_ref().filter(|(signal, _)| menu.items[index].chosen.as_ref() == Some(signal));
        let note = place.map(|it| &it.level.name).or(own.map(|(_, words)| words)).filter(|it| !it.is_empty());
        menu.item(index, note.map(|note| paragraph(one_line(note, 40), 15.0, Tone::Muted).shrink()), &metrics)
    });
    let (head, items) = (
        column([name, motto]).gap(6.0).pad(16.0, 0.0),
        panel([scrolling([list("Latchkey", items)])]).pad(14.0, 10.0).shrink(),
    );
    let page = match metrics.is_portrait() {
        true => column([head, board().min_height(130.0), items]).gap(8.0),
        false => {
            let words = column([head, items]).gap(size * 0.4).up_to(width);
            let words =
                words.style(|node| (node.height, node.justify_content) = (percent(100), JustifyContent::Center));
            row([words, board()]).gap(margin * 0.7)
        }
    };
    let paste = KeyHint::new(keymap.printed("Ctrl+v"), "open a copied link").clicking(calling(paste));
    let hints = menu_hints("open").into_iter().chain([if metrics.has_rail() { paste.for_keys() } else { paste }]);
    view.set_if_neq(View::of(column([page.grow().pad(margin, margin / 2.0), key_hints(hints)])));
}
