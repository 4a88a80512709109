//! The ending screen, which follows the last level of the campaign or of a pack.

use std::sync::Arc;

use bevy::prelude::*;

use super::tally::Tally;
use super::{endless, levels};
use crate::art::{Sprite, Thief};
use crate::game::frame::Frame;
use crate::game::profile::{Pars, Store};
use crate::game::screen::{Screen, Shown, Top};
use crate::game::sharing::ProgressImported;
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::key_hints::{key_hints, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, Menu, MenuItem};
use crate::game::ui::widgets::panel;
use crate::game::ui::{Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, text};
use crate::play::{ParBook, Playlist};

pub fn plugin(app: &mut App) {
    app.add_observer(refresh).add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, ClosesOnBack)]
struct Ending(Tally);

#[derive(Clone, PartialEq)]
enum AfterEnding {
    Levels,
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

    fn is_main_path_perfect(&self, pars: &ParBook) -> bool {
        self.first_imperfect(pars).is_none_or(|index| self.0.list.entries[index].is_side_job)
    }
}

pub fn open(In(list): In<Arc<Playlist>>, store: Res<Store>, mut pars: ResMut<Pars>, mut commands: Commands) {
    let items = [
        ("Levels", AfterEnding::Levels),
        ("Endless heists", AfterEnding::Endless),
        ("Title screen", AfterEnding::Title),
    ];
    let menu = Menu::new(items.map(|(label, way)| MenuItem::new(label, way)));
    commands.spawn((Ending(Tally::new(list, &store, &mut pars)), menu));
    pars.catch_up();
}

fn refresh(_: On<ProgressImported>, mut ending: Single<&mut Ending>, store: Res<Store>, mut pars: ResMut<Pars>) {
    ending.0.refresh(&store, &mut pars);
}

fn go_on(In(choice): In<AfterEnding>, screen: Top<(Entity, &Ending)>, pars: Res<Pars>, mut commands: Commands) {
    let (entity, ending) = *screen;
    commands.entity(entity).despawn();
    match choice {
        AfterEnding::Levels => {
            commands.call_with(levels::open, Some((ending.0.list.clone(), ending.first_imperfect(&pars).unwrap_or(0))))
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
    let (side, gap) = if metrics.is_compact() { (96.0, 8.0) } else { (144.0, 16.0) };
    let loot = || icon(Sprite::Document { taken: false }, 52.0);
    let thief = icon(Sprite::Thief(Thief { bag: Thief::FULL_BAG, ..Thief::PORTRAIT }), side);
    let total = ending.0.total(0..ending.0.list.entries.len(), &pars);
    let body = column([
        row([loot(), loot(), thief, loot(), loot()]).style(|node| node.align_items = AlignItems::End),
        text(title, if metrics.is_narrow() { 26.0 } else { 36.0 }, Tone::Text).bold(),
        paragraph(words, 17.0, Tone::Muted).centred_lines().style(|node| node.width = percent(100)),
        row([icon(Sprite::Star { earned: true }, 34.0), text(total, 28.0, Tone::Text).bold()]).gap(10.0),
        menu.view("What next", &metrics).width(300.0),
    ]);
    let body = row([panel([scrolling([body.centred().gap(gap)])]).up_to(580.0)]).centred().grow().pad(4.0, 8.0);
    view.set_if_neq(View::of(column([body, key_hints(menu_hints("open"))])));
}
