//! The level select screen, which lists chapters and packs at the side and shows their levels as cards.

mod view;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::tally::Tally;
use super::title;
use crate::format::pack::ChapterTitle;
use crate::game::cue::Cue;
use crate::game::destinations::{Edit, Play};
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded, Wheel};
use crate::game::level::Campaign;
use crate::game::profile::{LevelsFolder, Pars, Store};
use crate::game::screen::{Screen, Top};
use crate::game::sharing::{ProgressImported, choose_file};
use crate::game::signal::{Call, Signal, calling, calling_with};
use crate::game::ui::menu::ClosesOnBack;
use crate::game::ui::{Notify, WindowMetrics};
use crate::play::{LevelSource, Playlist};
use crate::rules::Direction;
use crate::save::{Bookmark, Origin};

/// How many level cards fit in a row.
fn columns(metrics: &WindowMetrics) -> usize {
    if metrics.is_narrow() { 2 } else { 4 }
}

pub fn plugin(app: &mut App) {
    title::add_entry(app, "Levels", calling(open_where_last_played));
    app.add_observer(steer_cards).add_observer(refresh);
    app.add_observer(|wheel: On<Wheel>, mut commands: Commands| {
        commands.call_with(choose_card, CardChoice::Step(if wheel.up { Direction::Up } else { Direction::Down }));
    });
    app.add_systems(Update, view::view.in_set(Frame::View));
}

#[derive(Clone, Copy, PartialEq)]
enum CardChoice {
    Step(Direction),
    NextChapter {
        forward: bool,
    },
    /// Moves the focus to a card, given as the index of its chapter and its index in that chapter.
    Focus(usize, usize),
    Play(usize, usize),
    Edit,
}

impl From<CardChoice> for Signal {
    fn from(choice: CardChoice) -> Self {
        calling_with(choose_card, choice)
    }
}

struct Chapter {
    title: ChapterTitle,
    tally: usize,
    levels: Range<usize>,
}

