//! An ordered list of names that can be searched. An exact match is preferred, and then a [`loose`] one.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::spelling::{loose, loosely_equal};

/// With up to this many names, a linear search is faster than building an index.
const FEW_NAMES: usize = 16;
/// Loose comparison is slow for each letter, so a linear loose search is used only if the names total at most this many
/// bytes.
const FEW_BYTES: usize = 128;

#[derive(Debug, Default)]
pub struct NameIndex {
    names: Vec<Arc<str>>,
    index: Box<Index>,
}

/// Maps from a name to its first position, each built on first use.
#[derive(Debug, Default)]
struct Index {
    exact: OnceLock<HashMap<Arc<str>, usize>>,
    loose: OnceLock<HashMap<String, usize>>,
}

impl FromIterator<Arc<str>> for NameIndex {
    fn from_iter<I: IntoIterator<Item = Arc<str>>>(names: I) -> NameIndex {
        NameIndex { names: names.into_iter().collect(), index: Box::default() }
    }
}

impl std::ops::Index<usize> for NameIndex {
    type Output = Arc<str>;

    fn index(&self, position: usize) -> &Arc<str> {
        &self.names[position]
    }
}

impl NameIndex {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(|name| &**name)
    }

    /// Returns the position of the first name that matches.
    pub fn find(&self, name: &str) -> Option<usize> {
        if self.len() <= FEW_NAMES {
            let exact = self.iter().position(|known| known == name);
            if exact.is_some() || self.iter().map(str::len).sum::<usize>() <= FEW_BYTES {
                return exact.or_else(|| self.iter().position(|known| loosely_equal(known, name)));
            }
        }
        // Collecting in reverse lets the first of two equal names overwrite the later one.
        let last_to_first = || self.names.iter().enumerate().rev();
        let exact = self.index.exact.get_or_init(|| last_to_first().map(|(at, name)| (name.clone(), at)).collect());
        let by_loose =
            || self.index.loose.get_or_init(|| last_to_first().map(|(at, name)| (loose(name), at)).collect());
        exact.get(name).or_else(|| by_loose().get(&loose(name))).copied()
    }
}
