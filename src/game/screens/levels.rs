//! The level select: chapters and packs at the side, their levels as cards.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::math::Vec2;

use super::menu::{menu_hints, page, window_around};
use super::tally::Tally;
use super::{Context, Nav, Screen};
use crate::art::Sprite;
use crate::design::Document;
use crate::format::counted;
use crate::game::cue::Cue;
use crate::game::editor::Editor;
use crate::game::heist::{Beginning, Heist};
use crate::game::input::{Command, Input, Place};
use crate::game::ui::widgets::{KeyHint, MARGIN, choice, fitted, key_hints_height, pager, stars, two_lines};
use crate::game::ui::{Element, Tone, column, icon, paragraph, row, spacer, text, thumbnail};
use crate::play::{Playlist, Standing};
use crate::rules::{Direction, Level};
use crate::save::{LevelId, Origin};

const COLUMNS: usize = 4;
const PAGE: usize = 2 * COLUMNS;
const GAP: f32 = 10.0;
const CHAPTER_HEIGHT: f32 = 56.0;

struct Chapter {
    title: String,
    tally: usize,
    levels: Range<usize>,
}

pub struct Levels {
    tallies: Vec<Tally>,
    chapters: Vec<Chapter>,
    chapter: usize,
    /// Within the chapter.
    card: usize,
}

impl Levels {
    /// The campaign, the player's folder and the playlist that is `playing`, opened on the `current` level.
    pub fn new(playing: Option<Arc<Playlist>>, current: Option<(&Origin, &Level)>, context: &mut Context) -> Self {
        let own = context.levels_folder.as_ref().and_then(|folder| Playlist::open(folder).ok());
        let mut lists = vec![(context.campaign.clone(), "Campaign")];
        lists.extend(own.map(|list| (Arc::new(list), "Your levels")));
        let is_new = |list: &Arc<Playlist>| {
            matches!(list.origin, Origin::Path(_)) && lists.iter().all(|(it, _)| it.origin != list.origin)
        };
        let playing = playing.filter(is_new);
        lists.extend(playing.map(|list| (list, "Opened levels")));

        let mut screen = Self { tallies: Vec::new(), chapters: Vec::new(), chapter: 0, card: 0 };
        let mut is_placed = false;
        for (tally, (list, untitled)) in lists.into_iter().enumerate() {
            // A copy of a level in another list is not the one being played.
            let current = current.filter(|(origin, _)| *origin == &list.origin || !is_placed);
            let (mut start, current) = (0, current.and_then(|(_, level)| list.position(LevelId::of(level))));
            is_placed |= current.is_some();
            for entries in list.chapters() {
                let levels = start..start + entries.len();
                if let Some(index) = current.filter(|index| levels.contains(index)) {
                    (screen.chapter, screen.card) = (screen.chapters.len(), index - start);
                }
                start = levels.end;
                let title = if entries[0].chapter.is_empty() { untitled } else { &entries[0].chapter };
                screen.chapters.push(Chapter { title: title.to_owned(), tally, levels });
            }
            screen.tallies.push(Tally::new(list, context));
        }
        screen
    }

    fn count(&self) -> usize {
        self.chapters[self.chapter].levels.len()
    }

    /// Goes round to a neighbouring chapter, at its start or its end.
    fn turn(&mut self, forward: bool, card: impl Fn(usize) -> usize) {
        self.chapter = (self.chapter + if forward { 1 } else { self.chapters.len() - 1 }) % self.chapters.len();
        self.card = card(self.count() - 1).min(self.count() - 1);
    }

    fn step(&mut self, direction: Direction) {
        let (column, last) = (self.card % COLUMNS, self.count() - 1);
        match direction {
            Direction::Right if self.card < last => self.card += 1,
            Direction::Left if self.card > 0 => self.card -= 1,
            Direction::Down if self.card / COLUMNS < last / COLUMNS => self.card = (self.card + COLUMNS).min(last),
            Direction::Up if self.card >= COLUMNS => self.card -= COLUMNS,
            Direction::Right => self.turn(true, |_| 0),
            Direction::Left => self.turn(false, |last| last),
            Direction::Down => self.turn(true, |_| column),
            Direction::Up => self.turn(false, |last| last / COLUMNS * COLUMNS + column),
        }
    }

    fn play(&self, context: &mut Context) -> Nav {
        let chapter = &self.chapters[self.chapter];
        let list = self.tallies[chapter.tally].list.clone();
        Nav::replace(Heist::new(list, chapter.levels.start + self.card, Beginning::Resumed, context))
    }

    /// The file of the level in focus, if it is the player's own.
    fn file(&self) -> Option<&(PathBuf, usize)> {
        let chapter = &self.chapters[self.chapter];
        self.tallies[chapter.tally].list.entries[chapter.levels.start + self.card].file.as_ref()
    }

    fn sidebar(&self, size: Vec2, context: &Context) -> Element {
        let shown = window_around(self.chapter, self.chapters.len(), ((size.y - 20.0) / CHAPTER_HEIGHT) as usize);
        let more = pager(&shown, self.chapters.len(), |chapter| Input::Adjust(self.count() + chapter, true));
        let chapters = shown.map(|index| {
            let (Chapter { title, tally, levels }, is_open) = (&self.chapters[index], index == self.chapter);
            let total = text(self.tallies[*tally].total(levels.clone(), context), 14.0, Tone::Muted);
            let title =
                text(fitted(title, 17.0, size.x - 30.0), 17.0, if is_open { Tone::You } else { Tone::Text }).bold();
            let lines = column([title, row([icon(Sprite::Star { earned: true }, 14.0), total]).gap(5.0)]).gap(2.0);
            let tab =
                row([lines]).height(CHAPTER_HEIGHT).pad(14.0, 0.0).on_click(Input::Adjust(self.count() + index, true));
            tab.filled(if is_open { Tone::Panel } else { Tone::Clear }, 10.0)
        });
        column(chapters).with(more).width(size.x)
    }

