//! Several numbered rows on one line: `1. Ash 2. Elm 3. Fir`.

use tablecast::internal::model::{Range, is_digit};
use tablecast::internal::notation::directive_spans;

use super::lines::TextLine;
use crate::grid::{Heading, LeadingKey, follows, leading_key};
use crate::spans::is_inside;

/// Returns the lines, cut before each key that continues the count.
pub fn split_inline_rows(lines: Vec<TextLine<'_>>) -> Vec<TextLine<'_>> {
    let starts: Vec<(usize, LeadingKey)> =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, leading_key(line.text)?))).collect();
    let (mut cuts, mut previous, mut is_sure) = (Vec::new(), None, false);
    for (index, line) in lines.iter().enumerate() {
        let after = starts.partition_point(|&(start, _)| start <= index);
        let own = starts[..after].last().filter(|&&(start, _)| start == index).map(|(_, key)| (0, *key));
        let first = own.or_else(|| key_after_title(line.text));
        previous = first.map(|(_, key)| key.range).or(previous);
        let Some(range) = previous else { continue };
        let inner = inner_keys(line.text, first.map_or(0, |(_, key)| line.text.len() - key.rest.len()), range);
        let Some(&(_, last)) = inner.last() else { continue };
        let next = starts.get(after).map(|(_, key)| key.range);
        // Unless the lines around confirm the count, the numbers are the row's own text: amounts, or another roll.
        let is_confirmed = next.is_some_and(|next| follows(last.range, next));
        let is_last = next.is_none_or(|next| next.low <= range.low);
        let starts_count = range.low <= 1 && (last.is_punctuated || inner.len() > 1);
        if is_confirmed || (is_last && (starts_count || cuts.last().is_some_and(|&(line, _)| line + 3 >= index))) {
            is_sure |= is_confirmed && last.is_punctuated;
            cuts.extend(first.iter().chain(&inner).filter(|(at, _)| *at > 0).map(|&(at, _)| (index, at)));
            previous = Some(last.range);
        }
    }
    if is_sure || cuts.len() > 1 { cut_lines(&lines, &cuts) } else { lines }
}

/// Returns the first key in a line such as `Smells (d6): 1 smoke, 2 rot`, and its offset.
fn key_after_title(text: &str) -> Option<(usize, LeadingKey<'_>)> {
    let (title, rest) = text.split_once(": ")?;
    let key = leading_key(rest).filter(|key| key.range.low <= 3 && Heading::read(title).dice().is_some())?;
    Some((text.len() - rest.len(), key))
}

/// Returns the keys after the offset `from` that continue the count from `previous`, each with its offset. A number
/// counts only if punctuation, a separator or a capital letter marks it as a key.
fn inner_keys(text: &str, from: usize, mut previous: Range) -> Vec<(usize, LeadingKey<'_>)> {
    let mut found: Vec<(usize, LeadingKey)> = Vec::new();
    let mut entry = from;
    let directives = if text.contains('{') { directive_spans(text) } else { Vec::new() };
    for at in text.match_indices([' ', '\t', '\u{3000}']).map(|(at, space)| at + space.len()) {
        if at <= entry || !text[at..].starts_with(is_digit) || is_inside(&directives, at) {
            continue;
        }
        let Some(key) = leading_key(&text[at..]) else { continue };
        if key.range.low == 1 && text[..at].ends_with(": ") {
            break;
        }
        let follows_separator = [", ", "; ", "  ", "\t"].iter().any(|gap| text[..at].ends_with(gap));
        let looks_like_key = key.is_punctuated || follows_separator || key.rest.starts_with(char::is_uppercase);
        if follows(previous, key.range) && looks_like_key && !key.rest.is_empty() {
            (previous, entry) = (key.range, text.len() - key.rest.len());
            found.push((at, key));
        }
    }
    found
}

/// Cuts the lines at these places, each of which is the index of a line and an offset in it.
fn cut_lines<'t>(lines: &[TextLine<'t>], cuts: &[(usize, usize)]) -> Vec<TextLine<'t>> {
    let (mut pieces, mut cuts) = (Vec::new(), cuts.iter().peekable());
    for (index, &line) in lines.iter().enumerate() {
        let mut rest = line;
        while let Some(&(_, at)) = cuts.next_if(|cut| cut.0 == index) {
            let text = line.text[rest.start - line.start..at].trim_end_matches([' ', '\t', ',', ';']);
            pieces.push(TextLine { text, ..rest });
            rest = TextLine { text: &line.text[at..], start: line.start + at, follows_blank: false, ..line };
        }
        pieces.push(rest);
    }
    pieces
}
