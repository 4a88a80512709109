//! The board as sprites: which one each layer shows at each position, and which positions need to be drawn again.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

use super::building::Building;
use super::danger::{Danger, dangers, mood};
use super::trace::Trace;
use super::{Doorway, Line, Mark, Mood, Sheet, Shutter, Sprite, Thief};
use crate::rules::{Change, Direction, GuardMoves, Letter, Level, Pickup, Pos, State, Stride, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Street,
    Floor,
    Walls,
    Scenery,
    Sight,
    /// Taken items and open doors, which lie under the routes. Those that still matter lie over the routes.
    Spent,
    BestRoute,
    YourRoute,
    /// The solver's route and, on tiles that it does not cross, the route that a click would walk.
    Guide,
    Doors,
    /// The tiles that the guards will walk through.
    GuardWays,
    Items,
    GuardGoals,
    /// The warnings of a catch and, on tiles that have none, the marks.
    Marks,
}

impl Layer {
    /// Every layer, from the bottom up.
    pub const ALL: [Self; 14] = [
        Self::Street,
        Self::Floor,
        Self::Walls,
        Self::Scenery,
        Self::Sight,
        Self::Spent,
        Self::BestRoute,
        Self::YourRoute,
        Self::Guide,
        Self::Doors,
        Self::GuardWays,
        Self::Items,
        Self::GuardGoals,
        Self::Marks,
    ];

    /// The sheet that this layer's sprites come from.
    pub fn sheet(self, level: &Level) -> Sheet {
        match self {
            Self::Floor | Self::Walls => Sheet::Building(level.theme),
            Self::Scenery if !level.scenery.is_empty() => Sheet::Props,
            Self::BestRoute | Self::YourRoute | Self::Guide | Self::Marks => Sheet::Guides,
            Self::Sight | Self::GuardWays | Self::GuardGoals => Sheet::Guides,
            _ => Sheet::Pieces,
        }
    }
}

/// The part of a scene that needs to be drawn again.
#[derive(Debug, PartialEq, Eq)]
pub enum Dirty {
    Everything,
    Positions(Vec<Pos>),
}

pub struct Scene {
    id: u64,
    level: Arc<Level>,
    state: State,
    /// Where each key, door and gadget is, so that a move does not search the plan.
    places: FxHashMap<Tile, Vec<Pos>>,
    building: Building,
    documents_drawn: u32,
    your_line: Line,
    yours: Trace,
    solver: Trace,
    best: Trace,
    preview: Trace,
    false_hope: Trace,
    guards_walk: Trace,
    dangers: FxHashMap<Pos, Danger>,
    /// What the guards did at each step so far. It stays empty on a level without guards.
    guard_moves: Vec<GuardMoves>,
    marks: FxHashMap<Pos, Mark>,
    dirty: Vec<Pos>,
}

