//! Text for people to read.

/// "1 tile", "2 tiles".
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// A user's text as one line of at most `most` characters, with nothing that a terminal or XML would choke on.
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

/// The same, cut in the middle: long names that begin alike differ at their end.
pub fn abridged(text: &str, most: usize) -> String {
    if one_line(text, most + 1).chars().count() <= most {
        return one_line(text, most);
    }
    let backwards: String = text.chars().rev().take(4 * most).collect();
    let end: Vec<_> = one_line(&backwards, most).chars().take(most / 2).collect();
    one_line(text, most - end.len()).chars().chain(end.into_iter().rev()).collect()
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
