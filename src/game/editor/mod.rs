//! The level editor: a cursor, tools, and a report that follows every stroke.

mod details;
mod saving;
mod tools;
mod view;

use std::sync::Arc;

use self::details::Details;
use self::saving::Exit;
use self::tools::Tool;
use super::board::{Actor, Stage};
use super::cue::Cue;
use super::heist::{Beginning, Heist};
use super::input::{Command, Input, Manner};
use super::screens::{Answer, Context, Nav, Scope, Screen};
use super::ui::Element;
use crate::art::{Line, Mark, Scene};
use crate::design::{Document, Draft, Report};
use crate::play::{Job, Playlist};
use crate::rules::{Letter, Pos, Tile};
use crate::save::Origin;
use crate::solver::Reach;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    No,
    Marks,
    Level,
}

pub struct Editor {
    document: Document,
    draft: Draft,
    stage: Stage,
    /// How far the stage lags behind. It catches up once a frame, however many strokes the frame had.
    stale: Stale,
    /// What nobody can reach.
    shaded: Vec<Pos>,
    cursor: Pos,
    /// The tile last typed or picked.
    brush: Tile,
    /// The letter that the legend offers.
    letter: Letter,
    tool: Tool,
    /// The first corner of a line or a rectangle.
    anchor: Option<Pos>,
    /// The tile that the mouse is laying down.
    dragging: Option<Tile>,
    /// Whether the stroke under way has changed anything, and so has a step of undo to join.
    is_stroking: bool,
    /// `None` until the stage has caught up.
    survey: Option<Job<Report>>,
    /// Of an earlier draft until the survey answers, so that the panel does not flicker.
    report: Option<Report>,
    /// The warning that the list begins with.
    warning: Option<usize>,
    shows_route: bool,
    /// Where to go once the work is safe.
    exit: Option<Exit>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let level = document.saved().clone();
        let overview = level.plan.width().max(level.plan.height()) <= 40;
        Self {
            document,
            draft: Draft::new(level.clone()),
            stage: Stage {
                scene: Scene::new(level, Line::Yours),
                actor: Actor::Cursor(Pos::default()),
                overview,
                focus: None,
            },
            stale: Stale::Level,
            shaded: Vec::new(),
            cursor: Pos::default(),
            brush: Tile::Wall,
            letter: Letter::A,
            tool: Tool::Pen,
            anchor: None,
            dragging: None,
            is_stroking: false,
            survey: None,
            report: None,
            warning: None,
            shows_route: true,
            exit: None,
        }
    }

    fn catch_up(&mut self) {
        let (stale, level) = (std::mem::replace(&mut self.stale, Stale::No), self.draft.level());
        if stale == Stale::Level {
            let reach = Reach::new(&level.plan, level.keys);
            let unreachable = level.plan.tiles().filter(|&(pos, tile)| tile != Tile::Wall && !reach.includes(pos));
            self.shaded = unreachable.map(|(pos, _)| pos).collect();
            (self.stage.scene, self.survey) =
                (Scene::new(level.clone(), Line::Yours), Some(Job::survey(level.clone())));
        }
        if stale >= Stale::Marks {
            let shape = self.anchor.map(|_| self.covered()).into_iter().flatten().map(|pos| (pos, Mark::Chosen));
            self.stage.scene.mark(self.shaded.iter().map(|&pos| (pos, Mark::Shade)).chain(shape));
        }
        self.stage.actor = Actor::Cursor(self.cursor);
    }

    /// The outline of a shape that is under way has changed.
    fn mark(&mut self) {
        self.stale = self.stale.max(Stale::Marks);
    }

    fn is_surveying(&self) -> bool {
        !self.survey.as_ref().is_some_and(Job::is_finished)
    }

    fn draw_route(&mut self) {
        let report = self.survey.as_ref().and_then(Job::answer).filter(|_| self.shows_route);
        self.stage.scene.draw_solver_route(report.map_or(&[], |report| &report.par.moves));
    }

    fn edited(&mut self, has_changed: bool) {
        if has_changed {
            (self.survey, self.anchor, self.stale) = (None, None, Stale::Level);
            self.warning = None;
            self.put_cursor(self.cursor);
        }
    }

    fn put_cursor(&mut self, pos: Pos) {
        let plan = &self.draft.level().plan;
        self.cursor = Pos::new(pos.x.clamp(0, plan.width() as i32 - 1), pos.y.clamp(0, plan.height() as i32 - 1));
        if self.anchor.is_some() {
            self.mark();
        }
    }

    fn command(&mut self, command: Command, manner: Manner, context: &mut Context) -> Nav {
        let is_painting = matches!(command, Command::Move(_)) && manner.modified && self.tool == Tool::Pen;
        self.is_stroking &= is_painting;
        match command {
            Command::Move(way) if is_painting => self.stroke(self.cursor + way, self.brush),
            Command::Move(way) => self.put_cursor(self.cursor + way),
            Command::Confirm => self.type_tile(self.brush),
            Command::Erase => self.type_tile(Tile::Floor),
            Command::Line => self.take_tool(Tool::Line, Some(self.cursor)),
            Command::Rectangle => self.take_tool(Tool::Rectangle, Some(self.cursor)),
            Command::Fill => self.take_tool(Tool::Fill, None),
            Command::Grow(edge) => self.resize(edge, true, context),
            Command::Shrink(edge) => self.resize(edge, false, context),
            Command::Undo | Command::Redo => {
                let has_changed = if command == Command::Undo { self.draft.undo() } else { self.draft.redo() };
                self.edited(has_changed);
            }
            Command::Next => self.go_to_next_warning(),
            Command::ShowRoute => {
                self.shows_route ^= true;
                self.draw_route();
            }
            Command::Details => return Nav::push(Details::new(self.draft.level().clone())),
            Command::TestPlay => {
                let list = Playlist::single(Origin::Loose, self.draft.level().clone());
                return Nav::push(Heist::new(list.into(), 0, Beginning::Trial, context));
            }
            Command::Save => {
                self.exit = None;
                return self.answered(Answer::Save, context);
            }
            Command::Back if self.tool != Tool::Pen => self.take_tool(Tool::Pen, None),
            Command::Back => return self.menu(),
            _ => {}
        }
        Nav::Stay
    }

    fn go_to_next_warning(&mut self) {
        let warnings = self.report.as_ref().map_or(&[][..], |report| &report.warnings);
        self.warning = self.warning.map_or(0, |last| last + 1).checked_rem(warnings.len());
        if let Some(place) = self.warning.and_then(|index| warnings[index].at) {
            self.put_cursor(place);
        }
    }
}

