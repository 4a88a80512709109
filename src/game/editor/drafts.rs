//! Stores the editor's unsaved work as it changes, and offers to restore work left by an earlier launch of the game.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::Editor;
use crate::format::one_line;
use crate::game::destinations::Edit;
use crate::game::frame::{Clock, Frame, FrameDemand};
use crate::game::menus::title::Title;
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{Active, Top};
use crate::game::sharing::ProgressImported;
use crate::game::signal::{Signal, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::SAVE_DELAY;
use crate::rules::Level;
use crate::save::{AbandonedDraft, OwnDraft};

/// How often an editor checks that no other running copy of the game has removed its stored draft.
const CHECK_INTERVAL: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    let left = ToOffer(app.world().resource::<Store>().left_drafts());
    app.insert_resource(left).add_observer(keep_on_leaving).add_observer(offer_imported);
    app.add_systems(Update, (keep, offer.run_if(resource_exists::<LevelsFolder>)).in_set(Frame::Advance));
}

/// An editor's stored copy of its unsaved work.
#[derive(Component)]
pub(super) struct DraftAutosave {
    stored: OwnDraft,
    kept: Option<Arc<Level>>,
    write_at: Option<Duration>,
    check_at: Duration,
}

impl DraftAutosave {
    pub fn new(store: &Store) -> Self {
        Self { stored: store.new_draft(), kept: None, write_at: None, check_at: Duration::ZERO }
    }

    /// Brings the stored copy up to date. If nothing is unsaved, there is no copy.
    pub fn write(&mut self, editor: &Editor) {
        self.kept = editor.is_unsaved().then(|| editor.draft.level().clone());
        self.write_at = None;
        match &self.kept {
            Some(draft) => self.stored.keep(&editor.file, draft),
            None => self.stored.forget(),
        }
    }
}

/// The drafts that were found at launch or came in a backup, and have yet to be offered to the player.
#[derive(Resource)]
struct ToOffer(Vec<AbandonedDraft>);

#[derive(Clone, PartialEq)]
enum Decision {
    Open(AbandonedDraft),
    ThrowAway(AbandonedDraft),
}

impl From<Decision> for Signal {
    fn from(choice: Decision) -> Self {
        calling_with(decide, choice)
    }
}

fn keep(editors: Query<(&Editor, &mut DraftAutosave)>, clock: Res<Clock>, mut demand: ResMut<FrameDemand>) {
    for (editor, mut keeping) in editors {
        let unsaved = Some(editor.draft.level()).filter(|_| editor.is_unsaved());
        if unsaved != keeping.kept.as_ref() {
            demand.wait_while(true);
            if unsaved.is_none() || *keeping.write_at.get_or_insert(clock.now + SAVE_DELAY) <= clock.now {
                keeping.write(editor);
            }
        } else if keeping.check_at <= clock.now {
            keeping.check_at = clock.now + CHECK_INTERVAL;
            keeping.stored.refresh();
        }
    }
}

/// Stores the draft when the editor stops being the top screen, because the next screen may export a backup.
fn keep_on_leaving(left: On<Remove, Active>, mut editors: Query<(&Editor, &mut DraftAutosave)>) {
    if let Ok((editor, mut keeping)) = editors.get_mut(left.entity) {
        keeping.write(editor);
    }
}

fn offer_imported(imported: On<ProgressImported>, mut to_offer: ResMut<ToOffer>) {
    to_offer.0.extend(imported.drafts.iter().cloned());
}

/// Drafts are offered on the title screen or in an editor, so that none comes between a player and their level.
fn offer(
    _: Single<(), (With<Active>, Or<(With<Title>, With<Editor>)>)>,
    editors: Query<&Editor>,
    mut to_offer: ResMut<ToOffer>,
    store: Res<Store>,
    mut commands: Commands,
) {
    let next = to_offer.0.pop_if(|_| editors.iter().all(|editor| !editor.is_unsaved()));
    let Some(draft) = next.and_then(|draft| store.still_left(&draft)) else { return };
    let text = format!("“{}” had unsaved changes in the editor.", one_line(&draft.level.name, 60));
    let throw_away = MenuItem::new("Throw them away", Decision::ThrowAway(draft.clone()));
    let answers =
        [MenuItem::new("Go on with it", Decision::Open(draft)), MenuItem::closing("Ask next time"), throw_away];
    commands.spawn(dialog("Your work is still here", &text, answers));
}

fn decide(In(choice): In<Decision>, store: Res<Store>, folder: Res<LevelsFolder>, mut commands: Commands) {
    let draft = match &choice {
        Decision::ThrowAway(draft) => return store.throw_away(draft),
        Decision::Open(draft) => store.still_left(draft),
    };
    let Some(draft) = draft else {
        return commands.notify("Another window has dealt with that work meanwhile.");
    };
    let (file, level) = draft.reopen(&folder);
    commands.run_system_cached(close_top_editor);
    commands.trigger(Edit(file));
    commands.run_system_cached_with(restore, (draft, level));
}

fn close_top_editor(editors: Query<Entity, (With<Editor>, With<Active>)>, mut commands: Commands) {
    for editor in editors {
        commands.entity(editor).despawn();
    }
}

fn restore(In((draft, level)): In<(AbandonedDraft, Level)>, screen: Option<Top<(&mut Editor, &mut DraftAutosave)>>) {
    if let Some((mut editor, mut keeping)) = screen.map(Single::into_inner) {
        keeping.stored.take_up(draft, &editor.file, &level);
        editor.draft.replace(level);
        keeping.write(&editor);
    }
}
