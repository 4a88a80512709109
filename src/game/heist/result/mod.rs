//! The result screen: what is selected on it, and the replay of the solver's route.

mod labels;
mod onward;
mod points;
mod staging;
mod view;

use std::time::Duration;

use bevy::prelude::*;

use self::onward::GoOnward;
use self::staging::Posed;
use super::pause::Pause;
use super::run::{Act, Happened, Playing, Rival};
use super::saving::{AnswerSeen, Recorded};
use super::{PlayScreen, hand_over};
use crate::game::board::pickups;
use crate::game::cue::Cue;
use crate::game::frame::{Clock, Frame, Pace};
use crate::game::input::{Command, Commanded, KeyScope};
use crate::game::screen::{OwnBoard, Screen, Shown, Top};
use crate::play::{Action, Event, Replay, Verdict};
use crate::rules::{Direction, Pos, Score};
use crate::solver::{Leftover, Loss, Losses};

/// From the moment the stars are known until the last has landed.
const STARS_TAKE: Duration = Duration::from_millis(1_000);

/// For so long a result with documents missed ignores the key that leads on: it is the one that escapes, too.
const DOUBLE_PRESS: Duration = Duration::from_millis(800);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((onward::plugin, staging::plugin, view::plugin));
    app.add_observer(open).add_observer(back_to_play).add_observer(back_to_reloaded_level);
    app.add_observer(read_key).add_observer(select).add_observer(watch);
    app.add_systems(Update, (land_stars, follow_review.before(play_replay), play_replay).in_set(Frame::Stage));
}

#[derive(Component)]
#[require(Screen, KeyScope::Play, staging::Staged)]
struct Debrief {
    record: Recorded,
    since: Duration,
    /// Counts through the losses, then the groups of documents left behind.
    selected: usize,
    /// Whether the player has pointed at a selection; until then no document is singled out.
    has_browsed: bool,
    /// All of the solver's route.
    has_watched: bool,
    stars_since: Option<Duration>,
    your_pickups: Vec<Pos>,
}

/// On the result screen, once a route has been asked for.
#[derive(Component)]
struct Watching {
    whose: Whose,
    replay: Replay,
    /// Of the route that it plays.
    score: Score,
    pickups: Vec<Pos>,
}

#[derive(Event, Clone, PartialEq)]
struct Select(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Whose {
    Solver,
    /// Of the link that the level came in.
    Sender,
}

/// Shows so many legs of a route.
#[derive(Event)]
struct Watch(Whose, usize);

/// What can be selected.
enum Point<'a> {
    Loss(&'a Loss),
    Left(&'a Leftover),
}

impl Debrief {
    fn point<'a>(&self, verdict: &'a Verdict) -> Option<Point<'a>> {
        let losses = verdict.loss_list();
        let group = || verdict.further_leftovers().get(self.selected - losses.len()).copied().map(Point::Left);
        losses.get(self.selected).map(Point::Loss).or_else(group)
    }

    /// The move to play on from: that of the selection, or else of the earliest loss.
    fn turning_point(&self, verdict: &Verdict) -> Option<usize> {
        let chosen = match self.point(verdict) {
            Some(Point::Loss(loss)) => Some(loss.first_move),
            Some(Point::Left(group)) => group.turn().map(|turn| turn.index),
            None => None,
        };
        chosen.or(verdict.loss_list().iter().map(|loss| loss.first_move).min())
    }
}

fn selectable(verdict: &Verdict) -> usize {
    verdict.loss_list().len() + verdict.further_leftovers().len()
}

fn open(
    record: On<Recorded>,
    screen: Top<(Entity, &OwnBoard)>,
    playing: Shown<&Playing>,
    clock: Res<Clock>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let your_pickups = pickups(playing.run().path());
    let debrief = Debrief {
        record: *record,
        since: clock.now,
        selected: 0,
        has_browsed: false,
        has_watched: false,
        stars_since: None,
        your_pickups,
    };
    hand_over(&mut commands, **screen.1, screen.0, debrief);
    commands.run_system_cached(staging::stage);
    cues.write(Cue::Escaped);
}

fn back_to_play(
    happened: On<Happened>,
    screen: Top<(Entity, &OwnBoard, &Debrief)>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    if matches!(happened.event, Event::Changed(_) | Event::EscapeUndone) {
        hand_over(&mut commands, **screen.1, screen.0, PlayScreen);
        cues.write(Cue::TookBack);
    }
}

fn back_to_reloaded_level(_: On<Insert, Playing>, screen: Top<(Entity, &OwnBoard, &Debrief)>, mut commands: Commands) {
    hand_over(&mut commands, **screen.1, screen.0, PlayScreen);
}

