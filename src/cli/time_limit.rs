//! The `--time-limit` option, which every command that runs the solver shares.

use std::time::{Duration, Instant};

const GRACE: Duration = Duration::from_millis(120);
const MAX_SECONDS: f64 = 1_000_000.0;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TimeLimit {
    /// How long to work on each level; a proof ends the search sooner
    #[arg(long = "time-limit", value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    pub per_level: Duration,
}

impl TimeLimit {
    /// The time left for the work that follows the search for par. A little is added, so that a small level can
    /// finish that work however short the limit is.
    pub fn left_since(self, began: Instant) -> Duration {
        (self.per_level + GRACE).saturating_sub(began.elapsed())
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| format!("expected a number of seconds from 0 to {MAX_SECONDS}, such as 0.5"))
}
