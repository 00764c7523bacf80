//! A position in a text, which moves over known phrases in any letter case.

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Cursor<'t> {
        Cursor { text, at }
    }

    /// Returns the text from here on, without the spaces and marks of emphasis at its start.
    pub fn rest(self) -> &'t str {
        self.text[self.at..].trim_start_matches([' ', '\t', '\u{a0}', '*', '_'])
    }

    /// Returns the offset at which [`rest`](Cursor::rest) starts.
    pub fn next_start(self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// Moves past the first `bytes` of [`rest`](Cursor::rest).
    pub fn advance(&mut self, bytes: usize) {
        self.at = self.next_start() + bytes;
    }

    /// Moves past the first of these phrases that comes next as whole words, and returns its position among them. They
    /// are in lower case, with `|` between them.
    pub fn take_one_of(&mut self, phrases: &str) -> Option<usize> {
        let rest = self.rest();
        let (position, length) =
            phrases.split('|').enumerate().find_map(|(at, it)| Some((at, length_in(rest, it)?)))?;
        self.advance(length);
        Some(position)
    }

    /// Like [`take_one_of`](Cursor::take_one_of). Returns whether it moved.
    pub fn take(&mut self, phrases: &str) -> bool {
        self.take_one_of(phrases).is_some()
    }

    /// Moves past one phrase of each of these groups in turn, or else stays. A group that starts with `?` is optional.
    pub fn take_all(&mut self, groups: &[&str]) -> bool {
        let mut moved = *self;
        let has_all = groups.iter().all(|group| moved.take(group.trim_start_matches('?')) || group.starts_with('?'));
        if has_all {
            *self = moved;
        }
        has_all
    }

    pub fn is_before(mut self, phrases: &str) -> bool {
        self.take(phrases)
    }
}

/// Returns how many bytes a phrase takes at the start of a text.
fn length_in(text: &str, phrase: &str) -> Option<usize> {
    let mut letters = text.chars();
    let is_same = phrase.chars().all(|wanted| letters.next().is_some_and(|it| it.to_lowercase().eq([wanted])));
    let is_cut = phrase.ends_with(char::is_alphanumeric) && letters.as_str().starts_with(char::is_alphanumeric);
    (is_same && !is_cut).then(|| text.len() - letters.as_str().len())
}