fn read_key(
    input: On<Commanded>,
    screen: Top<(Entity, &Debrief, Option<&mut Watching>)>,
    playing: Shown<&Playing>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let ((screen, debrief, watching), Some(verdict)) = (screen.into_inner(), playing.verdict()) else { return };
    let count = selectable(verdict).max(1);
    let beside = |back: bool| Select((debrief.selected + if back { count - 1 } else { 1 }) % count);
    let whose = if input.command == Command::WatchSender { Whose::Sender } else { Whose::Solver };
    match (input.command, watching) {
        (Command::Confirm, _) if debrief.record.has_missed && clock.now < debrief.since + DOUBLE_PRESS => {}
        (Command::Confirm, _) => commands.trigger(GoOnward),
        (Command::Undo, _) => commands.trigger(Act(Action::Undo)),
        (Command::Restart, _) => commands.trigger(Act(Action::Restart)),
        (Command::Resume, _) => {
            debrief
                .turning_point(verdict)
                .into_iter()
                .for_each(|index| commands.trigger(Act(Action::ResumeBefore(index))));
        }
        (Command::Next, _) => commands.trigger(beside(input.modified)),
        (Command::Watch | Command::WatchSender, Some(mut it)) if it.whose == whose && it.replay.is_whole() => {
            commands.trigger(Posed(it.replay.toggle(clock.now)));
        }
        (Command::Watch | Command::WatchSender, _) => commands.trigger(Watch(whose, usize::MAX)),
        (Command::NextLeg, Some(it)) if it.whose == whose && it.replay.is_whole() => {}
        (Command::NextLeg, it) => {
            let seen = it.filter(|it| it.whose == whose).map_or(0, |it| it.replay.legs().0);
            commands.trigger(Watch(whose, seen + 1));
        }
        (Command::Move(way @ (Direction::Left | Direction::Right)), Some(mut it)) => {
            commands.trigger(Posed(it.replay.step(way == Direction::Right)));
        }
        (Command::Move(way), Some(mut it)) => it.replay.change_speed(way == Direction::Up),
        (Command::Move(way), None) => commands.trigger(beside(matches!(way, Direction::Up | Direction::Left))),
        (Command::Back, Some(_)) => _ = commands.entity(screen).remove::<Watching>(),
        (Command::Back, None) => commands.trigger(Pause),
        _ => {}
    }
}

fn select(select: On<Select>, mut debrief: Top<&mut Debrief>) {
    (debrief.selected, debrief.has_browsed) = (select.0, true);
}

fn land_stars(
    mut debrief: Shown<&mut Debrief>,
    playing: Shown<&Playing>,
    clock: Res<Clock>,
    mut cues: MessageWriter<Cue>,
    mut pace: ResMut<Pace>,
) {
    let stars = playing.verdict().and_then(|verdict| verdict.stars(playing.par()));
    if let Some(stars) = stars.filter(|_| debrief.stars_since.is_none()) {
        debrief.stars_since = Some(clock.now);
        cues.write(Cue::Stars(stars));
    }
    pace.move_while(debrief.stars_since.is_some_and(|since| clock.now < since + STARS_TAKE));
}

fn watch(
    wish: On<Watch>,
    screen: Top<(Entity, &mut Debrief, Option<&Watching>)>,
    board: Shown<(&Playing, &Rival)>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let ((screen, mut debrief, earlier), (playing, rival), &Watch(whose, legs)) = (screen.into_inner(), *board, &*wish);
    let Some((moves, score)) = (match whose {
        Whose::Solver => playing.par().solution().map(|par| (&par.moves, par.score)),
        Whose::Sender => rival.0.as_ref().map(|run| (&run.moves, run.score)),
    }) else {
        return;
    };
    let mut replay = Replay::new(playing.run().level(), moves);
    // What has been seen stays drawn, and the replay takes up from there.
    let seen = earlier.filter(|it| (it.whose, it.score) == (whose, score)).map_or(0, |it| it.replay.legs().0);
    [seen, legs].into_iter().for_each(|legs| replay.show(legs, clock.now));
    debrief.has_watched |= whose == Whose::Solver && replay.is_whole();
    commands.entity(screen).insert(Watching { whose, pickups: pickups(replay.route()), replay, score });
    commands.run_system_cached(staging::stage);
    commands.trigger(AnswerSeen);
}

/// Until the player chooses, the selection is the earliest loss, also while the review fills in.
fn follow_review(mut debrief: Shown<&mut Debrief>, playing: Shown<&Playing>) {
    let Some(verdict) = playing.verdict() else { return };
    debrief.selected = match debrief.has_browsed {
        true => debrief.selected.min(selectable(verdict).saturating_sub(1)),
        false => verdict.losses().and_then(Losses::earliest).unwrap_or(0),
    };
}

fn play_replay(
    mut watching: Top<&mut Watching>,
    playing: Shown<&Playing>,
    clock: Res<Clock>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    // The search may find a shorter route while the old one plays.
    let is_stale =
        watching.whose == Whose::Solver && playing.par().solution().is_some_and(|par| par.score != watching.score);
    let legs = if watching.replay.is_whole() { usize::MAX } else { watching.replay.legs().0 };
    match is_stale {
        true => commands.trigger(Watch(Whose::Solver, legs)),
        false => commands.trigger(Posed(watching.replay.tick(clock.now))),
    }
    pace.move_while(is_stale || watching.replay.is_playing());
}
