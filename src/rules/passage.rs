//! Which tiles can be walked on, and on what condition. The step function and every search share these answers.

use super::{Keys, Letter, Plan, Pos, Tile};

/// The condition on which the thief may step onto a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Free,
    Never,
    /// The thief needs the key of this letter, or a lockpick.
    Locked(Letter),
    Once,
    /// The tile is open while the gates are flipped (`true`), or while they are not (`false`).
    Flipped(bool),
}

impl Tile {
    pub const fn passage(self) -> Passage {
        match self {
            Self::Wall => Passage::Never,
            Self::Door(letter) => Passage::Locked(letter),
            Self::Shutter => Passage::Once,
            Self::Gate { open } => Passage::Flipped(!open),
            Self::Floor | Self::Document | Self::Key(_) | Self::Pick | Self::Switch | Self::Prize | Self::Guard => {
                Passage::Free
            }
        }
    }

    /// Whether nobody can ever stand here.
    pub const fn is_solid(self) -> bool {
        matches!(self.passage(), Passage::Never)
    }

    /// Answers [`Self::is_solid`] with one comparison, for searches that read a plan's symbols directly.
    pub const fn is_solid_symbol(symbol: u8) -> bool {
        symbol == b'*'
    }

    /// The letter of this door, if `keys` does not open it. Returns `None` for any other tile.
    pub fn lock(self, keys: Keys) -> Option<Letter> {
        match self.passage() {
            Passage::Locked(letter) if !keys.has(letter) => Some(letter),
            _ => None,
        }
    }

    /// Whether a thief with `keys` and no lockpick could stand here, assuming that shutters and gates are open.
    pub fn admits(self, keys: Keys) -> bool {
        !self.is_solid() && self.lock(keys).is_none()
    }
}

impl Plan {
    /// Whether `pos` is in the building, and someone could stand there.
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.is_inside(pos) && !self.tile(pos).is_solid()
    }

    /// Whether `pos` is walkable and on the building's edge.
    pub fn is_way_in(&self, pos: Pos) -> bool {
        let is_edge = pos.x == 0 || pos.y == 0 || pos.x + 1 == self.width() as i32 || pos.y + 1 == self.height() as i32;
        is_edge && self.is_walkable(pos)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_is_solid_when_its_tile_is() {
        for tile in (0..=u8::MAX).filter_map(|byte| Tile::from_symbol(byte.into())) {
            assert_eq!(Tile::is_solid_symbol(tile.symbol() as u8), tile.is_solid());
        }
    }
}
