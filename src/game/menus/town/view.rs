//! The town's view: the district's name and opening, the map of districts, and below them the street.

use accesskit::Role;
use bevy::prelude::*;

use super::card::card;
use super::choice::Choice;
use super::districts::file_name;
use super::plots::{Plots, Slide};
use super::state::{District, Town};
use super::street::{Street, theme_of};
use crate::art::{Contrast, Facade, Sprite};
use crate::format::{Story, abridged, one_line};
use crate::game::input::{Command, Keymap, Place};
use crate::game::profile::{LevelsFolder, Pars, Preferences};
use crate::game::screen::Shown;
use crate::game::ui::key_hints::{KeyHint, key_hints};
use crate::game::ui::widgets::{SIDE_MARGIN, between_arrows, framed, header};
use crate::game::ui::{Element, Tone, View, WindowMetrics, column, icon, paragraph, row, text};
use crate::host::IS_BROWSER;
use crate::play::ParBook;
use crate::save::Origin;

/// The most districts that the map shows at once.
const ON_THE_MAP: usize = 9;

pub(super) fn view(
    screen: Shown<(&Town, &Slide, &mut View)>,
    (pars, preferences, keymap, metrics): (Res<Pars>, Res<Preferences>, Res<Keymap>, Res<WindowMetrics>),
    folder: Option<Res<LevelsFolder>>,
) {
    let (town, slide, mut view) = screen.into_inner();
    let (plots, has_scenery) = (Plots::of(town, &metrics), preferences.contrast() == Contrast::Normal);
    let street = Street { town, slide, pars: &pars, metrics: &metrics, plots, has_scenery };
    let note = folder.filter(|_| !IS_BROWSER && !metrics.is_touch).and_then(|folder| town.note(&folder, &metrics));
    let foot = column([card(town, &pars, &metrics)]).with(note).with([key_hints(town.hints(&keymap, &metrics))]);
    let page = column([street.sky(), town.head(&pars, &keymap, &metrics)]).with(town.opening(&metrics));
    let page = page.with([street.buildings(), street.road(foot)]).filled(Tone::Night, 0.0);
    view.set_if_neq(View::of(page.style(|node| node.overflow = Overflow::clip())));
}

impl Town {
    fn head(&self, pars: &ParBook, keymap: &Keymap, metrics: &WindowMetrics) -> Element {
        let (District { title, levels, has_case, .. }, list) = (self.here(), &self.tally().list);
        let caption = match list.origin {
            Origin::Campaign => list.chapter_name(levels.start),
            _ => title.outer().unwrap_or_else(|| "Levels".into()),
        };
        let size = if metrics.is_compact() || title.name.chars().count() > 20 { 18.0 } else { 26.0 };
        let name = column([
            paragraph(abridged(&caption.to_uppercase(), 26), 13.0, Tone::Muted).bold(),
            paragraph(abridged(&title.name, 36), size, Tone::Text).bold(),
        ]);
        let name = name.grow().named(Role::Heading, title.to_string());
        let total = text(self.tally().total(levels.clone(), pars), 17.0, Tone::Text).bold();
        let total = row([icon(Sprite::Star { earned: true }, 22.0), total]).gap(6.0);
        let case_file = KeyHint::of(keymap, Command::CaseFile, Place::Play, "case file").views().filter(|_| *has_case);
        let back = KeyHint::of(keymap, Command::Back, Place::Play, "back").for_touch().views();
        let turned = |middle| between_arrows(middle, "district", |forward| Choice::NextDistrict { forward });
        match (metrics.is_narrow(), metrics.is_compact()) {
            (true, _) => column([header([total.grow()]).with(case_file).with(back), header([turned(name).grow()])]),
            (false, true) => header([turned(name).grow(), total]).with(case_file).with(back),
            (false, false) => header([
                name,
                turned(self.map(pars)),
                row([total]).with(case_file).with(back).gap(18.0).at_the_end().grow(),
            ]),
        }
    }

    /// Builds the map of the districts round this one: a small building for each, lit by the stars that it has given.
    fn map(&self, pars: &ParBook) -> Element {
        let first = self.district.saturating_sub(ON_THE_MAP / 2).min(self.districts.len().saturating_sub(ON_THE_MAP));
        let stop = |(number, District { title, tally, levels, .. }): (usize, &District)| {
            let tally = &self.tallies[*tally];
            let main = levels.clone().filter(|&index| !tally.list.entries[index].is_side_job);
            let stars = main.map(|index| tally.stars(index, pars).unwrap_or(0)).min().unwrap_or(0);
            let facade = Facade { theme: theme_of(&tally.list.entries[levels.start]), stars, ..default() };
            let stop = framed(row([icon(Sprite::Facade(facade), 46.0)]).pad(0.0, 2.0), number == self.district);
            stop.on_click(Choice::District(number)).named(Role::Button, abridged(&title.to_string(), 100))
        };
        row(self.districts.iter().enumerate().skip(first).take(ON_THE_MAP).map(stop)).named(Role::List, "Districts")
    }

    /// Builds the chapter's opening. A small window has no room for it, and leaves it to the case file.
    fn opening(&self, metrics: &WindowMetrics) -> Option<Element> {
        let words = one_line(&self.entries()[0].story.opening, Story::LONGEST_TEXT);
        let has_room = metrics.pixels.y / metrics.unit >= if metrics.is_narrow() { 860.0 } else { 700.0 };
        let words = (has_room && !words.is_empty()).then(|| paragraph(words, 16.0, Tone::Text).centred_lines())?;
        Some(row([words.up_to(1000.0)]).centred().style(|node| node.padding = UiRect::horizontal(SIDE_MARGIN)))
    }

    fn hints(&self, keymap: &Keymap, metrics: &WindowMetrics) -> Vec<KeyHint> {
        let play = KeyHint::new("Enter", "break in").clicking(Command::Confirm).offered(metrics.is_touch);
        let second = match self.entries()[self.building].file {
            Some(_) => KeyHint::of(keymap, Command::Edit, Place::Play, "edit"),
            None => KeyHint::new("Tab", "next district").clicking(Command::Next),
        };
        let open = KeyHint::of(keymap, Command::Open, Place::Play, "open a file");
        vec![
            if metrics.is_narrow() { play } else { play.for_keys() },
            second.for_keys(),
            if metrics.has_rail() { open.for_keys() } else { open },
            KeyHint::of(keymap, Command::Back, Place::Play, "back").for_keys(),
        ]
    }

    /// Builds the line that says where the player's own levels go, and which files there are not listed.
    fn note(&self, folder: &LevelsFolder, metrics: &WindowMetrics) -> Option<Element> {
        let place = abridged(&folder.display().to_string(), 90);
        let words = match &self.unlisted[..] {
            [] if metrics.is_short() => return None,
            [] => format!("Your own levels and packs go in {place}"),
            [first, rest @ ..] => {
                let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
                format!("Not listed in {place}: {}{more}; `latchkey check` tells why.", abridged(&file_name(first), 40))
            }
        };
        Some(paragraph(words, 12.0, Tone::Muted).centred_lines())
    }
}
