//! Offers each control when the tutor says so, in words that suit keys or fingers.

use bevy::prelude::*;

use super::screens::PlayScreen;
use crate::game::board::Fit;
use crate::game::frame::Frame;
use crate::game::input::{Command, Keymap};
use crate::game::profile::{KnownHabits, Store};
use crate::game::screen::{Shown, Top};
use crate::play::Tutor;
use crate::save::Lesson;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, offer_zoom.in_set(Frame::Stage));
}

fn offer_zoom(
    _: Top<&PlayScreen>,
    board: Shown<(&Fit, &mut Tutor)>,
    mut habits: ResMut<KnownHabits>,
    store: Res<Store>,
) {
    let (fit, mut tutor) = board.into_inner();
    if fit.is_large && !habits.known.contains(&Lesson::Zoom) {
        habits.change(&store, |habits| tutor.suggest(Lesson::Zoom, &mut habits.known));
    }
}

/// Returns the sentence that offers a lesson.
pub(super) fn sentence(lesson: Lesson, keymap: &Keymap) -> String {
    let key = |command| keymap.name(command);
    let (by_key, by_touch) = match lesson {
        Lesson::Walk => (String::new(), "Tap where you want to go, or swipe for one step."),
        Lesson::Undo => (
            format!("A wrong step? {} takes it back, and it costs nothing.", key(Command::Undo)),
            "A wrong step? Tap Undo to take it back. It costs nothing.",
        ),
        Lesson::Redo => (
            format!("Gone back too far? {} goes forward again.", key(Command::Redo)),
            "Gone back too far? Tap Pause, and find Redo under More actions.",
        ),
        Lesson::Restart => {
            (format!("{} starts the level again.", key(Command::Restart)), "Tap Restart to start again.")
        }
        Lesson::Hint => (format!("Stuck? {} gives a hint.", key(Command::Hint)), "Stuck? Tap Hint."),
        Lesson::NextWayIn => (
            format!("{} goes straight to the next way in.", key(Command::Next)),
            "Tap a way in to walk straight there.",
        ),
        Lesson::Dash => (
            format!("Hold {} as you walk to dash along a corridor.", key(Command::Modifier)),
            "Tap a far tile to walk all the way there.",
        ),
        Lesson::Zoom => (
            format!("This building is a large one. {} shows all of it.", key(Command::WholePlan)),
            "This building is a large one. Pinch to zoom, and drag to look round.",
        ),
        Lesson::BestRun => (
            format!("{} shows the trail of your best run.", key(Command::BestTrail)),
            "To see your best run, tap Pause and then More actions.",
        ),
        Lesson::CountSteps => (
            format!("Not sure which is nearer? {} counts the steps to any tile.", key(Command::Point)),
            "Not sure which is nearer? Tap one, read the steps, and tap Undo.",
        ),
    };
    if keymap.is_touch { by_touch.into() } else { by_key }
}
