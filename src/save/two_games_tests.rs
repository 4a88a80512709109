//! Tests that nothing is lost when two games share a storage and interleave edits, saves, failed writes and restarts.

use std::collections::HashSet;
use std::io::ErrorKind::StorageFull;
use std::mem::discriminant;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::drafts::draft_file;
use super::testing::Unreliable;
use super::*;
use crate::controls::{BINDINGS, Command, choices_in, keys_in_force};
use crate::editing::LevelFile;
use crate::rules::testing::{level, moves, seeded};
use crate::rules::{History, Level, Run};

const LEVELS: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Act {
    Resume(usize),
    StartFresh(usize),
    Walk,
    Escape {
        wasted: usize,
    },
    Draw,
    SaveLevel,
    TakeUpDraft,
    ThrowDraftAway,
    ChangeSetting,
    AddKey,
    FailAfter(usize),
    Recover,
    Retry,
    /// The game ends without warning, and another begins.
    Kill,
}

fn any_act() -> impl Strategy<Value = Act> {
    use Act::*;
    let plain = [
        Walk,
        Walk,
        Walk,
        Draw,
        Draw,
        SaveLevel,
        TakeUpDraft,
        ThrowDraftAway,
        ChangeSetting,
        AddKey,
        Recover,
        Retry,
        Kill,
    ];
    prop_oneof![
        13 => prop::sample::select(plain.to_vec()),
        1 => (0..LEVELS).prop_map(Resume),
        2 => (0..LEVELS).prop_map(StartFresh),
        1 => (0..9usize).prop_map(|wasted| Escape { wasted }),
        2 => (0..3usize).prop_map(FailAfter),
    ]
}

fn hall(number: usize) -> Arc<Level> {
    level(&"$".repeat(number + 1), "").into()
}

/// One thing that a player has made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Work {
    Record {
        level: usize,
        steps: u32,
    },
    Run {
        level: usize,
        history: History,
    },
    /// A draft, identified by its level's name, which the test changes at every stroke.
    Draft(String),
    Key(String),
}

struct Game {
    storage: Arc<Unreliable>,
    saves: Saves,
    level: usize,
    own_run: Option<History>,
    own_draft: OwnDraft,
    draft_name: Option<String>,
    /// The drafts that this game found at its start.
    offered: Vec<AbandonedDraft>,
    settings: Settings,
    /// The work made since everything was last saved. A kill may lose it, because "Not saved" was showing.
    at_risk: HashSet<Work>,
    is_setting_at_risk: bool,
}

impl Game {
    fn start(shared: &Arc<dyn Storage>) -> Self {
        let storage = Unreliable::new(shared.clone());
        let saves = Saves::new(storage.clone());
        let (own_draft, offered, settings) = (saves.new_draft(), saves.left_drafts(), saves.settings());
        let (level, own_run, draft_name, at_risk, is_setting_at_risk) = Default::default();
        Self { storage, saves, level, own_run, own_draft, draft_name, offered, settings, at_risk, is_setting_at_risk }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        self.saves.keep_settings(&old, &self.settings);
    }

    fn retry(&mut self) {
        self.saves.retry();
        self.own_draft.refresh();
    }
}

/// What the storage must hold at the end of the test.
#[derive(Default)]
struct Model {
    work: HashSet<Work>,
    /// Stored work that was replaced by work still at risk, with the player who replaced it. A kill must not lose both.
    replaced: Vec<(usize, Work)>,
    /// Each game's last setting. One game sets the volume and the other the site, so each has one right final value.
    setting: [Option<usize>; 2],
}

impl Model {
    fn make(&mut self, game: &mut Game, work: Work) {
        game.at_risk.insert(work.clone());
        self.work.insert(work);
    }

    /// Notes that the player has replaced `work`, which need not be kept once its replacement is stored.
    fn go_on_from(&mut self, player: usize, game: &Game, work: Work) {
        let is_stored = self.work.contains(&work) && !game.at_risk.contains(&work);
        self.give_up(&work);
        self.replaced.extend(is_stored.then_some((player, work)));
    }

    fn give_up(&mut self, work: &Work) {
        self.work.remove(work);
        self.replaced.retain(|(_, old)| old != work);
    }
}

fn point_binding() -> usize {
    BINDINGS.iter().position(|binding| binding.command == Command::Point).unwrap()
}

