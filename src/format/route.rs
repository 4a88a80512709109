//! Parses and checks routes as people paste them: the letters `U D L R` in either case, with any white space.

use std::ops::Range;

use super::{Diagnostic, Source};
use crate::rules::{Direction, Level, State};

/// Why some text is not a legal route, and which of its bytes are at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Misstep {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

/// Plays the route in `source` on `level`, and returns its moves and the final state.
/// The route must end on the street. An error names the first move that is at fault.
pub fn replay(source: &Source, level: &Level) -> Result<(Vec<Direction>, State), Diagnostic> {
    walk(&source.text, level).map_err(|Misstep { span, message, help }| source.error(span, message).help(help))
}

/// Works like [`replay`], but on plain text, for routes that have no [`Source`] for an error to point into.
pub fn walk(text: &str, level: &Level) -> Result<(Vec<Direction>, State), Misstep> {
    let (mut moves, mut state, mut span) = (Vec::new(), State::start(level), 0..0);
    for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let number = moves.len() + 1;
        span = at..at + letter.len_utf8();
        let Some(direction) = Direction::from_letter(letter) else {
            let message = format!("move {number} is `{}`, which is not a direction", letter.escape_debug());
            return Err(Misstep { span, message, help: "moves are `U`, `D`, `L` and `R`".into() });
        };
        if let Err(obstacle) = state.step(&level.plan, direction) {
            let message = format!("move {number} (`{letter}`) is blocked by {obstacle}");
            let help = format!(
                "the thief is {}; a route starts on the street's top-left corner and includes the moves along it",
                whereabouts(level, &state)
            );
            return Err(Misstep { span, message, help });
        }
        moves.push(direction);
    }
    if level.plan.is_inside(state.at()) {
        let message = format!("the route ends inside the building, after move {}", moves.len());
        let help = format!("the thief is {}; walk out to the street", whereabouts(level, &state));
        return Err(Misstep { span, message, help });
    }
    Ok((moves, state))
}

fn whereabouts(level: &Level, state: &State) -> String {
    let at = state.at();
    if level.plan.is_inside(at) { format!("in row {}, column {}", at.y + 1, at.x + 1) } else { "on the street".into() }
}
