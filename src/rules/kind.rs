//! Sorts levels into kinds by the tiles that they use. The kind decides which solver is used.

use super::{Plan, Tile};

/// The gadgets that never move by themselves, and that the solver's contracted graph can model.
const STATIC_GADGETS: [Tile; 6] =
    [Tile::Shutter, Tile::Pick, Tile::Switch, Tile::Gate { open: false }, Tile::Gate { open: true }, Tile::Prize];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The plan has only documents, keys and doors, so every move can be walked back.
    Classic,
    /// The plan also has shutters, picks, switches, gates or prizes.
    StaticGadgets,
    /// The plan has guards, and perhaps gadgets too.
    Guarded,
    /// The plan has some other tile. Only the step function knows what that tile does.
    Other,
}

impl Plan {
    pub fn kind(&self) -> Kind {
        let symbols = self.symbols();
        // A fold has no early exit, which lets the compiler check many symbols at a time.
        if symbols.iter().fold(true, |so_far, &symbol| so_far & Tile::is_classic_symbol(symbol)) {
            return Kind::Classic;
        }
        let gadgets = STATIC_GADGETS.map(|tile| tile.symbol() as u8);
        let is_known = |symbol: &u8| {
            Tile::is_classic_symbol(*symbol) || gadgets.contains(symbol) || *symbol == Tile::Guard.symbol() as u8
        };
        match symbols.iter().all(is_known) {
            true if self.has(Tile::Guard) => Kind::Guarded,
            true => Kind::StaticGadgets,
            false => Kind::Other,
        }
    }

    pub fn is_classic(&self) -> bool {
        self.kind() == Kind::Classic
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    #[test]
    fn one_tile_decides_the_kind_and_a_tile_without_a_model_is_never_taken_for_a_static_gadget() {
        assert_eq!(level(".*$aZ", "").plan.kind(), Kind::Classic);
        for gadget in "!/%=-&".chars() {
            assert_eq!(level(&format!(".*$aZ{gadget}"), "").plan.kind(), Kind::StaticGadgets);
        }
        assert_eq!(level("!?", "").plan.kind(), Kind::Guarded);
        assert_eq!(level("!?~", "").plan.kind(), Kind::Other);
    }
}
