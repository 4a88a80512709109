//! Chooses which walls of a generated building have doorways, and which of those doorways are locked.
//!
//! Every room belongs to a ward. Ward 0 is open, and every other ward has the number of the lock that shuts it off.
//! A doorway between two wards takes the higher-numbered lock, so no loop or entrance ever bypasses a lock.

use super::building::{Building, distance};
use super::dice::Dice;
use super::difficulty::Requirements;
use super::layout::OUTSIDE;
use crate::rules::Pos;

/// The least distance between doorways. If they were any closer, the wall between them would be a lone post.
const DOORWAYS_APART: i32 = 3;
/// The least distance between two entrances, or two doorways between the same rooms. Closer ones offer no real choice.
const RIVALS_APART: i32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The doorway is part of the spanning tree, so some room depends on it.
    Needed,
    Loop,
    OpenEntrance,
    LockedEntrance,
    /// A loop or an entrance with a key of its own, which opens nothing else.
    Shortcut,
}

#[derive(Clone, Copy)]
pub struct Doorway {
    pub at: Pos,
    pub lock: Option<usize>,
    wall: usize,
    role: Role,
}

#[derive(Clone)]
pub struct Doorways {
    pub all: Vec<Doorway>,
    pub wards: Vec<usize>,
    /// How many locks have an item behind them. They are numbered from 1.
    pub locks: usize,
    /// The number of one extra lock, if there is one. It is on a shortcut, or on an empty room as a decoy.
    pub spare_lock: Option<usize>,
}

impl Doorways {
    pub fn new(building: &Building, requirements: &Requirements, dice: &mut Dice) -> Option<Self> {
        let locks = dice.within(requirements.locks.clone()) as usize;
        let mut this = Self { all: Vec::new(), wards: vec![0; building.rooms.len()], locks, spare_lock: None };
        let tree = spanning_tree(building, dice)?;
        for lock in 1..=locks {
            for _ in 0..dice.within(1..=2) {
                this.shut_off(&tree, lock, tree.len() / (locks + 2), dice);
            }
        }
        let (has_shortcut, has_decoy) = match dice.below(10) {
            0..2 => (true, false),
            2..4 => (false, this.shut_off(&tree, locks + 1, 1, dice).is_some()),
            _ => (false, false),
        };
        this.spare_lock = (has_shortcut || has_decoy).then_some(locks + 1);
        for branch in &tree {
            this.pierce(building, branch.wall, Role::Needed, dice)?;
        }
        let extras = [
            // The spanning tree already has one open entrance.
            (Role::OpenEntrance, dice.within(requirements.open_entrances.clone()) - 1),
            (Role::LockedEntrance, dice.within(requirements.locked_entrances.clone())),
            (Role::Loop, dice.within(requirements.loops.clone())),
            (Role::Shortcut, if has_shortcut { dice.within(1..=2) } else { 0 }),
        ];
        for (role, count) in extras {
            (0..count).try_for_each(|_| this.add(building, role, dice))?;
        }
        Some(this)
    }

    /// The lock that only shortcuts have, if there is one.
    pub fn shortcut_lock(&self) -> Option<usize> {
        self.all.iter().find(|doorway| doorway.role == Role::Shortcut)?.lock
    }

    /// Moves a doorway along its wall.
    pub fn slide_one(&mut self, building: &Building, dice: &mut Dice) -> Option<()> {
        let old = self.all.swap_remove(dice.below(self.all.len()));
        self.pierce(building, old.wall, old.role, dice).filter(|()| self.all.iter().all(|new| new.at != old.at))
    }

    /// Moves a doorway that no room depends on to another wall.
    pub fn move_one(&mut self, building: &Building, dice: &mut Dice) -> Option<()> {
        let index = dice.pick_from((0..self.all.len()).filter(|&index| self.all[index].role != Role::Needed))?;
        let role = self.all.swap_remove(index).role;
        self.add(building, role, dice)
    }

