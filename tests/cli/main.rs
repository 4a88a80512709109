//! Tests the command line from end to end, with no display.

mod design;
mod desk;
mod draw;
mod gadgets;
mod guards;
mod guide;
mod link;
mod packs;
mod par;
mod publish;
mod release;
mod solve;
mod workshop;
