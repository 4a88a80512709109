//! A stress test that sends random input through every screen.

use std::collections::BTreeSet;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::ButtonState;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;
use crate::game::board::BoardScene;
use crate::game::frame::Clock;
use crate::game::input::{Command, Commanded, Keymap, OnClick};
use crate::game::menus::chapter_end::{self, FinishedChapter};
use crate::game::menus::ending;
use crate::game::platform::PlatformEvent;
use crate::game::signal::Call;
use crate::game::ui::form::Form;
use crate::game::{app, profile, screen};
use crate::play::{Attempt, Beginning};

const ACTIONS: usize = 100_000;
const KEYS: &str = "Up Down Left Right Up Down Left Right Up Down Left Right Down Down Enter Enter Enter Esc Tab Space \
    Shift+Tab Shift+Up Shift+Down Shift+Left Shift+Right z y r h v n p t c m l k b f + - $ * . ! / % = & a Shift+A 7 é 열 Backspace Delete F5 \
    Ctrl+s Ctrl+z Ctrl+y Ctrl+d Ctrl+l Ctrl+r Ctrl+f Ctrl+p Ctrl+Up Ctrl+Right Ctrl+Shift+Down Ctrl+Shift+Left";
/// The editor's keys, which are pressed less often than [`KEYS`].
const EDITOR_KEYS: &str = "Ctrl+e Ctrl+a Ctrl+c Ctrl+x Ctrl+v Ctrl+g Ctrl+b Ctrl+h Ctrl+Shift+h Ctrl+t Ctrl+i Ctrl+k \
    Ctrl+Shift+i Ctrl+Shift+k 1 2 F1 F2 F3 F4 F6 F10 Ctrl+n PageUp PageDown Ctrl+PageUp Ctrl+PageDown";
/// For each screen that the test must reach, this lists words that only that screen shows.
const SCREENS: [&str; 20] = [
    "open a copied link",
    "earlier month",
    "Copy to share",
    "next district",
    "Another seed",
    "hold to dash",
    "Held keys repeat",
    "Press a key",
    "undo|Enter|escape",
    "puts the cursor away",
    "go back and play on",
    "Next chapter",
    "Paused",
    "Leave already?",
    "watch the solver",
    "hide route",
    "That was the last job",
    "Greedy play",
    "Keys held at the start",
    "Save before you go?",
];

fn act(game: &mut Headless, random: &mut impl FnMut(usize) -> usize) {
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let anywhere = Vec2::new(random(1400) as f32, random(800) as f32);
    match random(400) {
        0 => game.close_window(),
        1 => game.resize(1 + random(2000) as u32, 1 + random(1200) as u32),
        2..6 => game.key(keys[random(4)], ButtonState::Pressed),
        6..14 => game.point(anywhere),
        14..26 => {
            let world = game.app.world_mut();
            let buttons: Vec<_> = world.query_filtered::<Entity, With<OnClick>>().iter(world).collect();
            let place =
                buttons.get(random(buttons.len().max(1))).map_or(anywhere, |&button| game.area(button).0.center());
            game.click_at(place);
        }
        26..38 => {
            game.point(anywhere);
            game.button(if random(4) == 0 { MouseButton::Right } else { MouseButton::Left }, ButtonState::Pressed);
        }
        38..46 => game.button(MouseButton::Left, ButtonState::Released),
        46..48 => game.turn_wheel(if random(2) == 0 { 1.0 } else { -1.0 }),
        80..84 => {
            let phase = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Canceled][random(4)];
            game.finger(random(2) as u64, phase, anywhere);
        }
        84 => game.app.world_mut().commands().trigger(PlatformEvent::Back),
        48..80 => game.press(EDITOR_KEYS.split_whitespace().cycle().nth(random(1_000)).unwrap()),
        _ => game.press(keys[random(keys.len())]),
    }
}

/// Closes the screens for Open, Save As and backups as they appear, since they can reach any folder of the machine.
fn stay_at_home(app: &mut App) {
    #[derive(Resource, Default)]
    struct IsStraying(bool);

    app.init_resource::<IsStraying>().add_observer(|input: On<Commanded>, mut is_straying: ResMut<IsStraying>| {
        is_straying.0 = matches!(input.command, Command::Open | Command::SaveAs);
    });
    app.add_observer(|added: On<Add, Form>, forms: Query<&Form>, mut commands: Commands| {
        if forms.get(added.entity).unwrap().texts().iter().any(|text| Path::new(text).is_absolute()) {
            commands.entity(added.entity).try_despawn();
        }
    });
    app.add_observer(|added: On<Add, screen::Screen>, mut is_straying: ResMut<IsStraying>, mut commands: Commands| {
        if std::mem::take(&mut is_straying.0) {
            commands.entity(added.entity).try_despawn();
        }
    });
}

