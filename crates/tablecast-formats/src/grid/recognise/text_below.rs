//! What the prose after a table or a list says about its dice.

use tablecast::Limits;

use super::coverage::Coverage;
use super::dice_hints::dice_that_fit;
use super::named_dice::named_dice;
use super::spelt_dice::with_dice_in_notation;
use crate::words::{is_listed, words};

/// How many bytes below a table are searched.
const MAX_TEXT_BELOW: usize = 600;

/// Returns the prose at the start of the text after a table's last row, up to the next heading or table.
pub fn text_below(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(MAX_TEXT_BELOW)];
    let ends = ["\n#", "\n|", "<h", "<H", "<table", "<TABLE"].iter().filter_map(|start| text.find(start));
    &text[..ends.min().unwrap_or(text.len())]
}

/// Like [`text_below`], without a last paragraph that stands just above another table and so speaks of that one.
pub fn own_text_below(text: &str) -> &str {
    let below = text_below(text);
    if !["\n|", "<table", "<TABLE"].iter().any(|start| text[below.len()..].starts_with(start)) {
        return below;
    }
    let last_paragraph = ["\n\n", "\n\r\n", "<p", "<P"].iter().filter_map(|start| below.trim_end().rfind(start)).max();
    &below[..last_paragraph.unwrap_or(0)]
}

/// Returns dice that fit the keys, from a sentence in the prose below that points back at the table.
///
/// ```text
/// Roll d6 on the list above.
/// ```
pub fn dice_that_point_back(below: &str, keys: &Coverage, limits: &Limits) -> Option<String> {
    sentences(below).into_iter().filter(|it| points_back(it)).find_map(|it| dice_that_fit([it.as_str()], keys, limits))
}

/// Returns dice that the prose below says to roll, if their totals are just those of keys that no single die has.
/// It does not matter then whether the sentence speaks of this table.
///
/// ```text
/// 2-6  | wary
/// 7-12 | glad
/// Roll 2d6 when they meet.
/// ```
pub fn summed_dice_below(below: &str, keys: &Coverage, limits: &Limits) -> Option<String> {
    sentences(below).into_iter().find_map(|sentence| {
        let mut rolled = named_dice(&sentence).filter(|it| it.are_to_be_rolled()).map(|it| it.dice);
        rolled.find(|dice| keys.low > 1 && keys.are_totals_of(dice, limits))
    })
}

/// Returns the sentences that do not introduce something further down, with their dice in the notation.
fn sentences(below: &str) -> Vec<String> {
    let points_on = |sentence: &str| {
        sentence.trim_end_matches(['*', '_', ' ', '\r']).ends_with(':')
            || words(sentence).iter().any(|word| is_listed(word, "below following next"))
    };
    let without_tag = |text: String, tag| text.replace(&format!("<{tag}>"), "").replace(&format!("</{tag}>"), "");
    let below = ["b", "strong", "i", "em", "code"].iter().fold(below.to_owned(), without_tag);
    let sentences = below.split(['.', '\n', '<', '>']).filter(|sentence| !points_on(sentence));
    sentences.map(|sentence| with_dice_in_notation(sentence).unwrap_or_else(|| sentence.to_owned())).collect()
}

fn points_back(sentence: &str) -> bool {
    let is_table = |word: &str| is_listed(word, "table list chart");
    let is_pointer = |word: &str| is_listed(word, "above preceding");
    words(sentence).windows(2).any(|pair| {
        ((pair[0] == "this" || is_pointer(&pair[0])) && is_table(&pair[1]))
            || (is_table(&pair[0]) && is_pointer(&pair[1]))
    })
}
