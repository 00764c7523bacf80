//! Names in order, found exactly first and then loosely.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::spelling::{loose, loosely_equal};

/// Up to this many names are searched faster than an index is built.
const FEW: usize = 16;
/// Comparing loosely is slow for each letter, so only names this short in all are searched like that.
const FEW_BYTES: usize = 128;

#[derive(Debug, Default)]
pub struct NameIndex {
    names: Vec<Arc<str>>,
    index: Box<Index>,
}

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

    /// The first position of a name.
    pub fn find(&self, name: &str) -> Option<usize> {
        if self.len() <= FEW {
            let exact = self.iter().position(|known| known == name);
            if exact.is_some() || self.iter().map(str::len).sum::<usize>() <= FEW_BYTES {
                return exact.or_else(|| self.iter().position(|known| loosely_equal(known, name)));
            }
        }
        let last_to_first = || self.names.iter().enumerate().rev();
        let exact = self.index.exact.get_or_init(|| last_to_first().map(|(at, name)| (name.clone(), at)).collect());
        let by_loose =
            || self.index.loose.get_or_init(|| last_to_first().map(|(at, name)| (loose(name), at)).collect());
        exact.get(name).or_else(|| by_loose().get(&loose(name))).copied()
    }
}
