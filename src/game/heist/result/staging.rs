//! The board under the result: the routes, the moment before the chosen loss, the replay, and what was left.

use bevy::prelude::*;

use super::{Debrief, Point, Watching, Whose, play_replay};
use crate::art::{Line, Mark, Scene, palette};
use crate::game::board::{Actor, BoardScene, Framing};
use crate::game::cue::Cue;
use crate::game::frame::Frame;
use crate::game::heist::run::Playing;
use crate::game::screen::{InView, Shown};
use crate::rules::{Change, Pos, Score, Stride};
use crate::solver::Loss;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pose).add_systems(Update, stage.after(play_replay).in_set(Frame::Stage));
}

/// The replay has moved, if it has.
#[derive(Event)]
pub(super) struct Posed(pub Option<Change>);

/// What the board was last set up for.
#[derive(Component, Default)]
pub(super) struct Staged(Option<Setting>);

#[derive(PartialEq)]
struct Setting {
    /// Whose route, its score, and the legs of it on show.
    watched: Option<(Whose, Score, usize)>,
    loss: Option<Loss>,
    /// How many groups of documents were left, and the first document of the chosen one.
    leftovers: (usize, Option<Pos>),
}

/// It is also run at once when a replay begins or grows, since the next press may step through that.
pub(super) fn stage(
    mut screen: Query<(&Debrief, Option<&Watching>, &mut Staged), With<InView>>,
    mut board: Query<(&Playing, &mut BoardScene, &mut Actor, &mut Framing), With<InView>>,
) {
    let (Ok((debrief, watching, mut staged)), Ok((playing, mut scene, mut actor, mut framing))) =
        (screen.single_mut(), board.single_mut())
    else {
        return;
    };
    let (run, Some(verdict)) = (playing.run(), playing.verdict()) else { return };
    let (loss, group) = match debrief.point(verdict) {
        Some(Point::Loss(loss)) if watching.is_none() => (Some(loss), &[][..]),
        Some(Point::Left(group)) if debrief.has_browsed => (None, &group.documents[..]),
        _ => (None, &[][..]),
    };
    let setting = Some(Setting {
        watched: watching.map(|watching| (watching.whose, watching.score, watching.replay.legs().0)),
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
    *actor = if watching.is_some() { Actor::thief(palette::SOLVER) } else { default() };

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

fn pose(posed: On<Posed>, mut board: Shown<(&mut BoardScene, &mut Actor)>, mut cues: MessageWriter<Cue>) {
    let Some(change) = &posed.0 else { return };
    board.0.pose(change);
    cues.write(match change {
        Change::Walked(strides) => {
            strides.last().inspect(|last| board.1.face(last.direction));
            Cue::Walked(strides.clone())
        }
        Change::TookBack(_) => Cue::TookBack,
    });
}
