//! The daily heist: each day's level, which days are done, and the streak.

use std::collections::{BTreeMap, HashSet};

use time::{Date, Month, OffsetDateTime, Weekday};

use super::Job;
use crate::design::{Difficulty, Recipe, generator};
use crate::rules::Score;
use crate::save::{Dailies, LevelId, Record, Saves};
use crate::solver::{Pending, WORK_PER_MS};

/// No heist was played before it.
const FIRST_DAY: Date = december_2026(24);
/// The heists before it are classic, as they were played then.
const FIRST_WITH_GADGETS: Date = december_2026(29);

const fn december_2026(day: u8) -> Date {
    match Date::from_calendar_date(2026, Month::December, day) {
        Ok(date) => date,
        Err(_) => panic!("December has that day"),
    }
}

/// By the player's own clock and time zone.
pub fn today() -> Date {
    OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc()).date()
}

/// As `2026-12-29`.
pub fn parse_date(text: &str) -> Option<Date> {
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    Date::from_calendar_date(year.parse().ok()?, month.parse::<u8>().ok()?.try_into().ok()?, day.parse().ok()?).ok()
}

/// The seed is the date's digits.
fn classic_recipe(date: Date) -> Recipe {
    let seed = u64::from(date.year().unsigned_abs()) * 10_000 + date.month() as u64 * 100 + u64::from(date.day());
    Recipe { seed, difficulty: Difficulty::Medium, gadgets: false }
}

pub fn recipe(date: Date) -> Recipe {
    let difficulty = match date.weekday() {
        _ if date < FIRST_WITH_GADGETS => return classic_recipe(date),
        Weekday::Monday | Weekday::Tuesday => Difficulty::Easy,
        Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Difficulty::Medium,
        Weekday::Saturday | Weekday::Sunday => Difficulty::Hard,
    };
    Recipe { difficulty, gadgets: true, ..classic_recipe(date) }
}

/// A result to paste. It gives away neither par, nor the documents, nor a move.
pub fn boast(date: Date, score: Score, par: Score, is_hinted: bool, streak: usize) -> String {
    let earned = usize::from(score.stars(par));
    let result = match score.steps.saturating_sub(par.steps) {
        _ if earned == 0 => "something left behind".into(),
        0 => "at par".into(),
        over => format!("{over} over par"),
    };
    let streak = (streak > 1).then(|| format!("{streak} days running"));
    let parts = [Some(result), is_hinted.then(|| "hinted".into()), streak];
    let stars = "★".repeat(earned) + &"☆".repeat(3 - earned);
    format!("Latchkey {date} {stars} {}", Vec::from_iter(parts.into_iter().flatten()).join(" · "))
}

/// The record of each day that has one.
#[derive(Default)]
pub struct Diary(BTreeMap<Date, Record>);

/// A generated level has no document that is out of reach.
fn has_all(record: &Record) -> bool {
    record.score.documents >= record.level.plan.documents()
}

impl Diary {
    pub fn read(saves: &Saves) -> Self {
        let dailies = saves.dailies();
        let mut days = Vec::from_iter(dailies.levels().filter_map(|(date, id)| parse_date(date).zip(saves.record(id))));
        // Of two for one day, the later stays.
        days.sort_by_key(|(_, record)| (has_all(record), record.level.plan.has_gadgets()));
        Self(days.into_iter().collect())
    }

    pub fn record(&self, date: Date) -> Option<&Record> {
        self.0.get(&date)
    }

    pub fn is_done(&self, date: Date) -> bool {
        self.record(date).is_some_and(has_all)
    }

    /// The days done in a row, up to today or, while today is still open, up to yesterday.
    pub fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.previous_day());
        days.skip(usize::from(!self.is_done(today))).take_while(|&day| self.is_done(day)).count()
    }
}

