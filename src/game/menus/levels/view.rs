//! The level select's view: the sidebar of chapters, and the grid of level cards.

use accesskit::Role;
use bevy::prelude::*;

use super::{CardChoice, Chapter, Levels, columns, file_name};
use crate::art::Sprite;
use crate::format::{abridged, counted};
use crate::game::input::{Command, Keymap, Place};
use crate::game::profile::{LevelsFolder, Pars};
use crate::game::screen::Shown;
use crate::game::ui::key_hints::KeyHint;
use crate::game::ui::widgets::{framed, long_list, page, panel, stars};
use crate::game::ui::{
    Element, Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, scrolling_page, spacer, text,
    thumbnail,
};
use crate::host::IS_BROWSER;
use crate::play::{ParBook, Standing};

const GAP: f32 = 10.0;

pub(super) fn view(
    screen: Shown<(&Levels, &mut View)>,
    pars: Res<Pars>,
    folder: Option<Res<LevelsFolder>>,
    keymap: Res<Keymap>,
    metrics: Res<WindowMetrics>,
) {
    let (screen, mut view) = screen.into_inner();
    let sidebar = screen.sidebar(&pars).style(|node| node.flex_shrink = 0.0);
    let sidebar = sidebar.width(if metrics.is_compact() { 170.0 } else { 240.0 });
    let lists = match metrics.is_narrow() {
        true => column([screen.switcher(&pars), screen.cards(&pars, &metrics)]).gap(GAP).grow(),
        false => row([sidebar, screen.cards(&pars, &metrics)]).stretch_children().gap(2.0 * GAP).grow(),
    };
    let folder = folder
        .filter(|_| !IS_BROWSER && !metrics.is_touch)
        .map(|folder| format!("Your own levels and packs go in {}", folder.display()) + &screen.note_on_unlisted());
    let body = panel([lists])
        .gap(0.0)
        .pad(12.0, 8.0)
        .with(folder.map(|line| paragraph(line, 13.0, Tone::Muted).pad(0.0, 4.0)));
    let body = body.up_to(1400.0).height(if metrics.is_narrow() { 1000.0 } else { 700.0 });
    let chapter = KeyHint::new("Tab", "next chapter").clicking(Command::Next).for_keys();
    let open = (!metrics.has_rail()).then(|| KeyHint::of(&keymap, Command::Open, Place::Play, "open a file"));
    let play = KeyHint::new("Enter", "play").clicking(Command::Confirm).for_keys();
    let can_edit = screen.entry().0.entries[screen.entry().1].file.is_some();
    let second = if can_edit { KeyHint::of(&keymap, Command::Edit, Place::Play, "edit").for_keys() } else { chapter };
    let hints = [play, second].into_iter().chain(open);
    view.set_if_neq(View::of(page(&keymap, "Levels", body, hints)));
}

impl Levels {
    fn note_on_unlisted(&self) -> String {
        let Some(first) = self.unlisted.first() else { return String::new() };
        let more =
            if self.unlisted.len() > 1 { format!(" and {} more", self.unlisted.len() - 1) } else { String::new() };
        format!(". Not listed there: {}{more}; `latchkey check` tells why.", abridged(&file_name(first), 40))
    }

    fn sidebar(&self, pars: &ParBook) -> Element {
        let tab = |index: usize| {
            let (Chapter { title, tally, levels }, is_open) = (&self.chapters[index], index == self.chapter);
            let total = text(self.tallies[*tally].total(levels.clone(), pars), 14.0, Tone::Muted);
            let pack = title.outer().map(|pack| paragraph(abridged(&pack, 40), 12.0, Tone::Muted));
            let title = paragraph(abridged(&title.name, 60), 17.0, if is_open { Tone::You } else { Tone::Text }).bold();
            column(pack)
                .with([title, row([icon(Sprite::Star { earned: true }, 14.0), total]).gap(5.0)])
                .gap(2.0)
                .pad(14.0, 8.0)
                .filled(if is_open { Tone::Raised } else { Tone::Clear }, 10.0)
                .on_click(CardChoice::Focus(index, 0))
                .focused(is_open)
        };
        let tabs =
            long_list(self.chapters.len(), self.chapter, |to| CardChoice::Focus(to, 0), |all| all.map(tab).collect());
        scrolling(tabs).named(Role::List, "Chapters")
    }

