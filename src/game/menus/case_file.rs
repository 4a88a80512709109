//! The case file, which keeps a pack's story as far as the player has found it: a page for each chapter.

use std::ops::Range;
use std::sync::Arc;

use accesskit::Role;
use bevy::prelude::*;

use crate::art::Sprite;
use crate::format::{Story, abridged, counted, one_line};
use crate::game::cue::Cue;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded, Keymap, Swiped};
use crate::game::profile::Store;
use crate::game::screen::{Screen, Shown, Top};
use crate::game::signal::{Call, calling_with};
use crate::game::ui::key_hints::KeyHint;
use crate::game::ui::menu::ClosesOnBack;
use crate::game::ui::widgets::{between_arrows, page, panel, rule};
use crate::game::ui::{Element, ScrollsByKeys, Tone, View, column, icon, paragraph, row, scrolling_page};
use crate::play::{Entry, Playlist, haul_of_record};
use crate::rules::Direction;
use crate::save::{LevelId, Saves};

/// A chapter of more levels than this takes several pages, since thousands of nodes would slow every frame.
const LEVELS_ON_A_PAGE: usize = 40;

pub fn plugin(app: &mut App) {
    app.add_observer(turn_by_key).add_observer(turn_by_swipe).add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, ClosesOnBack, ScrollsByKeys)]
struct CaseFile {
    list: Arc<Playlist>,
    /// The entries of each page.
    pages: Vec<Range<usize>>,
    page: usize,
    /// What has been found on each level of the open page. It is `None` for a level that has not been robbed.
    found: Vec<Option<Vec<String>>>,
}

/// Whether a list has any story to keep.
pub fn has_case(list: &Playlist) -> bool {
    let has_loot = |entry: &Entry| entry.level.as_ref().is_ok_and(|level| !level.loot.is_empty());
    list.entries.iter().any(|entry| *entry.story != Story::default() || has_loot(entry))
}

/// Opens the case file of a list on the page of the entry with this index.
pub fn open(In((list, index)): In<(Arc<Playlist>, usize)>, store: Res<Store>, mut commands: Commands) {
    let mut pages: Vec<Range<usize>> = Vec::new();
    for levels in list.chapters().flat_map(|chapter| chapter.chunks(LEVELS_ON_A_PAGE)) {
        let start = pages.last().map_or(0, |page| page.end);
        pages.push(start..start + levels.len());
    }
    let page = pages.iter().position(|page| page.contains(&index)).unwrap_or(0);
    let mut file = CaseFile { list, pages, page, found: Vec::new() };
    file.read_page(&store);
    commands.spawn(file);
}

fn turn_by_key(input: On<Commanded>, screen: Top<(Entity, &CaseFile)>, mut commands: Commands) {
    match input.command {
        Command::Move(way @ (Direction::Left | Direction::Right)) => commands.call_with(turn, way == Direction::Right),
        Command::Next => commands.call_with(turn, !input.modified),
        Command::Confirm | Command::CaseFile => commands.entity(screen.0).despawn(),
        _ => {}
    }
}

fn turn_by_swipe(swipe: On<Swiped>, mut commands: Commands) {
    if let Swiped(way @ (Direction::Left | Direction::Right)) = *swipe {
        commands.call_with(turn, way == Direction::Left);
    }
}

fn turn(In(forward): In<bool>, mut file: Top<&mut CaseFile>, store: Res<Store>, mut cues: MessageWriter<Cue>) {
    file.page = (file.page + if forward { 1 } else { file.pages.len() - 1 }) % file.pages.len();
    file.read_page(&store);
    cues.write(Cue::Tick);
}

fn view(screen: Shown<(&CaseFile, &mut View)>, keymap: Res<Keymap>) {
    let (file, mut view) = screen.into_inner();
    let first = &file.list.entries[file.pages[file.page].start];
    let title = if first.chapter.is_empty() { "The case".into() } else { abridged(&first.chapter.name, 50) };
    let title = column([
        paragraph(format!("PAGE {} OF {}", file.page + 1, file.pages.len()), 12.0, Tone::Muted).bold().centred_lines(),
        paragraph(title, 21.0, Tone::You).bold().centred_lines(),
    ]);
    let head = between_arrows(title.grow(), "page", |forward| calling_with(turn, forward));
    let sheet = scrolling_page(file.page, file.lines()).gap(10.0).named(Role::Document, "Case file");
    let hints = [KeyHint::new("← →", "turn the page").for_keys(), KeyHint::new("↑ ↓", "read on").for_keys()];
    let body = panel([head, rule(), sheet.grow()]).up_to(820.0).height(1000.0);
    view.set_if_neq(View::of(page(&keymap, "Case file", body, hints)));
}

impl CaseFile {
    fn read_page(&mut self, saves: &Saves) {
        let found_on = |entry: &Entry| {
            let level = entry.level.as_ref().ok()?;
            let record = saves.record(LevelId::of(level)).filter(|record| record.score.documents > 0)?;
            Some(haul_of_record(level, &record).into_iter().map(|line| one_line(line, Story::LONGEST_LOOT)).collect())
        };
        self.found = self.list.entries[self.pages[self.page].clone()].iter().map(found_on).collect();
    }

    fn lines(&self) -> Vec<Element> {
        let range = self.pages[self.page].clone();
        let (chapter, story) = (self.list.chapter_of(range.start).1, &self.list.entries[range.start].story);
        let told = |words: &str, tone| {
            (!words.trim().is_empty()).then(|| paragraph(one_line(words, Story::LONGEST_TEXT), 17.0, tone))
        };
        let mut lines = Vec::from_iter(told(&story.opening, Tone::Text).filter(|_| range.start == chapter.start));
        lines.extend(self.list.entries[range.clone()].iter().zip(&self.found).filter_map(evidence));
        let last_job = chapter.clone().rfind(|&index| !self.list.entries[index].is_side_job).unwrap_or(chapter.end - 1);
        if range.contains(&last_job) && !story.closing.trim().is_empty() {
            lines.push(rule());
            lines.extend(match self.found[last_job - range.start] {
                Some(_) => told(&story.closing, Tone::You),
                None => told("Rob this chapter's last building to learn how it ends.", Tone::Muted),
            });
        }
        lines
    }
}

/// Builds a level's part of the page, or returns `None` if the level has no loot.
fn evidence((entry, found): (&Entry, &Option<Vec<String>>)) -> Option<Element> {
    let level = entry.level.as_ref().ok()?;
    let found = found.as_deref().unwrap_or_default();
    let missing = Some(level.loot_lines().count()).filter(|&count| count > 0)? - found.len();
    let line = |words: &String| {
        row([icon(Sprite::Document { taken: false }, 26.0), paragraph(words, 15.0, Tone::Text).grow()]).gap(6.0)
    };
    let name = paragraph(abridged(&level.name, 60), 15.0, if found.is_empty() { Tone::Muted } else { Tone::Solver });
    let missing =
        (missing > 0).then(|| paragraph(format!("{} still to find", counted(missing, "document")), 13.0, Tone::Muted));
    Some(column([name.bold()]).with(found.iter().map(line)).with(missing).gap(2.0))
}
