//! Times what follows an escape: first the getaway, and then the stars. Any press skips to the end.

use std::time::Duration;

use bevy::prelude::*;

use crate::game::board::{GETAWAY, Getaway};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, Frame, FrameDemand};
use crate::game::input::AnyPress;
use crate::game::profile::Preferences;
use crate::game::screen::{InView, Shown};
use crate::play::Attempt;

/// How long the stars take to land.
pub const STARS_TAKE: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(skip).add_systems(Update, advance.in_set(Frame::Stage));
}

/// A component of the result screen.
#[derive(Component)]
pub struct Celebration {
    /// The time of the escape, or `None` once the van has gone.
    getaway_since: Option<Duration>,
    /// When the stars began to land. They wait for the van to go, and for the solver to say how many they are.
    stars_since: Option<Duration>,
    is_skipped: bool,
}

impl Celebration {
    pub fn since(escape: Duration) -> Self {
        Self { getaway_since: Some(escape), stars_since: None, is_skipped: false }
    }

    pub fn is_getting_away(&self) -> bool {
        self.getaway_since.is_some()
    }

    /// How far the landing of the stars has come, up to [`STARS_TAKE`].
    pub fn landing(&self, now: Duration) -> Duration {
        match self.stars_since {
            _ if self.is_skipped => STARS_TAKE,
            Some(since) => (now - since).min(STARS_TAKE),
            None => Duration::ZERO,
        }
    }
}

fn skip(_: On<AnyPress>, mut celebration: Shown<&mut Celebration>, mut cues: MessageWriter<Cue>) {
    (celebration.getaway_since, celebration.is_skipped) = (None, true);
    cues.write(Cue::Skipped);
}

pub(super) fn advance(
    mut screens: Query<&mut Celebration, With<InView>>,
    mut boards: Query<(&Attempt, &mut Getaway), With<InView>>,
    (preferences, clock): (Res<Preferences>, Res<Clock>),
    mut cues: MessageWriter<Cue>,
    mut demand: ResMut<FrameDemand>,
) {
    let (Ok(mut celebration), Ok((attempt, mut getaway))) = (screens.single_mut(), boards.single_mut()) else { return };
    let is_skipped = celebration.is_skipped || preferences.settings.reduced_motion;
    celebration.is_skipped = is_skipped;
    celebration.getaway_since.take_if(|since| is_skipped || clock.now >= *since + GETAWAY);
    *getaway = celebration.getaway_since.map_or(Getaway::NoVan, Getaway::Since);
    let stars = attempt.verdict().and_then(|verdict| verdict.stars(attempt.par()));
    if let Some(stars) = stars.filter(|_| celebration.stars_since.is_none() && !celebration.is_getting_away()) {
        celebration.stars_since = Some(clock.now);
        cues.write(Cue::Stars(stars));
        if stars == 3 && !is_skipped {
            cues.write(Cue::MadePar);
        }
    }
    let is_landing = celebration.stars_since.is_some() && celebration.landing(clock.now) < STARS_TAKE;
    demand.move_while(celebration.is_getting_away() || is_landing);
}
