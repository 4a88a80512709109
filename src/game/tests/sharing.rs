//! Tests of sharing levels between games by links and files, and of what the game tells the web page.

use std::fs;

use super::*;
use crate::format::link::Link;
use crate::game::platform::{PlatformEvent, Request};

fn challenge() -> String {
    let level = Level { name: "<b>Wings</b>".into(), ..level(TWO_WINGS, "") };
    let mut sender = Headless::playing([level]);
    sender.walk(&moves("DDDDRRLRRRUURLLLLL"));
    sender.tap("Enter l");
    sender.expect("Copied: a link with your route to beat. It opens when pasted");
    sender.clipboard()
}

#[test]
fn a_pasted_link_offers_a_score_to_beat_and_then_the_replay_and_is_kept_once() {
    let (home, link) = (tempfile::tempdir().unwrap(), challenge());
    let mut game = at_home(home.path());
    game.paste(&format!("Try this: {link}."));
    game.expect("<b>Wings</b>|");
    game.expect("to beat: 2 documents in 14 steps");
    game.expect_no("sender");
    game.walk(&moves(PAR_ROUTE));
    game.tap("Enter b");
    game.settle();
    game.expect("You beat the sender by 2 steps");
    game.expect("sender, step 14 of 14");
    game.tap("v");
    game.expect("solver, step 0 of 12");

    game.paste(&link);
    assert_eq!(fs::read_dir(home.path().join("levels/received")).unwrap().count(), 1);
    let mut game = at_home(home.path());
    game.tap("Down Enter");
    game.settle();
    game.expect("Received|←|→|★3 / 3");
    game.tap("Enter");
    game.expect("to beat");
}

#[test]
fn a_pack_goes_whole_from_the_pause_menu_at_the_address_in_the_settings() {
    let [pack, home, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    ["a", "b"].into_iter().for_each(|it| fs::write(pack.path().join(format!("{it}.ron")), format!("${it}")).unwrap());
    let mut game = opening(pack.path(), Some(home.path()));
    game.tap("Esc");
    game.click("Settings");
    game.settle();
    game.click("Address for links…");
    game.paste(" https://example.org/k/#old");
    game.tap("Enter Esc Esc l");
    let (site, level) = game.clipboard().split_once('#').map(|(a, b)| (a.to_owned(), format!("#{b}"))).unwrap();
    assert_eq!((&*site, Link::read(&level).unwrap().payload.name()), ("https://example.org/k/", "a"));
    game.tap("Esc k Down Enter");
    let mut receiver = at_home(other.path());
    receiver.paste(&game.clipboard());
    receiver.tap("Down Right Left Enter");
    receiver.go_on();
    assert_eq!(receiver.rows(), "$b");
}

#[test]
fn a_link_from_the_editor_holds_the_draft_and_one_to_the_campaign_opens_there() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    game.tap("Down Down Down Down Enter $ F7");
    assert_eq!(Link::read(&game.clipboard()).unwrap().payload.level(0), Some(&*game.level()));
    let mut sender = Headless::new(Start::Play(Playlist::campaign(), 3), None);
    sender.tap("l");
    let mut game = Headless::new(Start::Title, None);
    game.paste(&sender.clipboard());
    game.expect("CHAPTER 1 · LEVEL 4");
}

#[test]
fn the_address_bar_keeps_a_bad_link_and_back_closes_one_screen() {
    let (mut game, link) = (Headless::new(Start::Title, None), challenge());
    let requests = game.requests();
    let place = || {
        let shown = requests.try_iter().filter_map(|it| if let Request::Show(place) = it { Some(place) } else { None });
        shown.last().map(|place| (place.depth, place.address)).unwrap()
    };
    game.arrive(PlatformEvent::Address(link[..40].into()));
    game.expect("This link was cut short");
    game.tap("Enter");
    assert_eq!(place(), (0, link[..40].into()));
    game.arrive(PlatformEvent::Address("#endless/easy/4242.".into()));
    game.wait_for("SEED 4242");
    assert_eq!(place(), (1, "#endless/easy/4242".into()));
    game.arrive(PlatformEvent::Address(link.clone()));
    game.tap("Esc");
    assert_eq!(place(), (2, link.clone()));
    for left in [(1, link), (0, String::new()), (0, String::new())] {
        game.arrive(PlatformEvent::Back);
        assert_eq!(place(), left);
    }
}

#[test]
fn a_chosen_file_is_kept_as_ron_and_back_asks_about_unsaved_work() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    let file = |name: &str, text: &str| PlatformEvent::File { name: name.into(), bytes: text.into() };
    game.arrive(file("bad.ron", "(map: [\"#\"])"));
    game.expect("bad.ron:1:9: `#` is not a tile");
    game.tap("Down Down Down Down Enter");
    game.arrive(file("grid.txt", "#$\r\n..\r\n"));
    game.expect("SAVED · GRID.RON");
    game.tap("a");
    game.arrive(PlatformEvent::Back);
    game.expect("Save before you go?");
}

#[test]
fn a_link_that_chat_programs_would_cut_says_so_and_offers_a_file() {
    let tile = |index: u64| char::from(b'a' + (index.pow(3) % 10_007 % 26) as u8);
    let rows = Vec::from_iter((0..70).map(|y| (0..70).map(|x| tile(70 * y + x)).collect::<String>()));
    let (folder, mut game) = (tempfile::tempdir().unwrap(), playing(&rows.join(" "), ""));
    game.tap("l");
    game.expect("many chat programs cut a message at 2000");
    assert_eq!(Link::read(&game.clipboard()).unwrap().payload.level(0).unwrap().plan, game.level().plan);
    let path = folder.path().join("large.ron");
    game.tap("Down Enter Ctrl+a");
    game.paste(path.to_str().unwrap());
    game.tap("Enter");
    assert_eq!(opening(&path, None).level().plan, game.level().plan);
}

#[test]
fn the_page_is_told_every_bound_key_and_a_start_after_a_crash_resumes_the_run() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    let requests = game.requests();
    game.tap("Enter Right Right");
    game.settle();
    let Some(Request::Show(place)) = requests.try_iter().last() else { panic!("the page was not told") };
    let is_bound = |key: &str| place.bound_keys.iter().any(|it| it == key);
    assert!(place.is_playing && is_bound("Ctrl+z") && !is_bound("F5"));
    let mut game = at_home(home.path());
    game.arrive(PlatformEvent::Resume);
    assert_eq!(game.thief(), crate::rules::Pos::new(1, -1));
}

#[test]
fn a_gif_of_the_escape_is_saved_where_the_player_says() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("escape.gif");
    let mut game = playing(TWO_WINGS, PAR_ROUTE);
    game.tap("Enter k Up Up Enter");
    game.wait_for("Make a file to send");
    game.tap("Ctrl+a");
    game.paste(&path.to_string_lossy());
    game.tap("Enter");
    assert!(gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap().into_iter().count() > 2 * 12);
}
