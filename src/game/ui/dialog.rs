//! Dialogs, which ask a question over another screen. The first answer is the safe one, and starts with the focus.

use accesskit::Role;
use bevy::prelude::*;

use super::menu::{ClosesOnBack, ClosesOnChoice, Menu, MenuItem};
use super::widgets::{panel, veiled};
use super::{Tone, View, WindowMetrics, column, paragraph, scrolling};
use crate::format::one_line;
use crate::game::frame::Frame;
use crate::game::screen::{InView, Overlay, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, ClosesOnBack, ClosesOnChoice)]
struct Dialog {
    title: &'static str,
    text: String,
}

/// Makes a dialog. An answer's signal is sent after the dialog has closed, so that it reaches the screen that asked.
pub fn dialog<A>(title: &'static str, text: &str, answers: A) -> impl Bundle + use<A>
where
    A: IntoIterator<Item = MenuItem>,
{
    (Dialog { title, text: one_line(text, 600) }, Menu::new(answers))
}

fn view(dialogs: Query<(&Dialog, &Menu, &mut View), With<InView>>, metrics: Res<WindowMetrics>) {
    for (dialog, menu, mut view) in dialogs {
        let text = (!dialog.text.is_empty()).then(|| paragraph(&dialog.text, 16.0, Tone::Muted));
        let words = column([paragraph(dialog.title, 24.0, Tone::Text).bold()]).with(text).gap(6.0).pad(18.0, 6.0);
        let panel = panel([words, scrolling([menu.view("Answers", &metrics)])]).up_to(460.0).pad(16.0, 18.0);
        view.set_if_neq(View::of(veiled(panel.named(Role::Dialog, dialog.title))));
    }
}

/// Makes a dialog that only shows a message, with a Close button.
pub fn message(title: &'static str, text: &str) -> impl Bundle + use<> {
    dialog(title, text, [MenuItem::closing("Close")])
}
