//! Searches for par with a progress bar, which shows only on a terminal and only for long searches.

use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use web_time::Instant;

use super::time_limit::TimeLimit;
use crate::rules::{Direction, Level, State};
use crate::solver::{Search, Solution};

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// Returns par, or the best route found within the limit. `known` is a route to beat, and `label` heads the bar.
pub fn find_par(level: Arc<Level>, known: Option<&[Direction]>, limit: TimeLimit, label: &str) -> Solution {
    let (began, start) = (Instant::now(), State::start(&level));
    let mut search = Search::against_the_clock(level, start);
    if let Some(moves) = known {
        search.offer(moves);
    }
    let mut bar = None;
    let par = search.run_until(|best| {
        let elapsed = began.elapsed();
        if elapsed >= DELAY {
            let bar = bar.get_or_insert_with(|| new_bar(limit.per_level, label));
            bar.set_position(elapsed.as_millis() as u64);
            bar.set_message(format!("best known {}, at least {}", best.score.steps, best.lower_bound));
        }
        elapsed >= limit.per_level
    });
    bar.inspect(ProgressBar::finish_and_clear);
    par
}

fn new_bar(limit: Duration, label: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {bar:24} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(limit.as_millis() as u64).with_style(style).with_prefix(label.to_owned())
}
