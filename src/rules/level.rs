//! A plan with all that its designer adds. Only the plan and the keys bear on the rules.

use super::{Keys, Plan, Pos, Prop, Theme};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    pub author: String,
    pub tip: String,
    /// Held at the start.
    pub keys: Keys,
    pub plan: Plan,
    /// The designer's nudges, vaguest first.
    pub hints: Vec<String>,
    /// Told once par has been made or given up on.
    pub idea: String,
    /// The designer's own route, as it is written. It may be stale: the report holds the level to it.
    pub solution: String,
    pub theme: Theme,
    pub scenery: Vec<(Prop, Pos)>,
}

impl Level {
    pub fn unnamed(plan: Plan, keys: Keys) -> Self {
        let (name, author, tip, hints, idea, solution, theme, scenery) = Default::default();
        Self { name, author, tip, keys, plan, hints, idea, solution, theme, scenery }
    }
}
