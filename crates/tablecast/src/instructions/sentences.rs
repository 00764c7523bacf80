//! The words around an instruction which show that it is a rule for later, and not for now.

use std::ops::Range;

use super::Cursor;

/// Words that make a roll depend on something, put it off or leave it to a player.
const CONDITIONS: &str = "if when whenever unless until while after before each every per next daily later \
    tomorrow may can cannot could must should might would otherwise chance optionally si quand chaque peut pouvez \
    wenn falls jede jeden jeder jedes darf darfst kann kannst";
/// Words for the rolls that a player makes in a game.
const GAME_ROLLS: &str = "save saves saving check checks test tests attack attacks damage initiative fail fails failed \
    failure success successful advantage disadvantage round rounds turn turns";
/// A sentence that starts with one of these sets a scene for its roll: `On a 1, roll again`, `At night, roll twice`.
const OPENINGS: &str = "on|upon|at|in|for|during|against|once";
/// Words that turn several rolls into a choice of one.
const CHOICES: [&str; 18] = [
    "higher",
    "lower",
    "highest",
    "lowest",
    "the better",
    "the worse",
    "the best",
    "the worst",
    "choose",
    "pick",
    "select",
    "whichever",
    "keep one",
    "take one",
    "use one",
    "either",
    "discard",
    "prefer",
];

/// Returns the part of a sentence that comes before an offset.
pub fn before(text: &str, at: usize) -> &str {
    let start = text[..at].rmatch_indices(['.', '!', '?', '\n']).find(|&(end, _)| ends_sentence(text, end));
    &text[start.map_or(0, |(end, _)| end + 1)..at]
}

/// Returns the part of a sentence that comes after an offset, without the full stop.
pub fn after(text: &str, at: usize) -> &str {
    let end = text[at..].match_indices(['.', '!', '?', '\n']).find(|&(end, _)| ends_sentence(text, at + end));
    &text[at..end.map_or(text.len(), |(end, _)| at + end)]
}

fn ends_sentence(text: &str, mark: usize) -> bool {
    let is_page = [" p", "(p", " pg", "(pg"].iter().any(|word| text[..mark].ends_with(word));
    text[mark..].starts_with('\n') || !(is_page || text[mark + 1..].starts_with(char::is_alphanumeric))
}

/// Whether a text has one of the words in a list, which has spaces between them.
pub fn has_word(text: &str, list: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.any(|word| list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word)))
}

/// Whether the words before an offset make what follows depend on something.
pub fn is_conditional(text: &str, at: usize) -> bool {
    let before = before(text, at);
    has_word(before, CONDITIONS) || before.contains('%') || Cursor::new(before, 0).is_before(OPENINGS)
}

/// Whether the order to roll at this place is a rule for a player.
pub fn is_rule(text: &str, place: &Range<usize>) -> bool {
    let (after, rest) = (after(text, place.end), text[place.end..].to_lowercase());
    is_conditional(text, place.start)
        || has_word(before(text, place.start), GAME_ROLLS)
        || [CONDITIONS, GAME_ROLLS, "or tables"].iter().any(|list| has_word(after, list))
        || CHOICES.iter().any(|words| rest.contains(words))
}

/// Whether any sentence before an offset speaks of a player's roll, as in `Your attack misses. Reroll.`
pub fn follows_game_roll(text: &str, at: usize) -> bool {
    has_word(&text[..at], GAME_ROLLS)
}

/// Whether a link at this place only says where to read about something, or is part of a rule.
pub fn is_mention(text: &str, place: &Range<usize>) -> bool {
    const READING: &str = "roll rolls rolled reroll rule rules see read use uses using consult table tables as like or";
    /// A longer sentence explains something, and would not make sense with a result in place of the link.
    const MAX_WORDS: usize = 16;
    let around = [before(text, place.start), after(text, place.end)];
    is_conditional(text, place.start)
        || around.iter().flat_map(|part| part.split_whitespace()).filter(|it| it.contains(char::is_alphabetic)).count()
            > MAX_WORDS
        || around.iter().any(|part| [READING, GAME_ROLLS].iter().any(|list| has_word(part, list)))
}

/// If the words just before an offset are `roll` or `roll a`, returns where they start.
pub fn start_of_roll_verb(text: &str, at: usize) -> Option<usize> {
    let without = |text: &'_ str, word: &str| {
        let start = text.trim_end_matches([' ', '*', '_']).len().checked_sub(word.len())?;
        let is_word = text.get(start..start + word.len())?.eq_ignore_ascii_case(word);
        (is_word && !text[..start].ends_with(char::is_alphanumeric)).then_some(start)
    };
    let end = ["a", "an", "one", "another"].iter().find_map(|word| without(&text[..at], word)).unwrap_or(at);
    ["re-roll", "reroll", "roll"].iter().find_map(|word| without(&text[..end], word))
}
