//! What every level of the campaign is held to.

use std::collections::HashSet;
use std::path::Path;

use super::Playlist;
use crate::design::greedy_steps;
use crate::format::pack;
use crate::rules::Level;
use crate::save::LevelId;
use crate::solver::{WORK_PER_MS, par_within};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");

fn levels(list: Playlist) -> Vec<Level> {
    list.entries.into_iter().map(|entry| (*entry.level.unwrap()).clone()).collect()
}

#[test]
fn the_built_in_campaign_is_the_levels_folder_in_five_chapters_of_eight() {
    assert_eq!(Playlist::campaign().chapters().map(<[_]>::len).collect::<Vec<_>>(), [8; 5]);
    assert_eq!(levels(Playlist::campaign()), levels(Playlist::open(Path::new(FOLDER)).unwrap()));
}

#[test]
fn every_level_is_its_own_and_has_a_tip_and_a_spoiler() {
    let (mut names, mut plans) = (HashSet::new(), HashSet::new());
    for level in levels(Playlist::campaign()) {
        assert!(
            plans.insert(LevelId::of(&level)) && !level.tip.is_empty() && names.insert(level.name.clone()),
            "{}",
            level.name
        );
    }
    for file in pack::files(Path::new(FOLDER)).unwrap() {
        assert!(std::fs::read_to_string(&file).unwrap().contains("\n// Spoiler: "), "{}", file.display());
    }
}

#[test]
fn pars_are_proven_quickly_plans_fit_and_greedy_play_loses_after_the_first_chapter() {
    let mut traps = 0;
    for (index, level) in levels(Playlist::campaign()).iter().enumerate() {
        let (par, greedy) = (par_within(level, 100 * WORK_PER_MS), greedy_steps(level));
        let steps = par.score.steps;
        assert!(par.is_proven() && (1..=200).contains(&steps), "{}: {steps}, at least {}", level.name, par.lower_bound);
        assert!(level.plan.width() <= 31 && level.plan.height() <= 19, "{} is too large", level.name);
        traps += usize::from(index >= 8 && greedy >= steps + 4 && 10 * greedy >= 11 * steps);
    }
    assert!(traps >= 28, "only {traps} levels defeat greedy play");
}
