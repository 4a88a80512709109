//! Tests of selecting, moving, copying and pasting tiles in the editor.

use super::*;
use crate::game::input::{CopyText, copy};

const ROOM: &str = "a$.. *... ....";

#[test]
fn a_selection_is_moved_mirrored_and_rotated_as_one_step_of_undo() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), ROOM);
    game.tap("Ctrl+e Right Down Enter Right Right Down");
    assert_eq!(game.rows(), ".... ..a$ ..*.");
    game.tap("Ctrl+h");
    assert_eq!(game.rows(), ".... ..$a ...*");
    game.tap("Ctrl+t Enter");
    assert_eq!(game.rows(), ".... ...$ ..*a");
    game.tap("Ctrl+z");
    assert_eq!(game.rows(), ROOM);
    game.tap("Ctrl+a Enter Ctrl+Shift+h Esc");
    assert_eq!(game.rows(), ROOM);
    game.expect("SAVED");
    game.tap("Ctrl+t");
    assert_eq!(game.rows(), ".*a ..$ ... ...");
}

#[test]
fn what_is_cut_or_copied_can_be_pasted_and_so_can_a_grid_from_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), ROOM);
    game.tap("Ctrl+e Right Ctrl+x Down Down Ctrl+v Enter Up Ctrl+v Enter");
    assert_eq!(game.rows(), ".... *a$. .a$.");
    game.app
        .world_mut()
        .run_system_cached_with(copy, CopyText { text: "  ###\r\n  .b#\r\n".into(), news: None })
        .unwrap();
    game.tap("Ctrl+a Ctrl+v");
    assert_eq!(game.rows(), "*** .b*");
    game.app.world_mut().run_system_cached_with(copy, CopyText { text: "Dear Ada,".into(), news: None }).unwrap();
    game.tap("Ctrl+v");
    game.expect("The clipboard holds no plan");
    assert_eq!(game.rows(), "*** .b*");
}

#[test]
fn lines_come_and_go_at_the_cursor_and_its_tile_becomes_the_brush() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), "a$b cde fgh");
    game.tap("Down Right Ctrl+i Ctrl+Shift+i");
    assert_eq!(game.rows(), "a.$b .... c.de f.gh");
    game.tap("Ctrl+b Ctrl+k Ctrl+Shift+k Enter");
    assert_eq!(game.rows(), "a.b ... f.d");
}

#[test]
fn dragging_a_thing_moves_it_and_leaves_what_it_passes() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), ROOM);
    assert_eq!(game.drag(MouseButton::Left, (0, 0), &[(1, 0), (0, 1), (3, 2)]), ".$.. *... ...a");
    assert_eq!(game.drag(MouseButton::Left, (1, 0), &[]), ".*.. *... ...a");
    game.click("Select");
    game.drag(MouseButton::Left, (0, 0), &[(1, 1)]);
    assert_eq!(game.drag(MouseButton::Left, (1, 1), &[(3, 1)]), "...* ..*. ...a");
    game.tap("Ctrl+z Ctrl+z Ctrl+z");
    assert_eq!(game.rows(), ROOM);
}

#[test]
fn a_prop_that_is_pasted_on_a_wall_stays_and_is_one_step_of_undo() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_text(folder.path(), r#"(map: ["**."], scenery: [("crate", 1, 1)])"#);
    game.tap("Right Right $ Left Left Ctrl+e Ctrl+c Right Ctrl+v Enter");
    assert_eq!(game.level().scenery.len(), 2);
    game.tap("Ctrl+z");
    assert_eq!((game.level().scenery.len(), game.rows()), (1, "**$".into()));
}

#[test]
fn a_paste_gives_the_whole_plan_however_it_was_written_and_asks_which_of_several() {
    let (folder, shed) = (tempfile::tempdir().unwrap(), "***** .aA$* *****");
    let mut game = editing_rows(folder.path(), ROOM);
    for text in [
        "['#####', '.aA$#', '#####']",
        r#"map: ["*****", ".aA$*", "*****"],"#,
        "Try this:\n```\n#####\n.aA$#\n#####\n```\n",
        "#\t#\t#\t#\t#\n.\ta\tA\t$\t#\n#\t#\t#\t#\t#\n",
    ] {
        game.tap("Ctrl+a");
        game.paste(text);
        assert_eq!(game.rows(), shed, "{text}");
        game.tap("Ctrl+z");
    }
    game.tap("Ctrl+a");
    game.paste("###\n.$#\n###\n\n###\n#$.\n###\n");
    game.expect("The clipboard holds 2 levels.");
    game.tap("Down Enter");
    assert_eq!(game.rows(), "*** *$. ***");
}