impl Screen for Editor {
    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Command(command, manner) => return self.command(command, manner, context),
            Input::Answer(Answer::Details(level)) => {
                let has_changed = self.draft.replace(Arc::unwrap_or_clone(level));
                self.edited(has_changed);
            }
            Input::Answer(answer) => return self.answered(answer, context),
            Input::Close => return self.leave(Exit::Quit),
            Input::Tile(tile) => {
                self.is_stroking = false;
                self.type_tile(tile);
                context.cues.push(Cue::Tick);
            }
            Input::Pointer(pointer) => self.point(pointer, context),
            Input::Choose(button) => self.press_button(button),
            Input::Adjust(_, up) => self.turn_letter(up),
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Nav {
        self.catch_up();
        if self.survey.as_mut().is_some_and(Job::poll) {
            self.report = self.survey.as_ref().and_then(Job::answer).cloned();
            self.draw_route();
        }
        // The view must not slide under a mouse that is drawing.
        self.stage.focus = self.dragging.and(self.stage.focus).or(Some(self.cursor));
        context.wait_while(self.is_surveying());
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element {
        view::view(self, context)
    }

    fn stage(&mut self) -> Option<&mut Stage> {
        self.catch_up();
        Some(&mut self.stage)
    }

    fn holds_work(&self) -> bool {
        self.is_unsaved()
    }

    fn abandoned(&mut self, context: &mut Context) {
        self.rescue(context);
    }
}
