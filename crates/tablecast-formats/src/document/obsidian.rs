//! Obsidian's own syntax: comments, block ids, and the rolls of its Dice Roller plugin, which are written as inline code:
//! `dice: 1d4+2` and `dice: [[Note#^id]]`.

use std::ops::Range;

use tablecast::Limits;
use tablecast::internal::model::{File, Row};
use tablecast::internal::notation::{Directive, Target, Text};
use tablecast::internal::spelling::released_key_for;
use tablecast::internal::{Diagnose, Span};

use crate::foreign_dice::obsidian::{after_prefix, formula, header_dice, is_flag, split_at_bars};
use crate::foreign_dice::{self, Unrollable};
use crate::spans::is_inside;

/// Returns the id of the table that has the line `^block` under it in this note.
pub fn table_id(note: &str, block: &str) -> String {
    format!("{}^{}", released_key_for(note), released_key_for(block))
}

/// Converts inline code in this note to the text notation. A roll that has no translation keeps its backticks, by which
/// [`report_unrolled`] finds it.
pub fn code_to_notation(code: String, note: &str) -> String {
    match after_prefix(&code).map(|written| roll(written, note)) {
        Some(Ok(text)) => text.to_string(),
        Some(Err(_)) => format!("`{code}`"),
        None => code,
    }
}

/// Returns the formula in the header of a lookup table, such as `dice: 1d6`, which is not to be read as Markdown.
pub fn lookup_header(cell: &str) -> Option<String> {
    let bare = cell.trim_matches('`');
    header_dice(bare).map(|_| bare.to_owned())
}

fn roll(written: &str, note: &str) -> Result<Text<'static>, Unrollable> {
    match Link::find(written) {
        Some(link) => link.roll(note).map(Text::from),
        None if written.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'd').starts_with('#') => {
            Err("it picks from the notes that have a tag".into())
        }
        None => formula(written)?.into_text(&Limits::default()),
    }
}

/// A roll on a link. `2d[[Folder/Note#^id]]|Column` rolls twice on that table and shows one column.
struct Link<'t> {
    count: &'t str,
    address: String,
    options: &'t str,
}

impl<'t> Link<'t> {
    /// Finds a wiki link or a Markdown link, with what stands before and after it.
    fn find(written: &'t str) -> Option<Link<'t>> {
        if let Some((count, rest)) = written.split_once("[[") {
            let (inside, options) = rest.split_once("]]")?;
            return Some(Link { count, address: split_at_bars(inside).next()?.to_owned(), options });
        }
        let (before, rest) = written.split_once("](")?;
        let end = rest.find('^').map_or(rest.find(')'), |block| Some(block + rest[block..].find(')')?))?;
        let address = percent_encoding::percent_decode_str(rest[..end].trim_matches(['<', '>'])).decode_utf8_lossy();
        Some(Link { count: before.rsplit_once('[')?.0, address: address.into_owned(), options: &rest[end + 1..] })
    }

    fn roll(&self, own_note: &str) -> Result<Directive<'static>, Unrollable> {
        let dice = |written: &str| Ok::<_, Unrollable>(formula(written)?.into_dice(&Limits::default())?.to_string());
        let no_block = "it picks a part of a note; link to a table's block id, as in `[[Note#^id]]`";
        let (path, block) = self.address.split_once('^').ok_or(no_block)?;
        let note = path.rsplit('/').next().unwrap_or(path).trim_end_matches('#').trim_end_matches(".md");
        let id = table_id(if note.is_empty() { own_note } else { note }, block);
        let count = match self.count.trim().trim_end_matches(['d', 'D']) {
            "" | "1" => None,
            count => Some(dice(count)?),
        };
        let (mut column, mut lookup) = (None, None);
        for option in split_at_bars(self.options).filter(|option| !is_flag(option)) {
            match option.strip_prefix("lookup=") {
                Some(written) => lookup = Some(format!("({})", dice(written)?)),
                None if option == "xy" => return Err("it picks a column at random".into()),
                None if column.is_some() => return Err("it names two columns".into()),
                None => column = Some(option.into()),
            }
        }
        let (roll, count) = (lookup.as_deref(), count.as_deref());
        Ok(Directive::table(&Target { column, roll, count, ..Target::of_table(&id) }))
    }
}

