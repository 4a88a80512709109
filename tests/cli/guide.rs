//! Runs the examples in the designer's guide.
//!
//! A `ron` block is a file, named by its first line. A `console` block is a command and parts of
//! what it prints, with `...` between them.

use crate::desk::Desk;

fn blocks<'a>(guide: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    guide.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_guides_examples_print_what_it_says() {
    let guide = include_str!("../../docs/levels.md").replace("\r\n", "\n");
    let files: Vec<_> =
        blocks(&guide, "ron").map(|text| (text.lines().next().unwrap().trim_start_matches("// "), text)).collect();
    let (desk, mut commands) = (Desk::with(&files), 0);
    for block in blocks(&guide, "console") {
        let (command, expected) = block.strip_prefix("$ latchkey ").unwrap().split_once('\n').unwrap();
        let outcome = desk.run(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(outcome.status, Some(expected.starts_with("error").into()), "{command}");
        let printed = outcome.out + &outcome.errors;
        expected.split("...\n").for_each(|part| assert!(printed.contains(part), "{command} printed:\n{printed}"));
        commands += 1;
    }
    assert!(files.len() >= 3 && commands >= 5);
}
