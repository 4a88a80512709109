//! A level being edited, with undo and redo.

use std::sync::Arc;

use crate::rules::{Level, MOST_GUARDS, Pos, Tile};

pub struct Draft {
    level: Arc<Level>,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    /// Whether a change has been refused because it would have put too many guards in the level.
    has_refused_guards: bool,
}

/// One step of undo or redo. Applying an edit yields the edit that reverses it.
enum Edit {
    /// Tiles to set. They are applied from last to first, so a tile that a stroke painted twice is undone correctly.
    /// The loot comes with them, since its order follows the documents.
    Tiles(Vec<(Pos, Tile)>, Vec<String>),
    Whole(Arc<Level>),
}

impl Draft {
    pub fn new(level: Arc<Level>) -> Self {
        Self { level, undo: Vec::new(), redo: Vec::new(), has_refused_guards: false }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Sets `places` to `tile`, and returns whether anything changed.
    /// With `joins_last`, the change is undone together with the stroke before it.
    pub fn paint(&mut self, places: impl IntoIterator<Item = Pos>, tile: Tile, joins_last: bool) -> bool {
        let plan = &self.level.plan;
        let differs = |&pos: &Pos| plan.is_inside(pos) && plan.tile(pos) != tile;
        let tiles: Vec<_> = places.into_iter().filter(differs).map(|pos| (pos, tile)).collect();
        let has_too_many = tile == Tile::Guard && plan.guards().count() + tiles.len() > MOST_GUARDS;
        self.has_refused_guards |= has_too_many;
        if tiles.is_empty() || has_too_many {
            return false;
        }
        let loot = self.loot_after(&tiles);
        match (self.apply(Edit::Tiles(tiles, loot)), self.undo.last_mut()) {
            (Edit::Tiles(reverse, _), Some(Edit::Tiles(stroke, _))) if joins_last => stroke.extend(reverse),
            (reverse, _) => self.undo.push(reverse),
        }
        self.redo.clear();
        true
    }

    fn loot_after(&self, tiles: &[(Pos, Tile)]) -> Vec<String> {
        if self.level.loot.is_empty() {
            return Vec::new();
        }
        let mut plan = self.level.plan.clone();
        tiles.iter().for_each(|&(pos, tile)| plan.set(pos, tile));
        self.level.loot_for(&plan, Some)
    }

    /// Replaces the whole level as one step of undo, and returns whether anything changed.
    pub fn replace(&mut self, level: Level) -> bool {
        let differs = *self.level != level && self.admits(&level);
        if differs {
            let reverse = self.apply(Edit::Whole(Arc::new(level)));
            self.undo.push(reverse);
            self.redo.clear();
        }
        differs
    }

    /// Begins a step of undo that [`Self::amend`] fills in and [`Self::settle`] ends.
    pub fn begin(&mut self) {
        self.undo.push(Edit::Whole(self.level.clone()));
    }

    pub fn amend(&mut self, level: Level) {
        if self.admits(&level) {
            self.level = Arc::new(level);
        }
    }

    /// A level with too many guards could be saved but not read again, so a draft never becomes one.
    fn admits(&mut self, level: &Level) -> bool {
        let has_too_many = level.plan.surplus_guard().is_some();
        self.has_refused_guards |= has_too_many;
        !has_too_many
    }

    /// Returns the reason, once, if a change has been refused.
    pub fn take_refusal(&mut self) -> Option<String> {
        std::mem::take(&mut self.has_refused_guards).then(|| format!("A level can have {MOST_GUARDS} guards at most."))
    }

    /// Ends the step that [`Self::begin`] began. If it is not kept, or changed nothing, it leaves no trace.
    pub fn settle(&mut self, keep: bool) {
        let is_void = |edit: &mut Edit| !keep || matches!(edit, Edit::Whole(before) if is_same(before, &self.level));
        match self.undo.pop_if(is_void) {
            Some(edit) => _ = self.apply(edit),
            None => self.redo.clear(),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Renames the level in all of its history too, for when the old name must not come back with an undo.
    pub fn rename_throughout(&mut self, old: &str, new: &str) {
        let edits = self.undo.iter_mut().chain(&mut self.redo);
        let earlier = edits.filter_map(|edit| if let Edit::Whole(level) = edit { Some(level) } else { None });
        for level in earlier.chain([&mut self.level]).filter(|level| level.name == old && old != new) {
            Arc::make_mut(level).name = new.into();
        }
    }

    pub fn undo(&mut self) -> bool {
        let reverse = self.undo.pop().map(|edit| self.apply(edit));
        reverse.map(|reverse| self.redo.push(reverse)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        let reverse = self.redo.pop().map(|edit| self.apply(edit));
        reverse.map(|reverse| self.undo.push(reverse)).is_some()
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Whole(level) => Edit::Whole(std::mem::replace(&mut self.level, level)),
            Edit::Tiles(tiles, new_loot) => {
                let Level { plan, loot, .. } = Arc::make_mut(&mut self.level);
                let swap = |(pos, tile)| {
                    let old = plan.tile(pos);
                    plan.set(pos, tile);
                    (pos, old)
                };
                Edit::Tiles(tiles.into_iter().rev().map(swap).collect(), std::mem::replace(loot, new_loot))
            }
        }
    }
}

/// Compares levels but ignores the order of their props, which changes when tiles are lifted and put back.
fn is_same(a: &Level, b: &Level) -> bool {
    let in_order = |level: &Level| {
        let mut level = level.clone();
        level.scenery.sort_by_key(|&(_, pos)| pos);
        level
    };
    in_order(a) == in_order(b)
}

#[cfg(test)]
mod tests {
    use super::super::reshape::{Line, Twist, twisted, with_line, without_line};
    use super::super::shapes;
    use super::*;
    use crate::rules::Direction;
    use crate::rules::testing::level;

    fn rows(draft: &Draft) -> String {
        draft.level().plan.lines().collect::<Vec<_>>().join(" ")
    }

    fn resize(draft: &mut Draft, edge: Direction, grow: bool) -> bool {
        let line = Line::at_edge(&draft.level().plan, edge, grow);
        (if grow { with_line } else { without_line })(draft.level(), line).is_some_and(|level| draft.replace(level))
    }

    #[test]
    fn a_step_that_is_called_off_or_changes_nothing_leaves_undo_and_redo_as_they_were() {
        let mut draft = Draft::new(level("..", "").into());
        draft.replace(level("$.", ""));
        draft.undo();
        for (plan, keep) in [(".a", false), ("..", true)] {
            draft.begin();
            draft.amend(level(plan, ""));
            draft.settle(keep);
        }
        assert!(!draft.can_undo() && rows(&draft) == ".." && draft.redo() && rows(&draft) == "$.");
    }

    #[test]
    fn loot_stays_with_its_document_through_painting_turning_and_undo() {
        let mut draft = Draft::new(Level { loot: vec!["a".into(), "b".into()], ..level(".$$", "") }.into());
        draft.paint([Pos::new(0, 0)], Tile::Document, false);
        draft.paint([Pos::new(1, 0)], Tile::Floor, true);
        assert_eq!(draft.level().loot, ["", "b"]);
        draft.replace(twisted(draft.level(), Twist::LeftToRight));
        assert_eq!(draft.level().loot, ["b"]);
        assert!(draft.undo() && draft.undo() && draft.level().loot == ["a", "b"]);
    }

    #[test]
    fn scenery_moves_with_its_wall_and_goes_with_its_row() {
        let thing = crate::rules::Prop::things().next().unwrap();
        let scenery = vec![(thing, Pos::new(1, 0)), (thing, Pos::new(0, 1))];
        let mut draft = Draft::new(Level { scenery, ..level(".* *$", "") }.into());
        resize(&mut draft, Direction::Left, true);
        resize(&mut draft, Direction::Up, false);
        assert_eq!(draft.level().scenery, [(thing, Pos::new(1, 0))]);
    }

    #[test]
    fn tools_and_resizing_draw_what_they_say_and_undo_a_stroke_at_a_time() {
        let mut draft = Draft::new(level(".... .... ....", "").into());
        let mut seen = vec![rows(&draft)];
        let mut expect = |draft: &Draft, expected: &str| {
            assert_eq!(rows(draft), expected);
            seen.push(rows(draft));
        };
        draft.paint(shapes::rectangle(Pos::new(3, 2), Pos::new(0, 0)), Tile::Wall, false);
        expect(&draft, "**** *..* ****");
        draft.paint(shapes::region(&draft.level().plan, Pos::new(1, 1)), Tile::Document, false);
        expect(&draft, "**** *$$* ****");
        draft.paint(shapes::line(Pos::new(0, 0), Pos::new(1, 1)), Tile::Floor, false);
        draft.paint([Pos::new(3, 1), Pos::new(4, 1)], Tile::Floor, true);
        expect(&draft, ".*** ..$. ****");
        assert!(resize(&mut draft, Direction::Left, true));
        expect(&draft, "..*** ...$. .****");
        assert!(resize(&mut draft, Direction::Up, false));
        expect(&draft, "...$. .****");
        assert!(resize(&mut draft, Direction::Down, false));
        expect(&draft, "...$.");
        assert!(!resize(&mut draft, Direction::Down, false));
        for earlier in seen.iter().rev().skip(1) {
            assert!(draft.undo());
            assert_eq!(&rows(&draft), earlier);
        }
        for later in &seen[1..] {
            assert!(draft.redo());
            assert_eq!(&rows(&draft), later);
        }
    }
}
