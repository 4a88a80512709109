//! The bare walls of a generated building: its rooms, their furniture, and every place where a doorway could go.

use super::dice::Dice;
use super::layout::{Layout, OUTSIDE, Use};
use crate::rules::{Direction, Plan, Pos, Tile};

pub struct Room {
    pub purpose: Use,
    /// The places where a key or a document looks tidy: the corners, the middles of the walls and the centre.
    pub spots: Vec<Pos>,
    /// Every tile of the room, where a guard may stand unless furniture does. The street and the yards have none.
    pub floor: Vec<Pos>,
    /// How many keys and documents the room may hold.
    pub capacity: usize,
}

/// The wall between two rooms, and the places in it where a doorway could go. The lower-numbered room comes first.
pub struct SharedWall {
    pub rooms: [usize; 2],
    pub doorways: Vec<Pos>,
}

/// The number of steps from `a` to `b` if there were no walls.
pub fn distance(a: Pos, b: Pos) -> i32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

pub struct Building {
    pub walls: Plan,
    pub rooms: Vec<Room>,
    pub shared_walls: Vec<SharedWall>,
}

impl Building {
    pub fn new(layout: &Layout, dice: &mut Dice) -> Self {
        let mut walls = Plan::filled(layout.size[0] as usize, layout.size[1] as usize, Tile::Wall);
        let mut floors = vec![Vec::new(); layout.uses.len()];
        let mut shared_walls: Vec<SharedWall> = Vec::new();
        for pos in (0..layout.size[1]).flat_map(|y| (0..layout.size[0]).map(move |x| Pos::new(x, y))) {
            if let Some(room) = layout.room_at(pos) {
                walls.set(pos, Tile::Floor);
                floors[room].push(pos);
            } else if let Some(rooms) = rooms_joined(layout, pos) {
                match shared_walls.iter_mut().find(|wall| wall.rooms == rooms) {
                    Some(wall) => wall.doorways.push(pos),
                    None => shared_walls.push(SharedWall { rooms, doorways: vec![pos] }),
                }
            }
        }
        shared_walls.iter_mut().for_each(SharedWall::keep_clear_of_corners);
        let rooms = layout.uses.iter().zip(floors).map(|(&purpose, floor)| furnish(&mut walls, purpose, &floor, dice));
        Self { rooms: rooms.collect(), walls, shared_walls }
    }

    /// Whether people pass through a room on their way to others.
    pub fn is_thoroughfare(&self, room: usize) -> bool {
        room != OUTSIDE && self.rooms[room].purpose != Use::Room
    }
}

impl SharedWall {
    /// Drops the places at the wall's ends, because a doorway in a corner looks like a gap in a maze.
    /// They are kept if the wall has no others, as at the end of a corridor.
    fn keep_clear_of_corners(&mut self) {
        let neighbours = |pos: Pos| Direction::ALL.iter().filter(|&&way| self.doorways.contains(&(pos + way))).count();
        let clear: Vec<_> = self.doorways.iter().copied().filter(|&pos| neighbours(pos) != 1).collect();
        if !clear.is_empty() {
            self.doorways = clear;
        }
    }
}

/// The two rooms that a doorway at `pos` would join, provided that it would have a wall on either side.
fn rooms_joined(layout: &Layout, pos: Pos) -> Option<[usize; 2]> {
    match Direction::ALL.map(|way| layout.room_at(pos + way)) {
        [Some(a), None, Some(b), None] | [None, Some(a), None, Some(b)] if a != b => Some([a.min(b), a.max(b)]),
        _ => None,
    }
}

/// Furnishes a room. Furniture stays one tile from the walls, so it never blocks a doorway or cuts the room in two.
fn furnish(walls: &mut Plan, purpose: Use, floor: &[Pos], dice: &mut Dice) -> Room {
    let (Some(&first), Some(&last), false) =
        (floor.first(), floor.last(), matches!(purpose, Use::Outside | Use::Corridor))
    else {
        let floor = if purpose == Use::Outside { Vec::new() } else { floor.to_vec() };
        return Room { purpose, spots: Vec::new(), floor, capacity: 0 };
    };
    let (width, height) = (last.x - first.x + 1, last.y - first.y + 1);
    let spacing = dice.within(2..=3);
    let mut spots = Vec::new();
    for &pos in floor {
        // Distances are measured from the nearer wall, so that all furniture is symmetrical.
        let (x, y) = ((pos.x - first.x).min(last.x - pos.x), (pos.y - first.y).min(last.y - pos.y));
        let (is_mid_x, is_mid_y) = (x == (width - 1) / 2, y == (height - 1) / 2);
        let (along, across, length) = if width >= height { (x, y, width) } else { (y, x, height) };
        let is_furniture = match purpose {
            Use::Pillars => along % spacing == 1 && 2 * along + 2 != length && across == 1,
            Use::Shelves => along % 2 == 1 && 2 * along + 2 != length && across > 0 && across % 4 != 0,
            Use::Court => (is_mid_x && is_mid_y && x > 0 && y > 0) || (along == 2 && across == 1 && length > 10),
            _ => false,
        };
        if is_furniture {
            walls.set(pos, Tile::Wall);
        } else if (x == 0 || is_mid_x) && (y == 0 || is_mid_y) {
            spots.push(pos);
        }
    }
    Room { purpose, spots, floor: floor.to_vec(), capacity: 1 + floor.len() / 15 }
}
