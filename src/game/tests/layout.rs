//! Tests that every screen can be read at every window size, with the largest text.

use std::fs;

use bevy::prelude::*;
use bevy::text::{ComputedTextBlock, TextLayoutInfo};
use bevy::ui_widgets::ScrollArea;

use super::*;
use crate::game::input::{BoardSlot, KeyScope, Keymap, OnClick};
use crate::game::profile::Preferences;
use crate::game::screen::Active;
use crate::game::ui::key_hints::MOST_HINTS;
use crate::save::TextSize;

const WINDOWS: [(u32, u32); 4] = [(800, 480), (911, 430), (1280, 720), (700, 1000)];
const PHONES: [(u32, u32); 2] = [(360, 640), (640, 360)];
const TABLETS: [(u32, u32); 2] = [(768, 1024), (1024, 768)];

/// A level that fills the screens: it has many unreachable documents, many warnings, and long texts.
const WORDY: &str = r#"Level(
    name: "The Most Worshipful Company of Wholesale Marmalade Merchants", author: "Wilhelmina Wollstonecraft-Montgomery",
    tip: "A tip may run on for a good while, as this one does, and it must still be read to its very end, in any window, however narrow that window is, and however large the letters are that the player has asked for.",
    hints: ["A nudge may run on for a good while too, as this one does, and it must also be read to its very end."],
    idea: "An idea is a sentence or two, and these are about as long as anyone would care to write them, with a clause here and a clause there.",
    brief: "A brief is a sentence or two on why we are here, and this one takes its time about getting to the point, as some do.",
    loot: ["A line of loot may be a long one too, with a whole letter in it, from the greeting to the postscript."],
    keys: "mnopqrstuvwxyz",
    map: ["*****************", "B$*C$*D$d*$*e$E**", "*****************", "F$*G$*H$*I$*J$***", "***************.*", "..$..a..A.$.....*", "*****************"],
)"#;

impl Headless {
    /// Checks at each size that every text fits its node, is in the window or can be scrolled to, and covers no other.
    #[track_caller]
    fn expect_readable(&mut self, screen: &str) {
        let is_editing =
            self.app.world_mut().query::<&KeyScope>().iter(self.app.world()).any(|it| *it == KeyScope::Editor);
        let in_hand = if is_editing { TABLETS } else { PHONES };
        for ((width, height), is_touch) in in_hand.map(|it| (it, true)).into_iter().chain(WINDOWS.map(|it| (it, false)))
        {
            self.resize(width, height);
            self.app.world_mut().resource_mut::<Keymap>().is_touch = is_touch;
            self.settle();
            let (nodes, context) = (self.nodes(), format!("{screen} at {width}x{height}"));
            let (world, window) = (self.app.world(), Rect::new(0.0, 0.0, width as f32, height as f32));
            let ancestors =
                |node| std::iter::successors(Some(node), |&node| world.get::<ChildOf>(node).map(ChildOf::parent));
            let holds = |outer: Rect, inner: Rect| outer.inflate(1.5).union(inner) == outer.inflate(1.5);
            let mut seen: Vec<(&str, Rect)> = Vec::new();
            for node in nodes.into_iter().filter(|&node| ancestors(node).any(|it| world.get::<Active>(it).is_some())) {
                let (whole, shown) = self.area(node);
                assert!(
                    world.get::<BoardSlot>(node).is_none() || whole.size().min_element() >= 100.0,
                    "{context}: no room for the board"
                );
                let is_button = is_touch && world.get::<OnClick>(node).is_some();
                assert!(!is_button || whole.size().min_element() >= 43.0, "{context}: a button is {whole:?}");
                let Some(words) =
                    world.get::<Text>(node).map(|text| text.0.as_str()).filter(|it| !it.trim().is_empty())
                else {
                    continue;
                };
                let is_on_board = ancestors(node).any(|it| world.get::<BoardSlot>(it).is_some());
                let is_being_typed = words.contains('\u{a0}');
                if is_on_board || is_being_typed {
                    continue;
                }
                let lines = world.get::<TextLayoutInfo>(node).unwrap();
                let last_letter = lines.glyphs.iter().map(|glyph| glyph.position.x).fold(0.0, f32::max);
                let glyphs = Rect::from_corners(
                    whole.min,
                    whole.min + Vec2::new(last_letter, lines.size.y * lines.scale_factor),
                );
                assert!(holds(whole, glyphs), "{context}: {words:?} takes {glyphs:?} of {whole:?}");
                let mut reachable = whole;
                for outer in ancestors(node).skip(1) {
                    let area = self.area(outer).0;
                    if world.get::<ScrollArea>(outer).is_some() {
                        assert!(area.height() >= whole.height().min(60.0), "{context}: no room to scroll to {words:?}");
                        (reachable.min.y, reachable.max.y) = (area.min.y, area.max.y);
                    }
                    assert!(holds(area, reachable), "{context}: {words:?} at {reachable:?} leaves {area:?}");
                }
                assert!(holds(window, reachable), "{context}: {words:?} is off the screen");
                let covered = seen.iter().find(|(_, other)| other.intersect(shown).size().min_element() > 1.5);
                assert!(covered.is_none(), "{context}: {words:?} covers {covered:?}");
                seen.push((words, shown));
            }
            assert!(seen.len() > 3, "{context} is empty");
            assert!(self.key_hints().len() <= MOST_HINTS, "{context} has the hints {:?}", self.key_hints());
        }
    }
}

