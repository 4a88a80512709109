//! The daily heist: each day's level, which days are done, and the streak.

mod search;

use std::collections::{BTreeMap, BTreeSet};

use time::{Date, Month, OffsetDateTime, Weekday};

pub use self::search::find_days;
use crate::design::{Difficulty, Recipe, Variety};
use crate::rules::Score;
use crate::save::{Dailies, Record, Saves};

/// The first day whose heist has gadgets. Earlier days keep the classic levels that were played then.
const FIRST_WITH_GADGETS: Date = day_of(2026, Month::December, 29);
/// The first Monday of the week that goes through every variety. Earlier days keep their levels.
const FIRST_VARIED_WEEK: Date = day_of(2027, Month::January, 4);

const fn day_of(year: i32, month: Month, day: u8) -> Date {
    match Date::from_calendar_date(year, month, day) {
        Ok(date) => date,
        Err(_) => panic!("the month has that day"),
    }
}

/// Returns today's date by the player's own clock and time zone.
pub fn today() -> Date {
    OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc()).date()
}

/// Parses a date written like `2026-12-29`.
pub fn parse_date(text: &str) -> Option<Date> {
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    Date::from_calendar_date(year.parse().ok()?, month.parse::<u8>().ok()?.try_into().ok()?, day.parse().ok()?).ok()
}

/// Returns the recipe of a day's heist without gadgets. The seed is the date's digits.
fn classic_recipe(date: Date) -> Recipe {
    let seed = u64::from(date.year().unsigned_abs()) * 10_000 + date.month() as u64 * 100 + u64::from(date.day());
    Recipe { seed, difficulty: Difficulty::Medium, variety: Variety::Classic }
}

pub fn recipe(date: Date) -> Recipe {
    use Difficulty::{Easy, Hard, Medium};
    use Variety::{Classic, Gadgets, Guards};
    let (variety, difficulty) = match (date.weekday(), date >= FIRST_VARIED_WEEK) {
        _ if date < FIRST_WITH_GADGETS => return classic_recipe(date),
        (Weekday::Monday, true) => (Classic, Easy),
        (Weekday::Wednesday, true) => (Guards, Easy),
        (Weekday::Friday, true) => (Guards, Medium),
        (Weekday::Sunday, true) => (Guards, Hard),
        (Weekday::Monday | Weekday::Tuesday, _) => (Gadgets, Easy),
        (Weekday::Wednesday | Weekday::Thursday | Weekday::Friday, _) => (Gadgets, Medium),
        (Weekday::Saturday | Weekday::Sunday, _) => (Gadgets, Hard),
    };
    Recipe { difficulty, variety, ..classic_recipe(date) }
}

/// Describes a score by its stars and its distance from par.
fn against_par(score: Score, par: Score) -> String {
    let earned = usize::from(score.stars(par));
    let result = match score.steps.saturating_sub(par.steps) {
        _ if earned == 0 => "something left behind".into(),
        0 => "at par".into(),
        over => format!("{over} over par"),
    };
    format!("{}{} {result}", "★".repeat(earned), "☆".repeat(3 - earned))
}

/// The player's record and progress for each day's heist.
#[derive(Default)]
pub struct Diary {
    records: BTreeMap<Date, Record>,
    /// The days that have an unfinished run.
    begun: BTreeSet<Date>,
    dailies: Dailies,
}

/// Whether a record took every document. That is always possible, since a generated level has none out of reach.
fn has_all(record: &Record) -> bool {
    record.score.documents >= record.level.plan.documents()
}

impl Diary {
    pub fn read(saves: &Saves) -> Self {
        let dailies = saves.dailies();
        let mut days = Vec::from_iter(dailies.levels().filter_map(|(date, id)| parse_date(date).zip(saves.record(id))));
        // Where a day has two records, the map keeps the last: a complete one, and then the one with gadgets.
        days.sort_by_key(|(_, record)| (has_all(record), record.level.plan.kind()));
        let begun = dailies.levels().filter(|&(_, id)| saves.has_run(id)).filter_map(|(date, _)| parse_date(date));
        Self { records: days.into_iter().collect(), begun: begun.collect(), dailies }
    }

    pub fn record(&self, date: Date) -> Option<&Record> {
        self.records.get(&date)
    }

    /// Returns a line of text for sharing a day's result, or `None` if the day has no record. It gives the first escape
    /// as well as the best, and gives away neither par, the number of documents, nor any move.
    pub fn result_to_share(&self, date: Date, par: Score, today: Date) -> Option<String> {
        let (best, streak) = (self.record(date)?, self.streak_with(date, today));
        let first = self.dailies.first_escape(&best.level).map(|first| match first == best.score {
            true => "first time".into(),
            false => format!("first escape {}", against_par(first, par)),
        });
        let streak = (streak > 1).then(|| format!("{streak} days running"));
        let parts = [Some(against_par(best.score, par)), first, best.hinted.then(|| "hinted".into()), streak];
        Some(format!("Latchkey {date} {}", Vec::from_iter(parts.into_iter().flatten()).join(" · ")))
    }

    pub fn is_begun(&self, date: Date) -> bool {
        self.begun.contains(&date)
    }

    pub fn is_done(&self, date: Date) -> bool {
        self.record(date).is_some_and(has_all)
    }

    /// Counts the days done in a row, up to today, or up to yesterday if today is not done yet.
    pub fn streak(&self, today: Date) -> usize {
        self.days_of_streak(today).count()
    }

