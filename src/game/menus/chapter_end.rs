//! The screen at the end of a chapter, which shows its levels with their stars and asks where to go next.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::tally::Tally;
use super::town;
use crate::art::Sprite;
use crate::format::{Story, counted, one_line};
use crate::game::cue::Cue;
use crate::game::destinations::Play;
use crate::game::frame::{Clock, Frame, FrameDemand};
use crate::game::profile::{Pars, Preferences, Store};
use crate::game::screen::{Screen, Shown, Top};
use crate::game::sharing::ProgressImported;
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::key_hints::{key_hints, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, Menu, MenuItem, list};
use crate::game::ui::widgets::{in_the_middle, panel, stars};
use crate::game::ui::{Element, Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, text, thumbnail};
use crate::play::{Beginning, LevelSource, ParBook, Playlist};
use crate::save::Origin;

/// How long the animation lasts in which the levels' pictures appear one after another.
const PARADE: Duration = Duration::from_millis(1_400);
const MOST_PICTURES: usize = 10;

pub fn plugin(app: &mut App) {
    app.add_observer(refresh).add_systems(Update, view.in_set(Frame::View));
}

#[derive(Clone)]
pub struct FinishedChapter {
    pub list: Arc<Playlist>,
    /// The index in `list` of the chapter's last level that is not a side job.
    pub last: usize,
    /// How the last level was begun. The next level is begun in the same way.
    pub beginning: Beginning,
}

#[derive(Component)]
#[require(Screen, ClosesOnBack)]
struct ChapterEnd {
    finished: FinishedChapter,
    tally: Tally,
    /// The playlist indices of the chapter's main levels, which are those that are not side jobs.
    main: Vec<usize>,
    side_jobs: Vec<usize>,
    since: Duration,
}

#[derive(Clone, PartialEq)]
enum AfterChapter {
    To(usize),
    Levels,
}

impl From<AfterChapter> for Signal {
    fn from(choice: AfterChapter) -> Self {
        calling_with(go_on, choice)
    }
}

pub fn open(
    In(finished): In<FinishedChapter>,
    store: Res<Store>,
    mut pars: ResMut<Pars>,
    clock: Res<Clock>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (list, tally) = (&finished.list, Tally::new(finished.list.clone(), &store, &mut pars));
    pars.catch_up();
    let (side_jobs, main): (Vec<_>, Vec<_>) =
        list.chapter_of(finished.last).1.partition(|&index| list.entries[index].is_side_job);
    let side_job = side_jobs.iter().find(|&&index| tally.record(index).is_none()).or(side_jobs.first());
    let ways = [
        ("Next chapter", list.after(finished.last).map(AfterChapter::To)),
        ("Side jobs", side_job.copied().map(AfterChapter::To)),
        ("Levels", Some(AfterChapter::Levels)),
    ];
    let menu = Menu::new(ways.into_iter().filter_map(|(label, way)| Some(MenuItem::new(label, way?))));
    commands.spawn((ChapterEnd { finished: finished.clone(), tally, main, side_jobs, since: clock.now }, menu));
    cues.write(Cue::ChapterEnd);
}

fn refresh(_: On<ProgressImported>, mut end: Single<&mut ChapterEnd>, store: Res<Store>, mut pars: ResMut<Pars>) {
    end.tally.refresh(&store, &mut pars);
}

fn go_on(In(choice): In<AfterChapter>, screen: Top<(Entity, &ChapterEnd)>, pars: Res<Pars>, mut commands: Commands) {
    let (entity, end) = *screen;
    let FinishedChapter { list, last, beginning } = end.finished.clone();
    commands.entity(entity).despawn();
    match choice {
        AfterChapter::To(index) => commands.trigger(Play(LevelSource::Listed(list, index), beginning)),
        AfterChapter::Levels => {
            let open = end.main.iter().copied().find(|&index| end.tally.stars(index, &pars) < Some(3));
            commands.call_with(town::open, Some((list, open.unwrap_or(last))));
        }
    }
}

