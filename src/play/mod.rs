//! Plays a level without any display. Actions go in and events come out, with solver jobs, hints, saving and reloading.

mod address;
mod attempt;
mod autosave;
pub mod daily;
mod endless;
mod haul;
mod hint_request;
mod job;
mod launch;
mod level_source;
mod par;
mod par_book;
mod playlist;
mod replay;
mod session;
mod travel;
mod tutor;
mod verdict;
mod watch;
mod ways_in;

#[cfg(test)]
mod attempt_tests;
#[cfg(test)]
mod campaign_tests;
#[cfg(test)]
mod coach_tests;
#[cfg(test)]
mod tests;

pub use address::Address;
pub use attempt::{Attempt, Beginning, Recorded, Reloaded};
pub use autosave::SAVE_DELAY;
pub use endless::{LevelMaker, random_seed};
pub use haul::{haul, haul_of_record};
pub use job::{FAULT, Job};
pub use launch::{Launch, OnEscape, Start};
pub use level_source::LevelSource;
pub use par::{Par, Standing};
pub use par_book::ParBook;
pub use playlist::{Entry, Playlist};
pub use replay::Replay;
pub use session::{Action, Event, Session};
pub use travel::NoWay;
pub use tutor::Tutor;
pub use verdict::Verdict;
pub use watch::{ALWAYS_READ_BYTES, WATCH_INTERVAL, Waker, Watch};
