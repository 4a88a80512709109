//! The result screen, which follows an escape: its keys, its selection, and replays of the solver's or sender's route.

mod caption;
mod celebration;
mod key_bar;
mod labels;
mod points;
mod reenactment;
mod staging;
mod view;

use std::time::Duration;

use bevy::prelude::*;

use self::celebration::Celebration;
use self::staging::pose;
use super::onward::{NextAction, go_onward};
use super::pause::pause;
use super::screens::{Act, hand_over};
use crate::coach::{Leftover, Loss};
use crate::game::board::pickups;
use crate::game::cue::Cue;
use crate::game::frame::{Clock, Frame, FrameDemand, Today};
use crate::game::input::{Command, Commanded, KeyScope, Keymap};
use crate::game::profile::Store;
use crate::game::screen::{OwnBoard, Screen, Shown, Top};
use crate::game::signal::Call;
use crate::play::daily::Diary;
use crate::play::{Action, Address, Attempt, Beginning, LevelSource, Replay, Verdict};
use crate::rules::{Direction, Pos, Score};

/// How long Confirm and the buttons are ignored after an escape, since a double press would otherwise skip the result.
const DOUBLE_PRESS: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((celebration::plugin, staging::plugin, view::plugin)).add_observer(answer_key);
    app.add_systems(Update, (follow_review, play_replay).chain().in_set(Frame::Stage));
}

#[derive(Component)]
#[require(Screen, KeyScope::Play, staging::Staged, reenactment::Reenactment)]
struct ResultScreen {
    since: Duration,
    /// The index of the selection, counting first the losses and then the groups of documents left behind.
    selected: usize,
    /// Whether the player has made a selection. Until then, no document is highlighted.
    has_browsed: bool,
    telling: Telling,
    /// The daily streak, if the level is a daily heist that adds to one.
    streak: usize,
    your_pickups: Vec<Pos>,
}

/// How much is told of the selected loss. Each press for a hint moves on to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Telling {
    Consequence,
    Advice,
    BetterWay,
}

/// The replay that is being watched. The result screen has this component only while it shows a route.
#[derive(Component)]
struct Watching {
    whose: RouteOwner,
    replay: Replay,
    /// The score of the route that is being replayed.
    score: Score,
    pickups: Vec<Pos>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RouteOwner {
    Solver,
    /// The player who sent the link that the level came in.
    Sender,
}

/// An item of the review that can be selected: a loss, or a group of documents that were left.
enum ReviewItem<'a> {
    Loss(&'a Loss),
    Left(&'a Leftover),
}

impl ResultScreen {
    fn point<'a>(&self, verdict: &'a Verdict) -> Option<ReviewItem<'a>> {
        let losses = verdict.loss_list();
        let group = || verdict.further_leftovers().get(self.selected - losses.len()).copied().map(ReviewItem::Left);
        losses.get(self.selected).map(ReviewItem::Loss).or_else(group)
    }

    /// Returns the index of the move to resume before: that of the selection, or else that of the earliest loss.
    fn turning_point(&self, verdict: &Verdict) -> Option<usize> {
        let chosen = match self.point(verdict) {
            Some(ReviewItem::Loss(loss)) => Some(loss.first_move),
            Some(ReviewItem::Left(group)) => group.turn().map(|turn| turn.index),
            None => None,
        };
        chosen.or(verdict.loss_list().iter().map(|loss| loss.first_move).min())
    }
}

fn selectable(verdict: &Verdict) -> usize {
    verdict.loss_list().len() + verdict.further_leftovers().len()
}

/// Opens the result screen in place of the play screen, after an escape.
pub(super) fn open(
    screen: Top<(Entity, &OwnBoard)>,
    board: Shown<(&Attempt, &LevelSource)>,
    (store, clock, today): (Res<Store>, Res<Clock>, Res<Today>),
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (attempt, source) = *board;
    let streak = match Address::of(source.origin()) {
        Some(Address::Daily(date)) => Diary::read(&store).streak_with(date, today.date),
        _ => 0,
    };
    let your_pickups = pickups(attempt.run().path());
    let result = ResultScreen {
        since: clock.now,
        selected: 0,
        has_browsed: false,
        telling: Telling::Consequence,
        streak,
        your_pickups,
    };
    let (screen, board) = *screen;
    hand_over(&mut commands, board.entity(), screen, (result, Celebration::since(clock.now)));
    commands.run_system_cached(celebration::advance);
    commands.run_system_cached(staging::stage);
    cues.write(Cue::Escaped);
}

