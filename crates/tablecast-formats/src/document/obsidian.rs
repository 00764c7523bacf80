//! The rolls of Obsidian's Dice Roller plugin, written as inline code: `dice: 1d4+2` and `dice: [[Note#^id]]`.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::notation::{Directive, Target, Text};
use tablecast::internal::spelling::released_key_for;

/// Returns the id of the table that has the line `^block` under it in this note.
pub fn table_id(note: &str, block: &str) -> String {
    format!("{}^{}", released_key_for(note), released_key_for(block))
}

/// Converts inline code in this note to a directive, or returns `None` if the code is not a roll.
pub fn directive(code: &str, note: &str) -> Option<String> {
    let formula = code.strip_prefix("dice:").or(code.strip_prefix("dice-mod:"))?.trim();
    let dice = formula.split('|').next()?.trim();
    let directive = match formula.split_once("[[") {
        Some((count, link)) => table_roll(count.trim(), link, note),
        None => is_dice(dice).then(|| Directive::new("roll", [Text::literal(dice)])),
    };
    Some(directive?.to_string())
}

fn is_dice(text: &str) -> bool {
    Dice::parse(text, &Limits::default()).is_ok()
}

/// Converts a roll on a table. `2d[[Folder/Note#^id]]|Column` rolls twice on that table and shows one column.
fn table_roll(count: &str, link: &str, own_note: &str) -> Option<Directive<'static>> {
    const FLAGS: [&str; 8] = ["", "nodice", "noform", "form", "noparens", "render", "norender", "avg"];
    let (link, options) = link.split_once("]]").filter(|(_, rest)| rest.is_empty() || rest.starts_with('|'))?;
    let (path, block) = link.split('|').next()?.split_once('^')?;
    let note = path.rsplit('/').next()?.trim_end_matches('#').trim_end_matches(".md");
    let id = table_id(if note.is_empty() { own_note } else { note }, block);
    let column = options.split('|').map(str::trim).find(|option| !FLAGS.contains(option));
    let count = Some(count.strip_suffix('d').unwrap_or(count)).filter(|count| !matches!(*count, "" | "1"));
    let is_valid = count.is_none_or(|count| count.parse::<u16>().is_ok() || is_dice(count));
    is_valid.then(|| Directive::table(&Target { column: column.map(Into::into), count, ..Target::of_table(&id) }))
}

/// Returns the byte range of each roll in a line.
pub fn find_rolls(line: &str) -> Vec<std::ops::Range<usize>> {
    let place = |(start, _): (usize, &str)| Some(start..start + 1 + line[start + 1..].find('`')?);
    line.match_indices("`dice:").filter_map(place).collect()
}
