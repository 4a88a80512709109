//! A question over another screen. Its first answer is the safe one, and has the focus.

use super::menu::{Menu, Pick};
use super::{Answer, Context, Nav, Screen};
use crate::format::one_line;
use crate::game::input::Input;
use crate::game::ui::widgets::{panel, veiled};
use crate::game::ui::{Element, Tone, column, paragraph};

pub struct Dialog {
    title: &'static str,
    text: String,
    answers: Vec<(&'static str, Answer)>,
    menu: Menu,
}

impl Dialog {
    pub fn new(title: &'static str, text: &str, answers: impl IntoIterator<Item = (&'static str, Answer)>) -> Self {
        Self { title, text: one_line(text, 400), answers: answers.into_iter().collect(), menu: Menu::default() }
    }
}

impl Screen for Dialog {
    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match self.menu.handle(&input, self.answers.len(), context) {
            Some(Pick::Chosen(index)) => Nav::Answer(self.answers[index].1.clone()),
            Some(Pick::Back) => Nav::Answer(Answer::Cancel),
            Some(Pick::Adjusted(_, next)) => {
                self.menu.focus = if next { self.menu.focus + 1 } else { self.menu.focus.saturating_sub(1) }
                    .min(self.answers.len() - 1);
                Nav::Stay
            }
            None => Nav::Stay,
        }
    }

    fn view(&self, context: &Context) -> Element {
        let text = (!self.text.is_empty()).then(|| paragraph(&self.text, 16.0, Tone::Muted));
        let words = column([paragraph(self.title, 24.0, Tone::Text).bold()]).with(text).gap(6.0).pad(18.0, 6.0);
        let answers =
            self.answers.iter().enumerate().map(|(index, (label, _))| self.menu.item(index, label, [], context));
        veiled(panel([words, column(answers)]).width(460.0).pad(16.0, 18.0))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