impl Scene {
    /// Shows the level before the first move. The player's moves will be drawn in the style `your_line`.
    pub fn new(level: Arc<Level>, your_line: Line) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let mut places = FxHashMap::<_, Vec<_>>::default();
        for (pos, tile) in
            level.plan.tiles().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall | Tile::Document))
        {
            places.entry(tile).or_default().push(pos);
        }
        let state = State::start(&level);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            dangers: dangers(&level.plan, &state),
            state,
            guards_walk: Trace::default(),
            guard_moves: Vec::new(),
            building: Building::of(&level),
            documents_drawn: level.plan.documents(),
            level,
            places,
            your_line,
            yours: Trace::default(),
            solver: Trace::default(),
            best: Trace::default(),
            preview: Trace::default(),
            false_hope: Trace::default(),
            marks: FxHashMap::default(),
            dirty: Vec::new(),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn documents_drawn(&self) -> u32 {
        self.documents_drawn
    }

    /// How full the thief's bag is. It starts to fill with the first document, and is full only with the last.
    pub fn bag(&self) -> u8 {
        match self.state.score().documents {
            0 => 0,
            taken => 1 + (u32::from(Thief::FULL_BAG - 1) * taken / self.documents_drawn) as u8,
        }
    }

    /// The positions of every such tile, if it is a key, a door or a gadget.
    pub fn places_of(&self, tile: Tile) -> &[Pos] {
        self.places.get(&tile).map_or(&[], Vec::as_slice)
    }

    /// Shows a change to the player's run: the position, and the line of its steps.
    pub fn follow(&mut self, change: &Change) {
        self.pose(change);
        match change {
            Change::Walked(strides) => self.count_yours(strides, 1),
            Change::TookBack(strides) => self.count_yours(strides, -1),
        }
    }

    /// Applies a change to the position, but leaves the line of the player's steps as it is.
    pub fn pose(&mut self, change: &Change) {
        let (Change::Walked(strides) | Change::TookBack(strides)) = change;
        let (had_pick, was_flipped, mut changed) =
            (self.state.picks() > 0, self.state.is_flipped(), FxHashSet::default());
        for &stride in strides {
            match change {
                Change::Walked(_) => _ = self.state.step(&self.level.plan, stride.direction),
                Change::TookBack(_) => self.state.take_back(&self.level.plan, stride),
            }
            if stride.is_step && !self.state.guards().is_empty() {
                self.follow_guards(stride.guards, matches!(change, Change::Walked(_)));
            }
            self.dirty.extend([stride.from, stride.to()]);
            if let Some(Pickup::Key(letter)) = stride.pickup {
                changed.insert(Tile::Door(letter));
            }
        }
        if had_pick != (self.state.picks() > 0) {
            changed.extend(Letter::all().map(Tile::Door));
        }
        if was_flipped != self.state.is_flipped() {
            changed.extend([Tile::Switch, Tile::Gate { open: true }, Tile::Gate { open: false }]);
        }
        for tile in changed {
            self.dirty.extend(self.places.get(&tile).into_iter().flatten());
        }
        let before = std::mem::replace(&mut self.dangers, dangers(&self.level.plan, &self.state));
        self.dirty
            .extend(before.keys().chain(self.dangers.keys()).filter(|pos| before.get(pos) != self.dangers.get(pos)));
    }

    fn follow_guards(&mut self, moves: GuardMoves, is_forward: bool) {
        match is_forward {
            true => self.guard_moves.push(moves),
            false => _ = self.guard_moves.pop(),
        }
        for (guard, done) in self.state.guards().iter().zip(moves) {
            // A guard may have closed the shutter that he left, or an undo may have opened the one that he is back on.
            self.dirty.extend(
                done.walked
                    .into_iter()
                    .flat_map(|way| [guard.at, guard.at + way.opposite(), guard.at + way])
                    .filter(|&pos| self.level.plan.is_inside(pos)),
            );
        }
    }

    /// Returns where each guard stands, which way he faces, and his mood.
    pub fn guards(&self) -> impl Iterator<Item = (Pos, Direction, Mood)> {
        let latest = self.guard_moves.last().copied().unwrap_or_default();
        self.state.guards().iter().zip(latest).map(|(&guard, done)| {
            let mood = mood(&self.level.plan, &self.state, guard, done.reaction);
            let facing = guard.mark.filter(|_| mood != Mood::ShutIn).map_or(Direction::Down, |mark| mark.direction());
            (guard.at, facing, mood)
        })
    }

    /// Every sprite of a picture that does not move: those of the layers at `pos`, and then any guard who stands there.
    pub fn still_sprites(&self, pos: Pos) -> impl Iterator<Item = Sprite> {
        let guard = self.state.guard_at(pos).and_then(|number| self.guards().nth(number));
        self.sprites(pos).into_iter().flatten().chain(guard.map(|(_, facing, mood)| Sprite::Guard { facing, mood }))
    }

    /// Draws the steps of a route without changing the position.
    pub fn draw_yours(&mut self, strides: &[Stride]) {
        self.count_yours(strides, 1);
    }

    fn count_yours(&mut self, strides: &[Stride], change: i32) {
        for stride in strides.iter().filter(|stride| stride.is_step) {
            if self.yours.count(stride.from, stride.direction, change) {
                self.dirty.extend([stride.from, stride.to()]);
            }
        }
    }

    /// Replaces the solver's line.
    pub fn draw_solver<'a>(&mut self, strides: impl IntoIterator<Item = &'a Stride>) {
        retrace(&mut self.solver, strides, &mut self.dirty);
    }

    /// Replaces the line of the route that a click would walk.
    pub fn draw_preview<'a>(&mut self, strides: impl IntoIterator<Item = &'a Stride>) {
        retrace(&mut self.preview, strides, &mut self.dirty);
    }

    /// Replaces the line of the way that only looks open.
    pub fn draw_false_hope(&mut self, strides: &[Stride]) {
        retrace(&mut self.false_hope, strides.iter().filter(|stride| stride.is_step), &mut self.dirty);
    }

    /// Replaces the line of the player's best run with the steps of a route from the start.
    pub fn draw_best(&mut self, moves: &[Direction]) {
        let strides = State::start(&self.level).walk(&self.level.plan, moves.iter().copied());
        retrace(&mut self.best, strides.iter().filter(|stride| stride.is_step), &mut self.dirty);
    }

    /// Replaces the solver's line with the steps of a route from the start, and shows where the guards walk during it.
    pub fn draw_solver_route(&mut self, route: &[Stride]) {
        self.draw_solver(route.iter().filter(|stride| stride.is_step));
        self.draw_guards_walk(route);
    }

    /// Shows where the guards walk during a route from the start.
    pub fn draw_guards_walk(&mut self, route: &[Stride]) {
        self.dirty.extend(std::mem::take(&mut self.guards_walk).positions());
        for (number, mut at) in self.level.plan.guards().enumerate() {
            for direction in route.iter().filter_map(|stride| stride.guards.get(number)?.walked) {
                self.guards_walk.count(at, direction, 1);
                at = at + direction;
            }
        }
        self.dirty.extend(self.guards_walk.positions());
    }

    /// Replaces all marks. Of two marks for one tile, the later is shown.
    pub fn mark(&mut self, marks: impl IntoIterator<Item = (Pos, Mark)>) {
        let old = std::mem::replace(&mut self.marks, marks.into_iter().collect());
        self.dirty.extend(old.keys().chain(self.marks.keys()));
    }

    /// Returns and clears what needs to be drawn again. `seen` is the id of the scene that the caller last drew, and
    /// is set to this scene's. If it was another scene's, everything needs to be drawn.
    pub fn take_dirty(&mut self, seen: &mut u64) -> Dirty {
        let mut positions = std::mem::take(&mut self.dirty);
        // The light on the street changes when a way in opens or shuts.
        let beside = positions.iter().flat_map(|&pos| Direction::ALL.map(|side| pos + side));
        positions.extend(Vec::from_iter(beside.filter(|&pos| self.level.plan.is_street(pos))));
        if std::mem::replace(seen, self.id) == self.id { Dirty::Positions(positions) } else { Dirty::Everything }
    }

    /// The sprite of each of [`Layer::ALL`] at `pos`, which is in the building or on the street.
    pub fn sprites(&self, pos: Pos) -> [Option<Sprite>; Layer::ALL.len()] {
        let plan = &self.level.plan;
        let mut sprites = [None; Layer::ALL.len()];
        let mut show = |layer: Layer, sprite| sprites[layer as usize] = sprite;
        if !plan.is_inside(pos) {
            show(Layer::Street, Some(self.street(pos)));
        } else if plan.tile(pos) != Tile::Wall {
            show(Layer::Floor, Some(self.ground(pos)));
        }
        let (taken, unless_spent) = (self.state.has_used(pos), |spent, layer| if spent { Layer::Spent } else { layer });
        let open = self.state.barrier(plan, pos).is_none();
        let doorway = || Doorway::at(plan, pos);
        match plan.tile(pos) {
            Tile::Floor | Tile::Guard => {}
            Tile::Wall => {
                show(Layer::Walls, Some(Sprite::Wall(self.building.wall(plan, pos))));
                show(Layer::Scenery, self.building.prop(plan, pos));
            }
            Tile::Document => show(unless_spent(taken, Layer::Items), Some(Sprite::Document { taken })),
            Tile::Prize if taken => show(Layer::Spent, Some(Sprite::Document { taken })),
            Tile::Prize => show(Layer::Items, Some(Sprite::Prize)),
            Tile::Pick => show(unless_spent(taken, Layer::Items), Some(Sprite::Pick { taken })),
            Tile::Switch => show(Layer::Items, Some(Sprite::Switch { flipped: self.state.is_flipped() })),
            Tile::Gate { .. } => {
                show(unless_spent(open, Layer::Doors), Some(Sprite::Gate { open, doorway: doorway() }))
            }
            Tile::Shutter => {
                let shutter = if pos == self.state.at() || self.state.guard_at(pos).is_some() {
                    Shutter::Closing
                } else if open {
                    Shutter::Open
                } else {
                    Shutter::Closed
                };
                // Under the route even when it has closed, so that the route reads unbroken.
                show(Layer::Spent, Some(Sprite::Shutter(shutter, doorway())));
            }
            Tile::Key(letter) => show(unless_spent(taken, Layer::Items), Some(Sprite::Key { letter, taken })),
            Tile::Door(letter) if open => show(Layer::Spent, Some(Sprite::OpenDoor(letter, doorway()))),
            Tile::Door(letter) => {
                show(Layer::Doors, Some(Sprite::Door(letter)));
                show(Layer::Items, (self.state.picks() > 0).then_some(Sprite::Pickable));
            }
        }
        let line = |trace: &Trace, line| trace.sides(pos).map(|sides| Sprite::Line(line, sides));
        show(Layer::BestRoute, line(&self.best, Line::Best).or(line(&self.guards_walk, Line::Guard)));
        show(Layer::YourRoute, line(&self.yours, self.your_line));
        let guide = line(&self.solver, Line::Solver).or(line(&self.preview, Line::Preview));
        show(Layer::Guide, guide.or(line(&self.false_hope, Line::FalseHope)));
        let danger = self.dangers.get(&pos).copied().unwrap_or_default();
        show(Layer::Sight, danger.sight());
        show(Layer::GuardWays, danger.way);
        show(Layer::GuardGoals, danger.is_goal.then_some(Sprite::GuardGoal));
        let catch = danger.is_caught.then_some(Sprite::Catch);
        match self.marks.get(&pos).copied() {
            // Footprints lie on the floor, under whatever stands there.
            Some(mark @ Mark::ExtraWalk) => show(Layer::BestRoute, Some(Sprite::Mark(mark))),
            Some(mark @ (Mark::Fault | Mark::Obstacle | Mark::Snag | Mark::Lost)) => {
                show(Layer::Marks, Some(Sprite::Mark(mark)))
            }
            mark => show(Layer::Marks, catch.or(mark.map(Sprite::Mark))),
        }
        sprites
    }

    /// The floor or the yard at `pos`, without what stands on it.
    pub fn ground(&self, pos: Pos) -> Sprite {
        Sprite::Ground(self.building.ground(&self.level.plan, pos))
    }

    fn street(&self, pos: Pos) -> Sprite {
        let plan = &self.level.plan;
        let is_lit = |way_in| self.building.is_indoors(plan, way_in) && self.state.barrier(plan, way_in).is_none();
        match plan.inward(pos) {
            Some(inward) => Sprite::Pavement { inward, is_lit: is_lit(pos + inward) },
            None => Sprite::StreetCorner((plan.along_street(pos, true) as u8 + 3) % 4),
        }
    }
}

