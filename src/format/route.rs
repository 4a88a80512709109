//! Routes as people paste them: the letters `U D L R` in either case, with any white space.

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

/// The moves of a whole run and where they lead. An error names the first move that is at fault.
pub fn replay(source: &Source, level: &Level) -> Result<(Vec<Direction>, State), Diagnostic> {
    let (mut moves, mut state, mut span) = (Vec::new(), State::start(level), 0..0);
    for (at, letter) in source.text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let number = moves.len() + 1;
        span = at..at + letter.len_utf8();
        let Some(direction) = Direction::from_letter(letter) else {
            let message = format!("move {number} is `{}`, which is not a direction", letter.escape_debug());
            return Err(source.error(span, message).mend("moves are `U`, `D`, `L` and `R`"));
        };
        if let Err(obstacle) = state.step(&level.plan, direction) {
            let message = format!("move {number} (`{letter}`) is blocked by {obstacle}");
            return Err(source.error(span, message).mend(format!(
                "the thief is {}; a route starts on the street's top-left corner and includes the moves along it",
                whereabouts(level, &state)
            )));
        }
        moves.push(direction);
    }
    if level.plan.is_inside(state.at()) {
        let message = format!("the route ends inside the building, after move {}", moves.len());
        let mend = format!("the thief is {}; walk out to the street", whereabouts(level, &state));
        return Err(source.error(span, message).mend(mend));
    }
    Ok((moves, state))
}

fn whereabouts(level: &Level, state: &State) -> String {
    let at = state.at();
    if level.plan.is_inside(at) { format!("in row {}, column {}", at.y + 1, at.x + 1) } else { "on the street".into() }
}