/// Ends the game and starts another, keeping the clock and the art that is rasterised.
fn relaunch(game: &mut Headless, start: Start, home: &Path) {
    let world = game.app.world_mut();
    world.run_system_cached(screen::close_all).unwrap();
    world.resource_mut::<Messages<AppExit>>().clear();
    profile::open(world, Arc::new(Folder(home.into())), Some(home.join("levels")));
    // Remapping at random soon leaves no key that does anything.
    world.insert_resource(Keymap::new(&BTreeMap::new()));
    app::open_first_screens(world, start);
}

/// Starts a game on the screen that `lot` picks. Random play would seldom win a level, so some games start at an ending.
fn start_somewhere(game: &mut Headless, lot: usize, home: &Path) {
    let small_levels = [0, 0, 3, 5];
    let start = small_levels.get(lot).map_or(Start::Title, |&level| Start::Play(Playlist::campaign(), level));
    relaunch(game, start, home);
    let (list, mut commands) = (Arc::new(Playlist::campaign()), game.app.world_mut().commands());
    match lot {
        4 => commands.call_with(chapter_end::open, FinishedChapter { list, last: 5, beginning: Beginning::Resumed }),
        5 => commands.call_with(ending::open, list),
        _ => {}
    }
    game.app.world_mut().flush();
}

fn expect_board_to_show_the_run(game: &mut Headless) {
    let world = game.app.world_mut();
    for (attempt, scene) in world.query::<(&Attempt, &BoardScene)>().iter(world) {
        // After an escape the board shows a loss or a replay.
        if attempt.verdict().is_none() {
            assert_eq!(scene.state(), attempt.run().state());
        }
    }
}

#[test]
fn a_hundred_thousand_random_actions_panic_nowhere_and_leave_saves_that_load() {
    let home = tempfile::tempdir().unwrap();
    let mut generator = Pcg32::seed_from_u64(9328);
    let mut random = |below: usize| generator.next_u32() as usize % below;
    let (mut done, mut seen) = (0, BTreeSet::new());
    let mut game = Headless::new(Start::Title, Some(home.path()));
    stay_at_home(&mut game.app);
    // The game's systems run in every frame. Bevy's layout is slow in a debug build, so it runs in one frame in eight.
    let is_laid_out = |clock: &Clock| clock.now.as_secs() % 100 < 12;
    let whole_frame = game.app.world().resource::<MainScheduleOrder>().labels.clone();
    while done < ACTIONS {
        start_somewhere(&mut game, random(12), home.path());
        for _ in 0..150 {
            let burst = 1 + random(8);
            (0..burst).for_each(|_| act(&mut game, &mut random));
            let is_whole = is_laid_out(game.app.world().resource());
            let schedules =
                if is_whole { whole_frame.clone() } else { vec![First.intern(), Update.intern(), Last.intern()] };
            game.app.world_mut().resource_mut::<MainScheduleOrder>().labels = schedules;
            game.frame(Duration::from_millis(random(120) as u64));
            done += burst;
            if game.is_over() {
                break;
            }
            expect_board_to_show_the_run(&mut game);
            let text = game.text();
            assert!(!text.contains("unreadable"), "{text}");
            seen.extend(SCREENS.into_iter().filter(|words| text.contains(words)));
        }
    }
    relaunch(&mut game, Start::Title, home.path());
    assert_eq!(seen, SCREENS.into());

    let saves = Saves::new(Arc::new(Folder(home.path().into())));
    let levels: Vec<_> = Playlist::campaign().entries.into_iter().map(|entry| entry.level.unwrap()).collect();
    assert!(levels.iter().filter_map(|level| saves.record(crate::save::LevelId::of(level))).count() > 0);
    assert!(levels.iter().filter_map(|level| saves.run(level)).count() > 0);
    assert!(saves.bookmark().is_some() && saves.settings() != Default::default());
    assert_eq!(saves.take_notices(), [""; 0]);
}
