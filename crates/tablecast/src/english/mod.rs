//! Articles, plurals and letter case. Every function appends to `out`.
#![allow(unused_variables, dead_code)]

/// Authors' corrections.
#[derive(Clone, Debug, Default)]
pub struct Words;

impl Words {
    pub fn add_plural(&mut self, word: &str, plural: &str) {}
    pub fn add_article(&mut self, word: &str, article: &str) {}
    /// `an hour`.
    pub fn with_article(&self, text: &str, out: &mut String) {}
    /// `wands of sparks`.
    pub fn plural(&self, text: &str, out: &mut String) {}
    /// The plural of the first word, whatever follows it.
    pub fn plural_first(&self, text: &str, out: &mut String) {}
}

/// The past tense of the first word.
pub fn past(text: &str, out: &mut String) {}
/// The first letter as a capital.
pub fn cap(text: &str, out: &mut String) {}
/// Every word's first letter as a capital.
pub fn cap_each(text: &str, out: &mut String) {}
/// As in a title, where small words stay small.
pub fn title(text: &str, out: &mut String) {}
pub fn upper(text: &str, out: &mut String) {}
pub fn lower(text: &str, out: &mut String) {}
