//! Tests that the campaign's levels meet their standards of size, difficulty and variety.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::Playlist;
use crate::design::{greedy_moves, greedy_steps};
use crate::effort::{WORK_PER_MS, run_to_end};
use crate::rules::{Level, Score, State, Theme, Tile};
use crate::save::LevelId;
use crate::solver::{Foresight, Goal, best_score, par_within, planner};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");

fn levels(list: Playlist) -> Vec<Level> {
    list.entries.into_iter().map(|entry| (*entry.level.unwrap()).clone()).collect()
}

fn campaign(with_gadgets: bool) -> Vec<Level> {
    levels(Playlist::campaign()).into_iter().filter(|level| level.plan.is_classic() != with_gadgets).collect()
}

fn rival(level: &Level, foresight: Foresight) -> Score {
    run_to_end(async |meter| planner(level, foresight, meter).await).unwrap().0
}

#[test]
fn the_built_in_campaign_is_the_levels_folder() {
    let contents =
        |list: Playlist| Vec::from_iter(list.entries.into_iter().map(|it| (it.chapter, it.is_side_job, it.level)));
    assert_eq!(contents(Playlist::campaign()), contents(Playlist::open(Path::new(FOLDER)).unwrap()));
}

/// Records and Continue find a level by its plan, so changing a released plan would lose players' progress.
#[test]
fn every_plan_of_the_first_release_is_still_there() {
    let mut ids: Vec<_> = campaign(false).iter().map(|level| LevelId::of(level).to_string()).collect();
    ids.sort();
    assert_eq!(ids, Vec::from_iter(include_str!("../../tests/fixtures/campaign-v1.txt").lines()));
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
fn each_chapter_has_a_theme_of_its_own_and_after_the_first_a_new_mix_of_gadgets() {
    let kinds = |level: &Level| [Tile::Shutter, Tile::Pick, Tile::Switch, Tile::Prize].map(|tile| level.plan.has(tile));
    let (mut themes, mut mixes) = (HashSet::from([Theme::default()]), HashSet::new());
    for chapter in Playlist::campaign().chapters() {
        let levels: Vec<_> = chapter.iter().map(|entry| entry.level.as_ref().unwrap()).collect();
        assert!(themes.insert(levels[0].theme) && levels.iter().all(|level| level.theme == levels[0].theme));
        let known = mixes.len();
        for (level, entry) in levels.into_iter().zip(chapter) {
            let is_new = |kind: usize| kinds(level)[kind] && !mixes.iter().any(|mix: &[bool; 4]| mix[kind]);
            assert!(!(0..4).any(is_new) || !level.tip.is_empty(), "{} must teach its gadget", level.name);
            assert!(!entry.is_side_job || level.plan.is_classic(), "{}", level.name);
            mixes.insert(kinds(level));
        }
        assert!(mixes.len() > known, "{} brings nothing new", chapter[0].chapter);
    }
    assert!(levels(Playlist::campaign())[..10].iter().any(|level| !level.plan.is_classic()));
}

#[test]
fn classic_pars_are_proven_quickly_plans_fit_and_greedy_play_loses_after_the_first_chapter() {
    let mut traps = 0;
    for (index, level) in campaign(false).iter().enumerate() {
        let (par, greedy) = (par_within(level, 100 * WORK_PER_MS), greedy_steps(level));
        let steps = par.score.steps;
        assert!(par.is_proven() && (1..=200).contains(&steps), "{}: {steps}, at least {}", level.name, par.lower_bound);
        assert!(level.plan.width() <= 31 && level.plan.height() <= 19, "{} is too large", level.name);
        traps += usize::from(index >= 8 && greedy >= steps + 4 && 10 * greedy >= 11 * steps);
    }
    assert!(traps >= 28, "only {traps} levels defeat greedy play");
}

#[test]
fn forty_gadget_levels_are_small_and_most_defeat_the_planner_and_cost_a_first_try_a_document() {
    let (levels, mut defeats, mut traps) = (campaign(true), 0, 0);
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