    /// Returns the streak if `date` is a part of it, and otherwise 0.
    pub fn streak_with(&self, date: Date, today: Date) -> usize {
        if self.days_of_streak(today).any(|day| day == date) { self.streak(today) } else { 0 }
    }

    fn days_of_streak(&self, today: Date) -> impl Iterator<Item = Date> {
        let days = std::iter::successors(Some(today), |day| day.previous_day());
        days.skip(usize::from(!self.is_done(today))).take_while(|&day| self.is_done(day))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;
    use crate::design::generator;
    use crate::effort::WORK_PER_MS;
    use crate::play::{Action, Attempt, Beginning, Playlist};
    use crate::rules::testing::{level, moves};
    use crate::rules::{Level, Run};
    use crate::save::{LevelId, Memory, Origin};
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
        use Variety::*;
        let days = |first: &str| std::iter::successors(Some(day(first)), |day| day.next_day()).map(recipe);
        let week = [
            (Easy, Classic),
            (Easy, Gadgets),
            (Easy, Guards),
            (Medium, Gadgets),
            (Medium, Guards),
            (Hard, Gadgets),
            (Hard, Guards),
        ];
        assert!(days("2027-01-04").take(7).map(|it| (it.difficulty, it.variety)).eq(week));
        let before = [Easy, Medium, Medium, Medium, Hard, Hard].map(|difficulty| (difficulty, Gadgets));
        assert!(days("2026-12-29").take(6).map(|it| (it.difficulty, it.variety)).eq(before));
        assert_eq!(recipe(day("2024-02-29")), Recipe { seed: 20_240_229, difficulty: Medium, variety: Classic });
        assert_eq!(["2027-02-29", "2027-13-01", "today"].map(parse_date), [None; 3]);
    }

    #[test]
    fn a_streak_waits_for_today_and_ends_at_a_day_that_is_not_done() {
        let (saves, mut dailies) = (Saves::new(Arc::new(Memory::default())), Dailies::default());
        for (date, rows) in [("2026-12-29", "$"), ("2026-12-30", "$$"), ("2026-12-31", "$."), ("2027-01-01", "$*")] {
            dailies.add(date, LevelId::of(&level(rows, "")));
            escape(&saves, level(rows, ""), moves("DRL"));
        }
        saves.keep_dailies(&dailies);
        let streaks =
            ["2026-12-30", "2027-01-01", "2027-01-02", "2027-01-03"].map(|it| Diary::read(&saves).streak(day(it)));
        assert_eq!(streaks, [1, 2, 2, 0]);
        let claimed = ["2026-12-29", "2026-12-31", "2027-01-01", "2027-01-02"]
            .map(|it| Diary::read(&saves).streak_with(day(it), day("2027-01-02")));
        assert_eq!(claimed, [0, 2, 2, 0], "a result claims no streak that it is not a part of");
    }

    #[test]
    fn the_records_of_a_release_without_a_calendar_get_their_days() {
        let saves = Saves::new(Arc::new(Memory::default()));
        for date in ["2026-12-28", "2026-12-30"] {
            let level = generator(classic_recipe(day(date))).finish();
            escape(&saves, level.clone(), par_within(&level, 500 * WORK_PER_MS).moves);
        }
        find_days(&saves, &Playlist::campaign().into(), day("2026-12-29")).wait();
        let done = ["2026-12-28", "2026-12-29", "2026-12-30"].map(|it| Diary::read(&saves).is_done(day(it)));
        assert_eq!(done, [true, false, true]);
        assert!(saves.dailies().has_searched_records);
    }

    #[test]
    fn a_heist_counts_for_its_day_however_it_was_opened() {
        let (saves, days) = (Saves::new(Arc::new(Memory::default())), ["2027-01-03", "2027-01-04", "2027-01-06"]);
        for date in days {
            let level = generator(recipe(day(date))).finish();
            escape(&saves, level.clone(), par_within(&level, 500 * WORK_PER_MS).moves);
        }
        find_days(&saves, &Playlist::campaign().into(), day("2027-01-05")).wait();
        assert_eq!(days.map(|it| Diary::read(&saves).is_done(day(it))), [true; 3]);
    }

    #[test]
    fn the_result_to_share_gives_the_best_escape_and_the_first_and_no_figure_of_the_level() {
        let (saves, date, plan) =
            (Saves::new(Arc::new(Memory::default())), day("2027-01-04"), level("*** .$* ***", ""));
        let shared = |route: &str| {
            let origin = Origin::Daily { date: date.to_string() };
            let mut attempt = Attempt::begin(&plan.clone().into(), origin, Beginning::Fresh, saves.clone());
            for action in moves(route).into_iter().map(Action::Walk).chain([Action::Escape { confirmed: true }]) {
                attempt.act(action, Duration::ZERO);
            }
            Diary::read(&saves).result_to_share(date, Score { documents: 1, steps: 4 }, date).unwrap()
        };
        assert_eq!(shared("DDRRLRLL"), "Latchkey 2027-01-04 ★☆☆ 2 over par · first time");
        assert_eq!(shared("DDRRLL"), "Latchkey 2027-01-04 ★★★ at par · first escape ★☆☆ 2 over par");
        assert_eq!(shared("DDRL"), "Latchkey 2027-01-04 ★★★ at par · first escape ★☆☆ 2 over par");
    }
}
