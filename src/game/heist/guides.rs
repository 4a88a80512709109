//! What helps to plan on the board: the way to the tile that is pointed at, a hint's ring, and the best run's trail.

use bevy::prelude::*;

use super::run::{Act, Playing, Remark};
use crate::art::{Mark, Scene};
use crate::game::board::{BoardScene, Framing};
use crate::game::frame::Frame;
use crate::game::input::{BoardPointer, Command, Commanded};
use crate::game::screen::{Shown, Top};
use crate::game::ui::Tone;
use crate::play::{Action, NoWay, Session};
use crate::rules::{Blocked, Direction, Pos, Stride};

/// How far the cursor goes with the modifier held.
const LEAP: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_mouse).add_observer(steer).add_observer(toggle_best);
    app.add_observer(|_: On<Act>, mut pointer: Top<&mut Pointer>| pointer.put(None, false));
    app.add_systems(Update, draw.in_set(Frame::Stage));
}

/// On the play screen.
#[derive(Component, Default)]
pub struct Pointer {
    at: Option<Pos>,
    /// The arrows move it, and not the thief.
    is_cursor: bool,
    /// What a click there would do. It is worked out once a frame at most.
    outcome: Option<Result<u32, NoWay>>,
}

#[derive(Event, Clone, Copy)]
pub enum Steer {
    Toggle,
    Move(Direction, usize),
    Go,
}

/// On a board.
#[derive(Component, Default)]
pub struct ShowsBest(pub bool);

impl Pointer {
    pub fn is_cursor(&self) -> bool {
        self.is_cursor
    }

    /// The tile, with the steps to it or why there is no way.
    pub fn outcome(&self) -> Option<(Pos, Result<u32, NoWay>)> {
        self.at.zip(self.outcome)
    }

    /// What a command means to the cursor, if anything.
    pub fn reading(&self, input: &Commanded) -> Option<Steer> {
        match input.command {
            Command::Point => Some(Steer::Toggle),
            _ if !self.is_cursor => None,
            Command::Back => Some(Steer::Toggle),
            Command::Move(way) => Some(Steer::Move(way, if input.modified { LEAP } else { 1 })),
            Command::Confirm => Some(Steer::Go),
            _ => None,
        }
    }

    fn put(&mut self, at: Option<Pos>, is_cursor: bool) {
        (self.at, self.is_cursor) = (at, is_cursor);
    }
}

impl ShowsBest {
    pub fn draw(&self, session: &Session, scene: &mut Scene) {
        scene.draw_best(session.best().filter(|_| self.0).map_or(&[], |(_, moves)| moves));
    }
}

fn follow_mouse(mouse: On<BoardPointer<Pos>>, mut pointer: Top<&mut Pointer>) {
    if let BoardPointer::Over(at) = *mouse
        && !pointer.is_cursor
        && pointer.at != at
    {
        pointer.put(at, false);
    }
}

fn steer(
    steer: On<Steer>,
    mut pointer: Top<&mut Pointer>,
    mut board: Shown<(&Playing, &mut Remark)>,
    mut commands: Commands,
) {
    board.1.0 = None;
    let (run, is_cursor) = (board.0.run(), pointer.is_cursor);
    let (plan, at) = (&run.level().plan, pointer.at.filter(|_| is_cursor).unwrap_or(run.state().at()));
    match *steer {
        Steer::Toggle => pointer.put((!is_cursor).then_some(at), !is_cursor),
        Steer::Move(way, tiles) => {
            let ahead = std::iter::successors(Some(at), |&pos| Some(pos + way)).take(tiles + 1);
            pointer.put(
                ahead.take_while(|&pos| plan.is_inside(pos) || plan.is_street(pos)).last().or(Some(Pos::START)),
                true,
            );
        }
        Steer::Go => commands.trigger(Act(Action::WalkTo(at))),
    }
}

fn toggle_best(
    input: On<Commanded>,
    _: Top<&Pointer>,
    board: Shown<(&Playing, &mut ShowsBest, &mut BoardScene, &mut Remark)>,
) {
    let (playing, mut shows, mut scene, mut remark) = board.into_inner();
    match input.command {
        Command::BestTrail if playing.best().is_none() => {
            remark.0 = Some(("You have no best run here until you have escaped once.".into(), Tone::You));
        }
        Command::BestTrail => {
            shows.0 ^= true;
            shows.draw(playing, &mut scene);
        }
        _ => {}
    }
}

fn draw(mut pointer: Shown<&mut Pointer>, board: Shown<(Ref<Playing>, &mut BoardScene, &mut Framing)>) {
    let (playing, mut scene, mut framing) = board.into_inner();
    if !playing.is_changed() && !pointer.is_changed() {
        return;
    }
    // The mouse passes over walls on its way elsewhere.
    let is_idle = |at: Pos, way: &Result<Vec<Stride>, NoWay>| {
        at == playing.run().state().at() || matches!(way, Err(NoWay::Shut(Blocked::Wall | Blocked::StreetEdge)))
    };
    let pointed =
        pointer.at.map(|at| (at, playing.way_to(at))).filter(|(at, way)| pointer.is_cursor || !is_idle(*at, way));
    let steps = |way: &Vec<Stride>| way.iter().filter(|stride| stride.is_step).count() as u32;
    pointer.bypass_change_detection().outcome =
        pointed.as_ref().map(|(_, way)| way.as_ref().map(steps).map_err(|&why| why));
    scene.draw_preview(pointed.as_ref().and_then(|(_, way)| way.as_deref().ok()).unwrap_or_default());

    let (target, way) = playing.hint().map_or((None, &[][..]), |hint| (hint.target(), hint.way()));
    scene
        .mark(pointed.map(|(at, _)| (at, Mark::Chosen)).into_iter().chain(target.map(|target| (target, Mark::Target))));
    scene.draw_solver(way);
    let cursor = pointer.at.filter(|_| pointer.is_cursor);
    *framing = Framing { focus: cursor, ..default() }.about(target.into_iter().chain(way.iter().map(Stride::to)));
}
