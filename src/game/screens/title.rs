//! The first screen.

use std::path::Path;
use std::sync::Arc;

use super::endless::Endless;
use super::menu::{Menu, Pick, menu_hints};
use super::{Context, Dealing, Help, Levels, Nav, Screen, SettingsScreen};
use crate::art::{Line, Scene, Sprite, palette};
use crate::design::Document;
use crate::format::Source;
use crate::game::board::Stage;
use crate::game::editor::Editor;
use crate::game::heist::{Beginning, Heist};
use crate::game::input::Input;
use crate::game::platform;
use crate::game::ui::widgets::{fitted, key_hints};
use crate::game::ui::{Element, Tone, board, column, icon, paragraph, row, text};
use crate::play::Playlist;
use crate::rules::{Change, Direction, State};
use crate::save::Bookmark;

/// How far the thief in the picture has come.
const PICTURE_MOVES: &str = "DDDDDDDDRRUURUDDRRRUUU";

#[derive(Clone, Copy)]
enum Item {
    Play,
    Levels,
    Endless,
    Daily,
    Editor,
    Help,
    Settings,
    Quit,
}

pub struct Title {
    menu: Menu,
    bookmark: Option<Bookmark>,
    picture: Option<Stage>,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: Menu::default(), bookmark: None, picture: picture() }
    }

    fn items(&self, context: &Context) -> Vec<(Item, &'static str)> {
        let all = [
            (Item::Play, if self.bookmark.is_some() { "Continue" } else { "Start" }, true),
            (Item::Levels, "Levels", true),
            (Item::Endless, "Endless", true),
            (Item::Daily, "Daily heist", true),
            (Item::Editor, "Level editor", context.levels_folder.is_some()),
            (Item::Help, "How to play", true),
            (Item::Settings, "Settings", true),
            (Item::Quit, "Quit", platform::OWNS_WINDOW),
        ];
        all.into_iter().filter_map(|(item, label, is_offered)| is_offered.then_some((item, label))).collect()
    }

    fn play(&self, context: &mut Context) -> Heist {
        let (list, index) = match self.bookmark.clone() {
            Some(Bookmark { origin, level }) => {
                let (list, index) = Playlist::around(origin, level);
                (Arc::new(list), index)
            }
            None => (context.campaign.clone(), 0),
        };
        Heist::new(list, index, Beginning::Resumed, context)
    }
}

fn picture() -> Option<Stage> {
    let source = Source::decode(Path::new("title.ron"), include_bytes!("../../../assets/title.ron").to_vec()).ok()?;
    let level = Arc::new(source.levels().next()?.ok()?.level);
    let strides = State::start(&level).walk(&level.plan, PICTURE_MOVES.chars().filter_map(Direction::from_letter));
    let mut scene = Scene::new(level, Line::Trail);
    scene.follow(&Change::Walked(strides));
    Some(Stage { overview: true, ..Stage::with_thief(scene, palette::CAP) })
}

impl Screen for Title {
    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let items = self.items(context);
        let Some(Pick::Chosen(index)) = self.menu.handle(&input, items.len(), context) else { return Nav::Stay };
        match items[index].0 {
            Item::Play => Nav::push(self.play(context)),
            Item::Levels => {
                Nav::push(Levels::new(None, self.bookmark.as_ref().map(|it| (&it.origin, &*it.level)), context))
            }
            Item::Endless => Nav::push(Endless::new()),
            Item::Daily => Nav::push(Dealing::daily()),
            Item::Editor => context.levels_folder.as_ref().map_or(Nav::Stay, |folder| {
                Nav::push(Editor::new(Document::unsaved(folder, Document::empty_room("New level"))))
            }),
            Item::Help => Nav::push(Help),
            Item::Settings => Nav::push(SettingsScreen::default()),
            Item::Quit => Nav::Close,
        }
    }

    fn view(&self, context: &Context) -> Element {
        let (width, margin, size) = if context.is_compact() { (340.0, 24.0, 44.0) } else { (420.0, 56.0, 60.0) };
        let name = row([icon(Sprite::Logo, size), text("Latchkey", size, Tone::Text).bold()]).gap(16.0);
        let motto = paragraph("Take every document in the fewest steps.", size * 0.2 + 6.0, Tone::Muted);
        let items = self.items(context).into_iter().enumerate().map(|(index, (item, label))| {
            let place = self.bookmark.as_ref().filter(|_| matches!(item, Item::Play));
            let place = place.map(|it| text(fitted(&it.level.name, 15.0, width - 140.0), 15.0, Tone::Muted));
            self.menu.item(index, label, place, context)
        });
        let left = column([column([name, motto]).gap(6.0).pad(16.0, 0.0), column(items)]).gap(size * 0.4).width(width);
        let page = row([left, board()]).grow().gap(margin * 0.7).pad(margin, margin / 2.0);
        column([page, key_hints(context, menu_hints("open"))])
    }

    fn stage(&mut self) -> Option<&mut Stage> {
        self.picture.as_mut()
    }

    fn shown(&mut self, context: &mut Context) {
        self.bookmark = context.saves.bookmark();
        platform::show_address(None);
    }
}
