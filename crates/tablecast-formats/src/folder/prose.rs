//! Tells prose from a plain list, which also has a text on each line.

use crate::grid::after_bullet;

/// How many bytes at the start of a file are examined.
const SAMPLE_BYTES: usize = 64 << 10;
/// A line that an editor wrapped has at least this many characters.
const MIN_WRAPPED_LINE: usize = 40;
/// A paragraph on one line has at least this many characters.
const MIN_LONG_LINE: usize = 100;

/// Whether most of the text is in paragraphs. Text with directives is written to be rolled, so it never counts.
pub fn is_prose(text: &str) -> bool {
    let lines: Vec<&str> = sample(text).lines().map(str::trim).collect();
    let size = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let in_paragraphs: usize = lines.split(|line| line.is_empty()).filter(|it| is_paragraph(it)).map(size).sum();
    in_paragraphs * 2 > size(&lines) && !sample(text).contains('{')
}

/// Whether the text is a licence. Its numbered clauses may be read as the rows of a table, so `is_prose` is not enough.
pub fn is_licence(text: &str) -> bool {
    const PHRASES: [&str; 5] =
        ["permission is hereby granted", "this license", "public license", "open game license", "licensed under"];
    let text = sample(text).to_lowercase();
    // A list may end in a line of credit, so one mention is too few.
    PHRASES.iter().map(|phrase| text.matches(phrase).count()).sum::<usize>() > 3
        || (text.contains(PHRASES[0]) && text.contains("warranty"))
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE_BYTES)]
}

/// Whether the lines between two blank lines are one paragraph, perhaps under a heading.
fn is_paragraph(lines: &[&str]) -> bool {
    let is_heading = |line: &str| line.chars().count() < MIN_WRAPPED_LINE && !ends_sentence(line);
    let lines = &lines[lines.iter().take(2).take_while(|line| is_heading(line)).count()..];
    match lines {
        [] => false,
        [first, ..] if after_bullet(first).is_some() => false,
        [.., last] if !ends_sentence(last) => false,
        [only] => only.chars().count() >= MIN_LONG_LINE,
        _ => {
            let is_cut = |line: &str| line.chars().count() >= MIN_WRAPPED_LINE && !ends_sentence(line);
            let cuts = || lines.windows(2).filter(|pair| is_cut(pair[0]));
            cuts().count() * 2 >= lines.len() - 1 && cuts().any(|pair| pair[1].starts_with(char::is_lowercase))
        }
    }
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '\'', '”', '’', '»', ')']).ends_with(['.', '!', '?', ':', '…', '。'])
}
