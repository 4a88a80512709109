//! The result screen: what is selected on it, and the replay of the solver's route.

mod labels;
mod onward;
mod staging;
mod view;

use std::time::Duration;

use bevy::prelude::*;

use self::labels::pickups;
use self::onward::GoOnward;
use self::staging::Posed;
use super::pause::Pause;
use super::run::{Act, Happened, Playing};
use super::saving::Recorded;
use super::{PlayScreen, hand_over};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, Frame, Pace};
use crate::game::input::{Command, Commanded, KeyScope};
use crate::game::platform;
use crate::game::screen::{OwnBoard, Screen, Shown, Top};
use crate::play::{Action, Event, Replay, Session, Verdict};
use crate::rules::{Direction, Pos, Score};

/// From the moment the stars are known until the last has landed.
const STARS_TAKE: Duration = Duration::from_millis(1_000);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((onward::plugin, staging::plugin, view::plugin));
    app.add_observer(open).add_observer(back_to_play).add_observer(back_to_reloaded_level);
    app.add_observer(read_key).add_observer(select);
    app.add_systems(Update, (land_stars, play_replay).in_set(Frame::Stage));
}

#[derive(Component)]
#[require(Screen, KeyScope::Play, staging::Marked)]
struct Debrief {
    record: Recorded,
    /// Counts through the worst stretches, then the groups of documents left behind.
    selected: usize,
    /// Whether the player has pointed at a selection; until then no document is singled out.
    has_browsed: bool,
    has_watched: bool,
    stars_since: Option<Duration>,
    your_pickups: Vec<Pos>,
}

/// On the result screen, once the solver's route has been asked for.
#[derive(Component)]
struct Watching {
    replay: Replay,
    /// Of the route that it plays.
    score: Score,
    pickups: Vec<Pos>,
}

#[derive(Event, Clone, PartialEq)]
struct Select(usize);

impl Watching {
    fn new(session: &Session, now: Duration) -> Option<Self> {
        let par = session.par().solution()?;
        let replay = Replay::new(session.run().level(), &par.moves, now);
        Some(Self { pickups: pickups(replay.route()), replay, score: par.score })
    }
}

fn selectable(verdict: &Verdict) -> usize {
    verdict.worst_stretches().len() + verdict.leftovers().len()
}

fn open(
    record: On<Recorded>,
    screen: Top<(Entity, &OwnBoard)>,
    playing: Shown<&Playing>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let your_pickups = pickups(playing.run().path());
    let debrief = Debrief {
        record: *record,
        selected: 0,
        has_browsed: false,
        has_watched: false,
        stars_since: None,
        your_pickups,
    };
    hand_over(&mut commands, **screen.1, screen.0, debrief);
    commands.run_system_cached(staging::draw_routes);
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
    screen: Top<(Entity, &mut Debrief, Option<&mut Watching>)>,
    playing: Shown<&Playing>,
    clock: Res<Clock>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let ((screen, mut debrief, watching), Some(verdict)) = (screen.into_inner(), playing.verdict()) else { return };
    let count = selectable(verdict).max(1);
    let beside = |back: bool| Select((debrief.selected + if back { count - 1 } else { 1 }) % count);
    match (input.command, watching) {
        (Command::Confirm, _) => commands.trigger(GoOnward),
        (Command::Undo, _) => commands.trigger(Act(Action::Undo)),
        (Command::Restart, _) => commands.trigger(Act(Action::Restart)),
        (Command::Resume, _) => {
            let stretches = verdict.worst_stretches().iter().map(|stretch| Some(stretch.first_move));
            let mut losses =
                stretches.chain(verdict.leftovers().iter().map(|group| group.turn().map(|turn| turn.index)));
            if let Some(index) =
                losses.clone().nth(debrief.selected).flatten().or_else(|| losses.find_map(|index| index))
            {
                commands.trigger(Act(Action::ResumeBefore(index)));
            }
        }
        (Command::CopyRoute, _) if platform::has_clipboard() => {
            _ = cues.write(Cue::Copy(Direction::spell(playing.run().moves())))
        }
        (Command::Next, _) => commands.trigger(beside(input.modified)),
        (Command::Watch, None) => {
            if let Some(watching) = Watching::new(&playing, clock.now) {
                debrief.has_watched = true;
                commands.entity(screen).insert(watching);
            }
        }
        (Command::Watch, Some(mut it)) => commands.trigger(Posed(it.replay.toggle(clock.now))),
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

fn play_replay(
    screen: Top<(Entity, &mut Watching)>,
    playing: Shown<&Playing>,
    clock: Res<Clock>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    let (screen, mut watching) = screen.into_inner();
    // The search may find a shorter route while the old one plays.
    let is_stale = playing.par().solution().is_some_and(|par| par.score != watching.score);
    match is_stale.then(|| Watching::new(&playing, clock.now)).flatten() {
        Some(better) => _ = commands.entity(screen).insert(better),
        None => commands.trigger(Posed(watching.replay.tick(clock.now))),
    }
    pace.move_while(is_stale || watching.replay.is_playing());
}