fn retrace<'a>(trace: &mut Trace, strides: impl IntoIterator<Item = &'a Stride>, dirty: &mut Vec<Pos>) {
    dirty.extend(std::mem::take(trace).positions());
    strides.into_iter().for_each(|stride| _ = trace.count(stride.from, stride.direction, 1));
    dirty.extend(trace.positions());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Run;
    use crate::rules::testing::{any_direction, any_gadget_level, any_guard_level, any_level, seeded};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn redrawing_only_what_is_dirty_gives_the_picture_of_a_fresh_scene(
            level in prop_oneof![any_level(5), any_gadget_level(5), any_guard_level(5)],
            actions in prop::collection::vec(prop::option::weighted(0.8, any_direction()), 0..120),
        ) {
            let level = Arc::new(level);
            let (mut run, mut scene, mut seen) = (Run::new(level.clone()), Scene::new(level.clone(), Line::Trail), 0);
            prop_assert_eq!(scene.take_dirty(&mut seen), Dirty::Everything);
            let mut drawn: FxHashMap<_, _> = level.plan.positions().map(|pos| (pos, scene.sprites(pos))).collect();
            for action in actions {
                let change = match action {
                    Some(direction) => run.walk([direction]),
                    None => run.undo(),
                };
                change.inspect(|change| scene.follow(change));
                let Dirty::Positions(dirty) = scene.take_dirty(&mut seen) else { panic!("a move redrew everything") };
                drawn.extend(dirty.into_iter().map(|pos| (pos, scene.sprites(pos))));
            }
            let mut fresh = Scene::new(level.clone(), Line::Trail);
            fresh.follow(&Change::Walked(run.path().to_vec()));
            prop_assert!(scene.guards().eq(fresh.guards()));
            let sheets = Layer::ALL.map(|layer| layer.sheet(&level).sprites());
            for pos in level.plan.positions() {
                prop_assert_eq!(drawn[&pos], fresh.sprites(pos));
                prop_assert!(drawn[&pos].iter().zip(&sheets).all(|(sprite, sheet)| sprite.is_none_or(|it| sheet.contains(&it))));
            }
        }
    }
}
