//! The titles above the rows of a text file.

use tablecast::Limits;
use tablecast::internal::model::Written;

use super::lines::{TextLine, after_hashes, has_bullet_or_weight};
use crate::grid::{Draft, Heading, equally_likely_totals, has_released_dice};
use crate::tags::Tag;
use crate::words::one_line;

/// Fills in the title, the dice and the description from the lines above the rows.
pub fn take_titles(draft: &mut Draft, lines: &[TextLine]) {
    for line in lines {
        let text = one_line(after_hashes(line.text).unwrap_or(line.text).trim_end_matches(':'));
        draft.dice_header.extend([&text, "\n"]);
        let name = match Heading::read(&text) {
            Heading::Dice { dice, name }
                if draft.dice.is_none() && (draft.title.is_none() || name.is_empty() || text.starts_with(&dice)) =>
            {
                draft.dice = Some(Written::new(dice, line.span()));
                // Release 0.1 made the key from the whole of a title whose dice it did not know.
                if name.is_empty() || has_released_dice(&text) { name } else { text }
            }
            _ => text,
        };
        match &draft.title {
            _ if name.is_empty() => {}
            None => draft.title = Some(name),
            Some(_) => draft.notes.push(name.replace("\\n", "\n")),
        }
    }
}

/// Whether a line is a title whatever follows it. `d8 Weather` is a title, but `d6 rats` is a row.
pub fn is_clearly_title(line: &TextLine) -> bool {
    let names_die = || match Heading::read(line.text) {
        Heading::Dice { name, .. } => {
            line.follows_blank && line.text.starts_with(['d', 'D']) && name.starts_with(char::is_uppercase)
        }
        _ => false,
    };
    let is_marked = line.is_underlined || after_hashes(line.text).is_some() || line.text.ends_with(':');
    is_marked || Tag::is_meant_in(line.text) || names_die()
}

/// Returns how many lines at the start of an unnumbered list are titles rather than rows.
pub fn count_titles(lines: &[TextLine], is_bulleted: bool, limits: &Limits) -> usize {
    let [first, rest @ ..] = lines else { return 0 };
    let starts_with_die =
        |line: &TextLine| line.text.starts_with(['d', 'D']) && Heading::read(line.text).dice().is_some();
    let names_die = match Heading::read(first.text) {
        Heading::Dice { dice, name } => {
            let counts_rows = equally_likely_totals(&dice, limits) == Some(rest.len());
            let (is_capitalised, is_only_line_with_die) =
                (!name.starts_with(char::is_lowercase), !rest.iter().any(starts_with_die));
            (counts_rows && (is_capitalised || is_only_line_with_die))
                || (starts_with_die(first) && is_capitalised && is_only_line_with_die)
        }
        _ => false,
    };
    let has_only_blank_line_below =
        rest.len() > 1 && rest[0].follows_blank && !rest[1..].iter().any(|line| line.follows_blank);
    if rest.is_empty() || has_bullet_or_weight(first.text) {
        0
    } else if is_bulleted {
        lines.iter().take_while(|line| !has_bullet_or_weight(line.text)).count().min(rest.len())
    } else if is_clearly_title(first) || names_die || has_only_blank_line_below {
        1 + rest[..rest.len() - 1].iter().take_while(|line| after_hashes(line.text).is_some()).count()
    } else {
        0
    }
}
