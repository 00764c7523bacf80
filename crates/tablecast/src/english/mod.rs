//! Articles, plurals, the past tense and letter case. Every function appends to `out`, leaves the game's own markup
//! (such as `<b>`) as it is, and allocates nothing for ASCII words.

mod article;
mod case;
mod ending;
mod head;
mod letters;
mod noun;
mod numbers;
mod scan;
#[cfg(test)]
mod tests;
mod tidy;
mod verb;

use std::collections::HashMap;

pub use case::{cap, cap_each, lower, title, upper};
use letters::with_lower;
pub use letters::{is_combining_mark, is_latin, is_vowel};
pub use numbers::{number_in_words, ordinal_suffix};
pub use tidy::OPEN_ARTICLE;
pub use verb::past;

/// The rules for articles and plurals, with the corrections that authors gave in their tables' `words`.
#[derive(Clone, Debug, Default)]
pub struct Words {
    plurals: Corrections,
    articles: Corrections,
}

impl Words {
    pub fn add_plural(&mut self, word: &str, plural: &str) {
        self.plurals.add(word, plural);
    }

    pub fn add_article(&mut self, word: &str, article: &str) {
        self.articles.add(word, article);
    }

    /// Appends the text with its indefinite article: `hour` gives `an hour`.
    pub fn with_article(&self, text: &str, out: &mut String) {
        let text = text.trim_start();
        if text.is_empty() {
            return;
        }
        let article = self.article_for(text);
        if !article.is_empty() {
            out.push_str(article);
            out.push(' ');
        }
        out.push_str(text);
    }

    fn article_for(&self, text: &str) -> &str {
        self.corrected_article(text).unwrap_or_else(|| article::article(text))
    }

    /// Appends the plural of a phrase: `wand of sparks` gives `wands of sparks`.
    pub fn plural(&self, text: &str, out: &mut String) {
        let Some(head) = head::find(text) else { return out.push_str(text) };
        let corrected = self.plurals.first_of(text, || {
            let phrase = scan::phrase(text);
            let (up_to_head, pair) = (phrase.start..head.compound.end, head.with_word_before(text));
            [scan::trimmed(text), phrase, up_to_head, pair, head.compound.clone(), head.noun.clone()]
        });
        let span = corrected.as_ref().map_or(head.noun, |(span, _)| span.clone());
        out.push_str(&text[..span.start]);
        match corrected {
            Some((_, plural)) => ending::respell(&text[span.clone()], plural, out),
            None => noun::plural(&text[span.clone()], out),
        }
        out.push_str(&text[span.end..]);
    }

    /// Appends the text with its first word in the plural, whatever follows it.
    pub fn plural_first(&self, text: &str, out: &mut String) {
        let (first, rest) = text.split_at(scan::compounds(text).next().map_or(0, |first| first.end));
        self.plural(first, out);
        out.push_str(rest);
    }

    fn corrected_article(&self, text: &str) -> Option<&str> {
        let found = self.articles.first_of(text, || {
            let compound = scan::compounds(text).next().unwrap_or_default();
            let word = scan::words(text).next().unwrap_or_default();
            let before_apostrophe =
                text[word.clone()].find(letters::APOSTROPHES).map_or(word.end, |end| word.start + end);
            [scan::trimmed(text), scan::phrase(text), compound, word.clone(), word.start..before_apostrophe]
        });
        found.map(|(_, article)| article)
    }
}

/// Maps a word or phrase in lower case to the plural or article that an author gave for it.
#[derive(Clone, Debug, Default)]
struct Corrections(HashMap<String, String>);

impl Corrections {
    fn add(&mut self, word: &str, correction: &str) {
        self.0.insert(word.trim().to_lowercase(), correction.trim().to_owned());
    }

    /// Returns the first of these parts of `text` that has a correction, and that correction. `parts` is a closure
    /// because most libraries have no corrections, and need not find the parts.
    fn first_of<const N: usize>(&self, text: &str, parts: impl Fn() -> [scan::Span; N]) -> Option<(scan::Span, &str)> {
        if self.0.is_empty() {
            return None;
        }
        parts().into_iter().find_map(|part| {
            let correction = with_lower(&text[part.clone()], |word| self.0.get(word))?;
            Some((part, correction.as_str()))
        })
    }
}
