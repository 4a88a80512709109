//! Draws the result screen's board: the routes, the moment before the selected loss, the replay, and documents left.

use bevy::prelude::*;

use super::celebration::{self, Celebration};
use super::{ResultScreen, ReviewItem, RouteOwner, Watching, play_replay};
use crate::art::{Line, Mark, Scene, palette};
use crate::coach::Loss;
use crate::game::board::{Actor, BoardScene, Framing};
use crate::game::cue::Cue;
use crate::game::frame::Frame;
use crate::game::screen::{InView, Shown};
use crate::play::Attempt;
use crate::rules::{Change, Pos, Score, Stride};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, stage.after(play_replay).after(celebration::advance).in_set(Frame::Stage));
}

/// What the board was last drawn for, so that it is drawn again only when that changes.
#[derive(Component, Default)]
pub(super) struct Staged(Option<Setting>);

#[derive(PartialEq)]
struct Setting {
    /// The route being watched: whose it is, its score, and how many of its legs are shown.
    watched: Option<(RouteOwner, Score, usize)>,
    is_getting_away: bool,
    loss: Option<Loss>,
    /// How many groups of documents were left, and the first document of the selected group.
    leftovers: (usize, Option<Pos>),
}

/// Redraws the board if the selection or the watched route has changed.
///
/// It runs each frame, and also as soon as a replay begins or grows, since the next key may step that replay.
pub(super) fn stage(
    mut screen: Query<(&ResultScreen, Option<&Watching>, &Celebration, &mut Staged), With<InView>>,
    mut board: Query<(&Attempt, &mut BoardScene, &mut Actor, &mut Framing), With<InView>>,
) {
    let (Ok((result, watching, celebration, mut staged)), Ok((attempt, mut scene, mut actor, mut framing))) =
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
        loss: loss.cloned(),
        leftovers: (verdict.leftovers().len(), group.first().copied()),
    });
    if staged.0 == setting {
        return;
    }
    staged.0 = setting;

    scene.0 = Scene::new(run.level().clone(), Line::Yours);
    scene.draw_yours(run.path());
    let (posed, line) = match (watching, loss) {
        (Some(watching), _) => (watching.replay.played(), watching.replay.route()),
        (None, Some(loss)) => (&run.path()[..loss.first_move], &loss.reason.better[..]),
        (None, None) => (run.path(), &[][..]),
    };
    scene.pose(&Change::Walked(posed.to_vec()));
    scene.draw_solver(line.iter().filter(|stride| stride.is_step));
    *actor = match (watching, loss) {
        (Some(_), _) => Actor::thief(palette::SOLVER),
        (None, None) if !celebration.is_getting_away() => Actor::Gone,
        (None, _) => default(),
    };

    let left = verdict.leftovers().iter().flat_map(|leftover| {
        let is_chosen = leftover.documents.first() == group.first();
        leftover.documents.iter().map(move |&pos| (pos, Mark::Left { is_in_reach: leftover.is_in_reach(), is_chosen }))
    });
    let named = loss.into_iter().flat_map(|Loss { reason, .. }| {
        reason.faults.iter().map(|&pos| (pos, Mark::Fault)).chain(reason.aims.iter().map(|&pos| (pos, Mark::Target)))
    });
    scene.mark(left.chain(named.clone()));
    let better = line.iter().filter(|_| loss.is_some()).map(Stride::to);
    let focus = group.first().copied().or(loss.map(|loss| loss.at)).filter(|_| watching.is_none());
    *framing = Framing { overview: true, focus, subject: None }
        .about(named.map(|(pos, _)| pos).chain(better).chain(group.iter().copied().filter(|_| watching.is_none())));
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
