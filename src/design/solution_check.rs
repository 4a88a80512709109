//! Checks a level's `solution`, the designer's own route, which must be legal and must not be beaten.

use crate::format::counted;
use crate::format::route::{Misstep, walk};
use crate::rules::{Direction, Level, Score};

#[derive(Clone, Debug, PartialEq)]
pub enum SolutionCheck {
    Illegal(Misstep),
    Route(Vec<Direction>, Score),
}

impl SolutionCheck {
    pub fn of(level: &Level) -> Option<Self> {
        (!level.solution.trim().is_empty()).then(|| {
            walk(&level.solution, level).map_or_else(Self::Illegal, |(moves, end)| Self::Route(moves, end.score()))
        })
    }

    pub fn moves(&self) -> Option<&[Direction]> {
        if let Self::Route(moves, _) = self { Some(moves) } else { None }
    }

    /// Says why the solution fails, if it is illegal or if `best`, the best known score, beats it.
    pub fn fault(&self, best: Score) -> Option<String> {
        match *self {
            Self::Illegal(ref misstep) => Some(format!("the solution is not a route: {}", misstep.message)),
            Self::Route(_, own) if own.documents < best.documents => Some(format!(
                "the solution is beaten: it takes {}, and {} can be had",
                counted(own.documents, "document"),
                best.documents
            )),
            Self::Route(_, own) => best.beats(own).then(|| {
                format!("the solution is beaten: it takes {}, and {} will do", counted(own.steps, "step"), best.steps)
            }),
        }
    }
}
