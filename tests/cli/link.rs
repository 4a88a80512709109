//! Tests `latchkey link`, and that the other commands accept a link in place of a file.

use std::fs;

use crate::desk::Desk;

const VAULT: &str = "Level(\n    name: \"Vault\",\n    map: [\n        \"a.A$\",\n    ],\n)\n";

#[test]
fn every_command_takes_a_link_as_it_takes_the_file() {
    let desk = Desk::with(&[("vault.ron", VAULT)]);
    let link = desk.output(&["link", "vault.ron", "--moves", "DRRRRR", "--site", "https://example.org/k/"]);
    assert!(link.starts_with("https://example.org/k/#level/1") && link.ends_with("A\n"));
    for command in [
        &["solve"][..],
        &["route", "--json"],
        &["score", "DRRRRR"],
        &["export"],
        &["pack"],
        &["link", "--site", "here"],
    ] {
        let run = |file: &str| desk.output(&[&command[..1], &[file], &command[1..]].concat());
        assert_eq!(run(&format!("{}.", link.trim())), run("vault.ron"), "{command:?}");
    }
    assert!(desk.output(&["check", &link, "--json"]).contains(r#""file":"link""#));
    desk.output(&["draw", &link, "vault.svg"]);
    let imported = desk.output(&["import", &link, "new"]);
    assert_eq!(fs::read_to_string(desk.0.path().join(imported.trim())).unwrap(), VAULT);
    assert_eq!(desk.run_on(&["solve"], link.as_bytes()).out, "1\n");
    for command in ["solve", "check", "play", "edit"] {
        let cut = desk.run(&[command, &link[..50]]);
        assert!(cut.status == Some(1) && cut.errors.contains("this link was cut short"), "{}", cut.errors);
    }
}

#[test]
fn a_pack_keeps_its_chapters_and_a_route_must_be_a_run() {
    let desk = Desk::with(&[("night/1-dusk/a.ron", VAULT), ("night/2-dawn/b.ron", "$$")]);
    let without_site = desk.run(&["link", "night", "--level", "2", "--moves", "DRRR"]);
    assert!(without_site.status == Some(0) && without_site.errors.contains("cannot be clicked"));
    let link = without_site.out;
    assert!(link.starts_with("#level/"), "no site is made up");
    assert_eq!(desk.output(&["pack", &link]), desk.output(&["pack", "night"]));
    assert!(desk.run(&["link", "night", "--moves", "DRR"]).errors.contains("ends inside the building"));
    assert!(desk.run(&["link", &link, "--level", "3"]).errors.contains("no level 3 in this link"));
    fs::write(desk.0.path().join("settings.ron"), "(version: 2, saved: (site: \"https://example.org/\"))").unwrap();
    assert!(desk.output(&["link", "night"]).starts_with("https://example.org/#level/"));
}

#[test]
fn a_link_that_chat_programs_would_cut_comes_with_a_warning() {
    let tile = |index: u64| char::from(b'a' + (index.pow(3) % 10_007 % 26) as u8);
    let plan: String = (0..70).flat_map(|y| (0..70).map(move |x| tile(70 * y + x)).chain(['\n'])).collect();
    let outcome = Desk::with(&[("large.txt", &plan)]).run(&["link", "large.txt"]);
    assert!(outcome.status == Some(0) && outcome.out.len() > 2_000);
    assert!(outcome.errors.contains("Send the file instead"), "{}", outcome.errors);
}
