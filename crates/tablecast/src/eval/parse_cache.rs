//! A cache of the dice and targets that are computed during a roll, as in `{roll:{sword.damage}}`, so that each text is
//! parsed only once. A cache hit costs the same steps as parsing, so the cache cannot change a result.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use crate::diagnostic::Error;
use crate::program::TableId;
use crate::random::fingerprint;

/// The cache is emptied when it has this many entries.
const MAX_ENTRIES: usize = 256;
/// Longer texts are not cached.
const MAX_TEXT_BYTES: usize = 128;

/// Parsed arguments by their text. The entries are valid for only one library.
#[derive(Clone, Debug, Default)]
pub struct ParseCache(BTreeMap<Key, Entry>);

/// A text's fingerprint, and the table that `this` refers to in it.
type Key = (u64, Option<TableId>);

#[derive(Clone, Debug)]
struct Entry {
    typed: Box<str>,
    value: Arc<dyn Any + Send + Sync>,
}

/// An argument's parsed value.
pub enum Resolved<'t, T> {
    /// Parsed when the text was compiled.
    Fixed(&'t T),
    /// Parsed during this roll, and not cached.
    Uncached(T),
    /// Parsed during a roll, and shared with the cache.
    Cached(Arc<T>),
}

impl<T> Deref for Resolved<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Resolved::Fixed(value) => value,
            Resolved::Uncached(value) => value,
            Resolved::Cached(value) => value,
        }
    }
}

impl ParseCache {
    /// Returns the cached value for a text, or else calls `parse` and caches its result.
    pub fn get<'t, T: Any + Send + Sync>(
        &mut self,
        typed: &str,
        table: Option<TableId>,
        parse: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Resolved<'t, T>, Error> {
        // A type that owns no memory is a plain number, which is faster to parse than to cache.
        if !std::mem::needs_drop::<T>() || typed.len() > MAX_TEXT_BYTES {
            return parse().map(Resolved::Uncached);
        }
        let key = (fingerprint([typed]), table);
        let entry = self.0.get(&key).filter(|entry| *entry.typed == *typed);
        if let Some(value) = entry.and_then(|entry| Arc::clone(&entry.value).downcast().ok()) {
            return Ok(Resolved::Cached(value));
        }
        let value = Arc::new(parse()?);
        if self.0.len() == MAX_ENTRIES {
            self.0.clear();
        }
        self.0.insert(key, Entry { typed: typed.into(), value: Arc::clone(&value) as _ });
        Ok(Resolved::Cached(value))
    }
}
