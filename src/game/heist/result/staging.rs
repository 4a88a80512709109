//! The board under the result: the routes, the replay's thief, and the documents that were left.

use bevy::prelude::*;

use super::{Debrief, Watching, play_replay};
use crate::art::{Line, Mark, Scene, palette};
use crate::game::board::{Actor, BoardScene, Framing};
use crate::game::cue::Cue;
use crate::game::frame::Frame;
use crate::game::heist::playing::scene_of;
use crate::game::heist::run::Playing;
use crate::game::screen::{Active, InView, Shown};
use crate::rules::Change;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Insert, Watching>, mut commands: Commands| commands.run_system_cached(draw_routes));
    app.add_observer(|_: On<Remove, Watching>, mut commands: Commands| commands.run_system_cached(draw_routes));
    app.add_observer(pose).add_systems(Update, mark_leftovers.after(play_replay).in_set(Frame::Stage));
}

/// The replay has moved, if it has.
#[derive(Event)]
pub(super) struct Posed(pub Option<Change>);

/// What the board was last marked for: how many stretches and groups there were, and the selection.
#[derive(Component, Default)]
pub(super) struct Marked {
    counts: (usize, usize),
    selection: Option<Option<usize>>,
}

/// The player's route, with the solver's too once it has been asked for.
pub(super) fn draw_routes(
    mut screen: Query<(Has<Watching>, &mut Marked), With<Active>>,
    mut board: Query<(&Playing, &mut BoardScene, &mut Actor), With<InView>>,
) {
    let (Ok((is_watching, mut marked)), Ok((playing, mut scene, mut actor))) =
        (screen.single_mut(), board.single_mut())
    else {
        return;
    };
    let run = playing.run();
    marked.selection = None;
    match playing.par().solution().filter(|_| is_watching) {
        Some(par) => {
            (scene.0, *actor) = (Scene::new(run.level().clone(), Line::Yours), Actor::thief(palette::SOLVER));
            scene.draw_yours(run.path());
            scene.draw_solver_route(&par.moves);
        }
        None => (scene.0, *actor) = (scene_of(run, Line::Yours), default()),
    }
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

fn mark_leftovers(
    screen: Shown<(&mut Debrief, Has<Watching>, &mut Marked)>,
    board: Shown<(&Playing, &mut BoardScene, &mut Framing)>,
) {
    let ((mut debrief, is_watching, mut marked), (playing, mut scene, mut framing)) =
        (screen.into_inner(), board.into_inner());
    let Some(verdict) = playing.verdict() else { return };
    let (stretches, groups) = (verdict.worst_stretches(), verdict.leftovers());
    if std::mem::replace(&mut marked.counts, (stretches.len(), groups.len())) != marked.counts {
        (debrief.selected, marked.selection) = (0, None);
    }
    let group = debrief.selected.checked_sub(stretches.len()).filter(|_| debrief.has_browsed);
    if marked.selection.replace(group) != Some(group) {
        scene.mark(groups.iter().enumerate().flat_map(|(index, leftover)| {
            let mark = match leftover.is_in_reach() {
                _ if group == Some(index) => Mark::Target,
                true => Mark::Missed,
                false => Mark::Unreachable,
            };
            leftover.documents.iter().map(move |&pos| (pos, mark))
        }));
    }
    let document = group.and_then(|group| groups.get(group)?.documents.first().copied());
    let focus = document.or(stretches.get(debrief.selected).map(|stretch| stretch.at)).filter(|_| !is_watching);
    *framing = Framing { overview: true, focus };
}
