//! Draws the result screen's board: the routes, the selected loss, the replay, and documents left.

use std::time::Duration;

use bevy::prelude::*;

use super::celebration::{self, Celebration};
use super::reenactment::{self, Ending, Reenactment};
use super::{ResultScreen, ReviewItem, RouteOwner, Telling, Watching, play_replay};
use crate::art::{Line, Mark, Scene, palette};
use crate::coach::{Loss, Reason};
use crate::game::board::{Actor, BoardScene, Framing};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, Frame};
use crate::game::heist::blame;
use crate::game::screen::{InView, Shown};
use crate::play::Attempt;
use crate::rules::{Change, Pos, Score, Stride};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (stage, reenactment::play).chain().after(play_replay).after(celebration::advance).in_set(Frame::Stage),
    );
}

/// What the board was last drawn for, so that it is drawn again only when that changes.
#[derive(Component, Default)]
pub(super) struct Staged(Option<Setting>);

#[derive(PartialEq)]
struct Setting {
    /// The route being watched: whose it is, its score, and how many of its legs are shown.
    watched: Option<(RouteOwner, Score, usize)>,
    is_getting_away: bool,
    /// The selected loss, by its first move and its size, and how much is told of it.
    loss: Option<(usize, u32, Telling)>,
    /// How many groups of documents were left, and the first document of the selected group.
    leftovers: (usize, Option<Pos>),
}

/// Redraws the board if the selection or the watched route has changed.
///
/// It runs each frame, and also as soon as a replay begins or grows, since the next key may step that replay.
pub(super) fn stage(
    mut screen: Query<(&ResultScreen, Option<&Watching>, &Celebration, &mut Staged, &mut Reenactment), With<InView>>,
    mut board: Query<(&Attempt, &mut BoardScene, &mut Actor, &mut Framing), With<InView>>,
    clock: Res<Clock>,
) {
    let (Ok((result, watching, celebration, mut staged, mut show)), Ok((attempt, mut scene, mut actor, mut framing))) =
        (screen.single_mut(), board.single_mut())
    else {
        return;
    };
    let (run, Some(verdict)) = (attempt.run(), attempt.verdict()) else { return };
    let (loss, group) = match result.point(verdict) {
        _ if celebration.is_getting_away() => (None, &[][..]),
        Some(ReviewItem::Loss(loss)) if watching.is_none() => (Some(loss), &[][..]),
        Some(ReviewItem::Left(group)) if result.has_browsed => (None, &group.documents[..]),
        _ => (None, &[][..]),
    };
    let setting = Some(Setting {
        watched: watching.map(|watching| (watching.whose, watching.score, watching.replay.legs().0)),
        is_getting_away: celebration.is_getting_away(),
        loss: loss.map(|loss| (loss.first_move, loss.steps, result.telling)),
        leftovers: (if loss.is_some() { 0 } else { verdict.leftovers().len() }, group.first().copied()),
    });
    if staged.0 == setting {
        return;
    }
    staged.0 = setting;

    scene.0 = Scene::new(run.level().clone(), Line::Yours);
    if let Some(loss) = loss {
        *actor = if result.telling == Telling::BetterWay { Actor::thief(palette::SOLVER) } else { default() };
        (*show, *framing) = stage_loss(loss, result.telling, run.path(), &mut scene, clock.now);
        return;
    }
    *show = default();
    scene.draw_yours(run.path());
    scene.pose(&Change::Walked(watching.map_or(run.path(), |watching| watching.replay.played()).to_vec()));
    scene.draw_solver(watching.iter().flat_map(|watching| watching.replay.route()).filter(|stride| stride.is_step));
    *actor = match watching {
        Some(_) => Actor::thief(palette::SOLVER),
        None if celebration.is_getting_away() => default(),
        None => Actor::Gone,
    };
    scene.mark(verdict.leftovers().iter().flat_map(|leftover| {
        let is_chosen = leftover.documents.first() == group.first();
        leftover.documents.iter().map(move |&pos| (pos, Mark::Left { is_in_reach: leftover.is_in_reach(), is_chosen }))
    }));
    let group = if watching.is_none() { group } else { &[] };
    *framing = Framing { overview: true, focus: group.first().copied(), subject: None }.about(group.iter().copied());
}

