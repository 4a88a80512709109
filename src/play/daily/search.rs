//! Finds out which of the player's levels are daily heists.
//!
//! A heist that came as a link, a file or a seed does not say which day it belongs to. The only way to tell is to
//! generate each day's level and compare. The id of a day's level is then saved, so that it is not generated again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use time::{Date, Month};

use super::{classic_recipe, day_of, parse_date, recipe};
use crate::design::{Recipe, generator};
use crate::effort::{Meter, Shared, TaskWithProgress, WORK_PER_MS};
use crate::play::{Job, Playlist};
use crate::rules::Level;
use crate::save::{Dailies, LevelId, Saves};

/// How many days back the search goes. An earlier heist counts once its day has been opened in the calendar.
const DAYS_SEARCHED: usize = 92;
/// The date of the first release, which had no calendar and made a classic heist for every day from then on.
const FIRST_RELEASE: Date = day_of(2026, Month::December, 24);
const DAYS_OF_FIRST_RELEASE: usize = 366;

/// Starts a search that adds the heists it finds to the saved days. The job's answer is how many it has found so far.
pub fn find_days(saves: &Saves, campaign: &Arc<Playlist>, today: Date) -> Job<usize> {
    let (saves, campaign) = (saves.clone(), campaign.clone());
    let search = TaskWithProgress::new(0, move |found, meter| async move {
        let known = saves.dailies();
        let unexplained = unexplained_levels(&saves, &known, &campaign, &meter).await;
        let mut search = Search { saves, unexplained, found, meter };
        // Tomorrow is searched too, because a link may come from a time zone where that day has begun.
        let latest = today.next_day().unwrap_or(today);
        let noted: HashSet<_> = known.levels().filter_map(|(date, _)| parse_date(date)).collect();
        let days = std::iter::successors(Some(latest), |day| day.previous_day()).take(DAYS_SEARCHED);
        for date in days.filter(|date| !noted.contains(date)) {
            search.try_day(date, recipe(date)).await;
        }
        if !known.has_searched_records && search.could_find(classic_recipe(today)) {
            let days = std::iter::successors(Some(FIRST_RELEASE), |day| day.next_day()).take(DAYS_OF_FIRST_RELEASE);
            for date in days.take_while(|&date| date <= latest) {
                search.try_day(date, classic_recipe(date)).await;
            }
            let mut searched = Dailies::default();
            searched.has_searched_records = true;
            search.saves.keep_dailies(&searched);
        }
    });
    Job::growing(u64::MAX, search)
}

/// The levels that have a record or are being played, and belong neither to the campaign nor to a known day.
async fn unexplained_levels(
    saves: &Saves,
    known: &Dailies,
    campaign: &Playlist,
    meter: &Meter,
) -> HashMap<LevelId, Arc<Level>> {
    let built_in = campaign.entries.iter().filter_map(|entry| entry.level.as_deref().ok()).map(LevelId::of);
    let explained: HashSet<_> = built_in.chain(known.levels().map(|(_, id)| id)).collect();
    let mut levels = HashMap::from_iter(saves.bookmark().map(|it| (LevelId::of(&it.level), it.level)));
    for id in saves.recorded_levels().filter(|id| !explained.contains(id)) {
        levels.extend(saves.record(id).map(|record| (id, record.level)));
        meter.spend(WORK_PER_MS as usize / 10).await;
    }
    levels.retain(|id, _| !explained.contains(id));
    levels
}

struct Search {
    saves: Saves,
    unexplained: HashMap<LevelId, Arc<Level>>,
    found: Arc<Shared<usize>>,
    meter: Meter,
}

impl Search {
    fn could_find(&self, recipe: Recipe) -> bool {
        self.unexplained.values().any(|level| recipe.could_make(&level.plan))
    }

    async fn try_day(&mut self, date: Date, tried: Recipe) {
        if !self.could_find(tried) {
            return;
        }
        let mut making = generator(tried);
        let id = loop {
            self.meter.spend(WORK_PER_MS as usize).await;
            if let Some(level) = making.advance(WORK_PER_MS) {
                break LevelId::of(&level);
            }
        };
        let is_found = self.unexplained.remove(&id).is_some();
        if is_found || tried == recipe(date) {
            let mut day = Dailies::default();
            day.add(date, id);
            self.saves.keep_dailies(&day);
        }
        *self.found.lock() += usize::from(is_found);
    }
}