fn view(
    screen: Shown<(&ChapterEnd, &Menu, &mut View)>,
    pars: Res<Pars>,
    preferences: Res<Preferences>,
    metrics: Res<WindowMetrics>,
    clock: Res<Clock>,
    mut demand: ResMut<FrameDemand>,
) {
    let (end, menu, mut view) = screen.into_inner();
    let time = if preferences.settings.reduced_motion { PARADE } else { (clock.now - end.since).min(PARADE) };
    demand.move_while(time < PARADE);
    let (FinishedChapter { list: playlist, last, .. }, is_small) =
        (&end.finished, metrics.is_compact() || metrics.is_short());
    let title = |index: usize| one_line(&playlist.entries[index].chapter.name, 60);
    let (name, earned) = (playlist.chapter_name(*last), end.main.iter().map(|&index| end.tally.stars(index, &pars)));
    let total = end.tally.total(end.main.iter().copied(), &pars);
    let words = match [1, 3].map(|least| earned.clone().filter(|&stars| stars < Some(least)).count()) {
        _ if earned.clone().any(|stars| stars.is_none()) => "Counting the takings…".into(),
        [0, 0] => "Every job done, and not a step wasted.".into(),
        [0, over] => format!("Every job done. {} can be done in fewer steps.", counted(over, "job")),
        [open, _] => format!("{} can wait for another night.", counted(open, "job")),
    };
    let pictures = &end.main[end.main.len().saturating_sub(MOST_PICTURES)..];
    let picture = |nth: usize| {
        let landing = (time.div_duration_f32(PARADE) - 0.75 * nth as f32 / pictures.len() as f32) / 0.25;
        end.picture(pictures[nth], &pars, if metrics.is_short() { 48.0 } else { 72.0 }, landing)
    };
    let most_abreast = if metrics.is_narrow() { 5 } else { 7 };
    let abreast = pictures.len().div_ceil(pictures.len().div_ceil(most_abreast));
    let line = |first| row((first..pictures.len()).take(abreast).map(picture)).centred().gap(10.0);
    let items = (0..menu.items.len()).map(|index| {
        let note = match index {
            0 => playlist.after(*last).map(title),
            1 if !end.side_jobs.is_empty() => Some(counted(end.side_jobs.len(), "more level")),
            _ => None,
        };
        menu.item(index, note.map(|note| paragraph(note, 15.0, Tone::Muted).shrink()), &metrics)
    });
    let caption = if playlist.origin == Origin::Campaign { format!("The end of {name}") } else { "The end of".into() };
    let body = scrolling([
        paragraph(one_line(&caption.to_uppercase(), 70), 13.0, Tone::You).bold().centred_lines(),
        paragraph(title(*last), if is_small { 26.0 } else { 36.0 }, Tone::Text).bold().centred_lines(),
        closing(&playlist.entries[*last].story, is_small),
        column((0..pictures.len()).step_by(abreast).map(line)).gap(10.0).pad(0.0, 6.0),
        row([icon(Sprite::Star { earned: true }, 26.0), text(total, 22.0, Tone::Text).bold()]).centred().gap(8.0),
        paragraph(words, 16.0, Tone::Muted).centred_lines(),
        row([list("What next", items).up_to(400.0)]).centred().pad(0.0, 4.0),
    ]);
    let body = in_the_middle(panel([body.gap(if is_small { 3.0 } else { 8.0 })]).up_to(980.0));
    view.set_if_neq(View::of(column([body, key_hints(menu_hints("open"))])));
}

/// Builds the text that closes a chapter. It takes up no room if the chapter has none.
pub(super) fn closing(story: &Story, is_small: bool) -> Element {
    let words = Some(one_line(&story.closing, Story::LONGEST_TEXT)).filter(|words| !words.is_empty());
    let (size, margin) = if is_small { (15.0, 0.0) } else { (19.0, 40.0) };
    column(words.map(|words| paragraph(words, size, Tone::Text).centred_lines())).pad(margin, 0.0)
}

impl ChapterEnd {
    /// Builds a level's picture with its stars. The picture grows into place as `landing` goes from 0 to 1.
    fn picture(&self, index: usize, pars: &ParBook, height: f32, landing: f32) -> Element {
        let plan = row(self.tally.list.entries[index].level.clone().ok().map(thumbnail)).height(height);
        let card = column([plan, stars(self.tally.stars(index, pars), 0.1 * height + 9.0).centred()]);
        let card = card
            .grow()
            .style(|node| node.max_width = px(1.7 * height))
            .gap(3.0)
            .pad(6.0, 6.0)
            .filled(Tone::Night, 10.0);
        card.scaled(0.4 + 0.6 * EaseFunction::BackOut.sample_clamped(landing)).hidden(landing <= 0.0)
    }
}
