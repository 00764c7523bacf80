//! The quotes around a text in an expression. Word processors turn them into curly ones, so those count too.

/// If a quoted text starts at this offset, returns the mark that ends it. A mark straight after a letter or a digit, as
/// in `O'Brien` or `6"`, starts none.
pub fn opening_quote(text: &str, at: usize) -> Option<char> {
    let closer = match text.get(at..)?.chars().next()? {
        straight @ ('"' | '\'') => straight,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    (!text[..at].ends_with(char::is_alphanumeric)).then_some(closer)
}

/// Whether a quoted text ends at the start of `rest`. An apostrophe before a letter, as in `'it's'`, does not end one.
pub fn is_closing_quote(rest: &str, closer: char) -> bool {
    rest.strip_prefix(closer)
        .is_some_and(|after| matches!(closer, '"' | '”') || !after.starts_with(char::is_alphanumeric))
}
