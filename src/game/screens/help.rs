//! How to play.

use super::menu::page;
use super::{Context, Nav, Screen};
use crate::art::{Sprite, palette};
use crate::game::input::{Command, Input, Place};
use crate::game::ui::widgets::{KeyHint, MARGIN, panel};
use crate::game::ui::{Element, Tone, icon, paragraph, row};
use crate::rules::{Direction, Letter};

pub struct Help;

const RULES: [(Sprite, &str); 6] = [
    (
        Sprite::Thief { facing: Direction::Down, cap: palette::CAP },
        "Walk in at any gap in the edge. Come and go as you like, and escape from the street.",
    ),
    (Sprite::Document { taken: false }, "Take every document you can. Some may be out of anyone's reach."),
    (Sprite::Key { letter: Letter::A, taken: false }, "A key opens every door with its letter, and is never used up."),
    (Sprite::Door { letter: Letter::A, open: false }, "A locked door in the outer wall can be your way out."),
    (Sprite::Arrow(palette::MUTED), "Steps inside count, and so do those in and out. The street is free."),
    (
        Sprite::Star { earned: true },
        "Take all that can be taken to earn a star. Two within 120% of par, the solver's fewest steps; three at par.",
    ),
];

impl Screen for Help {
    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        if matches!(input, Input::Command(Command::Back | Command::Confirm, _)) { Nav::Pop } else { Nav::Stay }
    }

    fn view(&self, context: &Context) -> Element {
        let (size, side, gap) = if context.canvas.y < 660.0 { (15.0, 36.0, 5.0) } else { (18.0, 48.0, 13.0) };
        let rules = RULES
            .into_iter()
            .map(|(sprite, words)| row([icon(sprite, side), paragraph(words, size, Tone::Text).grow()]).gap(16.0));
        let label = |command| context.keymap.label(command, Place::Play);
        let keys = [
            KeyHint::new(context.keymap.label_of_four(Command::Move, Place::Play), "walk"),
            KeyHint::new(label(Command::Modifier), "hold to run"),
            KeyHint::new(label(Command::Next), "next way in"),
            KeyHint::new("Click", "walk there"),
            KeyHint::new(label(Command::Confirm), "escape"),
            KeyHint::new(format!("{} {}", label(Command::Undo), label(Command::Redo)), "undo, redo"),
            KeyHint::new(label(Command::Restart), "restart"),
            KeyHint::new(label(Command::Hint), "hint"),
            KeyHint::new(format!("{} {}", label(Command::ZoomIn), label(Command::ZoomOut)), "zoom"),
            KeyHint::new(label(Command::WholePlan), "whole plan"),
        ];
        let panels = [panel(rules).gap(gap + 6.0).grow(), panel(keys.map(KeyHint::view)).gap(gap)];
        let width = (context.canvas.x - 2.0 * MARGIN).min(940.0);
        page(context, "How to play", row(panels).stretch_children().gap(16.0).width(width), [])
    }
}
