//! Cleans up a text that was put together from parts, some of which were empty or had spaces of their own.

use super::Words;

/// Stands for `a` or `an` where the word after it is not known yet.
pub const OPEN_ARTICLE: &str = "a(n)";
/// Only this many bytes after an article are looked at.
const LOOK_AHEAD: usize = 100;

impl Words {
    /// Leaves one space between words, none at the ends of a line, and at most one blank line in a row. It also turns
    /// `a(n)` into `a` or `an`.
    pub fn tidy(&self, text: &str, out: &mut String) {
        let (start, mut line_ends) = (out.len(), 0);
        for line in text.split('\n').map(str::trim_end) {
            line_ends += 1;
            if line.is_empty() {
                continue;
            }
            out.extend(std::iter::repeat_n('\n', if out.len() > start { line_ends.min(2) } else { 0 }));
            line_ends = 0;
            self.tidy_line(line, out);
        }
    }

    fn tidy_line(&self, line: &str, out: &mut String) {
        let (start, mut end) = (out.len(), 0);
        for word in line.split(' ') {
            end += word.len() + 1;
            if word.is_empty() {
                continue;
            }
            out.extend((out.len() > start).then_some(' '));
            let rest = line.get(end..).filter(|_| word.eq_ignore_ascii_case(OPEN_ARTICLE));
            match rest.map(|rest| rest[..rest.floor_char_boundary(LOOK_AHEAD)].trim_start()) {
                None => out.push_str(word),
                Some(rest) if self.article_for(rest) == "an" => out.extend([&word[..1], &word[2..3]]),
                Some(_) => out.push_str(&word[..1]),
            }
        }
    }
}
