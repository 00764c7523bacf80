//! Paths such as `player.holds.alias`.

use std::fmt;

/// The name of a variable or an object, followed by names of attributes. There is always a first name.
#[derive(Clone, Debug)]
pub struct Path(pub Box<[Box<str>]>);

impl Path {
    /// Parses names joined by at least one dot.
    pub fn parse(text: &str) -> Option<Path> {
        let is_name = |name: &str| {
            let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ' | '\'');
            !name.is_empty() && name.chars().all(is_plain) && name == name.trim()
        };
        let starts_well = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
        // The search for a brace comes first and stops early, so deeply nested braces do not take quadratic time.
        let is_path = starts_well && !text.contains(['{', ':']) && text.contains('.') && text.split('.').all(is_name);
        is_path.then(|| Path(text.split('.').map(Box::from).collect()))
    }

    /// Returns the path that a name stands for, which has one part unless it has dots.
    pub fn of_name(name: &str) -> Path {
        Path::parse(name).unwrap_or_else(|| Path([name.into()].into()))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}