/// A release without the calendar kept a heist's record, but not its date. This makes each day's level as that
/// release did, and looks for its record. It has nothing to do once its answer has been kept.
pub fn find_earlier(saves: &Saves, today: Date) -> Option<Job<Dailies>> {
    if saves.dailies().has_earlier {
        return None;
    }
    let could_be = |record: &Record| Difficulty::Medium.could_make(&record.level.plan) && record.level.tip.is_empty();
    let mut unexplained: HashSet<_> = saves.records().filter(could_be).map(|it| LevelId::of(&it.level)).collect();
    if unexplained.is_empty() {
        return None;
    }
    Some(Job::pending(Pending::new(move |meter| async move {
        let mut found = Dailies::default();
        // That release went by the UTC date, which may be a day ahead.
        let days = std::iter::successors(today.next_day(), |day| day.previous_day());
        for date in days.take_while(|&day| day >= FIRST_DAY) {
            let mut making = generator(classic_recipe(date));
            while !unexplained.is_empty() {
                meter.spend(WORK_PER_MS as usize).await;
                if let Some(id) = making.advance(WORK_PER_MS).as_ref().map(LevelId::of) {
                    unexplained.take(&id).into_iter().for_each(|id| found.add(date, id));
                    break;
                }
            }
        }
        found.has_earlier = true;
        found
    })))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::testing::{level, moves};
    use crate::rules::{Level, Run};
    use crate::save::Memory;
    use crate::solver::par_within;

    fn day(text: &str) -> Date {
        parse_date(text).unwrap()
    }

    fn escape(saves: &Saves, level: Level, moves: Vec<crate::rules::Direction>) {
        let mut run = Run::new(level.into());
        run.walk(moves);
        assert!(saves.offer_record(&run));
    }

    #[test]
    fn the_week_gets_harder_and_earlier_days_keep_their_level() {
        use Difficulty::*;
        let week = (4..=10).map(|monday_on| recipe(day(&format!("2027-01-{monday_on}"))));
        assert!(
            week.map(|it| (it.difficulty, it.gadgets))
                .eq([Easy, Easy, Medium, Medium, Medium, Hard, Hard].map(|it| (it, true)))
        );
        assert_eq!(recipe(day("2024-02-29")), Recipe { seed: 20_240_229, difficulty: Medium, gadgets: false });
        assert_eq!(["2027-02-29", "2027-13-01", "today"].map(parse_date), [None; 3]);
    }

    #[test]
    fn a_streak_waits_for_today_and_ends_at_a_day_that_is_not_done() {
        let (saves, mut dailies) = (Saves::new(Arc::new(Memory::default())), Dailies::default());
        for (date, rows) in [("2026-12-29", "$"), ("2026-12-30", "$$"), ("2026-12-31", "$."), ("2027-01-01", "$*")] {
            dailies.add(date, LevelId::of(&level(rows, "")));
            escape(&saves, level(rows, ""), moves("DRL"));
        }
        saves.keep_dailies(dailies);
        let streaks =
            ["2026-12-30", "2027-01-01", "2027-01-02", "2027-01-03"].map(|it| Diary::read(&saves).streak(day(it)));
        assert_eq!(streaks, [1, 2, 2, 0]);
    }

    #[test]
    fn the_records_of_a_release_without_a_calendar_get_their_days() {
        let saves = Saves::new(Arc::new(Memory::default()));
        for date in ["2026-12-28", "2026-12-30"] {
            let level = generator(classic_recipe(day(date))).finish();
            escape(&saves, level.clone(), par_within(&level, 500 * WORK_PER_MS).moves);
        }
        let mut search = find_earlier(&saves, day("2026-12-29")).unwrap();
        search.wait();
        saves.keep_dailies(search.answer().unwrap().clone());
        let done = ["2026-12-28", "2026-12-29", "2026-12-30"].map(|it| Diary::read(&saves).is_done(day(it)));
        assert_eq!(done, [true, false, true]);
        assert!(find_earlier(&saves, day("2026-12-29")).is_none());
    }

    #[test]
    fn the_result_to_paste_has_no_figure_of_the_level() {
        let steps = |steps| Score { documents: 7, steps };
        let text = boast(day("2027-01-04"), steps(58), steps(54), true, 3);
        assert_eq!(text, "Latchkey 2027-01-04 ★★☆ 4 over par · hinted · 3 days running");
    }
}
