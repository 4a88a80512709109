//! The styles of generated buildings, as sketches that stretch to any size, and the names that their levels get.

use super::dice::Dice;

pub struct Style {
    /// A symbol for each column of `zones`: `|` is one corridor wide; a digit stretches, by that weight.
    pub columns: &'static str,
    pub rows: &'static str,
    /// Rows of zones, with spaces between them. A lower-case letter is a block to divide into rooms,
    /// `+` a corridor, `_` a yard, `O` a court, `P` a hall with pillars and `S` one with shelves.
    pub zones: &'static str,
    pub nouns: &'static [&'static str],
}

const fn style(
    columns: &'static str,
    rows: &'static str,
    zones: &'static str,
    nouns: &'static [&'static str],
) -> Style {
    Style { columns, rows, zones, nouns }
}

pub const STYLES: &[Style] = &[
    // Buildings along one corridor.
    style("151", "1|1", "abc a+c adc", &["Chambers", "Insurance", "Law Office", "Bureau"]),
    style("232", "1|1", "aa_ +++ _bb", &["Studios", "Clinic", "Institute"]),
    style("21212", "1|2", "aaaaa +++++ b_c_d", &["Barracks", "Infirmary", "Academy"]),
    style("3|3", "1|1", "a+b +++ c+d", &["Arcade", "Market", "Exchange"]),
    // Buildings with wings, shaped like an L, a U, a T or an H.
    style("1|14", "1|2", "abbb a+++ a+c_", &["School", "Motel", "Laboratory"]),
    style("1|14", "1|12", "abbb a+++ a+cc a+d_", &["Hospital", "Ministry", "Precinct"]),
    style("1|3|1", "1|2", "aaaaa b+++c b+_+c", &["Manor", "Palace", "Embassy"]),
    style("232", "22", "abc a_c", &["Lodge", "Stables", "Farm"]),
    style("21|12", "1|2", "aaaaa +++++ _b+c_", &["Town Hall", "Courthouse", "Post Office"]),
    style("2|4|2", "11|1", "a+_+c a+b+c a+++c a+_+c", &["Hotel", "Sanatorium", "College"]),
    style("323", "1|1", "a_b a+b a_b", &["Towers", "Holdings", "Partners"]),
    // Buildings around a court or a core.
    style("1|3|1", "1|1|1", "aaaaa b+++c b+O+c b+++c ddddd", &["Abbey", "Priory", "Cloister"]),
    style("131", "121", "aab cOb cdd", &["Court", "Residence", "Consulate"]),
    style("1|4|1", "1|1|", "aaaaa b+++c b+d+c b+++c", &["Bank", "Trust", "Treasury"]),
    style("1|4|1", "1|2|1", "_aaa_ b+++c b+d+c b+++c _eee_", &["Mint", "Reserve", "Citadel"]),
    style("11411", "11211", "aa_bb aaebb _fOg_ cchdd cc_dd", &["Castle", "Keep", "Fort"]),
    style("242", "32", "abc OOc", &["Villa", "Gardens", "Grange"]),
    // Buildings around a hall.
    style("242", "121", "_a_ bPc _d_", &["Chapel", "Observatory", "Pavilion"]),
    style("141", "121", "aab cPb cdd", &["Museum", "Gallery", "Auction House"]),
    style("43|1", "31", "SS+a b_+a", &["Depot", "Warehouse", "Freight"]),
    style("2|42", "1|2", "abbc a++c a+Sc", &["Library", "Archive", "Registry"]),
    style("1151", "2|1", "aPPb ++++ _cc_", &["Station", "Theatre", "Opera"]),
];

/// The styles for levels with gadgets, which are small enough for a player to hold in mind.
pub const SMALL_STYLES: &[Style] = &[
    style("11", "11", "ab cd", &["Cottage", "Pawnshop", "Gatehouse"]),
    style("111", "11", "abc def", &["Terrace", "Surgery", "Post House"]),
    style("111", "11", "abc dde", &["Chandlery", "Bindery", "Dispensary"]),
    style("111", "11", "abc dbe", &["Counting House", "Toll House", "Assay Office"]),
    style("111", "111", "aab cdb cee", &["Strongroom", "Lock-Up", "Safe House"]),
    style("111", "111", "abc def _g_", &["Signal Box", "Watchtower", "Pump House"]),
    style("111", "1|1", "abc +++ def", &["Lodgings", "Almshouse", "Arcade"]),
    style("111", "111", "_ab cde fg_", &["Mews", "Bonded Store", "Boathouse"]),
];

/// The styles for levels with guards. Most have a corridor, where a guard cannot be walked round.
pub const GUARDED_STYLES: &[Style] = &[
    style("11", "11", "ab cd", &["Guardhouse", "Porter's Lodge", "Gatehouse"]),
    style("1|1", "11", "a+b c+d", &["Chambers", "Savings Bank", "Registry"]),
    style("11", "|1", "++ ab", &["Tax Office", "Night School", "Depot"]),
    style("1|1", "1|", "a+b +++", &["Exchange", "Club", "Consulate"]),
    style("|1|", "|1|", "+++ +a+ +++", &["Strongroom", "Treasury", "Cloister"]),
    style("|11", "1|", "+ab +++", &["Archive", "Infirmary", "Museum"]),
    style("111", "1|", "abc +++", &["Arcade", "Customs House", "Barracks"]),
    style("11", "1|1", "ab ++ cd", &["Hotel", "Ministry", "Embassy"]),
];

const PLACES: &[&str] = &[
    "Alder",
    "Ashgrove",
    "Bellweather",
    "Blackwater",
    "Bramble",
    "Candlewick",
    "Cinder Lane",
    "Coldharbour",
    "Copperfield",
    "Crow Hill",
    "Dunmore",
    "Eastgate",
    "Fenwick",
    "Foxglove",
    "Gaslight",
    "Greyfriars",
    "Halloway",
    "Heron Quay",
    "Ironbridge",
    "Juniper",
    "Kestrel",
    "Lantern Row",
    "Larkspur",
    "Magpie",
    "Marlowe",
    "Millrace",
    "Nightingale",
    "Northwind",
    "Old Harbour",
    "Osprey",
    "Pemberton",
    "Quill Street",
    "Ravenscroft",
    "Rookwood",
    "Saltmarsh",
    "Silver Street",
    "Sparrow",
    "Tallow Lane",
    "Thistledown",
    "Underhill",
    "Vesper",
    "Wexford",
    "Whitlock",
    "Willow Bend",
    "Wintergreen",
    "Yarrow",
];

impl Style {
    pub fn name(&self, dice: &mut Dice) -> String {
        format!("{} {}", PLACES[dice.below(PLACES.len())], self.nouns[dice.below(self.nouns.len())])
    }
}
