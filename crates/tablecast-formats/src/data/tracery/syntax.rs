//! Splits a Tracery rule into plain text, `#tags#` and `[actions]`.

pub enum Part<'r> {
    /// Plain text, with its backslash escapes still in it.
    Text(&'r str),
    /// The text between `#` and `#`.
    Tag(&'r str),
    /// The text between `[` and `]`.
    Action(&'r str),
    /// The rest of the rule, from a `#` or a `[` that is never closed.
    Unclosed(&'r str),
}

/// Returns each byte that is neither escaped nor inside brackets, with its offset. The outermost brackets are included.
fn top_level_bytes(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut depth, mut escaped) = (0usize, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        if std::mem::take(&mut escaped) {
            return false;
        }
        let before = depth;
        match byte {
            b'\\' => escaped = true,
            b'[' => depth += 1,
            b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        before == 0 || depth == 0
    })
}

pub fn parts(mut rule: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let find = |wanted: &[u8], from| top_level_bytes(rule).find(|(at, byte)| *at >= from && wanted.contains(byte));
        let (part, length) = match rule.bytes().next()? {
            opener @ (b'#' | b'[') => match find(if opener == b'#' { b"#" } else { b"]" }, 1) {
                Some((end, b'#')) => (Part::Tag(&rule[1..end]), end + 1),
                Some((end, _)) => (Part::Action(&rule[1..end]), end + 1),
                None => (Part::Unclosed(rule), rule.len()),
            },
            _ => {
                let end = find(b"#[", 0).map_or(rule.len(), |(end, _)| end);
                (Part::Text(&rule[..end]), end)
            }
        };
        rule = &rule[length..];
        Some(part)
    })
}

/// Splits at each separator that is outside tags and actions.
pub fn split(text: &str, separator: u8) -> Vec<&str> {
    let (mut pieces, mut start, mut in_tag) = (Vec::new(), 0, false);
    for (at, byte) in top_level_bytes(text) {
        in_tag ^= byte == b'#';
        if byte == separator && !in_tag {
            pieces.push(&text[start..at]);
            start = at + 1;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Splits a tag at the dots outside parentheses: `name.replace(.,!).s` gives `name`, `replace(.,!)` and `s`.
pub fn split_modifiers(tag: &str) -> impl Iterator<Item = &str> {
    let mut in_parentheses = false;
    tag.split(move |c| {
        in_parentheses = c == '(' || (in_parentheses && c != ')');
        c == '.' && !in_parentheses
    })
}

/// Splits an action of the form `symbol:rules` at its colon. Returns `None` if it has no colon.
pub fn assignment(action: &str) -> Option<(&str, &str)> {
    let name = split(action, b':')[0];
    Some((name, action.get(name.len() + 1..)?))
}

pub fn unescape(text: &str) -> String {
    let mut chars = text.chars();
    std::iter::from_fn(|| chars.next().map(|c| if c == '\\' { chars.next().unwrap_or(c) } else { c })).collect()
}