fn with_largest_text(mut game: Headless) -> Headless {
    game.app.world_mut().resource_mut::<Preferences>().settings.text_size = TextSize::Largest;
    game
}

#[test]
fn the_menus_can_be_read() {
    let home = tempfile::tempdir().unwrap();
    let pack = home.path().join("levels/a-pack-whose-name-goes-on-and-on-for-ever/and-a-chapter-in-it");
    fs::create_dir_all(&pack).and_then(|()| fs::write(pack.join("1.ron"), WORDY)).unwrap();
    let mut game = with_largest_text(Headless::new(Start::Title, Some(home.path())));
    for (keys, screen) in [
        ("Down Enter", "the levels"),
        ("f", "the case file"),
        ("Esc Left", "a pack"),
        ("Enter Right Esc Up Up Enter", "the title"),
        ("Down Enter", "endless"),
        ("Esc Down Enter", "the calendar"),
        ("Esc Down Down Enter", "the help"),
        ("Esc Down Enter", "the settings"),
        ("Up Enter Down Enter Left", "the keys"),
    ] {
        game.tap(keys);
        game.expect_readable(screen);
    }
}

#[test]
fn play_the_result_and_the_editor_can_be_read() {
    let home = tempfile::tempdir().unwrap();
    ["1.ron", "2.ron"].into_iter().for_each(|name| fs::write(home.path().join(name), WORDY).unwrap());
    let mut game = with_largest_text(opening(home.path(), Some(&home.path().join("home"))));
    for (keys, screen, words) in [
        ("h", "play", "more|"),
        ("Esc", "the pause menu", "Paused"),
        ("Esc Enter", "a question", "Leave already?"),
        (
            "Esc Shift+Tab Right Left Right Right Right Left Right Shift+Right Shift+Right Shift+Right Left Right",
            "play",
            "2 / ",
        ),
        ("Shift+Left Shift+Left Shift+Left Enter", "the result", "nobody can reach"),
        ("k", "sharing", "Copy to share"),
        ("Esc v", "the replay", "hide route"),
        ("Esc Esc Up Up Up Enter", "the editor", "Greedy play"),
        ("Ctrl+d", "the details", "Keys held at the start"),
        ("Esc Esc Up Up Enter Enter Enter Down Enter", "a failed result", "missed"),
        ("Esc Down Down Enter", "the ending", "the last job"),
    ] {
        game.tap(keys);
        game.expect_readable(screen);
        game.expect(words);
    }
}

