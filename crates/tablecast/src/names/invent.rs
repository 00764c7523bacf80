//! New names in the style of a list.
#![allow(unused_variables, dead_code)]

use crate::random::Rng;

#[derive(Debug)]
pub struct Inventor;

impl Inventor {
    /// Learns the style of `samples`. It will give no name that is in `known`.
    pub fn new<'a>(samples: &[&str], known: impl IntoIterator<Item = &'a str>) -> Inventor {
        Inventor
    }
    /// `None` when the list is too small to give anything new.
    pub fn invent(&self, rng: &mut Rng) -> Option<String> {
        None
    }
}
