//! Tests of the campaign from the title screen to the ending, and of generated levels.

use super::*;
use crate::art::{Mount, Sprite, Wall};
use crate::play::Entry;
use crate::rules::{Level, Pos, Prop, Theme};

impl Headless {
    fn make_par_on(&mut self, entry: &Entry) {
        let level = entry.level.as_ref().unwrap();
        self.expect(&format!("|{}|", level.name));
        self.expect_no(&level.idea);
        self.play_par();
        self.expect("★★★A perfect heist|New best|");
        self.expect(&format!("The idea|{}|", level.idea));
        self.tap("Enter");
    }
}

#[test]
fn the_solvers_routes_finish_the_campaign_and_its_side_jobs_with_three_stars_by_key_presses() {
    let (mut game, campaign) = (Headless::new(Start::Title, None), Playlist::campaign());
    game.tap("Enter");
    for (number, chapter) in (1..).zip(campaign.chapters()) {
        let main: Vec<_> = chapter.iter().filter(|entry| !entry.is_side_job).collect();
        main.iter().for_each(|entry| game.make_par_on(entry));
        game.settle();
        if number < campaign.chapters().count() {
            let (title, closing) = (&chapter[0].chapter, &chapter[0].story.closing);
            game.expect(&format!("THE END OF CHAPTER {number}|{title}|{closing}|{}", "★".repeat(3 * main.len())));
            game.expect("not a step wasted");
            game.tap("Enter");
        }
    }
    game.expect("Only the side jobs are left");
    game.expect(&campaign.entries.last().unwrap().story.closing);
    let main = campaign.entries.iter().filter(|entry| !entry.is_side_job).map(|entry| entry.level.as_ref().unwrap());
    let par: u32 = main.map(|level| crate::solver::par_within(level, u64::MAX).score.steps).sum();
    game.expect("|50 / 50|jobs done|");
    game.expect(&format!("|{par}|your steps|{par}|par|"));
    // The ending leads to the first unfinished side job, and a chapter's last side job leads to the next chapter.
    game.tap("Enter Enter");
    for (number, chapter) in (1..).zip(campaign.chapters()) {
        let side_jobs = chapter.iter().filter(|entry| entry.is_side_job);
        if number > 1 {
            game.expect(&format!("CHAPTER {number} · LEVEL 1|"));
            game.tap(&format!(
                "Esc Down Down Enter {} Enter",
                "Right ".repeat(chapter.len() - side_jobs.clone().count())
            ));
        }
        game.expect(&format!("CHAPTER {number} · SIDE JOB 1|"));
        side_jobs.for_each(|entry| game.make_par_on(entry));
    }
    game.settle();
    game.expect("The solver has nothing left to teach you");
    game.expect("300 / 300");
}

#[test]
fn a_chapters_end_counts_what_is_open_and_offers_its_side_jobs() {
    let campaign = Playlist::campaign();
    let last = campaign.entries.iter().position(|entry| entry.is_side_job).unwrap() - 1;
    let open = campaign.chapter_of(last).1.start..last;
    let mut game = Headless::new(Start::Play(campaign, last), None);
    game.play_par();
    game.tap("Enter");
    game.settle();
    game.expect(&format!("{} jobs can wait", open.len()));
    game.tap("Down Enter");
    game.expect("CHAPTER 1 · SIDE JOB 1|");
}

#[test]
fn nudges_come_before_the_solver_and_the_idea_waits_until_par_is_given_up() {
    let words =
        Level { hints: vec!["Look south.".into()], idea: "The key comes first.".into(), ..level(TWO_WINGS, "") };
    let mut game = Headless::playing([words]);
    game.tap("h");
    game.expect("Look south.");
    game.tap("h");
    game.wait_for("Par is still possible");
    game.tap("Down Down Right Left Enter");
    game.settle();
    game.expect_no("The key comes first.");
    game.tap("v Esc");
    game.expect("The idea|The key comes first.");
}

#[test]
fn the_board_shows_its_theme_its_props_and_its_yard() {
    let (theme, prop) = (Theme::named("brick").unwrap(), Prop::named("crate").unwrap());
    let scenery = vec![(prop, Pos::new(0, 0)), (prop, Pos::new(1, 1))];
    let tiles = Headless::playing([Level { theme, scenery, ..level("***. *$*. *.*.", "") }]).tiles();
    let corner = Wall { theme, neighbours: 0b0110, ..Wall::default() };
    assert_eq!(tiles[&Pos::new(0, 0)], [Sprite::Wall(corner), Sprite::Prop(prop, Mount::OnTop)]);
    let ground = |x, y| match tiles[&Pos::new(x, y)][..] {
        [Sprite::Ground(ground), ref rest @ ..] => Some((ground.theme, ground.is_yard, rest)),
        _ => None,
    };
    assert_eq!(ground(1, 1), Some((theme, false, &[Sprite::Document { taken: false }][..])));
    assert_eq!(ground(3, 1), Some((theme, true, &[][..])));
}

#[test]
fn endless_deals_the_typed_seed_then_the_next_and_keeps_records() {
    let mut game = Headless::new(Start::Title, None);
    for (keys, best) in [("Down Down Enter Down Down Left Up Up", "New best|"), ("Esc Up Up Enter Enter", "|")] {
        game.tap(&format!("{keys} 4 1 9 Backspace Enter"));
        game.wait_for("SEED 41 · MEDIUM|");
        game.play_par();
        game.expect(&format!("★★★A perfect heist|{best}"));
        game.tap("Enter");
        game.wait_for("SEED 42 ·");
    }
}

#[test]
fn the_daily_heist_can_be_saved_as_a_file_and_edited() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Down Down Down Enter Enter");
    game.wait_for("DAILY HEIST · 20");
    let level = game.level();
    game.tap("Esc Up Up Up Up Enter");
    assert_eq!(Playlist::open(&home.path().join("levels")).unwrap().entries[0].level, Ok(level));
    game.tap("Esc Up Up Up Enter");
    game.wait_for("Greedy play");
}