    /// Builds the chapter's name between two arrows, which replaces the sidebar on a narrow screen.
    fn switcher(&self, pars: &ParBook) -> Element {
        let Chapter { title, tally, levels } = &self.chapters[self.chapter];
        let turn = |glyph, forward, name| {
            let arrow = row([text(glyph, 19.0, Tone::Text)]).centred().pad(12.0, 6.0).filled(Tone::Raised, 10.0);
            arrow.on_click(CardChoice::NextChapter { forward }).named(Role::Button, name)
        };
        let total = text(self.tallies[*tally].total(levels.clone(), pars), 14.0, Tone::Muted);
        let name = column([
            paragraph(abridged(&title.to_string(), 50), 17.0, Tone::You).bold().centred_lines(),
            row([icon(Sprite::Star { earned: true }, 14.0), total]).centred().gap(5.0),
        ]);
        row([turn("←", false, "Previous chapter"), name.grow(), turn("→", true, "Next chapter")]).gap(GAP)
    }

    /// Builds the grid of cards. On a large screen two rows fill it, and part of any third shows that it scrolls.
    fn cards(&self, pars: &ParBook, metrics: &WindowMetrics) -> Element {
        let (columns, is_compact) = (columns(metrics), metrics.is_compact());
        let line = |first: usize| {
            let cell = |card| if card < self.count() { self.card(card, pars, is_compact) } else { spacer() };
            let cells = (first..first + columns).map(|card| column([cell(card)]).grow());
            let share = percent(if self.count() > 2 * columns { 44 } else { 50 });
            let height = if metrics.is_narrow() || metrics.has_rail() { px(210) } else { share };
            let line = row(cells).stretch_children().gap(GAP).named(Role::Row, "");
            line.style(|node| (node.min_height, node.padding.bottom) = (height, px(GAP)))
        };
        let lines = long_list(
            self.count(),
            self.card,
            |to| CardChoice::Focus(self.chapter, to),
            |all| all.step_by(columns).map(line).collect(),
        );
        scrolling_page(self.chapter, lines).grow().named(Role::Grid, "Levels")
    }

    fn card(&self, card: usize, pars: &ParBook, is_compact: bool) -> Element {
        let chapter = &self.chapters[self.chapter];
        let (tally, index) = (&self.tallies[chapter.tally], chapter.levels.start + card);
        let entry = &tally.list.entries[index];
        let (name, picture) = match &entry.level {
            Ok(level) => (level.name.clone(), thumbnail(level.clone())),
            Err(_) => (entry.file_name().unwrap_or_default(), text("Has an error", 15.0, Tone::Loss)),
        };
        let (best, par) = match (tally.record(index), tally.par(index, pars)) {
            (None, _) => (String::new(), String::new()),
            (Some(record), Some((par, standing))) if record.score.documents < par.documents => {
                let is_sure = standing != Standing::DocumentsUnproven;
                (
                    format!(
                        "{} of {}{}",
                        record.score.documents,
                        if is_sure { "" } else { "at least " },
                        par.documents
                    ),
                    "documents".into(),
                )
            }
            (Some(record), par) => {
                let par = par.map_or(String::new(), |(par, standing)| match standing {
                    Standing::Proven => format!("par {}", par.steps),
                    Standing::BestKnown | Standing::Searching => format!("provisional par {}", par.steps),
                    Standing::DocumentsUnproven => "documents not proven".into(),
                });
                (counted(record.score.steps, "step") + if record.hinted { ", hinted" } else { "" }, par)
            }
        };
        let centred = |words: String, size, tone| paragraph(words, size, tone).centred_lines();
        let middle = |node: &mut Node| node.justify_content = JustifyContent::Center;
        let name = centred(abridged(&name, 48), if is_compact { 13.0 } else { 15.0 }, Tone::Text).bold();
        let label = entry.is_side_job.then(|| centred("SIDE JOB".into(), 11.0, Tone::Muted).bold());
        let lines = [
            row([picture]).centred().min_height(56.0).style(|node| node.flex_grow = 1.0),
            name.min_height(38.0).style(middle),
            stars(tally.stars(index, pars), 17.0).centred(),
            column([centred(best, 13.0, Tone::Text), centred(par, 13.0, Tone::Muted)]).min_height(34.0).style(middle),
        ];
        let content = column(label).with(lines).gap(2.0).pad(8.0, 8.0).style(|node| node.flex_grow = 1.0);
        let content =
            content.on_click(CardChoice::Play(self.chapter, card)).on_hover(CardChoice::Focus(self.chapter, card));
        if card == self.card {
            framed(content, true).focused(true)
        } else {
            content.filled(Tone::Night, 10.0).bordered(Tone::Night)
        }
    }
}
