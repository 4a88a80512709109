//! The screens that are open. The top one gets all input.

use std::path::Path;

use bevy::prelude::{AlignItems, percent, px};

use super::title::Title;
use super::{Context, Dealing, Nav, Pace, Scope, Screen};
use crate::cli::Start;
use crate::game::board::Stage;
use crate::game::cue::{Cue, Zoom};
use crate::game::editor::Editor;
use crate::game::heist::{Beginning, Heist};
use crate::game::input::{Command, Input};
use crate::game::ui::widgets::key_hints_height;
use crate::game::ui::{Element, Tone, column, paragraph};
use crate::play::Playlist;

pub struct Game {
    pub context: Context,
    /// The title first. Empty once the game is over.
    screens: Vec<Box<dyn Screen>>,
    halted: bool,
}

impl Game {
    pub fn new(mut context: Context, start: Start) -> Self {
        let first: Option<Box<dyn Screen>> = match start {
            Start::Title => None,
            Start::Play(list, index) => Some(Box::new(Heist::new(list.into(), index, Beginning::Fresh, &mut context))),
            Start::Edit(document) => Some(Box::new(Editor::new(document))),
            Start::Endless(seed, difficulty) => Some(Box::new(Dealing::endless(seed, difficulty))),
        };
        let mut game = Self { context, screens: Vec::new(), halted: false };
        game.restack(|screens| screens.extend([Box::new(Title::new()) as _].into_iter().chain(first)));
        game
    }

    pub fn is_over(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn scope(&self) -> Scope {
        self.screens.last().map_or(Scope::Menu, |top| top.scope())
    }

    /// Whether a held key must stop repeating.
    pub fn take_halt(&mut self) -> bool {
        std::mem::take(&mut self.halted)
    }

    pub fn take_pace(&mut self) -> Pace {
        std::mem::take(&mut self.context.pace)
    }

    /// The screens in view begin with this one.
    fn backdrop(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    pub fn stage(&mut self) -> Option<&mut Stage> {
        let backdrop = self.backdrop();
        self.screens.get_mut(backdrop)?.stage()
    }

    pub fn handle(&mut self, input: Input) {
        let zoom = match input {
            Input::Command(Command::ZoomIn, _) | Input::Wheel { up: true } => Some(Zoom::In),
            Input::Command(Command::ZoomOut, _) | Input::Wheel { up: false } => Some(Zoom::Out),
            Input::Command(Command::WholePlan, _) => Some(Zoom::WholePlan),
            _ => None,
        };
        let shows_plan = matches!(self.scope(), Scope::Play | Scope::Editor);
        if let Some(zoom) = zoom.filter(|_| shows_plan) {
            self.context.cues.push(Cue::Zoom(zoom));
        } else if let Some(top) = self.screens.last_mut() {
            let nav = top.handle(input, &mut self.context);
            self.follow(nav);
        }
    }

    pub fn tick(&mut self) {
        if let Some(top) = self.screens.last_mut() {
            let nav = top.tick(&mut self.context);
            self.follow(nav);
        }
        self.context.poll();
    }

    pub fn play_dropped(&mut self, path: &Path) {
        match Playlist::open(path) {
            Ok(list) => {
                self.finish_typing();
                // What is on top may have a run to save, which the new one must not race with.
                self.follow(Nav::Home(None));
                let heist = Heist::new(list.into(), 0, Beginning::Resumed, &mut self.context);
                self.follow(Nav::push(heist));
            }
            Err(error) => self.context.notify(error.summary()),
        }
    }

    /// Closes screens from the top, until one has to ask about unsaved work or none is left.
    pub fn close(&mut self) {
        while let Some(top) = self.screens.last_mut() {
            match top.handle(Input::Close, &mut self.context) {
                question @ Nav::Push(_) => return self.follow(question),
                answer @ Nav::Answer(_) => self.follow(answer),
                _ => self.follow(Nav::Pop),
            }
        }
    }

    /// Ends the game at once, saving all that can be saved.
    pub fn abandon(&mut self) {
        self.finish_typing();
        self.screens.iter_mut().for_each(|screen| screen.abandoned(&mut self.context));
        self.restack(Vec::clear);
    }

    /// Hands what has been typed into a form to the screen beneath it.
    fn finish_typing(&mut self) {
        if self.scope() == Scope::Text {
            self.handle(Input::Close);
        }
    }

    fn follow(&mut self, nav: Nav) {
        match nav {
            Nav::Stay => {}
            Nav::Halt => self.halted = true,
            Nav::Push(screen) => self.restack(|screens| screens.push(screen)),
            Nav::Replace(screen) => self.restack(|screens| _ = screens.splice(screens.len() - 1.., [screen])),
            Nav::Pop => self.restack(|screens| _ = screens.pop()),
            Nav::Answer(answer) => {
                self.follow(Nav::Pop);
                self.handle(Input::Answer(answer));
            }
            Nav::Home(next) => self.restack(|screens| {
                screens.truncate(screens.iter().rposition(|screen| screen.holds_work()).unwrap_or(0) + 1);
                screens.extend(next);
            }),
            Nav::Close => self.close(),
        }
    }

    fn restack(&mut self, change: impl FnOnce(&mut Vec<Box<dyn Screen>>)) {
        if let Some(top) = self.screens.last_mut() {
            top.hidden(&mut self.context);
        }
        self.context.saves.retry();
        change(&mut self.screens);
        if let Some(top) = self.screens.last_mut() {
            top.shown(&mut self.context);
        }
        self.halted = true;
        self.context.keep_pace(Pace::Moving);
    }

    pub fn view(&self) -> Element {
        let context = &self.context;
        let (top, beneath) =
            self.screens[self.backdrop()..].split_last().map_or((None, &[][..]), |(top, rest)| (Some(top), rest));
        let pages = beneath.iter().map(|screen| screen.view(context).inert()).chain(top.map(|top| top.view(context)));
        let notices = context.notices.iter().map(|(message, _)| {
            let notice = paragraph(crate::format::one_line(message, 400), 15.0, Tone::Text);
            notice
                .filled(Tone::Raised, 10.0)
                .bordered(Tone::Muted)
                .pad(16.0, 9.0)
                .style(|node| node.max_width = percent(80))
        });
        let notices = column(notices).at_the_end().gap(6.0).style(|node| {
            (node.align_items, node.padding.bottom) = (AlignItems::Center, px(key_hints_height(context)));
        });
        column(pages.chain([notices]).map(Element::overlaid)).overlaid()
    }
}