    /// Puts a room and all rooms beyond it, at most `most` in all, behind `lock`. It never leaves another ward empty.
    fn shut_off(&mut self, tree: &[Branch], lock: usize, most: usize, dice: &mut Dice) -> Option<()> {
        let suites = tree.iter().skip(1).map(|branch| beyond(tree, branch.room)).filter(|suite| {
            let ward = self.wards[suite[0]];
            let is_spared = tree.iter().any(|other| self.wards[other.room] == ward && !suite.contains(&other.room));
            suite.len() <= most.max(1) && ward < lock && is_spared && suite.iter().all(|&it| self.wards[it] == ward)
        });
        let suites: Vec<_> = suites.collect();
        // Most suites are single rooms, so taking the larger of two gives whole wings a chance of being locked.
        let [a, b] = [suites.get(dice.below(suites.len()))?, suites.get(dice.below(suites.len()))?];
        if a.len() > b.len() { a } else { b }.iter().for_each(|&room| self.wards[room] = lock);
        Some(())
    }

    fn add(&mut self, building: &Building, role: Role, dice: &mut Dice) -> Option<()> {
        let mut lots = Vec::new();
        for (index, wall) in building.shared_walls.iter().enumerate() {
            let ([a, b], is_entrance) = (wall.rooms.map(|room| self.wards[room]), wall.rooms[0] == OUTSIDE);
            let fits = match role {
                Role::Needed | Role::Loop => !is_entrance,
                Role::OpenEntrance => is_entrance && b == 0,
                Role::LockedEntrance => is_entrance && b > 0,
                Role::Shortcut => a == b,
            };
            // Corridors, halls and the street may share several doorways, but a room has only one to each neighbour.
            let is_public = wall.rooms.iter().all(|&room| room == OUTSIDE || building.is_thoroughfare(room));
            let is_new = is_public || self.all.iter().all(|doorway| doorway.wall != index);
            if fits && is_new && a.max(b) <= self.locks && self.free_places(building, index).next().is_some() {
                lots.extend(std::iter::repeat_n(index, 1 + 2 * usize::from(is_public) + 2 * usize::from(a == b)));
            }
        }
        self.pierce(building, dice.pick(&lots)?, role, dice)
    }

    fn pierce(&mut self, building: &Building, wall: usize, role: Role, dice: &mut Dice) -> Option<()> {
        let [a, b] = building.shared_walls[wall].rooms.map(|room| self.wards[room]);
        let lock = if role == Role::Shortcut { self.spare_lock } else { (a != b).then_some(a.max(b)) };
        let at = dice.pick_from(self.free_places(building, wall))?;
        self.all.push(Doorway { at, lock, wall, role });
        Some(())
    }

    fn free_places(&self, building: &Building, wall: usize) -> impl Iterator<Item = Pos> {
        let is_entrance = |wall: usize| building.shared_walls[wall].rooms[0] == OUTSIDE;
        let are_rivals = move |other: usize| other == wall || (is_entrance(other) && is_entrance(wall));
        let apart = move |other: &Doorway| if are_rivals(other.wall) { RIVALS_APART } else { DOORWAYS_APART };
        let places = building.shared_walls[wall].doorways.iter().copied();
        places.filter(move |&at| self.all.iter().all(|other| distance(at, other.at) >= apart(other)))
    }
}

struct Branch {
    room: usize,
    from: usize,
    wall: usize,
}

/// Picks one way to every room from one front door, preferring corridors and halls. A room is listed after its parent.
fn spanning_tree(building: &Building, dice: &mut Dice) -> Option<Vec<Branch>> {
    let mut is_reached = vec![false; building.rooms.len()];
    is_reached[OUTSIDE] = true;
    let mut tree: Vec<Branch> = Vec::new();
    loop {
        let mut lots = Vec::new();
        for (wall, rooms) in building.shared_walls.iter().map(|wall| wall.rooms).enumerate() {
            let [from, room] = if is_reached[rooms[0]] { rooms } else { [rooms[1], rooms[0]] };
            if is_reached[from] && !is_reached[room] && (from == OUTSIDE) == tree.is_empty() {
                let is_public = building.is_thoroughfare(from) || building.is_thoroughfare(room);
                lots.extend(std::iter::repeat_n((room, from, wall), if is_public { 4 } else { 1 }));
            }
        }
        let Some((room, from, wall)) = dice.pick(&lots) else { break };
        is_reached[room] = true;
        tree.push(Branch { room, from, wall });
    }
    building.shared_walls.iter().all(|wall| wall.rooms.iter().all(|&room| is_reached[room])).then_some(tree)
}

/// Returns `room`, followed by all the rooms that the tree reaches through it.
fn beyond(tree: &[Branch], room: usize) -> Vec<usize> {
    let mut suite = vec![room];
    for branch in tree {
        if suite.contains(&branch.from) {
            suite.push(branch.room);
        }
    }
    suite
}
