//! A list whose first items belong to the built-in tables, and are shared with other programs.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// The shared items come first, so that their ids are the same in every program.
pub struct Layered<T> {
    shared: Arc<[T]>,
    own: Vec<T>,
}

impl<T> Default for Layered<T> {
    fn default() -> Layered<T> {
        Layered::on(&Arc::default())
    }
}

impl<T> Layered<T> {
    pub fn on(shared: &Arc<[T]>) -> Layered<T> {
        Layered { shared: Arc::clone(shared), own: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.shared.len() + self.own.len()
    }

    /// Returns the items with their ids, in the order in which users see them: their own, then the shared ones.
    pub fn listed(&self) -> impl Iterator<Item = (usize, &T)> + Clone {
        (self.shared.len()..).zip(&self.own).chain(self.shared.iter().enumerate())
    }

    /// Returns an id's position in [`listed`](Layered::listed).
    pub fn listed_position(&self, id: usize) -> usize {
        id.checked_sub(self.shared.len()).unwrap_or(self.own.len() + id)
    }

    /// Returns the id at a position in [`listed`](Layered::listed).
    pub fn listed_id(&self, position: usize) -> usize {
        position.checked_sub(self.own.len()).unwrap_or(self.shared.len() + position)
    }

    pub fn push(&mut self, item: T) {
        self.own.push(item);
    }

    pub fn own_mut(&mut self) -> &mut Vec<T> {
        &mut self.own
    }

    #[inline]
    pub fn as_slices(&self) -> LayeredSlices<'_, T> {
        LayeredSlices { shared: &self.shared, own: &self.own }
    }

    pub fn into_own(self) -> Vec<T> {
        self.own
    }
}

/// A borrowed [`Layered`], which takes one load less to look into.
pub struct LayeredSlices<'a, T> {
    shared: &'a [T],
    own: &'a [T],
}

impl<'a, T> LayeredSlices<'a, T> {
    pub const EMPTY: Self = LayeredSlices { shared: &[], own: &[] };

    #[inline(always)]
    pub fn get(&self, id: usize) -> Option<&'a T> {
        match self.own.get(id.wrapping_sub(self.shared.len())) {
            None => self.shared.get(id),
            own => own,
        }
    }
}

impl<T> Index<usize> for Layered<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: usize) -> &T {
        // A shared item's id wraps around, so one comparison is both the bounds check and the choice of layer.
        match self.own.get(id.wrapping_sub(self.shared.len())) {
            Some(item) => item,
            None => &self.shared[id],
        }
    }
}

/// Panics for a shared item.
impl<T> IndexMut<usize> for Layered<T> {
    fn index_mut(&mut self, id: usize) -> &mut T {
        &mut self.own[id - self.shared.len()]
    }
}
