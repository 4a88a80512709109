//! Tests that the campaign's levels meet their standards of size, difficulty and variety.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::{Entry, Playlist};
use crate::design::{Part, greedy_moves, greedy_steps};
use crate::effort::{WORK_PER_MS, run_to_end};
use crate::format::Story;
use crate::rules::{Kind, Level, Score, State, Theme, Tile};
use crate::save::LevelId;
use crate::solver::{Foresight, Goal, Solution, best_score, bits, par_within, planner};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");

fn levels(list: Playlist) -> Vec<Level> {
    list.entries.into_iter().map(|entry| (*entry.level.unwrap()).clone()).collect()
}

fn campaign(kind: Kind) -> Vec<Level> {
    levels(Playlist::campaign()).into_iter().filter(|level| level.plan.kind() == kind).collect()
}

fn main_path() -> Vec<Entry> {
    Playlist::campaign().entries.into_iter().filter(|entry| !entry.is_side_job).collect()
}

fn proven_par(level: &Level) -> Solution {
    let par = par_within(level, 2_000 * WORK_PER_MS);
    assert!(par.is_proven(), "{}", level.name);
    par
}

fn rival(level: &Level, foresight: Foresight) -> Score {
    run_to_end(async |meter| planner(level, foresight, meter).await).unwrap().0
}

#[test]
fn the_built_in_campaign_is_the_levels_folder() {
    let contents = |list: Playlist| {
        Vec::from_iter(list.entries.into_iter().map(|it| (it.chapter, it.story, it.is_side_job, it.level)))
    };
    assert_eq!(contents(Playlist::campaign()), contents(Playlist::open(Path::new(FOLDER)).unwrap()));
}

/// Records and Continue find a level by its plan, so changing a released plan would lose players' progress.
#[test]
fn every_released_plan_is_still_there() {
    let ids: HashSet<_> = levels(Playlist::campaign()).iter().map(|level| LevelId::of(level).to_string()).collect();
    let released =
        [include_str!("../../tests/fixtures/campaign-v1.txt"), include_str!("../../tests/fixtures/campaign-v2.txt")];
    assert_eq!(released.iter().flat_map(|list| list.lines()).filter(|id| ids.contains(*id)).count(), 80);
}

#[test]
fn every_level_is_its_own_and_has_nudges_an_idea_and_props_on_its_walls() {
    let (mut words, mut plans) = (HashSet::new(), HashSet::new());
    for level in levels(Playlist::campaign()) {
        let name = &level.name;
        assert!(plans.insert(LevelId::of(&level)) && words.insert(name.clone()), "{name}");
        assert!(level.hints.len() >= 2 && !level.idea.is_empty() && words.insert(level.idea.clone()), "{name}");
        assert!(level.hints.iter().chain([&level.idea]).all(|words| words.chars().count() <= 200), "{name} is wordy");
        assert!(
            !level.scenery.is_empty() && level.scenery.iter().all(|&(prop, at)| prop.can_stand(&level.plan, at)),
            "{name}"
        );
    }
}

#[test]
fn the_story_is_whole() {
    let mut lines = HashSet::new();
    for Entry { level, story, is_side_job, .. } in Playlist::campaign().entries {
        let level = level.unwrap();
        assert!(story.texts().iter().all(|text| (1..=Story::LONGEST_TEXT).contains(&text.chars().count())));
        assert!(is_side_job || level.loot_lines().count() == level.plan.documents() as usize, "{}", level.name);
        for line in level.loot.iter().chain([&level.brief]) {
            assert!((1..=120).contains(&line.chars().count()) && lines.insert(line.clone()), "{}: {line}", level.name);
        }
    }
}

#[test]
fn each_chapter_has_a_theme_of_its_own() {
    let mut themes = HashSet::from([Theme::default()]);
    for chapter in Playlist::campaign().chapters() {
        let theme = |entry: &Entry| entry.level.as_ref().unwrap().theme;
        assert!(themes.insert(theme(&chapter[0])) && chapter.iter().all(|entry| theme(entry) == theme(&chapter[0])));
    }
}

#[test]
fn the_opening_has_a_trap_by_its_fourth_level_and_a_guard_by_its_tenth_and_each_new_tile_has_a_tip() {
    let main = Vec::from_iter(main_path().into_iter().map(|entry| entry.level.unwrap()));
    assert!(main[..3].iter().all(|level| level.plan.is_classic() && !level.tip.is_empty()));
    assert!(rival(&main[3], Foresight::Nearest).documents < proven_par(&main[3]).score.documents);
    assert!(main[..10].iter().any(|level| level.plan.has(Tile::Guard)));
    for tile in [Tile::Shutter, Tile::Pick, Tile::Switch, Tile::Prize, Tile::Guard] {
        assert!(!main.iter().find(|level| level.plan.has(tile)).unwrap().tip.is_empty(), "{tile:?}");
    }
}

