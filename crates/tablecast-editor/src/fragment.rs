//! Cuts the notation that comes before the cursor out of a file, and undoes the escapes of the file's format.
//!
//! The readers cannot do this, because a file that is being typed often does not parse.

/// How many bytes before the cursor are looked at.
const MAX_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Json,
    Yaml,
    /// Markdown, plain text and the like, where the notation stands as it is.
    Plain,
}

/// Notation that ends at the cursor.
pub struct Fragment {
    pub text: String,
    /// The offset in the file of each byte of `text`, and then that of the cursor.
    offsets: Vec<usize>,
    /// The mark of the JSON or YAML string that it is in.
    quote: Option<char>,
    syntax: Syntax,
}

impl Fragment {
    /// Takes a file's text up to the cursor. Returns `None` where no notation can stand, as between JSON's strings.
    pub fn at_end_of(file: &str, before: &str) -> Option<Fragment> {
        let syntax = match file.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
            Some("json" | "jsonc" | "json5" | "js" | "mjs" | "db") => Syntax::Json,
            Some("yaml" | "yml") => Syntax::Yaml,
            // Inspiration Pad has a notation of its own, in which braces mean something else.
            Some("ipt") => return None,
            _ => Syntax::Plain,
        };
        let line = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let string = if syntax == Syntax::Plain { None } else { open_string(&before[line..], syntax) };
        let start = match (string, syntax) {
            (Some((start, _)), _) => line + start,
            (None, Syntax::Json) => return None,
            (None, Syntax::Yaml) => line + plain_scalar_start(&before[line..])?,
            (None, Syntax::Plain) => 0,
        };
        let start = start.max(before.floor_char_boundary(before.len().saturating_sub(MAX_BYTES)));
        let quote = string.map(|(_, quote)| quote);
        let mut fragment = Fragment { text: String::new(), offsets: Vec::new(), quote, syntax };
        let mut chars = before[start..].char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            let escaped = chars.next_if(|&(_, next)| fragment.escape_for(next) == Some(c));
            let c = escaped.map_or(c, |(_, next)| next);
            fragment.text.push(c);
            fragment.offsets.resize(fragment.text.len(), start + at);
        }
        fragment.offsets.push(before.len());
        Some(fragment)
    }

    /// A directive that was left open on an earlier line must not capture what is typed on this one.
    pub fn last_line(&self) -> &str {
        self.text.rsplit(['\n', '\r']).next().unwrap_or_default()
    }

    /// Returns the offset in the file of a text that the fragment ends with.
    pub fn offset_of_end(&self, end: &str) -> usize {
        self.offsets[self.text.len() - end.len()]
    }

    /// Spells notation as the file's format needs it here.
    pub fn escape(&self, notation: &str) -> String {
        notation.chars().flat_map(|c| self.escape_for(c).into_iter().chain([c])).collect()
    }

    /// Returns the character that must come before `c` in this string, if one must.
    fn escape_for(&self, c: char) -> Option<char> {
        match self.quote? {
            '\'' if self.syntax == Syntax::Yaml => (c == '\'').then_some('\''),
            quote => (c == quote || c == '\\').then_some('\\'),
        }
    }
}

/// If a line ends inside a string, returns where that string's text starts, and its mark.
fn open_string(line: &str, syntax: Syntax) -> Option<(usize, char)> {
    let (mut open, mut chars) = (None, line.char_indices().peekable());
    while let Some((at, c)) = chars.next() {
        let doubles_quotes = |quote| syntax == Syntax::Yaml && quote == '\'';
        match open {
            None if matches!(c, '"' | '\'') && (syntax == Syntax::Json || starts_yaml_value(&line[..at])) => {
                open = Some((at + 1, c));
            }
            Some((_, quote)) if c == '\\' && !doubles_quotes(quote) => drop(chars.next()),
            Some((_, quote)) if c == quote && !(doubles_quotes(quote) && chars.next_if(|it| it.1 == c).is_some()) => {
                open = None;
            }
            _ => {}
        }
    }
    open
}

/// Whether a value starts after this part of a line. Anywhere else, a quote or a brace is part of a plain text.
fn starts_yaml_value(before: &str) -> bool {
    let code = before.trim_end();
    let is_after_marker = code.len() < before.len() && code.ends_with(['-', ':']);
    code.is_empty() || is_after_marker || code.ends_with(['[', '{']) || (code.ends_with(',') && code.contains('['))
}

/// Returns where the notation of a line without an open string starts: after the braces that open YAML's own maps.
fn plain_scalar_start(line: &str) -> Option<usize> {
    let opens_map = |&(at, _): &(usize, &str)| {
        let before = &line[..at];
        // A line of a block of text may well start with a directive.
        !before.trim().is_empty()
            && !before.ends_with('{')
            && !line[at..].starts_with("{{")
            && starts_yaml_value(before)
    };
    let start = line.match_indices('{').next().filter(opens_map).map_or(0, |(at, _)| at + 1);
    (!line.trim_start().starts_with('#')).then_some(start)
}
