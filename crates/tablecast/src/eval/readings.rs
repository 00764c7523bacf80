//! Dice and targets that are put together during a roll, such as `{roll:{sword.damage}}`, kept so that
//! each is read once. Finding one here costs the same steps as reading it.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use crate::diagnostic::Error;
use crate::program::TableId;
use crate::random::fingerprint;

const MOST_KEPT: usize = 256;
const LONGEST_KEPT: usize = 128;

/// They hold for one library.
#[derive(Clone, Debug, Default)]
pub struct Readings(BTreeMap<Key, Reading>);

/// A text's fingerprint, and the table that `this` means in it.
type Key = (u64, Option<TableId>);

#[derive(Clone, Debug)]
struct Reading {
    typed: Box<str>,
    value: Arc<dyn Any + Send + Sync>,
}

pub enum Resolved<'t, T> {
    Fixed(&'t T),
    Read(T),
    Kept(Arc<T>),
}

impl<T> Deref for Resolved<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Resolved::Fixed(value) => value,
            Resolved::Read(value) => value,
            Resolved::Kept(value) => value,
        }
    }
}

impl Readings {
    pub fn get<'t, T: Any + Send + Sync>(
        &mut self,
        typed: &str,
        table: Option<TableId>,
        read: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Resolved<'t, T>, Error> {
        // Plain numbers are read faster than they are kept.
        if !std::mem::needs_drop::<T>() || typed.len() > LONGEST_KEPT {
            return read().map(Resolved::Read);
        }
        let key = (fingerprint([typed]), table);
        let kept = self.0.get(&key).filter(|kept| *kept.typed == *typed);
        if let Some(value) = kept.and_then(|kept| Arc::clone(&kept.value).downcast().ok()) {
            return Ok(Resolved::Kept(value));
        }
        let value = Arc::new(read()?);
        if self.0.len() == MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(key, Reading { typed: typed.into(), value: Arc::clone(&value) as _ });
        Ok(Resolved::Kept(value))
    }
}