fn answer_key(
    input: On<Commanded>,
    screen: Top<(Entity, &ResultScreen, Option<&mut Watching>)>,
    board: Shown<(&Attempt, &LevelSource, &Beginning)>,
    (clock, keymap): (Res<Clock>, Res<Keymap>),
    mut commands: Commands,
) {
    let (attempt, source, &beginning) = *board;
    let ((screen, result, watching), Some(verdict)) = (screen.into_inner(), attempt.verdict()) else { return };
    let count = selectable(verdict).max(1);
    let beside = |back: bool| (result.selected + if back { count - 1 } else { 1 }) % count;
    let whose = if input.command == Command::WatchSender { RouteOwner::Sender } else { RouteOwner::Solver };
    match (input.command, watching) {
        (command, _) if (command == Command::Confirm || keymap.is_touch) && clock.now < result.since + DOUBLE_PRESS => {
        }
        (Command::Confirm, _) => match NextAction::after(attempt, source, beginning) {
            NextAction::TryAgain => commands.trigger(Act(Action::Restart)),
            NextAction::GoOn(_) => commands.call(go_onward),
            NextAction::Nothing => {}
        },
        (Command::Hint, _) => commands.call(tell_more),
        (Command::Undo, _) => commands.trigger(Act(Action::Undo)),
        (Command::Restart, _) => commands.trigger(Act(Action::Restart)),
        (Command::Resume, _) => {
            if let Some(index) = result.turning_point(verdict) {
                commands.trigger(Act(Action::ResumeBefore(index)));
            }
        }
        (Command::Next, _) => commands.call_with(select, beside(input.modified)),
        (Command::Watch | Command::WatchSender, Some(mut it)) if it.whose == whose && it.replay.is_whole() => {
            commands.call_with(pose, it.replay.toggle(clock.now));
        }
        (Command::Watch | Command::WatchSender, _) => commands.call_with(watch, (whose, usize::MAX)),
        (Command::NextLeg, Some(it)) if it.whose == whose && it.replay.is_whole() => {}
        (Command::NextLeg, it) => {
            let seen = it.filter(|it| it.whose == whose).map_or(0, |it| it.replay.legs().0);
            commands.call_with(watch, (whose, seen + 1));
        }
        (Command::Move(way @ (Direction::Left | Direction::Right)), Some(mut it)) => {
            commands.call_with(pose, it.replay.step(way == Direction::Right));
        }
        (Command::Move(way), Some(mut it)) => it.replay.change_speed(way == Direction::Up),
        (Command::Move(way), None) => {
            commands.call_with(select, beside(matches!(way, Direction::Up | Direction::Left)))
        }
        (Command::Back, Some(_)) => _ = commands.entity(screen).remove::<Watching>(),
        (Command::Back, None) => commands.call(pause),
        _ => {}
    }
}

/// Selects an item of the review. Selecting a loss again plays it again.
fn select(In(index): In<usize>, screen: Top<(&mut ResultScreen, &mut staging::Staged)>) {
    let (mut result, mut staged) = screen.into_inner();
    *staged = default();
    (result.selected, result.has_browsed, result.telling) = (index, true, Telling::Consequence);
}

/// Goes from a loss's consequence to its advice, to the better way on the board, and back to the consequence.
fn tell_more(
    screen: Top<(Entity, &mut ResultScreen)>,
    mut attempt: Shown<&mut Attempt>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let (screen, mut result) = screen.into_inner();
    if attempt.verdict().is_some_and(|verdict| result.selected < verdict.loss_list().len()) {
        result.telling = match result.telling {
            Telling::Consequence => Telling::Advice,
            Telling::Advice => Telling::BetterWay,
            Telling::BetterWay => Telling::Consequence,
        };
        commands.entity(screen).remove::<Watching>();
        attempt.note_advice(clock.now);
    }
}

/// Replays the first `legs` legs of the solver's or the sender's route.
fn watch(
    In((whose, legs)): In<(RouteOwner, usize)>,
    screen: Top<(Entity, &ResultScreen, Option<&Watching>)>,
    mut attempt: Shown<&mut Attempt>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let (screen, _, earlier) = *screen;
    let Some((moves, score)) = (match whose {
        RouteOwner::Solver => attempt.par().solution().map(|par| (&par.moves, par.score)),
        RouteOwner::Sender => attempt.rival().map(|run| (&run.moves, run.score)),
    }) else {
        return;
    };
    let mut replay = Replay::new(attempt.run().level(), moves);
    // The legs that have been seen stay drawn, and the replay continues from their end.
    let seen = earlier.filter(|it| (it.whose, it.score) == (whose, score)).map_or(0, |it| it.replay.legs().0);
    replay.show(seen, clock.now);
    replay.show(legs, clock.now);
    attempt.has_seen_whole_route |= whose == RouteOwner::Solver && replay.is_whole();
    commands.entity(screen).insert(Watching { whose, pickups: pickups(replay.route()), replay, score });
    commands.run_system_cached(staging::stage);
    attempt.note_route_shown();
}

/// Keeps the selection valid as the review fills in.
fn follow_review(mut result: Shown<&mut ResultScreen>, attempt: Shown<&Attempt>) {
    let Some(verdict) = attempt.verdict() else { return };
    result.selected = result.selected.min(selectable(verdict).saturating_sub(1));
}

fn play_replay(
    mut watching: Top<&mut Watching>,
    attempt: Shown<&Attempt>,
    clock: Res<Clock>,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    // The search may find a shorter route while the old one plays.
    let is_stale =
        watching.whose == RouteOwner::Solver && attempt.par().solution().is_some_and(|par| par.score != watching.score);
    let legs = if watching.replay.is_whole() { usize::MAX } else { watching.replay.legs().0 };
    match is_stale {
        true => commands.call_with(watch, (RouteOwner::Solver, legs)),
        false => commands.call_with(pose, watching.replay.tick(clock.now)),
    }
    demand.move_while(is_stale || watching.replay.is_playing());
}
