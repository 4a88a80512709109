//! After the last level of the campaign or of a pack.

use std::sync::Arc;

use super::endless::Endless;
use super::menu::{Menu, Pick, menu_hints};
use super::tally::Tally;
use super::{Context, Levels, Nav, Screen};
use crate::art::{Sprite, palette};
use crate::game::input::Input;
use crate::game::ui::widgets::key_hints;
use crate::game::ui::{Element, Tone, column, icon, paragraph, row, text};
use crate::play::Playlist;
use crate::rules::Direction;

const ITEMS: [&str; 3] = ["Levels", "Endless heists", "Title screen"];

pub struct Ending {
    tally: Tally,
    menu: Menu,
}

impl Ending {
    pub fn new(list: Arc<Playlist>, context: &mut Context) -> Self {
        Self { tally: Tally::new(list, context), menu: Menu::default() }
    }

    fn first_imperfect(&self, context: &Context) -> Option<usize> {
        (0..self.tally.list.entries.len()).find(|&index| self.tally.stars(index, context) < 3)
    }
}

impl Screen for Ending {
    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match self.menu.handle(&input, ITEMS.len(), context) {
            Some(Pick::Chosen(0)) => {
                let list = self.tally.list.clone();
                let level = list.entries[self.first_imperfect(context).unwrap_or(0)].level.clone().ok();
                Nav::replace(Levels::new(
                    Some(list.clone()),
                    level.as_deref().map(|level| (&list.origin, level)),
                    context,
                ))
            }
            Some(Pick::Chosen(1)) => Nav::replace(Endless::new()),
            Some(Pick::Chosen(_) | Pick::Back) => Nav::Pop,
            Some(Pick::Adjusted(..)) | None => Nav::Stay,
        }
    }

    fn view(&self, context: &Context) -> Element {
        let (title, words) = match self.first_imperfect(context) {
            _ if context.pars.is_busy() => ("That was the last job", "Counting the takings…"),
            None => (
                "Not a step wasted",
                "Every document, every time, by the shortest way. The solver has nothing left to teach you.",
            ),
            Some(_) => {
                ("That was the last job", "The streets are quiet. Some of those buildings still have stars to give up.")
            }
        };
        let loot = || icon(Sprite::Document { taken: false }, 52.0);
        let thief = icon(
            Sprite::Thief { facing: Direction::Down, cap: palette::CAP },
            if context.is_compact() { 96.0 } else { 144.0 },
        );
        let total = self.tally.total(0..self.tally.list.entries.len(), context);
        let body = column([
            row([loot(), loot(), thief, loot(), loot()]).style(|node| node.align_items = bevy::ui::AlignItems::End),
            text(title, 36.0, Tone::Text).bold(),
            paragraph(words, 17.0, Tone::Muted).centred_lines().width(500.0),
            row([icon(Sprite::Star { earned: true }, 34.0), text(total, 28.0, Tone::Text).bold()]).gap(10.0),
            column(ITEMS.iter().enumerate().map(|(index, label)| self.menu.item(index, label, [], context)))
                .width(300.0),
        ]);
        column([body.centred().gap(16.0).grow(), key_hints(context, menu_hints("open"))])
    }
}
