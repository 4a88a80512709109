//! Lists the town's districts: the chapters of the campaign, of the player's folder and of the list being played.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::state::{District, Town};
use crate::format::pack::ChapterTitle;
use crate::game::menus::case_file;
use crate::game::menus::tally::Tally;
use crate::game::profile::{LevelsFolder, Pars, Store};
use crate::play::Playlist;
use crate::save::{Bookmark, Origin};

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether `list` is a folder that has the levels of the file at the absolute path `file`.
fn holds_file(list: &Playlist, file: &Path) -> bool {
    let Origin::Path(folder) = &list.origin else { return false };
    let as_listed = file.strip_prefix(folder).map(|within| list.root.join(within));
    as_listed.is_ok_and(|file| list.entries.iter().any(|entry| entry.file.as_ref().is_some_and(|it| it.0 == file)))
}

/// Lists the campaign, the player's folder and the list that is being played.
pub(super) fn gather(
    opened_on: Option<(Arc<Playlist>, usize)>,
    campaign: &Arc<Playlist>,
    folder: Option<&LevelsFolder>,
    store: &Store,
    pars: &mut Pars,
) -> Town {
    let own = folder.and_then(|folder| Playlist::open(folder).ok());
    let (strays, unlisted) = folder.map(|folder| Playlist::strays(folder)).unwrap_or_default();
    let mut lists = vec![(campaign.clone(), "Campaign".to_owned())];
    lists.extend(own.map(|list| (Arc::new(list), "Your levels".into())));
    let named = |list: Arc<Playlist>| (list.clone(), file_name(&list.root));
    lists.extend(strays.into_iter().map(Arc::new).map(named));
    let is_new = |list: &Arc<Playlist>| {
        let Origin::Path(path) = &list.origin else { return false };
        // A pack that came as a link lies in the player's folder, and is listed with that.
        lists.iter().all(|(listed, _)| !holds_file(listed, path) && listed.origin != list.origin)
    };
    let playing = opened_on.clone().map(|(list, _)| list).filter(is_new);
    lists.extend(playing.map(|list| (list, "Opened levels".into())));

    let current = match &opened_on {
        Some((list, index)) => list.entries[*index]
            .level
            .clone()
            .ok()
            .map(|level| (Bookmark { origin: list.origin.clone(), level }, *index)),
        None => store.bookmark().map(|bookmark| (bookmark, 0)),
    };
    let (mut town, mut is_placed) = (Town { unlisted, opened_on, ..default() }, false);
    for (tally, (list, untitled)) in lists.into_iter().enumerate() {
        // Once the current level is found, a copy of it in a later list takes the focus only if that is its own list.
        let current = current.as_ref().filter(|(current, _)| {
            let is_its_own = matches!(&current.origin, Origin::Path(path) if holds_file(&list, path));
            is_its_own || current.origin == list.origin || !is_placed
        });
        let (mut start, current) = (0, current.and_then(|(current, index)| list.position(&current.level, *index)));
        is_placed |= current.is_some();
        let has_case = case_file::has_case(&list);
        for entries in list.chapters() {
            let levels = start..start + entries.len();
            if let Some(index) = current.filter(|index| levels.contains(index)) {
                (town.district, town.building) = (town.districts.len(), index - start);
            }
            start = levels.end;
            let own = Some(entries[0].chapter.clone()).filter(|title| !title.is_empty());
            let title = own.unwrap_or_else(|| ChapterTitle { name: untitled.clone(), ..default() });
            town.districts.push(District { title, tally, levels, has_case });
        }
        town.tallies.push(Tally::new(list, store, pars));
    }
    pars.catch_up();
    town
}