#[test]
fn the_main_path_is_fifty_short_levels_and_its_last_chapter_is_the_hardest() {
    let (main, mut medians) = (main_path(), Vec::new());
    for chapter in main.chunk_by(|a, b| a.chapter == b.chapter) {
        let bits_of = |entry: &Entry| {
            let level = entry.level.as_ref().unwrap();
            let par = proven_par(level);
            assert!(par.score.steps <= 60, "{}", level.name);
            run_to_end(async |meter| bits(level, &par, meter).await).unwrap()
        };
        let mut all = Vec::from_iter(chapter.iter().map(bits_of));
        assert!(all[..all.len() / 2].iter().min() < all[all.len() / 2..].iter().min() || medians.is_empty(), "{all:?}");
        all.sort();
        medians.push(all[all.len() / 2]);
    }
    assert!(main.len() == 50 && medians.iter().max() == medians.last(), "{medians:?}");
}

#[test]
fn twenty_guard_levels_are_small_and_need_each_guard_and_half_have_gadgets() {
    let levels = campaign(Kind::Guarded);
    for level in &levels {
        let (par, plan) = (proven_par(level).score, &level.plan);
        assert!(plan.width() <= 13 && plan.height() <= 11 && par.documents == plan.documents(), "{}", level.name);
        for guard in plan.guards() {
            let without = proven_par(&Part::Thing(Tile::Guard, guard).removed_from(level)).score;
            assert!(without.documents != par.documents || without.steps.abs_diff(par.steps) >= 4, "{}", level.name);
        }
    }
    let with_gadgets = levels.iter().filter(|level| level.plan.tiles().any(|(_, tile)| tile.is_gadget())).count();
    let on_main_path = main_path().iter().filter(|entry| entry.level.as_ref().unwrap().plan.has(Tile::Guard)).count();
    assert!(levels.len() == 20 && with_gadgets >= 10 && on_main_path >= 16);
}

#[test]
fn classic_pars_are_proven_quickly_plans_fit_and_greedy_play_loses_most() {
    let mut traps = 0;
    for level in &campaign(Kind::Classic) {
        let (par, greedy) = (par_within(level, 100 * WORK_PER_MS), greedy_steps(level));
        let steps = par.score.steps;
        assert!(par.is_proven() && (1..=200).contains(&steps), "{}: {steps}, at least {}", level.name, par.lower_bound);
        assert!(level.plan.width() <= 31 && level.plan.height() <= 19, "{} is too large", level.name);
        traps += usize::from(greedy >= steps + 4 && 10 * greedy >= 11 * steps);
    }
    assert!(traps >= 28, "only {traps} levels defeat greedy play");
}

#[test]
fn forty_gadget_levels_are_small_and_most_defeat_the_planner_and_cost_a_first_try_a_document() {
    let (levels, mut defeats, mut traps) = (campaign(Kind::StaticGadgets), 0, 0);
    for level in &levels {
        let (par, plan, name) = (par_within(level, 100 * WORK_PER_MS), &level.plan, &level.name);
        assert!(par.is_proven() && par.score.documents == plan.documents(), "{name}");
        assert!(plan.width() <= 13 && plan.height() <= 11 && par.score.steps <= 60, "{name} is too large");
        let plain =
            run_to_end(async |meter| best_score(level, &State::start(level), Goal::ParWithoutFiddling, meter).await);
        assert_eq!(plain, Ok(Some(par.score)), "{name} needs a step off a switch and back");
        defeats += usize::from(par.score.beats(rival(level, Foresight::EveryOrder)));
        traps += usize::from(rival(level, Foresight::Nearest).documents < par.score.documents);
    }
    assert!(
        levels.len() == 40 && defeats >= 26 && traps > 20,
        "{} levels, {defeats} defeats, {traps} traps",
        levels.len()
    );
}

/// The result screen's stars take a second to land, and the review should be ready by then.
#[test]
fn a_greedy_run_of_any_level_is_reviewed_in_a_seconds_work() {
    for level in levels(Playlist::campaign()) {
        let moves = match !level.plan.is_classic() {
            true => run_to_end(async |meter| planner(&level, Foresight::Nearest, meter).await).unwrap().1,
            false => greedy_moves(&level),
        };
        let mut review = crate::coach::review(Arc::new(level.clone()), moves, par_within(&level, u64::MAX));
        review.advance(1_000 * WORK_PER_MS);
        assert!(review.so_far().is_complete, "{}", level.name);
    }
}
