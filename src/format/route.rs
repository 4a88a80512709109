//! Routes as people paste them: the letters `U D L R` in either case, with any white space.

use std::ops::Range;
use std::path::Path;

use super::{Diagnostic, Format, Source};
use crate::rules::{Direction, Level, State};

/// The text of a route that is given outright, or on standard input for `-`.
pub fn open(argument: &str) -> Result<Source, Diagnostic> {
    if argument == "-" {
        return Source::open(Path::new("-"));
    }
    Ok(Source::new("<moves>", argument.trim_start_matches('\u{feff}').into(), Format::Contest))
}

/// Why some text is no route, and which of its bytes are to blame.
#[derive(Clone, Debug, PartialEq)]
pub struct Misstep {
    pub span: Range<usize>,
    pub message: String,
    pub mend: String,
}

/// The moves of a whole run and where they lead. An error names the first move that is at fault.
pub fn replay(source: &Source, level: &Level) -> Result<(Vec<Direction>, State), Diagnostic> {
    walk(&source.text, level).map_err(|Misstep { span, message, mend }| source.error(span, message).mend(mend))
}

/// The same for text that may have no source.
pub fn walk(text: &str, level: &Level) -> Result<(Vec<Direction>, State), Misstep> {
    let (mut moves, mut state, mut span) = (Vec::new(), State::start(level), 0..0);
    for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let number = moves.len() + 1;
        span = at..at + letter.len_utf8();
        let Some(direction) = Direction::from_letter(letter) else {
            let message = format!("move {number} is `{}`, which is not a direction", letter.escape_debug());
            return Err(Misstep { span, message, mend: "moves are `U`, `D`, `L` and `R`".into() });
        };
        if let Err(obstacle) = state.step(&level.plan, direction) {
            let message = format!("move {number} (`{letter}`) is blocked by {obstacle}");
            let mend = format!(
                "the thief is {}; a route starts on the street's top-left corner and includes the moves along it",
                whereabouts(level, &state)
            );
            return Err(Misstep { span, message, mend });
        }
        moves.push(direction);
    }
    if level.plan.is_inside(state.at()) {
        let message = format!("the route ends inside the building, after move {}", moves.len());
        let mend = format!("the thief is {}; walk out to the street", whereabouts(level, &state));
        return Err(Misstep { span, message, mend });
    }
    Ok((moves, state))
}

fn whereabouts(level: &Level, state: &State) -> String {
    let at = state.at();
    if level.plan.is_inside(at) { format!("in row {}, column {}", at.y + 1, at.x + 1) } else { "on the street".into() }
}
