//! Random input through every screen.

use std::collections::BTreeSet;

use bevy::input::ButtonState;
use bevy::prelude::{Entity, IntoScheduleConfigs, NonSend, Update, Vec2};
use bevy::window::WindowCloseRequested;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;
use crate::game::Frame;
use crate::game::input::{Input, Pointer};
use crate::game::screens::Game;
use crate::game::window::Viewport;
use crate::rules::Pos;
use crate::save::{Folder, Saves};

const ACTIONS: usize = 100_000;
const KEYS: &str = "Up Down Left Right Up Down Left Right Up Down Left Right Down Down Enter Enter Enter Esc Tab Space \
    Shift+Tab Shift+Up Shift+Down Shift+Left Shift+Right z y r h v c m + - $ * . a Shift+A 7 é 열 Backspace Delete F5 \
    Ctrl+s Ctrl+z Ctrl+y Ctrl+d Ctrl+l Ctrl+r Ctrl+f Ctrl+p Ctrl+Up Ctrl+Right Ctrl+Shift+Down Ctrl+Shift+Left";
/// Words that only one screen shows.
const SCREENS: [&str; 15] = [
    "Daily heist|Level editor",
    "next chapter",
    "Another seed",
    "hold to run",
    "Held keys repeat",
    "Press a key",
    "next way in",
    "Paused",
    "Leave already?",
    "watch the solver",
    "hide solver",
    "That was the last job",
    "Greedy play",
    "Keys held at the start",
    "Save before you go?",
];

fn act(game: &mut Headless, random: &mut impl FnMut(usize) -> usize) {
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let at = Pos::new(random(20) as i32 - 3, random(14) as i32 - 3);
    let input = match random(400) {
        0 => return game.send(WindowCloseRequested { window: Entity::PLACEHOLDER }),
        1 => {
            return game.app.world_mut().resource_mut::<Viewport>().size =
                Vec2::new(random(2000) as f32, random(1200) as f32) + 1.0;
        }
        2..6 => return game.key(keys[random(4)], ButtonState::Pressed),
        6..10 => Input::Focus(random(110)),
        10..20 => Input::Choose(random(12)),
        20..24 => Input::Adjust(random(16), random(2) == 0),
        24..34 => Input::Pointer(Pointer::Down { at, secondary: random(4) == 0 }),
        34..38 => Input::Pointer(Pointer::Dragged(at)),
        38..46 => Input::Pointer(Pointer::Up),
        46..48 => Input::Wheel { up: random(2) == 0 },
        _ => return game.press(keys[random(keys.len())]),
    };
    game.game().handle(input);
}

#[test]
fn a_hundred_thousand_random_actions_panic_nowhere_and_leave_saves_that_load() {
    let home = tempfile::tempdir().unwrap();
    let mut generator = Pcg32::seed_from_u64(9328);
    let mut random = |below: usize| generator.next_u32() as usize % below;
    let (mut done, mut seen) = (0, BTreeSet::new());
    let mut game = Headless::new(Start::Title, Some(home.path()));
    // Unoptimised, Bevy spends most of the time on entities. Every screen is still laid out by `text`.
    let is_presenting = |game: NonSend<Game>| game.context.now.as_secs() % 100 < 12;
    game.app.configure_sets(Update, Frame::Present.run_if(is_presenting));
    while done < ACTIONS {
        game.relaunch(
            if random(3) == 0 { Start::Play(Playlist::campaign(), 39) } else { Start::Title },
            Some(home.path()),
        );
        // Remapping at random soon leaves no key that does anything.
        game.game().context.keymap = crate::game::input::Keymap::new(&Default::default());
        for _ in 0..150 {
            let burst = 1 + random(8);
            (0..burst).for_each(|_| act(&mut game, &mut random));
            game.frame(Duration::from_millis(random(120) as u64));
            done += burst;
            if game.game().is_over() {
                break;
            }
            let text = game.text();
            assert!(!text.contains("unreadable"), "{text}");
            seen.extend(SCREENS.into_iter().filter(|words| text.contains(words)));
        }
        game.game().abandon();
    }
    assert_eq!(seen, SCREENS.into());

    let saves = Saves::new(std::sync::Arc::new(Folder(home.path().into())));
    let levels: Vec<_> = Playlist::campaign().entries.into_iter().map(|entry| entry.level.unwrap()).collect();
    assert!(levels.iter().filter_map(|level| saves.record(crate::save::LevelId::of(level))).count() > 0);
    assert!(levels.iter().filter_map(|level| saves.run(level)).count() > 0);
    assert!(saves.bookmark().is_some() && saves.settings() != Default::default());
    assert_eq!(saves.take_notices(), [""; 0]);
}
