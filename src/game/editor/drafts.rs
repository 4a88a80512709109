//! Keeps unsaved work in storage all along, and offers what an earlier game has left there.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use web_time::{SystemTime, UNIX_EPOCH};

use super::Editor;
use crate::format::one_line;
use crate::game::destinations::Edit;
use crate::game::frame::{Clock, Frame, Pace};
use crate::game::menus::title::Title;
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{Active, Top};
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::play::SAVE_DELAY;
use crate::rules::Level;
use crate::save::KeptDraft;

pub(super) fn plugin(app: &mut App) {
    let left = LeftOver(app.world().resource::<Store>().drafts());
    app.insert_resource(left).register_required_components::<Editor, Keeping>().add_observer(decide);
    app.add_systems(Update, (keep, offer.run_if(resource_exists::<LevelsFolder>)).in_set(Frame::Advance));
}

#[derive(Component)]
pub(super) struct Keeping {
    /// Its own, among all editors of all games.
    pub name: String,
    kept: Option<Arc<Level>>,
    due: Option<Duration>,
}

impl Default for Keeping {
    fn default() -> Self {
        let name = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().to_string();
        Self { name, kept: None, due: None }
    }
}

/// The drafts that were there at the start, and have yet to be offered.
#[derive(Resource)]
struct LeftOver(Vec<KeptDraft>);

#[derive(Event, Clone, PartialEq)]
enum Decide {
    Open(KeptDraft),
    ThrowAway(String),
}

fn keep(editors: Query<(&Editor, &mut Keeping)>, store: Res<Store>, clock: Res<Clock>, mut pace: ResMut<Pace>) {
    for (editor, mut keeping) in editors {
        let unsaved = Some(editor.draft.level()).filter(|_| editor.is_unsaved());
        if unsaved == keeping.kept.as_ref() {
            continue;
        }
        pace.wait_while(true);
        if unsaved.is_none() || *keeping.due.get_or_insert(clock.now + SAVE_DELAY) <= clock.now {
            match unsaved {
                Some(draft) => store.keep_draft(&keeping.name, &editor.file, draft),
                None => store.forget_draft(&keeping.name),
            }
            (keeping.kept, keeping.due) = (unsaved.cloned(), None);
        }
    }
}

/// On the title screen or in an editor, so that it does not come between a player and their level.
fn offer(
    _: Single<(), (With<Active>, Or<(With<Title>, With<Editor>)>)>,
    editors: Query<&Editor>,
    mut left: ResMut<LeftOver>,
    mut commands: Commands,
) {
    let Some(draft) = left.0.pop_if(|_| editors.iter().all(|editor| !editor.is_unsaved())) else { return };
    let text = format!("“{}” had unsaved changes in the editor.", one_line(&draft.level.name, 60));
    let throw_away = MenuItem::new("Throw them away", Decide::ThrowAway(draft.name.clone()));
    let answers = [MenuItem::new("Go on with it", Decide::Open(draft)), MenuItem::closing("Ask next time"), throw_away];
    commands.spawn(dialog("Your work is still here", &text, answers));
}

fn decide(decision: On<Decide>, store: Res<Store>, folder: Res<LevelsFolder>, mut commands: Commands) {
    match &*decision {
        Decide::ThrowAway(name) => store.forget_draft(name),
        Decide::Open(draft) => {
            commands.run_system_cached(
                |editors: Query<Entity, (With<Editor>, With<Active>)>, mut commands: Commands| {
                    editors.iter().for_each(|editor| commands.entity(editor).despawn());
                },
            );
            commands.trigger(Edit(draft.file(&folder)));
            commands.run_system_cached_with(restore, draft.clone());
        }
    }
}

fn restore(In(draft): In<KeptDraft>, screen: Option<Top<(&mut Editor, &mut Keeping)>>) {
    if let Some((mut editor, mut keeping)) = screen.map(Single::into_inner) {
        editor.draft.replace(Level::clone(&draft.level));
        (keeping.name, keeping.kept) = (draft.name, Some(draft.level));
    }
}