fn all_stored(shared: &Arc<dyn Storage>) -> (Saves, HashSet<Work>) {
    let saves = Saves::new(shared.clone());
    let runs =
        |level| saves.other_runs(&hall(level), None).into_iter().map(move |(history, _)| Work::Run { level, history });
    let draft = |name: &String| saves.load(&draft_file(name), |saved| AbandonedDraft::new(name, saved));
    let names = saves.stems("drafts");
    let drafts = names.iter().filter_map(draft).map(|draft| Work::Draft(draft.level.name.clone()));
    let keys = keys_in_force(&saves.settings().keys).swap_remove(point_binding()).into_iter().map(Work::Key);
    let work = (0..LEVELS).flat_map(runs).chain(drafts).chain(keys).collect();
    (saves, work)
}

/// Applies one act to a game and to the model. `number` is unique, which makes each run, draft and key a new one.
fn act(act: Act, number: usize, player: usize, game: &mut Game, model: &mut Model) {
    let (level, id) = (game.level, LevelId::of(&hall(game.level)));
    let file = LevelFile::unsaved(Path::new("nowhere"), hall(0));
    let run_of = |route: String| {
        let mut run = Run::new(hall(level));
        run.walk(moves(&route));
        run
    };
    match act {
        Act::Resume(level) => (game.level, game.own_run) = (level, game.saves.history(LevelId::of(&hall(level)))),
        Act::StartFresh(level) => (game.level, game.own_run) = (level, None),
        Act::Walk => {
            let history = run_of("DU".repeat(number + 1)).history();
            game.saves.keep_run(id, history.clone(), game.own_run.as_ref());
            if let Some(history) = game.own_run.replace(history.clone()) {
                model.go_on_from(player, game, Work::Run { level, history });
            }
            model.make(game, Work::Run { level, history });
        }
        Act::Escape { wasted } => {
            let run = run_of("D".to_owned() + &"RL".repeat(wasted + 1));
            game.saves.offer_record(&run);
            model.make(game, Work::Record { level, steps: run.state().score().steps });
            if let Some(history) = game.own_run.take() {
                game.saves.forget_run(id, &history);
                let run = Work::Run { level, history };
                if game.saves.is_unsaved(&super::progress::record_file(id)) {
                    model.go_on_from(player, game, run);
                } else {
                    model.give_up(&run);
                    model.replaced.retain(|(by, work)| {
                        *by != player || !matches!(work, Work::Run { level: at, .. } if *at == level)
                    });
                }
            }
        }
        Act::Draw => {
            let name = format!("Draft {number}");
            game.own_draft.keep(&file, &Level { name: name.clone(), ..Level::clone(&hall(1)) });
            if let Some(old) = game.draft_name.replace(name.clone()) {
                model.go_on_from(player, game, Work::Draft(old));
            }
            model.make(game, Work::Draft(name));
        }
        Act::SaveLevel => {
            game.own_draft.forget();
            game.draft_name.take().into_iter().for_each(|name| model.give_up(&Work::Draft(name)));
            model.replaced.retain(|(by, work)| *by != player || !matches!(work, Work::Draft(_)));
        }
        Act::TakeUpDraft if game.draft_name.is_none() => {
            if let Some(left) = game.offered.pop().and_then(|draft| game.saves.still_left(&draft)) {
                game.draft_name = Some(left.level.name.clone());
                game.own_draft.take_up(left.clone(), &file, &left.level);
            }
        }
        Act::ThrowDraftAway => {
            if let Some(draft) = game.offered.pop() {
                if game.saves.still_left(&draft).is_some() {
                    model.give_up(&Work::Draft(draft.level.name.clone()));
                }
                game.saves.throw_away(&draft);
            }
        }
        Act::ChangeSetting => {
            let volume = (game.settings.volume + 1) % 11;
            match player {
                0 => game.change_settings(|settings| settings.volume = volume),
                _ => game.change_settings(|settings| settings.site = number.to_string()),
            }
            model.setting[player] = Some(if player == 0 { volume.into() } else { number });
            game.is_setting_at_risk = true;
        }
        Act::AddKey => {
            let mut keys = keys_in_force(&game.settings.keys);
            keys[point_binding()].push(format!("Key{number}"));
            game.change_settings(|settings| settings.keys = choices_in(&keys));
            model.make(game, Work::Key(format!("Key{number}")));
        }
        Act::FailAfter(writes) => game.storage.fail_after(writes, StorageFull),
        Act::Recover => game.storage.recover(),
        Act::Retry => game.retry(),
        Act::TakeUpDraft | Act::Kill => {}
    }
}

