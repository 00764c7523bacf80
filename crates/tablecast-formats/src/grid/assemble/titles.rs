//! Tells a title that names a table from one that does not, and finds the name in it.

use tablecast::internal::model::is_digit;

use crate::grid::context::TitleStyle;
use crate::grid::recognise::{Heading, find_dice, mentions_rolling, says_to_roll};
use crate::words::{is_listed, words};

/// Words for a table, in several languages.
const TABLE_WORDS: &str =
    "table tables chart charts tbl tab tabelle tabla tabella tableau tabela tabel tabulka таблица 表";
/// Words that number the parts of a book.
const PART_WORDS: &str = "step chapter part section appendix kapitel schritt chapitre étape capítulo capitolo глава";
/// Topics that would suit any table.
const GENERIC_TOPICS: &str = "description descriptions detail details result results outcome outcomes effect effects \
    option options example examples note notes overview summary introduction contents usage instructions beschreibung \
    ergebnis résultat descripción resultado descrizione risultato descrição opis описание результат";
/// Words that only say that there is a table to roll on.
const FILLER_WORDS: &str = "list random roll rolls rolling die dice oracle rollable entries the a an on this following below once twice times and or";
/// Words that start a line of facts or advice under a title: `Source: the almanac`.
const FIELD_WORDS: &str = "category categories tag tags source sources author authors credit credits page version \
    license licence note notes nb warning caution tip hint important reminder remember example see requires requirement \
    requirements prerequisite prerequisites duration cost price rarity kategorie quelle hinweis catégorie categoría \
    categoria fuente fonte nota категория источник примечание";
const SEPARATORS: [char; 6] = [':', '：', '.', '-', '–', '—'];

/// Splits a title into the label before its name, if it has one, and the name without an instruction after it.
/// `Table 3: Gems (roll twice)` gives `Table 3` and `Gems`.
pub fn split_title(title: &str) -> (Option<&str>, &str) {
    let (label, name) = split_label(title).map_or((None, title), |(label, name)| (Some(label), name));
    (label.filter(|label| label.split_whitespace().any(is_number)), without_instruction(without_page(name)))
}

/// Splits `Table 3: Gems`, `Table- Gems` or `3.1 Gems`. `Table manners` and `100 Spells` have no label.
fn split_label(title: &str) -> Option<(&str, &str)> {
    let mut parts = title.split(' ');
    let first = parts.next()?;
    let word = first.trim_end_matches(SEPARATORS).to_lowercase();
    let is_table_word = is_listed(&word, TABLE_WORDS);
    let end = if is_table_word || is_listed(&word, PART_WORDS) {
        let number = parts.next().filter(|part| is_number(part) && !first.ends_with(SEPARATORS));
        number.map(|number| first.len() + 1 + number.len()).or(is_table_word.then_some(first.len()))?
    } else {
        (first.starts_with(is_digit) && first.contains(['.', ')']) && is_number(first)).then_some(first.len())?
    };
    let (label, rest) = title.split_at(end);
    let name = rest.trim_start_matches([' ', ':', '-', '–', '—']);
    let is_set_off = label.ends_with(SEPARATORS) || rest.trim_start() != name;
    let is_numbered = label.contains(is_digit) && !name.starts_with(char::is_lowercase);
    ((is_set_off || is_numbered) && name.contains(char::is_alphabetic)).then_some((label, name))
}

/// Whether a word numbers a part of a book: `3`, `2-1:`, `4b.`, `A`, `IV`.
fn is_number(word: &str) -> bool {
    let word = word.trim_end_matches(SEPARATORS).trim_end_matches(')');
    let digits = word.strip_suffix(['a', 'b', 'c']).unwrap_or(word);
    (digits.contains(is_digit) && digits.chars().all(|c| is_digit(c) || SEPARATORS.contains(&c)))
        || (word.len() == 1 && word.starts_with(char::is_uppercase))
        || (!word.is_empty() && word.chars().all(|c| "IVX".contains(c)))
}

