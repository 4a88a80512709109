//! Measures what a large profile costs: working out its stars, and importing it.
//!
//! `cargo bench --no-default-features --bench saves`

#[allow(dead_code, reason = "only one kind of plan is needed here")]
#[path = "par/plans.rs"]
mod plans;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use latchkey::internals::{
    BackupFile, Folder, Level, LevelId, ParBook, Playlist, Run, Saves, Search, State, WORK_PER_MS,
};
use plans::{Layout, Recipe};

const RECORDS: u64 = 2_000;

fn saves_in(home: &Path) -> Saves {
    Saves::new(Arc::new(Folder(home.into())))
}

/// Writes `count` levels into the player's folder, and returns them.
fn write_levels(home: &Path, count: u64) -> Vec<Level> {
    let recipe = Recipe { layout: Layout::Offices, size: (13, 11), documents: 4, letters: 2, gadgets: "" };
    fs::create_dir_all(home.join("levels")).unwrap();
    Vec::from_iter((0..count).map(|seed| {
        let level = plans::level(recipe, seed);
        let text = format!("(keys: \"{}\", map: {:?})", level.keys, Vec::from_iter(level.plan.lines()));
        fs::write(home.join(format!("levels/{seed}.ron")), text).unwrap();
        level
    }))
}

/// Does what the level select does before its first frame, and counts the records whose stars are known by then.
fn open_profile(home: &Path) -> (Duration, usize) {
    let (began, saves) = (Instant::now(), saves_in(home));
    let (mut pars, list) = (ParBook::new(saves.clone()), Playlist::open(&home.join("levels")).unwrap());
    let ids = list.entries.iter().map(|entry| LevelId::of(entry.level.as_ref().unwrap()));
    let records = Vec::from_iter(ids.filter_map(|id| Some((id, saves.record(id)?))));
    for (id, record) in &records {
        pars.request(*id, &record.level);
    }
    pars.catch_up();
    (began.elapsed(), records.iter().filter(|(id, record)| pars.get(*id, record.score).is_some()).count())
}

fn stars() {
    let home = tempfile::tempdir().unwrap();
    let saves = saves_in(home.path());
    for level in write_levels(home.path(), RECORDS).into_iter().map(Arc::new) {
        let (mut search, mut run) = (Search::new(level.clone(), State::start(&level)), Run::new(level));
        search.advance(1_000 * WORK_PER_MS);
        run.walk(search.best().unwrap().moves.clone());
        saves.offer_record(&run);
    }
    for occasion in ["with no par kept", "after that"] {
        let (time, known) = open_profile(home.path());
        println!("{RECORDS} records, {occasion}: {time:.0?}, with the stars of {known}");
    }
}

/// The time of an import into an empty folder, and of the same import again.
fn import(files: u64) -> [Duration; 2] {
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    write_levels(home.path(), files);
    let backup = saves_in(home.path()).export(Some(&home.path().join("levels"))).unwrap().text;
    [files, 0].map(|expected| {
        let (began, file) = (Instant::now(), BackupFile::decode("backup", backup.as_bytes()).unwrap());
        let imported = saves_in(other.path()).import(&file, Some(&other.path().join("levels")), &[]);
        assert_eq!(imported.files as u64, expected);
        began.elapsed()
    })
}

fn main() {
    stars();
    let (small, large) = (import(1_000), import(10_000));
    for (name, small, large) in [("first", small[0], large[0]), ("second", small[1], large[1])] {
        let ratio = large.div_duration_f64(small);
        println!("{name} import: {small:.0?} for 1,000 files, {large:.0?} for 10,000, or {ratio:.1} times as long");
    }
}
