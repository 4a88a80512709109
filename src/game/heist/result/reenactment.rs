//! Plays a few moves on the result screen's board: what a losing move caused, or the better way.

use std::time::Duration;

use bevy::prelude::*;

use crate::art::Mark;
use crate::game::board::{Actor, BoardScene, Double, centre};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::InView;
use crate::rules::{Change, Direction, Pos, Stride};

/// How long the board stands at the moment before the move, so that the eye can find the thief.
const PAUSE: Duration = Duration::from_millis(550);
/// How long one step takes. A long walk is quickened, so that it is over in [`LONGEST`].
const STEP: Duration = Duration::from_millis(230);
const LONGEST: Duration = Duration::from_secs(4);
/// How long the thief stands at the end of an extra walk, before it is taken back.
const HOLD: Duration = Duration::from_millis(700);

/// What happens after the last move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// The thief tries this move, and a gate or a guard stops it.
    Fails(Direction),
    /// The moves after the mistake are taken back, so that the board comes to rest at the mistake.
    Rewinds,
}

/// A component of the result screen, which has nothing to play by default.
#[derive(Component, Default)]
pub(super) struct Reenactment {
    since: Duration,
    /// The thief's moves, and how many of them have been played.
    moves: Vec<Stride>,
    played: usize,
    /// How many of the moves, from the first, show the mistake itself, and so are added to the line of the run.
    yours: usize,
    /// The ending is taken when it is played.
    ending: Option<Ending>,
    /// The steps of the double, who sets off with the thief.
    race: Vec<Stride>,
    /// The marks that the board gets when the moves are over, or as an extra walk begins. They are taken at that moment.
    last_marks: Option<Vec<(Pos, Mark)>>,
}

impl Reenactment {
    /// Plays the player's `moves`, and then those `onward`: the extra walk, or the way that only looks open.
    pub fn of_run(
        [moves, onward]: [&[Stride]; 2],
        ending: Option<Ending>,
        race: &[Stride],
        last_marks: Vec<(Pos, Mark)>,
        since: Duration,
    ) -> Self {
        let race = race.iter().copied().filter(|stride| stride.is_step).collect();
        Self {
            since,
            moves: [moves, onward].concat(),
            played: 0,
            yours: moves.len(),
            ending,
            race,
            last_marks: Some(last_marks),
        }
    }

    pub fn of_better_way(moves: &[Stride], since: Duration) -> Self {
        Self { since, moves: moves.to_vec(), ..default() }
    }

    pub fn is_over(&self) -> bool {
        self.played == self.moves.len() && self.ending.is_none()
    }

    /// The player's own moves that have been played so far.
    pub fn yours_so_far(&self) -> &[Stride] {
        &self.moves[..self.played.min(self.yours)]
    }

    /// How many steps are due by now, with the part of the one that is under way.
    fn steps_due(&self, now: Duration) -> f32 {
        now.saturating_sub(self.since + PAUSE).div_duration_f32(self.step_time())
    }

    fn steps(&self) -> u32 {
        self.moves.iter().filter(|stride| stride.is_step).count() as u32
    }

    fn step_time(&self) -> Duration {
        STEP.min(LONGEST / self.steps().max(1))
    }

    /// Takes the ending, if its time has come.
    fn ending_due(&mut self, now: Duration) -> Option<Ending> {
        let last_step = self.since + PAUSE + self.step_time() * self.steps();
        self.ending.take_if(|ending| now > last_step + if *ending == Ending::Rewinds { HOLD } else { STEP })
    }

    /// Drops the moves after the mistake, and returns them with the latest first.
    fn drop_onward(&mut self) -> Vec<Stride> {
        self.played = self.played.min(self.yours);
        self.moves.drain(self.yours..).rev().collect()
    }
}

pub(super) fn play(
    mut screen: Query<&mut Reenactment, With<InView>>,
    mut board: Query<(&mut BoardScene, &mut Actor, &mut Double), With<InView>>,
    (preferences, clock): (Res<Preferences>, Res<Clock>),
    mut cues: MessageWriter<Cue>,
    mut demand: ResMut<FrameDemand>,
) {
    let Ok((mut scene, mut actor, mut double)) = board.single_mut() else { return };
    let Ok(mut show) = screen.single_mut() else {
        double.set_if_neq(Double(None));
        return;
    };
    let is_still = preferences.settings.reduced_motion;
    if is_still && show.ending.take() == Some(Ending::Rewinds) {
        show.drop_onward();
    }
    let due = if is_still { f32::MAX } else { show.steps_due(clock.now) };

    // Moves along the street are free, so they are played with the step that follows them.
    let mut steps = show.moves.iter().enumerate().filter(|(_, stride)| stride.is_step).map(|(index, _)| index + 1);
    let until = (due.ceil() as usize).checked_sub(1).map_or(0, |last| steps.nth(last).unwrap_or(show.moves.len()));
    if until > show.played {
        let strides = show.moves[show.played..until].to_vec();
        let (yours, others) = strides.split_at(show.yours.saturating_sub(show.played).min(strides.len()));
        scene.follow(&Change::Walked(yours.to_vec()));
        scene.pose(&Change::Walked(others.to_vec()));
        actor.face(show.moves[until - 1].direction);
        cues.write(Cue::Walked(strides));
        show.played = until;
    }
    match show.ending_due(clock.now) {
        Some(Ending::Fails(direction)) => {
            let obstacle = scene.state().blockage(&scene.level().plan, direction);
            actor.face(direction);
            cues.write_batch(obstacle.map(|obstacle| Cue::Bumped(direction, obstacle)));
        }
        Some(Ending::Rewinds) => {
            let strides = show.drop_onward();
            scene.pose(&Change::TookBack(strides.clone()));
            actor.face(strides.last().map_or(Direction::Down, |stride| stride.direction));
            cues.write(Cue::TookBack(strides));
        }
        None => {}
    }
    let is_over = show.is_over();
    let is_on_extra_walk = show.ending == Some(Ending::Rewinds) && show.played >= show.yours;
    if (is_over || is_on_extra_walk)
        && let Some(marks) = show.last_marks.take()
    {
        scene.mark(marks);
    }

    // The double leaves when the thief has caught up, since the two would then stand on one tile.
    let stride = show.race.get(due as usize).or(show.race.last()).filter(|_| !is_over);
    let part = if (due as usize) < show.race.len() { due.fract() } else { 1.0 };
    double.set_if_neq(Double(stride.map(|it| (centre(it.from).lerp(centre(it.to()), part), it.direction))));
    demand.move_while(!is_over);
}