fn play(acts: Vec<(usize, Act)>) -> Result<(), TestCaseError> {
    let shared: Arc<dyn Storage> = Arc::new(Memory::default());
    let (mut games, mut model) = (vec![Game::start(&shared), Game::start(&shared)], Model::default());
    for (number, (player, what)) in acts.into_iter().enumerate() {
        if let Act::Kill = what {
            let Game { at_risk, is_setting_at_risk, .. } = games.remove(player);
            model.work.retain(|work| !at_risk.contains(work));
            model.setting[player].take_if(|_| is_setting_at_risk);
            // If the killed game replaced stored work with work at risk, one of the two must be in the storage.
            let (saves, stored) = all_stored(&shared);
            let is_kept = |work: &Work| {
                let is_later = |later: &Work| match (work, later) {
                    (Work::Run { level, .. }, &Work::Record { level: escaped, steps }) if *level == escaped => {
                        saves.record(LevelId::of(&hall(escaped))).is_some_and(|best| best.score.steps <= steps)
                    }
                    _ => discriminant(later) == discriminant(work) && stored.contains(later),
                };
                stored.contains(work) || at_risk.iter().any(is_later)
            };
            for (_, work) in model.replaced.extract_if(.., |(by, _)| *by == player) {
                prop_assert!(is_kept(&work), "{:?} is lost in a kill", work);
            }
            games.insert(player, Game::start(&shared));
            continue;
        }
        let game = &mut games[player];
        act(what, number, player, game, &mut model);
        if !game.saves.has_unwritten_data() {
            (game.at_risk, game.is_setting_at_risk) = Default::default();
            model.replaced.retain(|(by, _)| *by != player);
        }
    }
    for mut game in games {
        game.storage.recover();
        game.retry();
        prop_assert!(!game.saves.has_unwritten_data());
    }
    let (saves, stored) = all_stored(&shared);
    for work in &model.work {
        match *work {
            Work::Record { level, steps } => {
                prop_assert!(saves.record(LevelId::of(&hall(level))).is_some_and(|best| best.score.steps <= steps));
            }
            _ => prop_assert!(stored.contains(work), "{:?} is lost", work),
        }
    }
    let settings = saves.settings();
    prop_assert!(model.setting[0].is_none_or(|volume| usize::from(settings.volume) == volume));
    prop_assert!(model.setting[1].is_none_or(|site| settings.site == site.to_string()));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_record_run_draft_and_setting_is_there_at_the_end(acts in prop::collection::vec((0..2usize, any_act()), 1..50)) {
        play(acts)?;
    }
}

#[test]
fn a_run_is_in_the_storage_whichever_write_fails_as_it_is_displaced() {
    let (level, id) = (hall(0), LevelId::of(&hall(0)));
    let history = |route| {
        let mut run = Run::new(level.clone());
        run.walk(moves(route));
        run.history()
    };
    for writes in 0..3 {
        let shared: Arc<dyn Storage> = Arc::new(Memory::default());
        let game = Game::start(&shared);
        game.saves.keep_run(id, history("D"), None);
        game.storage.fail_after(writes, StorageFull);
        game.saves.keep_run(id, history("R"), None);
        assert!(all_stored(&shared).1.contains(&Work::Run { level: 0, history: history("D") }), "{writes}");
    }
}

#[test]
fn a_draft_is_offered_only_once_its_editor_has_gone_and_to_one_game_alone() {
    let home = tempfile::tempdir().unwrap();
    let shared: Arc<dyn Storage> = Arc::new(Folder(home.path().into()));
    let (mut first, file) = (Game::start(&shared), LevelFile::unsaved(home.path(), hall(0)));
    first.own_draft.keep(&file, &hall(1));
    assert_eq!(Game::start(&shared).offered, []);
    drop(first);
    let (mut second, third) = (Game::start(&shared), Game::start(&shared));
    let left = second.offered.pop().unwrap();
    second.own_draft.take_up(left.clone(), &file, &left.level);
    assert_eq!(third.saves.still_left(&third.offered[0]), None);
    third.saves.throw_away(&third.offered[0]);
    drop(second);
    assert!(Game::start(&shared).offered.iter().map(|draft| &draft.level.plan).eq([&hall(1).plan]));
}

#[test]
fn a_key_that_two_games_give_to_two_commands_is_told_of() {
    let shared: Arc<dyn Storage> = Arc::new(Memory::default());
    let (mut first, mut second) = (Game::start(&shared), Game::start(&shared));
    first.change_settings(|settings| settings.keys = [("point".into(), vec!["p".into(), "x".into()])].into());
    second.change_settings(|settings| settings.keys = [("hint".into(), vec!["x".into()])].into());
    assert_eq!(
        second.saves.take_notices(),
        ["Another window had put “Count the steps to a tile” on X. That key is for “Hint” now."]
    );
    assert_eq!(first.saves.settings().keys, second.settings.keys);
}
