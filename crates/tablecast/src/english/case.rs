//! Letter case, for any script.

use super::letters::APOSTROPHES;
use super::scan::{self, Span};

#[rustfmt::skip]
const SMALL_WORDS: &[&str] = &[
    "a", "an", "and", "as", "at", "but", "by", "for", "from", "in", "into", "n", "nor", "o", "of", "on", "onto", "or",
    "per", "the", "to", "upon", "via", "vs", "with", "de", "der", "du", "von",
];

/// Capitalizes the first letter. A text that starts with a number stays as it is.
pub fn cap(text: &str, out: &mut String) {
    capitalize(text, scan::words(text).take(1), out);
}

/// Capitalizes the first letter of every word.
pub fn cap_each(text: &str, out: &mut String) {
    capitalize(text, whole_words(text), out);
}

/// Applies title case. Small words such as `of` stay in lower case, unless they start or end the title or a part of it.
pub fn title(text: &str, out: &mut String) {
    let mut words = whole_words(text).peekable();
    let mut opens = true;
    let chosen = std::iter::from_fn(|| {
        loop {
            let word = words.next()?;
            let gap = words.peek().map(|next| &text[word.end..next.start]);
            let closes = gap.is_none_or(|gap| scan::has_visible(gap, &[':', '.', '!', '?', '—', '\n']));
            let closes = closes && &text[word.clone()] != "vs";
            if std::mem::replace(&mut opens, closes) || closes || !SMALL_WORDS.contains(&&text[word.clone()]) {
                return Some(word);
            }
        }
    });
    capitalize(text, chosen, out);
}

pub fn upper(text: &str, out: &mut String) {
    convert(
        text,
        str::make_ascii_uppercase,
        |visible, out| out.extend(visible.chars().flat_map(char::to_uppercase)),
        out,
    );
}

pub fn lower(text: &str, out: &mut String) {
    // Only a sigma's lower case depends on the letters around it.
    let any_script = |visible: &str, out: &mut String| match visible.contains('Σ') {
        true => out.push_str(&visible.to_lowercase()),
        false => out.extend(visible.chars().flat_map(char::to_lowercase)),
    };
    convert(text, str::make_ascii_lowercase, any_script, out);
}

fn convert(text: &str, ascii: fn(&mut str), any_script: fn(&str, &mut String), out: &mut String) {
    for (visible, markup) in scan::pieces(text) {
        if visible.is_ascii() {
            let start = out.len();
            out.push_str(visible);
            ascii(&mut out[start..]);
        } else {
            any_script(visible, out);
        }
        out.push_str(markup);
    }
}

/// Returns the words, without the `s` of `<b>wolf</b>'s` and `coin(s)`.
fn whole_words(text: &str) -> impl Iterator<Item = Span> {
    let follows_sign = |before: &str| before.ends_with(APOSTROPHES) || before.ends_with('(');
    scan::words(text).filter(move |word| &text[word.clone()] != "s" || !follows_sign(&text[..word.start]))
}

fn capitalize(text: &str, words: impl Iterator<Item = Span>, out: &mut String) {
    let mut end = 0;
    let hidden = scan::pieces(text).map(|(visible, markup)| {
        end += visible.len() + markup.len();
        end - markup.len()..end
    });
    let (mut hidden, mut done) = (hidden.peekable(), 0);
    for word in words {
        // A placeholder counts as a word, so `$name waits` gets no capital at all.
        while hidden.next_if(|span| span.end <= word.start).is_some() {}
        if hidden.peek().is_some_and(|span| span.contains(&word.start)) {
            continue;
        }
        let Some(first) = text[word.clone()].chars().next().filter(|first| first.is_lowercase()) else { continue };
        out.push_str(&text[done..word.start]);
        push_capital(first, out);
        done = word.start + first.len_utf8();
    }
    out.push_str(&text[done..]);
}

/// Appends a letter in Unicode's title case, which the standard library lacks. It is not always the upper case.
fn push_capital(letter: char, out: &mut String) {
    let shifted = |by: i32| char::from_u32((letter as u32).wrapping_add_signed(by));
    match letter {
        'ǆ' | 'ǉ' | 'ǌ' | 'ǳ' => out.extend(shifted(-1)),
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => out.extend(shifted(8)),
        'ᾳ' | 'ῃ' | 'ῳ' => out.extend(shifted(9)),
        // Georgian has capitals only for whole words.
        'ა'..='ჿ' => out.push(letter),
        _ => {
            let mut capitals = letter.to_uppercase();
            out.extend(capitals.next());
            out.extend(capitals.flat_map(char::to_lowercase));
        }
    }
}
