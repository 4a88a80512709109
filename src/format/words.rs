//! Helpers that shape text for messages: plurals, shortening and capitals.

/// Writes a count with its noun in the singular or the plural: "1 tile", "2 tiles".
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// Turns a user's text into one line of at most `most` characters, with none that would upset a terminal or XML.
pub fn one_line(text: &str, most: usize) -> String {
    let is_gap = |letter: char| {
        letter.is_whitespace() || crate::host::is_hazard(letter) || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let mut letters: Vec<_> = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1).take(most + 1).collect();
    if letters.len() > most {
        letters.truncate(most.saturating_sub(1));
        letters.push('…');
    }
    letters.into_iter().collect()
}

/// Works like [`one_line`], but cuts out the middle, because long names that begin alike often differ at the end.
pub fn abridged(text: &str, most: usize) -> String {
    if one_line(text, most + 1).chars().count() <= most {
        return one_line(text, most);
    }
    let backwards: String = text.chars().rev().take(4 * most).collect();
    let end: Vec<_> = one_line(&backwards, most).chars().take(most / 2).collect();
    one_line(text, most - end.len()).chars().chain(end.into_iter().rev()).collect()
}

/// Returns `words` with its first letter in upper case.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Returns `words` with a capital at the start and a full stop at the end.
pub fn sentence(words: &str) -> String {
    capitalised(words) + "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_its_breaks_and_controls_and_is_cut_by_characters() {
        assert_eq!(one_line(" a\r\n\u{1b}b\t열쇠 ", 6), "a b 열쇠");
        assert_eq!(one_line("a b 열쇠", 5), "a b …");
        assert_eq!([abridged("Night work 12", 8), abridged(" Day\n1", 5)], ["Nig…k 12", "Day 1"]);
    }
}
