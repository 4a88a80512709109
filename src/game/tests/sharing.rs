//! Links, files and backups, out of one game and into another.

use std::fs;

use super::*;
use crate::format::link::Link;
use crate::game::platform::{Arrival, Request};
use crate::rules::Level;

fn at_home(home: &Path) -> Headless {
    Headless::new(Start::Title, Some(home))
}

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
    game.expect("Received|★3 / 3");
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
    assert_eq!((&*site, Link::read(&level).unwrap().cargo.name()), ("https://example.org/k/", "a"));
    game.tap("Esc k Down Enter");
    let mut receiver = at_home(other.path());
    receiver.paste(&game.clipboard());
    receiver.tap("Down Right Left Enter Enter");
    assert_eq!(receiver.rows(), "$b");
}

#[test]
fn a_link_from_the_editor_holds_the_draft_and_one_to_the_campaign_opens_there() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    game.tap("Down Down Down Down Enter $ F7");
    assert_eq!(Link::read(&game.clipboard()).unwrap().cargo.level(0), Some(&*game.level()));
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
    game.arrive(Arrival::Address(link[..40].into()));
    game.expect("This link was cut short");
    game.tap("Enter");
    assert_eq!(place(), (0, link[..40].into()));
    game.arrive(Arrival::Address("#endless/easy/4242.".into()));
    game.wait_for("SEED 4242");
    assert_eq!(place(), (1, "#endless/easy/4242".into()));
    game.arrive(Arrival::Address(link.clone()));
    game.tap("Esc");
    assert_eq!(place(), (2, link.clone()));
    for left in [(1, link), (0, String::new()), (0, String::new())] {
        game.arrive(Arrival::Back);
        assert_eq!(place(), left);
    }
}

#[test]
fn a_chosen_file_is_kept_as_ron_and_back_asks_about_unsaved_work() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    let file = |name: &str, text: &str| Arrival::File { name: name.into(), bytes: text.into() };
    game.arrive(file("bad.ron", "(map: [\"#\"])"));
    game.expect("bad.ron:1:9: `#` is not a tile");
    game.tap("Down Down Down Down Enter");
    game.arrive(file("grid.txt", "#$\r\n..\r\n"));
    game.expect("SAVED · GRID.RON");
    game.tap("a");
    game.arrive(Arrival::Back);
    game.expect("Save before you go?");
}

#[test]
fn a_backup_carries_progress_to_another_home() {
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let backup = home.path().join("backup.ron");
    let mut game = at_home(home.path());
    game.tap("Enter");
    game.play_par();
    for (home, keys, news) in [(&home, "Up Up Up", "All your progress is in"), (&other, "Up Up", "Imported 1 record")] {
        let mut game = at_home(home.path());
        game.tap(&format!("Up Up Enter {keys} Enter Ctrl+a"));
        game.paste(&format!("\"{}\"", backup.display()));
        game.tap("Enter");
        game.expect(news);
    }
    let mut game = at_home(other.path());
    game.expect("Continue|The Greenhouse");
    game.arrive(Arrival::File { name: "b.ron".into(), bytes: fs::read(backup).unwrap() });
    game.expect("You had 1 record as good or better");
}
