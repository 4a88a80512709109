//! The ending screen, which follows the last level of the campaign or of a pack.

use std::sync::Arc;

use bevy::prelude::*;

use super::tally::Tally;
use super::{case_file, chapter_end, endless, town};
use crate::art::{Sprite, Thief};
use crate::game::frame::Frame;
use crate::game::level::Published;
use crate::game::profile::{Pars, Store};
use crate::game::screen::{Screen, Shown, Top};
use crate::game::sharing::ProgressImported;
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::key_hints::{key_hints, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, Menu, MenuItem};
use crate::game::ui::widgets::{in_the_middle, panel};
use crate::game::ui::{Element, Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, text};
use crate::play::{ParBook, Playlist};
use crate::rules::Score;

pub fn plugin(app: &mut App) {
    app.add_observer(refresh).add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, ClosesOnBack)]
struct Ending(Tally);

#[derive(Clone, PartialEq)]
enum AfterEnding {
    Levels,
    CaseFile,
    Endless,
    Title,
}

impl From<AfterEnding> for Signal {
    fn from(choice: AfterEnding) -> Self {
        calling_with(go_on, choice)
    }
}

impl Ending {
    fn first_imperfect(&self, pars: &ParBook) -> Option<usize> {
        let imperfect = (0..self.0.list.entries.len()).filter(|&index| self.0.stars(index, pars) < Some(3));
        imperfect.min_by_key(|&index| self.0.list.entries[index].is_side_job)
    }

    /// Builds the totals of the main path. Steps are compared only on the jobs that are done: those with a star.
    fn totals(&self, pars: &ParBook) -> Element {
        let Self(tally) = self;
        let main =
            Vec::from_iter((0..tally.list.entries.len()).filter(|&index| !tally.list.entries[index].is_side_job));
        let done = main.iter().filter(|&&index| tally.stars(index, pars) > Some(0));
        let done =
            Vec::from_iter(done.filter_map(|&index| Some((tally.record(index)?.score, tally.par(index, pars)?.0))));
        let steps = |of: fn(&(Score, Score)) -> Score| done.iter().map(|job| u64::from(of(job).steps)).sum::<u64>();
        let (yours, par) = (steps(|job| job.0), steps(|job| job.1));
        let documents: u32 = main.iter().filter_map(|&index| Some(tally.record(index)?.score.documents)).sum();
        let figure = |figure: String, label: &str, tone| {
            column([text(figure, 24.0, tone).bold(), text(label, 13.0, Tone::Muted)]).centred()
        };
        let figures = [
            figure(format!("{} / {}", done.len(), main.len()), "jobs done", Tone::Text),
            figure(documents.to_string(), "documents", Tone::Text),
            figure(yours.to_string(), "your steps", Tone::You),
            figure(par.to_string(), "par", Tone::Solver),
        ];
        row(figures).centred().wrapping().style(|node| node.column_gap = px(26))
    }

    fn is_main_path_perfect(&self, pars: &ParBook) -> bool {
        self.first_imperfect(pars).is_none_or(|index| self.0.list.entries[index].is_side_job)
    }
}

pub fn open(
    In(list): In<Arc<Playlist>>,
    published: Option<Res<Published>>,
    store: Res<Store>,
    mut pars: ResMut<Pars>,
    mut commands: Commands,
) {
    let items = [
        ("Levels", AfterEnding::Levels),
        ("Case file", AfterEnding::CaseFile),
        ("Endless heists", AfterEnding::Endless),
        ("Title screen", AfterEnding::Title),
    ];
    let has_case = case_file::has_case(&list);
    let items = items.into_iter().filter(|(_, way)| has_case || *way != AfterEnding::CaseFile);
    let items = items.filter(|(_, way)| published.is_none() || *way != AfterEnding::Endless);
    let menu = Menu::new(items.map(|(label, way)| MenuItem::new(label, way)));
    commands.spawn((Ending(Tally::new(list, &store, &mut pars)), menu));
    pars.catch_up();
}

fn refresh(_: On<ProgressImported>, mut ending: Single<&mut Ending>, store: Res<Store>, mut pars: ResMut<Pars>) {
    ending.0.refresh(&store, &mut pars);
}

fn go_on(In(choice): In<AfterEnding>, screen: Top<(Entity, &Ending)>, pars: Res<Pars>, mut commands: Commands) {
    let (entity, ending) = *screen;
    if choice != AfterEnding::CaseFile {
        commands.entity(entity).despawn();
    }
    match choice {
        AfterEnding::CaseFile => commands.call_with(case_file::open, (ending.0.list.clone(), 0)),
        AfterEnding::Levels => {
            commands.call_with(town::open, Some((ending.0.list.clone(), ending.first_imperfect(&pars).unwrap_or(0))))
        }
        AfterEnding::Endless => commands.call(endless::open),
        AfterEnding::Title => {}
    }
}

fn view(screen: Shown<(&Ending, &Menu, &mut View)>, pars: Res<Pars>, metrics: Res<WindowMetrics>) {
    let (ending, menu, mut view) = screen.into_inner();
    let (title, words) = match ending.first_imperfect(&pars) {
        _ if (0..ending.0.list.entries.len()).any(|index| ending.0.stars(index, &pars).is_none()) => {
            ("That was the last job", "Counting the takings…")
        }
        None => (
            "Not a step wasted",
            "Every document, every time, by the shortest way. The solver has nothing left to teach you.",
        ),
        Some(_) if ending.is_main_path_perfect(&pars) => {
            ("Not a step wasted", "Every document, every time, by the shortest way. Only the side jobs are left.")
        }
        Some(_) => {
            ("That was the last job", "The streets are quiet. Some of those buildings still have stars to give up.")
        }
    };
    let (side, gap) = if metrics.is_compact() { (64.0, 4.0) } else { (88.0, 6.0) };
    let loot = || icon(Sprite::Document { taken: false }, 52.0);
    let thief = icon(Sprite::Thief(Thief { bag: Thief::FULL_BAG, ..Thief::PORTRAIT }), side);
    let total = ending.0.total(0..ending.0.list.entries.len(), &pars);
    let story = &ending.0.list.entries[ending.0.list.entries.len() - 1].story;
    let portrait =
        row([loot(), loot(), thief, loot(), loot()]).centred().style(|node| node.align_items = AlignItems::End);
    let body = scrolling((!metrics.is_short()).then_some(portrait)).with([
        paragraph(title, if metrics.is_compact() { 26.0 } else { 36.0 }, Tone::Text).bold().centred_lines(),
        chapter_end::closing(story, metrics.is_compact()),
        ending.totals(&pars),
        paragraph(words, 15.0, Tone::Muted).centred_lines(),
        row([icon(Sprite::Star { earned: true }, 34.0), text(total, 28.0, Tone::Text).bold()]).centred().gap(10.0),
        row([menu.view("What next", &metrics).up_to(300.0)]).centred(),
    ]);
    let body = in_the_middle(panel([body.gap(gap)]).up_to(980.0));
    view.set_if_neq(View::of(column([body, key_hints(menu_hints("open"))])));
}
