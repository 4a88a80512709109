//! Guides drawn on the board: the route to the tile that is pointed at, the hint, a blunder, the van and the record's trail.

use bevy::prelude::*;

use super::blame;
use super::remarks::Remark;
use crate::art::{Mark, Scene};
use crate::game::board::{BoardScene, Framing, Getaway};
use crate::game::frame::Frame;
use crate::game::input::{BoardPointer, Command, Commanded};
use crate::game::screen::{Shown, Top};
use crate::play::{Attempt, NoWay, Session};
use crate::rules::{Blocked, Pos, Run, Stride};

/// How many tiles the cursor moves at once while the modifier key is held.
const LEAP: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_mouse).add_observer(toggle_best);
    app.add_systems(Update, draw.in_set(Frame::Stage));
}

/// The tile that the player points at, with the mouse or the keyboard cursor. It is a component of the play screen.
#[derive(Component, Default)]
pub struct Pointer {
    at: Option<Pos>,
    /// Whether the pointer is the keyboard cursor. If so, the arrow keys move it instead of the thief.
    is_cursor: bool,
    /// The number of steps to the tile, or why it cannot be reached. It is worked out at most once a frame.
    outcome: Option<Result<u32, NoWay>>,
    /// Whether the walk would end before the tile, because a guard stirs on the way.
    pub stops_early: bool,
}

/// Whether a board shows the trail of the player's record.
#[derive(Component, Default)]
pub struct ShowsBest(pub bool);

impl Pointer {
    pub fn is_cursor(&self) -> bool {
        self.is_cursor
    }

    /// Returns the tile that is pointed at, with the number of steps to it or the reason why it cannot be reached.
    pub fn outcome(&self) -> Option<(Pos, Result<u32, NoWay>)> {
        self.at.zip(self.outcome)
    }

    /// Returns the keyboard cursor's tile, or `None` if the cursor is not in use.
    pub fn cursor(&self) -> Option<Pos> {
        self.at.filter(|_| self.is_cursor)
    }

    /// Shows, moves or hides the keyboard cursor. Returns whether the command was used for that.
    pub fn steer(&mut self, input: &Commanded, run: &Run) -> bool {
        let plan = &run.level().plan;
        match (input.command, self.cursor()) {
            (Command::Point, None) => self.put(Some(run.state().at()), true),
            (Command::Point | Command::Back, Some(_)) => self.put_away(),
            (Command::Move(way), Some(at)) => {
                let tiles = if input.modified { LEAP } else { 1 };
                let ahead = std::iter::successors(Some(at), |&pos| Some(pos + way)).take(tiles + 1);
                let last = ahead.take_while(|&pos| plan.is_inside(pos) || plan.is_street(pos)).last();
                self.put(last.or(Some(Pos::START)), true);
            }
            _ => return false,
        }
        true
    }

    pub fn put_away(&mut self) {
        self.put(None, false);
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

fn follow_mouse(mouse: On<BoardPointer<Pos>>, mut pointer: Top<&mut Pointer>, mut remark: Shown<&mut Remark>) {
    if let BoardPointer::Over(at) = *mouse
        && !pointer.is_cursor
        && pointer.at != at
    {
        pointer.put(at, false);
        // A refusal is about the tile that was clicked, and would mislead under the route to another.
        if at.is_some() {
            remark.withdraw_refusal();
        }
    }
}

fn toggle_best(
    input: On<Commanded>,
    _: Top<&Pointer>,
    board: Shown<(&Attempt, &mut ShowsBest, &mut BoardScene, &mut Remark)>,
) {
    let (attempt, mut shows, mut scene, mut remark) = board.into_inner();
    match input.command {
        Command::BestTrail if attempt.best().is_none() => {
            remark.refuse("You have no best run here until you have escaped once.");
        }
        Command::BestTrail => {
            shows.0 ^= true;
            shows.draw(attempt, &mut scene);
        }
        _ => {}
    }
}

fn draw(mut pointer: Shown<&mut Pointer>, board: Shown<(Ref<Attempt>, &mut BoardScene, &mut Framing, &mut Getaway)>) {
    let (attempt, mut scene, mut framing, mut getaway) = board.into_inner();
    if !attempt.is_changed() && !pointer.is_changed() {
        return;
    }
    // The mouse crosses walls and the thief on its way elsewhere, so those tiles get no preview.
    let is_idle = |at: Pos, way: &Result<Vec<Stride>, NoWay>| {
        at == attempt.run().state().at() || matches!(way, Err(NoWay::Shut(Blocked::Wall | Blocked::StreetEdge)))
    };
    let pointed =
        pointer.at.map(|at| (at, attempt.way_to(at))).filter(|(at, way)| pointer.is_cursor || !is_idle(*at, way));
    let steps = |way: &Vec<Stride>| way.iter().filter(|stride| stride.is_step).count() as u32;
    pointer.bypass_change_detection().outcome =
        pointed.as_ref().map(|(_, way)| way.as_ref().map(steps).map_err(|&why| why));
    let stops_early = |(at, way): &(Pos, Result<Vec<Stride>, NoWay>)| {
        way.iter().flatten().last().is_some_and(|last| last.to() != *at)
    };
    pointer.bypass_change_detection().stops_early = pointed.as_ref().is_some_and(stops_early);
    scene.draw_preview(pointed.as_ref().and_then(|(_, way)| way.as_deref().ok()).unwrap_or_default());
    scene.draw_false_hope(attempt.blunder().map_or(&[], |blunder| &blunder.reason.false_hope));

    let (target, way) = attempt.hint().map_or((None, &[][..]), |hint| (hint.target(), hint.way()));
    let blamed = attempt.blunder().into_iter().flat_map(|blunder| blame::marks(&blunder.reason));
    let named = blamed.chain(target.map(|target| (target, Mark::Target)));
    scene.mark(pointed.map(|(at, _)| (at, Mark::Chosen)).into_iter().chain(named.clone()));
    scene.draw_solver(way);
    let subject = named.map(|(pos, _)| pos).chain(way.iter().map(Stride::to)).chain(first_way_in(&attempt));
    *framing = Framing { focus: pointer.cursor(), ..default() }.about(subject);

    // The van drops the thief off, and comes back when there is nothing left to take.
    let is_wanted = attempt.run().path().is_empty() || attempt.has_brought_out_everything();
    *getaway = if is_wanted { Getaway::WaitingAt(attempt.run().state().at()) } else { Getaway::NoVan };
}

/// Returns the way in that is nearest to a thief who has yet to move, so that a large plan opens with one in view.
fn first_way_in(session: &Session) -> Option<Pos> {
    let ways = session.run().path().is_empty().then(|| session.ways_in())?;
    ways.into_iter().min_by_key(|pos| (pos.x + pos.y, pos.x))
}