/// Returns the byte range of each roll in a line, from its opening backtick up to its closing one.
pub fn find_rolls(line: &str) -> Vec<Range<usize>> {
    let place = |(start, _): (usize, &str)| {
        let end = start + 1 + line[start + 1..].find('`')?;
        after_prefix(&line[start + 1..end]).map(|_| start..end)
    };
    line.match_indices("`dice").filter_map(place).collect()
}

/// Gives an error to each table whose header has dice with no translation, and a warning for each such roll in a row.
pub fn report_unrolled(mut file: File) -> File {
    if !file.source.text.contains("dice") {
        return file;
    }
    for table in &mut file.tables {
        let mut warnings = Vec::new();
        for subtable in &mut table.subtables {
            if let Some(dice) = &subtable.dice
                && let Some(Err(reason)) = header_dice(&dice.text)
            {
                subtable.problems.push(reason.error(&dice.text).at(&file.source, dice.span));
                subtable.dice = None;
            }
            for (text, span) in subtable.rows.iter().flat_map(texts) {
                for code in find_rolls(text).into_iter().map(|place| &text[place.start + 1..place.end]) {
                    let reason = after_prefix(code).and_then(|written| roll(written, "").err());
                    warnings.extend(reason.map(|reason| (reason.warning(code), span)));
                }
            }
        }
        foreign_dice::report(warnings, table, &file.source, &mut file.problems);
    }
    file
}

/// Returns a row's label, description and other columns.
fn texts(row: &Row) -> impl Iterator<Item = (&str, Span)> {
    let details = row.details();
    let description = details.description.iter().map(|it| (it.text.as_str(), it.span));
    let columns = details.fields.iter().filter_map(|field| Some((field.value.as_str()?, field.span)));
    let others = description.chain(columns).filter(|(text, _)| *text != row.label);
    [(row.label.as_str(), row.label_span)].into_iter().chain(others)
}

/// Returns the byte range of each `%%comment%%` whose marks are outside `code`.
pub fn comments(text: &str, code: &[Range<usize>]) -> Vec<Range<usize>> {
    // `d%%` is a die, and `50%%` a percentage in a template.
    let can_open = |at: usize| {
        let word = text[..at].rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        word.is_empty() || !word.trim_end_matches(['d', 'D']).bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut marks = text.match_indices("%%").map(|(at, _)| at).filter(|&at| !is_inside(code, at));
    std::iter::from_fn(|| Some(marks.find(|&at| can_open(at))?..marks.next()? + 2)).collect()
}

/// Removes the comments from a cell or a line.
pub fn without_comments(text: &str) -> String {
    let ticks: Vec<usize> = text.match_indices('`').map(|(at, _)| at).collect();
    let code: Vec<_> = ticks.chunks_exact(2).map(|pair| pair[0]..pair[1]).collect();
    let (mut out, mut at) = (String::new(), 0);
    for comment in comments(text, &code) {
        let before = &text[at..comment.start];
        out.push_str(if text[comment.end..].starts_with(' ') { before.trim_end() } else { before });
        at = comment.end;
    }
    out + &text[at..]
}

/// Adds the comments that are blocks of their own, and so may hold whole tables, to the ranges that are not read.
pub fn hide_comment_blocks(text: &str, hidden: &mut Vec<Range<usize>>) {
    let is_block = |comment: &Range<usize>| {
        let before = text[..comment.start].trim_end_matches([' ', '\t', '>']);
        (before.is_empty() || before.ends_with('\n')) && text[comment.clone()].contains('\n')
    };
    let blocks: Vec<_> = comments(text, hidden).into_iter().filter(is_block).collect();
    hidden.retain(|range| !is_inside(&blocks, range.start));
    hidden.extend(blocks);
    hidden.sort_by_key(|range| (range.start, range.end));
}