    fn card(&self, card: usize, size: Vec2, context: &Context) -> Element {
        let chapter = &self.chapters[self.chapter];
        let (tally, index, inner) = (&self.tallies[chapter.tally], chapter.levels.start + card, size.x - 20.0);
        let entry = &tally.list.entries[index];
        let (name, picture) = match &entry.level {
            Ok(level) => (level.name.clone(), thumbnail(level.clone(), Vec2::new(inner, (size.y - 118.0).min(inner)))),
            Err(_) => (entry.file_name().unwrap_or_default(), text("Has an error", 15.0, Tone::Loss)),
        };
        let (best, par) = match (tally.record(index), tally.par(index, context)) {
            (None, _) => (String::new(), String::new()),
            (Some(record), Some((par, _))) if record.score.documents < par.documents => {
                (format!("{} of {}", record.score.documents, par.documents), "documents".into())
            }
            (Some(record), par) => {
                let par = par.map_or(String::new(), |(par, standing)| match standing {
                    Standing::Proven => format!("par {}", par.steps),
                    Standing::BestKnown | Standing::Searching => format!("best known {}", par.steps),
                });
                (counted(record.score.steps, "step") + if record.hinted { ", hinted" } else { "" }, par)
            }
        };
        let name_size = if inner < 130.0 { 13.0 } else { 15.0 };
        let name = two_lines(&name, name_size, inner + 4.0).map(|line| text(line, name_size, Tone::Text).bold());
        let lines = [
            row([picture]).centred().grow(),
            column(name).centred().height(38.0),
            stars(tally.stars(index, context), 17.0).centred(),
            column([text(best, 13.0, Tone::Text), text(par, 13.0, Tone::Muted)]).centred().height(34.0),
        ];
        let content = column(lines).gap(2.0).pad(8.0, 8.0).width(size.x).height(size.y).on_click(Input::Choose(card));
        if card == self.card { choice(content, true) } else { content.filled(Tone::Panel, 10.0).bordered(Tone::Panel) }
    }
}

impl Screen for Levels {
    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let before = (self.chapter, self.card);
        match input {
            Input::Command(Command::Move(direction), _) => self.step(direction),
            Input::Wheel { up } => self.step(if up { Direction::Up } else { Direction::Down }),
            Input::Command(Command::Next, manner) => self.turn(!manner.modified, |_| 0),
            Input::Command(Command::Confirm, _) => return self.play(context),
            Input::Command(Command::Back, _) => return Nav::Pop,
            Input::Command(Command::Edit, _) => match self.file().map(|(file, case)| Document::open(file, *case)) {
                Some(Ok(document)) => return Nav::replace(Editor::new(document)),
                Some(Err(error)) => context.notify(error.summary()),
                None => {}
            },
            Input::Focus(card) if card < self.count() => self.card = card,
            Input::Choose(card) if card < self.count() => {
                self.card = card;
                return self.play(context);
            }
            // The chapters are numbered after the cards.
            Input::Adjust(item, _) => {
                (self.chapter, self.card) = (item.saturating_sub(self.count()).min(self.chapters.len() - 1), 0);
            }
            _ => {}
        }
        if (self.chapter, self.card) != before {
            context.cues.push(Cue::Tick);
        }
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element {
        let room =
            (context.canvas - Vec2::new(2.0 * MARGIN, 76.0 + key_hints_height(context))).min(Vec2::new(1400.0, 700.0));
        let side = Vec2::new(if context.is_compact() { 170.0 } else { 230.0 }, room.y - 30.0);
        let card = ((Vec2::new(room.x - side.x - GAP, side.y + GAP)) / Vec2::new(COLUMNS as f32, 2.0) - GAP).floor();
        let shown = window_around(self.card, self.count(), PAGE);
        let paging = pager(&shown, self.count(), Input::Focus);
        let cards = row(shown.map(|index| self.card(index, card, context))).wrapping().gap(GAP).grow();
        let cards = cards.style(|node| node.align_content = bevy::ui::AlignContent::Start);
        let folder = context
            .levels_folder
            .as_ref()
            .map(|folder| format!("Your own levels and packs go in {}", folder.display()));
        let folder = folder.map(|line| paragraph(line, 13.0, Tone::Muted).style(|node| node.flex_shrink = 1.0));
        let foot = row(folder).with([spacer()]).with(paging).height(30.0).gap(GAP);
        let body =
            column([row([self.sidebar(side, context), cards]).stretch_children().gap(2.0 * GAP).height(side.y), foot]);
        let edit = self.file().map(|_| KeyHint::of(context, Command::Edit, Place::Play, "edit"));
        let chapter = KeyHint::new("Tab", "next chapter").clicking(Command::Next);
        page(context, "Levels", body.width(room.x + 1.0), menu_hints("play").into_iter().chain([chapter]).chain(edit))
    }
}
