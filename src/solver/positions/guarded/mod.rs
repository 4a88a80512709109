//! The fast search space for levels with guards. Guards move with every step, so it keeps every tile, but its
//! positions are packed and it looks up in tables which tiles are neighbours and which are in line.
//!
//! It has its own model of the rules, which property tests compare with the plain space.

mod build;
mod tours;

use self::tours::Tours;
use super::flags::{Field, Flag, Packing, count};
use super::space::{FutureMoves, OUTSIDE, Space, Transition};
use crate::effort::Meter;
use crate::rules::{Direction, MOST_GUARDS, Mark, Plan, Pos};

const WALL: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Thing {
    Floor,
    /// A document, a key or a pick. The flag is raised once it has been taken.
    Item {
        taken: Flag,
        is_pick: bool,
        flips: bool,
        counts: bool,
    },
    Door {
        key: Option<Flag>,
        picked: Option<Flag>,
    },
    /// A shutter's flag is raised when anyone arrives on it, since from then on nobody else can enter it.
    Shutter(Flag),
    Switch,
    Gate {
        when_flipped: bool,
    },
}

struct Place {
    thing: Thing,
    /// The place in each direction, which may be [`OUTSIDE`] or [`WALL`].
    neighbours: [u32; 4],
    /// The numbers of the stretches of row and of column, from wall to wall, that this place lies in.
    /// Sight is possible only between places that share one.
    stretches: [u32; 2],
}

/// A guard's place in the high bits and his mark in the low ones, so that guards sort in reading order.
type PackedGuard = u32;

pub struct Guarded<'a> {
    plan: &'a Plan,
    thief_start: Pos,
    /// The street comes first, and then every tile that is not a wall, in reading order.
    places: Vec<Place>,
    positions: Vec<Pos>,
    ways_in: Vec<u32>,
    packing: Packing,
    flipped: Flag,
    guards: Vec<Field>,
    mark_bits: u32,
    start: Vec<u64>,
    /// The flags of the documents that count, and the flags of all pick-ups.
    documents: Vec<u64>,
    pickups: Vec<u64>,
    most_documents: u32,
    tours: Tours,
}

impl Guarded<'_> {
    /// Whether going from one position to the next changes anything but where the thief stands.
    pub(super) fn is_event(&self, from: &[u64], to: &[u64]) -> bool {
        self.packing.differ_beyond_stop(from, to)
    }

    fn place_of(&self, guard: PackedGuard) -> u32 {
        guard >> self.mark_bits
    }

    fn mark_of(&self, guard: PackedGuard) -> Option<Mark> {
        Mark::unpack((guard & ((1 << self.mark_bits) - 1)) as u16)
    }

    fn packed(&self, place: u32, mark: Option<Mark>) -> PackedGuard {
        place << self.mark_bits | u32::from(Mark::pack(mark))
    }

    fn has_guard(&self, guards: &[PackedGuard], place: u32) -> bool {
        guards.iter().any(|&guard| self.place_of(guard) == place)
    }

    /// Moves the thief to a place and returns whether that picks something up. If blocked, `position` is left invalid.
    #[inline]
    fn arrive(&self, position: &mut [u64], place: u32) -> Option<bool> {
        let passes = |is_open: bool| is_open.then_some(false);
        self.packing.set_stop(position, place as usize);
        match self.places[place as usize].thing {
            Thing::Item { taken, is_pick, flips, counts } if taken.raise(position) => {
                self.packing.add_picks(position, is_pick.into());
                if flips {
                    self.flipped.flip(position);
                }
                Some(counts)
            }
            Thing::Door { key, picked } if !key.into_iter().chain(picked).any(|flag| flag.is_in(position)) => {
                let picked = picked.filter(|_| self.packing.has_pick(position))?;
                self.packing.add_picks(position, -1);
                passes(picked.raise(position))
            }
            Thing::Shutter(closed) => passes(closed.raise(position)),
            Thing::Gate { when_flipped } => passes(self.flipped.is_in(position) == when_flipped),
            Thing::Switch => {
                self.flipped.flip(position);
                passes(true)
            }
            Thing::Floor | Thing::Item { .. } | Thing::Door { .. } => passes(true),
        }
    }

    /// Whether a guard's sight ends before a place in the building.
    fn ends_sight(&self, position: &[u64], guards: &[PackedGuard], thief: u32, place: u32) -> bool {
        self.has_guard(guards, place)
            || match self.places[place as usize].thing {
                Thing::Door { key, picked } => !key.into_iter().chain(picked).any(|flag| flag.is_in(position)),
                Thing::Shutter(closed) => place != thief && closed.is_in(position),
                Thing::Gate { when_flipped } => self.flipped.is_in(position) != when_flipped,
                Thing::Floor | Thing::Item { .. } | Thing::Switch => false,
            }
    }

    #[inline]
    fn is_in_line(&self, guard: PackedGuard, thief: u32) -> bool {
        let [his, theirs] = [self.place_of(guard), thief].map(|place| self.places[place as usize].stretches);
        his[0] == theirs[0] || his[1] == theirs[1]
    }

    /// Lets every guard who sees the thief mark the thief's place.
    fn look(&self, position: &[u64], guards: &mut [PackedGuard], thief: u32) {
        for number in 0..guards.len() {
            let from = self.place_of(guards[number]);
            if self.is_in_line(guards[number], thief)
                && let Some((direction, tiles)) = self.positions[from as usize].line_to(self.positions[thief as usize])
            {
                let mut place = from;
                let is_clear = (0..tiles).all(|_| {
                    place = self.places[place as usize].neighbours[direction as usize];
                    !self.ends_sight(position, guards, thief, place)
                });
                if is_clear {
                    guards[number] = self.packed(from, Mark::new(direction, tiles));
                }
            }
        }
    }

    /// Lets the guards look, walk and look again, and writes them to `position`. Returns `None` if the thief is caught.
    fn move_guards(&self, position: &mut [u64], guards: &mut [PackedGuard], thief: u32) -> Option<()> {
        self.look(position, guards, thief);
        for number in 0..guards.len() {
            let Some(mark) = self.mark_of(guards[number]) else { continue };
            let to = self.places[self.place_of(guards[number]) as usize].neighbours[mark.direction() as usize];
            if self.ends_sight(position, guards, thief, to) {
                continue;
            }
            (to != thief).then_some(())?;
            guards[number] = self.packed(to, mark.after_a_step());
            match self.places[to as usize].thing {
                Thing::Shutter(closed) => _ = closed.raise(position),
                Thing::Switch => self.flipped.flip(position),
                _ => {}
            }
        }
        self.look(position, guards, thief);
        guards.sort_unstable();
        self.guards.iter().zip(guards).for_each(|(field, guard)| field.set(position, *guard));
        Some(())
    }

    /// The move from a tile of the building out to the street.
    fn way_out(&self, place: usize) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.places[place].neighbours[way as usize] == OUTSIDE as u32)
    }

    fn moves_through(&self, places: &[usize]) -> Option<Vec<Direction>> {
        let (mut at, mut moves) = (self.thief_start, Vec::new());
        for &place in places.iter().skip(1) {
            let direction = match self.plan.is_inside(at) {
                true if place == OUTSIDE => Direction::ALL.into_iter().find(|&way| self.plan.is_street(at + way))?,
                true => at.line_to(self.positions[place])?.0,
                false => {
                    let outwards = self.way_out(place)?;
                    let doorstep = self.positions[place] + outwards;
                    moves.extend(self.plan.street_moves(std::mem::replace(&mut at, doorstep), doorstep)?);
                    outwards.opposite()
                }
            };
            moves.push(direction);
            at = at + direction;
        }
        Some(moves)
    }
}