#[derive(Component, Default)]
#[require(Screen, ClosesOnBack)]
struct Levels {
    tallies: Vec<Tally>,
    chapters: Vec<Chapter>,
    chapter: usize,
    /// The index of the card in focus, within its chapter.
    card: usize,
    /// The files in the player's folder that hold no levels, or too many to list.
    unlisted: Vec<PathBuf>,
    /// The playlist that was being played when this screen opened, and the index of the level in it.
    opened_on: Option<(Arc<Playlist>, usize)>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn open_where_last_played(mut commands: Commands) {
    commands.call_with(open, None);
}

/// Opens the level select on this entry of a list, or else on the level that was played last.
pub fn open(
    In(entry): In<Option<(Arc<Playlist>, usize)>>,
    campaign: Res<Campaign>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    mut pars: ResMut<Pars>,
    mut commands: Commands,
) {
    commands.spawn(gather(entry, &campaign, folder.as_deref(), &store, &mut pars));
}

/// Rebuilds the screen after an import, which may bring both records and levels. The focus stays on its chapter.
fn refresh(
    _: On<ProgressImported>,
    mut screen: Single<&mut Levels>,
    campaign: Res<Campaign>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    mut pars: ResMut<Pars>,
) {
    let mut fresh = gather(screen.opened_on.clone(), &campaign, folder.as_deref(), &store, &mut pars);
    if let Some(chapter) = (0..fresh.chapters.len()).find(|&it| fresh.identity(it) == screen.identity(screen.chapter)) {
        fresh.chapter = chapter;
        fresh.card = screen.card.min(fresh.count() - 1);
    }
    **screen = fresh;
}

/// Lists the campaign, the player's folder and the list that is being played.
fn gather(
    opened_on: Option<(Arc<Playlist>, usize)>,
    campaign: &Arc<Playlist>,
    folder: Option<&LevelsFolder>,
    store: &Store,
    pars: &mut Pars,
) -> Levels {
    let own = folder.and_then(|folder| Playlist::open(folder).ok());
    let (strays, unlisted) = folder.map(|folder| Playlist::strays(folder)).unwrap_or_default();
    let mut lists = vec![(campaign.clone(), "Campaign".to_owned())];
    lists.extend(own.map(|list| (Arc::new(list), "Your levels".into())));
    let named = |list: Arc<Playlist>| (list.clone(), file_name(&list.root));
    lists.extend(strays.into_iter().map(Arc::new).map(named));
    let is_new = |list: &Arc<Playlist>| {
        matches!(list.origin, Origin::Path(_)) && lists.iter().all(|(it, _)| it.origin != list.origin)
    };
    let playing = opened_on.clone().map(|(list, _)| list).filter(is_new);
    lists.extend(playing.map(|list| (list, "Opened levels".into())));

    let current = match &opened_on {
        Some((list, index)) => list.entries[*index]
            .level
            .clone()
            .ok()
            .map(|level| (Bookmark { origin: list.origin.clone(), level }, *index)),
        None => store.bookmark().map(|bookmark| (bookmark, 0)),
    };
    let (mut screen, mut is_placed) = (Levels { unlisted, opened_on, ..default() }, false);
    for (tally, (list, untitled)) in lists.into_iter().enumerate() {
        // Once the current level is found, a copy of it in a later list takes the focus only if that is its own list.
        let current = current.as_ref().filter(|(current, _)| current.origin == list.origin || !is_placed);
        let (mut start, current) = (0, current.and_then(|(current, index)| list.position(&current.level, *index)));
        is_placed |= current.is_some();
        for entries in list.chapters() {
            let levels = start..start + entries.len();
            if let Some(index) = current.filter(|index| levels.contains(index)) {
                (screen.chapter, screen.card) = (screen.chapters.len(), index - start);
            }
            start = levels.end;
            let own = Some(entries[0].chapter.clone()).filter(|title| !title.is_empty());
            let title = own.unwrap_or_else(|| ChapterTitle { name: untitled.clone(), ..default() });
            screen.chapters.push(Chapter { title, tally, levels });
        }
        screen.tallies.push(Tally::new(list, store, pars));
    }
    pars.catch_up();
    screen
}

fn steer_cards(input: On<Commanded>, screen: Top<&Levels>, mut commands: Commands) {
    commands.call_with(
        choose_card,
        match input.command {
            Command::Move(direction) => CardChoice::Step(direction),
            Command::Next => CardChoice::NextChapter { forward: !input.modified },
            Command::Confirm => CardChoice::Play(screen.chapter, screen.card),
            Command::Edit => CardChoice::Edit,
            Command::Open => return commands.call(choose_file),
            _ => return,
        },
    );
}

fn choose_card(
    In(choice): In<CardChoice>,
    screen: Top<(Entity, &mut Levels)>,
    metrics: Res<WindowMetrics>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (entity, mut screen) = screen.into_inner();
    let before = (screen.chapter, screen.card);
    match choice {
        CardChoice::Step(direction) => screen.step(direction, columns(&metrics)),
        CardChoice::NextChapter { forward } => screen.turn(forward, |_| 0),
        CardChoice::Focus(chapter, card) => (screen.chapter, screen.card) = (chapter, card),
        CardChoice::Play(chapter, card) => {
            let Chapter { tally, levels, .. } = &screen.chapters[chapter];
            commands.entity(entity).despawn();
            commands
                .trigger(Play::resumed(LevelSource::Listed(screen.tallies[*tally].list.clone(), levels.start + card)));
        }
        CardChoice::Edit => match screen.entry().0.open_to_edit(screen.entry().1) {
            Some(Ok(file)) => {
                commands.entity(entity).despawn();
                commands.trigger(Edit(file));
            }
            Some(Err(error)) => commands.notify(error.summary()),
            None => {}
        },
    }
    if (screen.chapter, screen.card) != before {
        cues.write(Cue::Tick);
    }
}

impl Levels {
    /// Returns a chapter's playlist origin and title, which identify it even after an import has changed its index.
    fn identity(&self, chapter: usize) -> (&Origin, &ChapterTitle) {
        let Chapter { tally, levels, .. } = &self.chapters[chapter];
        let list = &self.tallies[*tally].list;
        (&list.origin, &list.entries[levels.start].chapter)
    }

    fn count(&self) -> usize {
        self.chapters[self.chapter].levels.len()
    }

    /// Moves to the next or previous chapter, wrapping round. `card` maps its last card's index to the one to focus.
    fn turn(&mut self, forward: bool, card: impl Fn(usize) -> usize) {
        self.chapter = (self.chapter + if forward { 1 } else { self.chapters.len() - 1 }) % self.chapters.len();
        self.card = card(self.count() - 1).min(self.count() - 1);
    }

    fn step(&mut self, direction: Direction, columns: usize) {
        let (column, last) = (self.card % columns, self.count() - 1);
        match direction {
            Direction::Right if self.card < last => self.card += 1,
            Direction::Left if self.card > 0 => self.card -= 1,
            Direction::Down if self.card / columns < last / columns => self.card = (self.card + columns).min(last),
            Direction::Up if self.card >= columns => self.card -= columns,
            Direction::Right => self.turn(true, |_| 0),
            Direction::Left => self.turn(false, |last| last),
            Direction::Down => self.turn(true, |_| column),
            Direction::Up => self.turn(false, |last| last / columns * columns + column),
        }
    }

    /// Returns the playlist that holds the level in focus, and the level's index in it.
    fn entry(&self) -> (&Playlist, usize) {
        let chapter = &self.chapters[self.chapter];
        (&self.tallies[chapter.tally].list, chapter.levels.start + self.card)
    }
}