/// Puts the board back to just before a loss, and returns what is to be played from there and kept in view.
fn stage_loss(
    loss: &Loss,
    telling: Telling,
    run: &[Stride],
    scene: &mut Scene,
    now: Duration,
) -> (Reenactment, Framing) {
    let (before, from_there) = run.split_at(loss.first_move);
    let (reason, advice) = (&loss.reason, &loss.advice);
    let marked = |places: &[Pos], mark| Vec::from_iter(places.iter().map(|&pos| (pos, mark)));
    scene.pose(&Change::Walked(before.to_vec()));
    let (marks, played, show) = match telling {
        Telling::Consequence => {
            let marks = blame::marks(&at_end_of_false_hope(reason, from_there, scene));
            scene.draw_false_hope(&reason.false_hope);
            scene.draw_preview(reason.way_on.iter().filter(|stride| stride.is_step));
            let mut played = &from_there[..reason.moves_to_show];
            // A thing that was fetched or picked at the wrong time would be gone, so the thief stops just short of it.
            let takes_it = |last: &Stride| (last.gains() || last.spends_pick) && !last.flips_gates;
            if loss.steps > 0 && !loss.is_detour && played.last().is_some_and(takes_it) {
                played = &played[..played.len() - 1];
            }
            // The double races only to the very same place, which gives no choice away.
            let is_race = loss.is_detour && advice.way.last().map(Stride::to) == played.last().map(Stride::to);
            let race = if is_race { &advice.way[..] } else { &[] };
            let (onward, ending) = match reason.way_on.len() {
                0 => (&reason.false_hope[..], reason.failing_move.map(Ending::Fails)),
                count => (&from_there[played.len()..reason.moves_to_show + count], Some(Ending::Rewinds)),
            };
            (marks.clone(), played, Reenactment::of_run([played, onward], ending, race, marks, now))
        }
        Telling::Advice => (marked(&advice.aims, Mark::Target), &[][..], default()),
        Telling::BetterWay => {
            scene.draw_solver(advice.way.iter().filter(|stride| stride.is_step));
            (marked(&advice.aims, Mark::Target), &advice.way[..], Reenactment::of_better_way(&advice.way, now))
        }
    };
    let walked = played.iter().filter(|stride| stride.is_step).map(Stride::to);
    let framing = Framing { overview: true, focus: Some(loss.at), subject: None }
        .about(marks.iter().map(|&(pos, _)| pos).chain(walked).chain([scene.state().at()]));
    scene.mark(marks.into_iter().filter(|&(_, mark)| mark == Mark::Target));
    (show, framing)
}

/// Returns the reason with each guard who is in the way at the tile that he reaches while the false hope is walked.
fn at_end_of_false_hope(reason: &Reason, from_there: &[Stride], scene: &Scene) -> Reason {
    let mut state = scene.state().clone();
    let [before, after] = [&from_there[..reason.moves_to_show], &reason.false_hope].map(|moves| {
        state.walk(&scene.level().plan, moves.iter().map(|stride| stride.direction));
        Vec::from_iter(state.guards().iter().map(|guard| guard.at))
    });
    let moved = |&pos: &Pos| before.iter().position(|&post| post == pos).map_or(pos, |guard| after[guard]);
    Reason { obstacles: reason.obstacles.iter().map(moved).collect(), ..reason.clone() }
}

/// Shows the replay's latest change on the board, if there is one.
pub(super) fn pose(
    In(change): In<Option<Change>>,
    board: Shown<(&mut BoardScene, &mut Actor)>,
    mut cues: MessageWriter<Cue>,
) {
    let (Some(change), (mut scene, mut actor)) = (change, board.into_inner()) else { return };
    scene.pose(&change);
    cues.write(match change {
        Change::Walked(strides) => {
            if let Some(last) = strides.last() {
                actor.face(last.direction);
            }
            Cue::Walked(strides)
        }
        Change::TookBack(strides) => Cue::TookBack(strides),
    });
}
