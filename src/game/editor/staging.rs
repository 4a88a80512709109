//! Draws the editor's marks on its board: the cursor, unfinished shapes, warnings, and a route from the report.

use bevy::prelude::*;

use super::Editor;
use super::carrying::Carried;
use super::report::DraftAnalysis;
use super::suggestions::Preview;
use crate::art::Mark;
use crate::design::ReportOverlay;
use crate::editing::reshape::Area;
use crate::editing::{Pen, Tool};
use crate::game::board::{Actor, BoardBuilt, BoardScene, Framing};
use crate::game::frame::Frame;
use crate::game::profile::Store;
use crate::game::screen::{BoardOf, Shown};
use crate::game::ui::Notify;
use crate::rules::{Keys, Pos, State, Stride, Tile};
use crate::solver::Reach;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Editor, Staged>();
    app.add_observer(shade).add_systems(Update, (stage, tell_of_refusal).in_set(Frame::Stage));
}

#[derive(Component, Default)]
pub(super) struct Staged {
    /// The route that is drawn on the board.
    pub route: Vec<Stride>,
    /// The tiles that the thief can never reach, which are drawn shaded.
    shaded: Vec<Pos>,
    /// What the marks were last drawn for: a tool with its anchor and cursor, or the area that is being carried.
    outlined: Option<(Option<(Tool, Pos, Pos)>, Option<Area>)>,
}

fn shade(built: On<BoardBuilt>, boards: Query<&BoardOf>, mut screens: Query<&mut Staged>) {
    let Some(mut staged) = boards.get(built.entity).ok().and_then(|of| screens.get_mut(of.0).ok()) else { return };
    let level = &built.level;
    // A lockpick can open any door, so a plan that has one is treated as if every key were held.
    let reach = Reach::new(&level.plan, if level.plan.has(Tile::Pick) { Keys::ALL } else { level.keys });
    let unreachable = level.plan.tiles().filter(|&(pos, tile)| !tile.is_solid() && !reach.includes(pos));
    (staged.shaded, staged.outlined) = (unreachable.map(|(pos, _)| pos).collect(), None);
}

fn tell_of_refusal(mut editor: Shown<&mut Editor>, mut commands: Commands) {
    if let Some(refusal) = editor.bypass_change_detection().draft.take_refusal() {
        commands.notify(refusal);
    }
}

fn stage(
    screen: Shown<(Ref<DraftAnalysis>, &Pen, &Editor, &mut Staged)>,
    board: Shown<(&mut BoardScene, &mut Actor, &mut Framing)>,
    carried: Option<Shown<&Carried>>,
    preview: Option<Shown<&Preview>>,
    store: Res<Store>,
) {
    let ((analysis, pen, editor, mut staged), (mut scene, mut actor, mut framing)) =
        (screen.into_inner(), board.into_inner());
    let (carried, suggestion) = (carried.map(|it| it.area), preview.as_ref().map(|it| &it.suggestion));
    let changed = suggestion.map(|it| it.change.places()).unwrap_or_default();
    let shape = pen.anchor.filter(|_| carried.is_none()).map(|anchor| (pen.tool, anchor, pen.cursor));
    if staged.outlined.replace((shape, carried)) != Some((shape, carried)) || analysis.is_changed() {
        let report = suggestion.map(|it| &it.report).or(analysis.report_on(editor.draft.level()));
        let overlay = if suggestion.is_some() { ReportOverlay::Par } else { analysis.overlay };
        let moves = report.and_then(|report| overlay.route(report)).unwrap_or_default();
        if !moves.is_empty() {
            store.note_route_shown(scene.level());
        }
        staged.route = State::start(scene.level()).walk(&scene.level().plan, moves.iter().copied());
        scene.draw_solver_route(&staged.route);

        let untouched = report.filter(|_| overlay == ReportOverlay::Untouched).and_then(|it| it.untouched.clone());
        let warned = report.iter().flat_map(|it| &it.warnings).filter_map(|warning| warning.at);
        let chosen =
            shape.iter().flat_map(|_| pen.covered(&editor.draft)).chain(carried.into_iter().flat_map(Area::places));
        let shaded = staged.shaded.iter().copied().chain(untouched.unwrap_or_default());
        let pins = analysis.steering().pins.iter();
        let pins = pins.filter_map(|&pin| suggestion.map_or(Some(pin), |it| it.change.place_after(pin)));
        let marks = shaded.map(|pos| (pos, Mark::Shade)).chain(warned.map(|pos| (pos, Mark::Fault)));
        let marks = marks.chain(pins.map(|pos| (pos, Mark::Pin)));
        scene.mark(
            marks.chain(chosen.map(|pos| (pos, Mark::Chosen))).chain(changed.iter().map(|&pos| (pos, Mark::Target))),
        );
    }
    *actor = Actor::Cursor(pen.cursor);
    // The view must not slide under a mouse that is drawing.
    let focus = pen.dragging.and(framing.focus).or(Some(pen.cursor));
    *framing = Framing { focus, ..*framing }.about(changed);
}
