//! The command line, end to end, with no display.

mod design;
mod desk;
mod draw;
mod par;
mod solve;
