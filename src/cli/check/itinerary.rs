//! Prints routes as orders of pick-ups, with the documents numbered in the order in which par takes them.

use std::collections::HashSet;
use std::io::{self, Write};

use crate::format::counted;
use crate::rules::{Direction, Level, Pickup, Pos, State, Tile};
use crate::solver::Solution;

/// The most documents that are listed. Each number must fit in two digits, and a longer list would help nobody.
const MOST_DOCUMENTS: u32 = 99;
/// The greatest width or height of a plan that is printed. On a larger plan, documents are named by column and row.
const LARGEST_MAP: usize = 48;

pub struct Itineraries<'a> {
    level: &'a Level,
    /// The documents' positions, in the order in which par takes them.
    documents: Vec<Pos>,
    has_map: bool,
}

impl<'a> Itineraries<'a> {
    /// Returns `None` if there are no documents to take, or too many to list.
    pub fn new(level: &'a Level, par: &Solution) -> Option<Self> {
        (1..=MOST_DOCUMENTS).contains(&par.score.documents).then(|| {
            let strides = State::start(level).walk(&level.plan, par.moves.iter().copied());
            let documents = strides.iter().filter(|it| it.pickup == Some(Pickup::Document)).map(|it| it.to()).collect();
            Self { level, documents, has_map: level.plan.width().max(level.plan.height()) <= LARGEST_MAP }
        })
    }

    fn number(&self, pos: Pos) -> Option<usize> {
        self.documents.iter().position(|&document| document == pos).map(|index| index + 1)
    }

    pub fn print_map(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.has_map {
            return Ok(());
        }
        let plan = &self.level.plan;
        let ruler: String = (5..=plan.width()).step_by(5).map(|column| format!("{column:>10}")).collect();
        writeln!(
            out,
            "\nDocuments in the order of the best route; a place is column,row\n      1{}",
            ruler.get(2..).unwrap_or("")
        )?;
        for (row, y) in plan.lines().zip(0..) {
            let tile = |(symbol, x)| self.number(Pos::new(x, y)).map_or(format!(" {symbol}"), |n| format!("{n:>2}"));
            writeln!(out, "{:>4} {}", y + 1, row.chars().zip(0..).map(tile).collect::<String>())?;
        }
        Ok(())
    }

    /// Prints a line for each trip from the street, with its steps. A door is named when it is first passed, a
    /// gadget whenever it is used, and a guard whenever he is startled.
    pub fn print(&self, title: &str, moves: &[Direction], out: &mut impl Write) -> io::Result<()> {
        let (plan, mut state) = (&self.level.plan, State::start(self.level));
        let strides = state.walk(plan, moves.iter().copied());
        let end = if plan.is_street(state.at()) { "" } else { "trapped after " };
        writeln!(out, "\n{title}: {end}{}", counted(state.score().steps, "step"))?;
        let (mut doors, mut stops) = (HashSet::new(), Vec::new());
        let steps: Vec<_> = strides.into_iter().filter(|stride| stride.is_step).collect();
        for trip in steps.split_inclusive(|stride| plan.is_street(stride.to())) {
            for stride in trip {
                match (stride.pickup, plan.tile(stride.to())) {
                    (Some(Pickup::Document), _) => stops.push(self.document(stride.to())),
                    (Some(Pickup::Key(letter)), _) => stops.push(letter.key().into()),
                    (_, Tile::Door(letter)) if stride.spends_pick && doors.insert(stride.to()) => {
                        stops.push(format!("/{}", letter.door()))
                    }
                    (Some(Pickup::Pick), tile) | (_, tile @ (Tile::Shutter | Tile::Switch)) => {
                        stops.push(tile.symbol().into())
                    }
                    (_, Tile::Door(letter)) if doors.insert(stride.to()) => stops.push(letter.door().into()),
                    _ => {}
                }
                stops.extend(stride.startles_guard().then(|| Tile::Guard.symbol().into()));
            }
            let (way_in, last) = (trip[0].to(), trip[trip.len() - 1]);
            let end = if plan.is_street(last.to()) {
                format!("out {}", last.from)
            } else {
                format!("no way out from {}", last.to())
            };
            writeln!(out, "{:>6}  in {way_in} > {} > {end}", trip.len(), stops.join(" "))?;
            stops.clear();
        }
        Ok(())
    }

    fn document(&self, pos: Pos) -> String {
        self.number(pos).filter(|_| self.has_map).map_or_else(|| format!("$({pos})"), |n| format!("${n}"))
    }
}
