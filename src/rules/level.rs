//! A level: a floor plan, starting keys, and the designer's text and scenery. Only the first two affect the rules.

use super::{Keys, Plan, Pos, Prop, Theme, Tile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    pub author: String,
    /// Why the thief is here, in a sentence or two.
    pub brief: String,
    pub tip: String,
    /// The keys that the thief holds at the start.
    pub keys: Keys,
    pub plan: Plan,
    /// A line for each document, in reading order. The list may be shorter than the documents, or longer.
    pub loot: Vec<String>,
    /// The designer's hints, vaguest first.
    pub hints: Vec<String>,
    /// The idea behind the level, which is shown once the player has made par or given up on it.
    pub idea: String,
    /// The designer's own route, as written in the file. It may be out of date, so the level's report checks it.
    pub solution: String,
    pub theme: Theme,
    pub scenery: Vec<(Prop, Pos)>,
}

impl Level {
    pub fn unnamed(plan: Plan, keys: Keys) -> Self {
        let (name, author, brief, tip, loot, hints, idea, solution, theme, scenery) = Default::default();
        Self { name, author, brief, tip, keys, plan, loot, hints, idea, solution, theme, scenery }
    }

    /// Copies the level onto bare floor of this size. Each tile, prop and line of loot goes where `to` sends it, or is
    /// dropped.
    #[must_use]
    pub fn moved(&self, size: Pos, to: impl Fn(Pos) -> Option<Pos>) -> Self {
        let mut plan = Plan::filled(size.x as usize, size.y as usize, Tile::Floor);
        self.plan.tiles().filter_map(|(pos, tile)| Some((to(pos)?, tile))).for_each(|(pos, tile)| plan.set(pos, tile));
        let scenery =
            self.scenery.iter().filter_map(|&(prop, pos)| Some((prop, to(pos).filter(|&pos| plan.is_inside(pos))?)));
        Self { scenery: scenery.collect(), loot: self.loot_for(&plan, &to), plan, ..self.clone() }
    }
}
