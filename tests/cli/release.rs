//! Tests what a release depends on: the pinned compiler, the ways that desktops start the game, and licence notices.

use crate::desk::Desk;

#[test]
fn the_release_workflow_names_only_the_pinned_compiler_and_no_moving_system() {
    let (workflow, version) = (include_str!("../../.github/workflows/release.yml"), env!("CARGO_PKG_RUST_VERSION"));
    assert!(workflow.contains(&format!("RUSTUP_TOOLCHAIN: {version}.")));
    let containers = Vec::from_iter(workflow.split("rust:").skip(1));
    assert!(!containers.is_empty() && containers.iter().all(|rest| rest.starts_with(version)));
    assert!(!workflow.contains("-latest") && !workflow.contains("stable"));
}

#[test]
fn the_argument_that_the_finder_adds_on_a_mac_is_passed_over() {
    let outcome = Desk::with(&[]).run(&["-psn_0_1234567", "--version"]);
    assert!(outcome.out.starts_with("latchkey "), "{}", outcome.errors);
}

#[cfg(all(feature = "launcher", target_os = "linux"))]
#[test]
fn the_launcher_shows_why_the_game_has_failed() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_launcher")).arg("no-such-level.ron").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot read no-such-level.ron"));
}

/// This test needs the sources of all the game's crates, which only a build with the `game` feature has fetched.
#[cfg(all(feature = "game", target_os = "linux"))]
#[test]
#[ignore = "it needs jq, and scripts/test runs it"]
fn the_notices_give_a_licence_for_every_crate_and_for_the_font_that_one_of_them_holds() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/notices");
    let output = std::process::Command::new(script).arg("x86_64-unknown-linux-gnu").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let notices = String::from_utf8_lossy(&output.stdout);
    let parts = Vec::from_iter(notices.split("\n======== "));
    assert!(parts.iter().all(|part| part.trim().lines().count() > 1));
    for (name, words) in
        [("taffy ", "Permission is hereby"), ("include_dir ", "Permission is hereby"), ("sctk-adwaita ", "Cantarell")]
    {
        assert!(parts.iter().any(|part| part.starts_with(name) && part.contains(words)), "{name}");
    }
}