#[test]
fn the_editors_lists_and_questions_can_be_read() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("a-level-whose-file-has-a-name-that-goes-on-and-on-for-ever.ron");
    fs::write(&path, WORDY).unwrap();
    let file = crate::editing::LevelFile::open(&path, 0).unwrap();
    let mut game = with_largest_text(Headless::new(Start::Edit(file), Some(home.path())));
    for (keys, title) in [("F1", "Commands"), ("F4", "Props"), ("Ctrl+o", "Open"), ("F2", "Pack"), ("Ctrl+n", "New")] {
        game.tap(keys);
        game.expect_readable(title);
        game.expect(&format!("|{title}|"));
        game.tap("Esc");
    }
}

#[test]
fn the_pack_view_can_be_read() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("pack.ron");
    fs::write(
        &path,
        format!("Pack(chapters: [(name: {0:?}, opening: {0:?}, levels: [{WORDY}, {WORDY}])])", "Long ".repeat(40)),
    )
    .unwrap();
    let mut game =
        with_largest_text(Headless::new(Start::Edit(crate::editing::LevelFile::open(&path, 1).unwrap()), None));
    for (keys, words) in [("F10", "the plan of level 1"), ("Up", "OPENING")] {
        game.tap(keys);
        game.expect_readable("the pack view");
        game.expect(words);
    }
}

#[test]
fn words_in_any_script_have_their_letters_and_keep_to_their_room() {
    for words in ["בית המרקחת הישן של העיר", "المتحف الوطني القديم", "钥匙与文件の館です", "열쇠 🔑🗝️ Ключ"]
    {
        let [name, author, tip] = [3, 1, 6].map(|times| vec![words; times].join(" "));
        let mut game = Headless::playing([crate::rules::Level { name, author, tip, ..level("$", "") }]);
        game.expect_readable(words);
        let world = game.app.world_mut();
        for (text, block) in world.query::<(&Text, &ComputedTextBlock)>().iter(world) {
            for line in block.buffer().lines() {
                let mut glyphs = Vec::new();
                line.runs().for_each(|run| run.clusters().for_each(|it| glyphs.extend(it.glyphs().map(|it| it.id))));
                assert!(!glyphs.contains(&0), "{:?} has a box for a letter", text.0);
            }
        }
    }
}

#[test]
fn a_chapters_end_and_a_retry_can_be_read() {
    let mut game = with_largest_text(Headless::new(Start::Play(Playlist::campaign(), 5), None));
    game.play_par();
    game.tap("r p Right");
    game.expect_readable("a retry");
    game.tap("p z Enter");
    game.go_on();
    game.expect_readable("a chapter's end");
    game.expect("Next chapter");
}

#[test]
fn a_chapters_closing_leaves_room_for_every_choice_under_it() {
    let mut game = Headless::new(Start::Play(Playlist::campaign(), 5), None);
    game.resize(1280, 720);
    game.play_par();
    game.go_on();
    game.settle();
    assert!(game.can_see("Next chapter") && game.can_see("Levels"));
}

#[test]
fn a_question_whose_words_wrap_shows_all_its_answers_without_scrolling() {
    let mut game = with_largest_text(playing(TWO_WINGS, ""));
    game.tap("Enter");
    for (width, height) in WINDOWS.into_iter().chain(PHONES) {
        game.resize(width, height);
        game.settle();
        assert!(game.can_see("Stay") && game.can_see("Leave"), "{width}x{height}");
    }
}

#[test]
fn what_does_not_fit_can_be_reached_by_keyboard() {
    let mut game = with_largest_text(Headless::new(Start::Title, None));
    game.resize(911, 430);
    game.tap("Up");
    game.settle();
    assert!(game.can_see("Quit") && !game.can_see("Start"));
    game.tap("Up Up Enter");
    game.settle();
    assert!(game.can_see("How to play") && game.can_see("walk") && !game.can_see("more ways to share"));
    game.tap(&"Down ".repeat(20));
    assert!(game.can_see("more ways to share"));
}