impl Space for Guarded<'_> {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn successors(&self, from: &[u64], next: &mut [u64], found: &mut dyn FnMut(&[u64], Transition)) -> usize {
        let (here, count, mut all) = (self.place(from), self.guards.len(), [0; MOST_GUARDS]);
        all.iter_mut().zip(&self.guards).for_each(|(guard, field)| *guard = field.get(from));
        let guards = &all[..count];
        let are_at_ease = guards.iter().all(|&guard| self.mark_of(guard).is_none());
        let ways = if here == OUTSIDE { &self.ways_in[..] } else { &self.places[here].neighbours };
        for &place in ways.iter().filter(|&&place| place != WALL && !self.has_guard(guards, place)) {
            // This loop is quicker than `copy_from_slice` for a word or two, which calls the C library.
            next.iter_mut().zip(from).for_each(|(next, from)| *next = *from);
            let Some(picks_up) = self.arrive(next, place) else { continue };
            let is_unnoticed = are_at_ease && !guards.iter().any(|&guard| self.is_in_line(guard, place));
            if is_unnoticed || self.move_guards(next, &mut { all }[..count], place).is_some() {
                found(next, Transition { steps: 1, place: place as usize, picks_up });
            }
        }
        ways.len() * (5 + 5 * count)
    }

    fn place(&self, position: &[u64]) -> usize {
        self.packing.stop(position)
    }

    fn places(&self) -> &[Pos] {
        &self.positions
    }

    fn documents(&self, position: &[u64]) -> u32 {
        count(position, &self.documents)
    }

    fn pickups(&self, position: &[u64]) -> u32 {
        count(position, &self.pickups)
    }

    fn most_documents(&self) -> u32 {
        self.most_documents
    }

    fn least_steps_left(&self, position: &[u64]) -> u32 {
        self.tours.least_steps_left(position, self.place(position))
    }

    fn moves<'b>(&'b self, path: Vec<&'b [u64]>, meter: &'b Meter) -> FutureMoves<'b> {
        Box::pin(async move {
            meter.spend(30 * path.len()).await;
            self.moves_through(&Vec::from_iter(path.iter().map(|position| self.place(position))))
        })
    }
}