/// Returns `Gems` for `Gems (p. 12)`.
fn without_page(title: &str) -> &str {
    let is_page =
        |text| matches!(&words(text)[..], [word, number, ..] if is_listed(word, "p pp pg page") && is_number(number));
    let parts = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("));
    parts.filter(|&(_, inside)| is_page(inside)).map_or(title, |(name, _)| name)
}

/// Returns `Gems` for `Gems (roll twice)`, `Gems: roll 1d6` and `Roll 1d6 for Gems`.
fn without_instruction(title: &str) -> &str {
    let lower = title.to_ascii_lowercase();
    let topic = [" for ", " to determine "].iter().find_map(|word| Some((lower.find(word)?, word.len())));
    let says_only_to_roll =
        |at| lower[..at] == *"roll" || (lower.starts_with("roll ") && find_dice(&title[..at]).is_some());
    if let Some((at, length)) = topic.filter(|&(at, _)| says_only_to_roll(at)) {
        let name = title[at + length..].trim_end_matches('.');
        return ["the ", "a ", "an ", "your "].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    }
    let mut names = lower.match_indices("roll ").filter_map(|(at, _)| {
        let before = title[..at].trim_end();
        before
            .strip_suffix(['(', '[', ':', '.', ',', '–', '—'])
            .or(before.strip_suffix(" -"))
            .or(before.ends_with('?').then_some(before))
    });
    names.next().map(str::trim_end).filter(|name| !is_generic(name)).unwrap_or(title)
}

/// Whether a name would suit any table: `Description`, `Table 2`, `d20 Results`, `Roll on the table below`.
pub fn is_generic(name: &str) -> bool {
    let rest = find_dice(name).map(|place| [&name[..place.start], &name[place.end..]].join(" "));
    // `A` beside `B` is a name, and no article.
    name != "A"
        && words(rest.as_deref().unwrap_or(name)).iter().all(|word| {
            [GENERIC_TOPICS, FILLER_WORDS, TABLE_WORDS].iter().any(|list| is_listed(word, list))
                || word.chars().all(|c| is_digit(c) || c == '#')
        })
}

/// Whether a title only says when or how to use what is under it: `Roll once a day`, `How to use`.
pub fn is_direction(title: &str) -> bool {
    match &words(title).iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["roll", when, ..] => is_listed(when, "once twice again each every per daily"),
        ["how", "to", "use" | "roll", rest @ ..] => is_generic(&rest.join(" ")),
        ["navigation", "menu"] => true,
        _ => false,
    }
}

/// Whether a text is a few plain words that could be a name, and are no part of a sentence.
pub fn is_short_name(text: &str) -> bool {
    const MAX_WORDS: usize = 4;
    const SENTENCE_WORDS: &str = "is are was be has have can may include includes choose pick select use see consult \
        determine you it they this these here following follows then if when otherwise either";
    let words = words(text);
    text.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
        && text.chars().all(|c| c.is_alphanumeric() || " '’-&".contains(c))
        && words.len() <= MAX_WORDS
        && text.chars().count() <= MAX_WORDS * 10
        && !words.iter().any(|word| is_listed(word, SENTENCE_WORDS))
        && !(is_generic(text) || mentions_rolling(text) || says_to_roll(text) || find_dice(text).is_some())
}

/// Returns the name in a plain line that labels a table, and whether the line has dice too.
///
/// ```text
/// Patrons (d6)
/// Drinks:
/// ```
pub fn name_in_label(line: &str) -> Option<(&str, bool)> {
    let line = line.trim_matches(['*', '_']);
    let text = line.trim_end_matches([':', '：']).trim_end_matches(['*', '_']);
    let parts = text.strip_suffix([')', '）']).and_then(|text| text.rsplit_once(['(', '（']));
    let with_dice =
        parts.filter(|(_, inside)| Heading::read(inside).is_bare_dice()).map(|(name, _)| (name.trim_end(), true));
    with_dice.or((text.len() < line.len()).then_some((text, false))).filter(|(name, _)| is_short_name(name))
}

/// Whether a name is one word such as `Description` or `Effects`.
pub fn is_generic_topic(name: &str) -> bool {
    matches!(&words(name)[..], [word] if is_listed(word, GENERIC_TOPICS))
}

/// Whether a title is a line of facts, such as `Category: Towns`, `CR 3, undead` or `by Ada Lovelace`.
pub fn is_field(title: &str, style: TitleStyle) -> bool {
    let label = title.split_once([':', '：']).map(|(label, _)| words(label));
    let is_known = matches!(label.as_deref(), Some([word]) if is_listed(word, FIELD_WORDS));
    let is_label = label.is_some_and(|words| words.len() <= 2);
    let is_statistic =
        matches!(&words(title)[..], [name, value, _, ..] if is_listed(name, "cr hd ac hp") && is_number(value));
    is_known
        || (is_statistic && style != TitleStyle::Heading && title.contains(','))
        || title.starts_with("by ")
        || (style == TitleStyle::Subtitle && is_label)
}

/// Whether a title is a sentence. A question or an unfinished sentence is a usual title, so it must be longer to count.
pub fn is_sentence(title: &str, style: TitleStyle) -> bool {
    let is_unfinished = title.ends_with("..") || title.ends_with(['…', '?', '？']);
    let has_full_stop =
        !is_unfinished && title.trim_end_matches([')', '"', '”']).ends_with(['.', '!', '。', '！', '।']);
    // Chinese and Japanese have no spaces, and about two characters to a word.
    let count = title.split_whitespace().count().max(title.chars().filter(|c| ('ぁ'..='鿿').contains(c)).count() / 2);
    match (style, has_full_stop) {
        (TitleStyle::BoldLine, true) => count >= 4,
        (TitleStyle::BoldLine, false) if !is_unfinished => count > 10,
        (_, true) => count >= 8,
        (_, false) => count > 14,
    }
}
