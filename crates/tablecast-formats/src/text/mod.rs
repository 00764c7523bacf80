//! Plain text: a row on each line, bare, bulleted, weighted or numbered.

mod folded;
mod hyphens;
mod keyed;
mod numbered;
mod run_in;
mod trailing;

use std::sync::Arc;

pub use keyed::leading_key;
use tablecast::Limits;
use tablecast::internal::model::{File, Weight, Written};
use tablecast::internal::{Dice, Source, Span};

use crate::decode;
use crate::grid::{Cell, Claim, Collector, Context, Draft, Entry, Heading, Setting, faces, one_line, parse_weight};

const BULLETS: [char; 12] = ['-', '*', '+', '•', '◦', '▪', '‣', '·', '●', '■', '–', '—'];

/// A line that is not blank.
#[derive(Clone, Copy)]
struct TextLine<'t> {
    text: &'t str,
    start: usize,
    follows_blank: bool,
    is_underlined: bool,
}

impl TextLine<'_> {
    fn span(&self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// A cell of what is left when its start is taken off.
    fn cell(&self, rest: &str) -> Cell {
        let rest = rest.trim_start();
        Cell::new(rest, Span::new(self.start + self.text.len() - rest.len(), self.start + self.text.len()))
    }
}

fn text_lines(text: &str) -> Vec<TextLine<'_>> {
    let mut lines: Vec<TextLine> = Vec::new();
    let mut follows_blank = false;
    for (start, line) in decode::lines(text) {
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let text = line.trim_matches(is_space);
        let is_rule = text.len() > 2 && text.chars().all(|c| "-=_".contains(c));
        if let (Some(last), true) = (lines.last_mut(), is_rule && !follows_blank) {
            last.is_underlined = true;
        }
        if !text.is_empty() && !is_rule {
            let start = start + line.len() - line.trim_start_matches(is_space).len();
            lines.push(TextLine { text, start, follows_blank, is_underlined: false });
        }
        follows_blank = text.is_empty() || is_rule;
    }
    lines
}

pub fn read(source: &Arc<Source>, limits: &Limits) -> File {
    let mut out = Collector::new(source, limits);
    let context = Context::new(Setting::Sheet, source);
    if out.spend(source.text.matches('\n').count().saturating_mul(4 * Collector::CELL_SIZE)) {
        let lines = run_in::take_apart(text_lines(&source.text));
        let drafts = numbered::read(&lines, &context, limits)
            .or_else(|| Some(vec![trailing::read(&lines, &context, limits)?]))
            .unwrap_or_else(|| lists(&lines, limits));
        out.add(drafts, &context);
    }
    out.finish_with_tables()
}

/// Whether lines are numbered, bulleted or weighted, which the rows of a sheet are not.
pub fn has_marked_rows(text: &str) -> bool {
    let lines = run_in::take_apart(text_lines(&text[..text.floor_char_boundary(64 << 10)]));
    numbered::is_numbered(&lines) || lines.iter().filter(|line| is_marked(line.text)).count() * 2 > lines.len()
}

/// Whether commas or semicolons only stand between numbered entries.
pub fn has_run_in_rows(text: &str) -> bool {
    let lines = text_lines(&text[..text.floor_char_boundary(64 << 10)]);
    lines.len() < run_in::take_apart(lines).len()
}

/// Whether tabs only indent the lines or follow their bullets.
pub fn has_indented_rows(text: &str) -> bool {
    !text.lines().any(|line| line.trim().trim_start_matches(BULLETS).trim_start().contains('\t'))
}

fn after_bullet(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(BULLETS)?;
    (rest.starts_with(char::is_whitespace) || !text.starts_with(['-', '*', '+', '–', '—'])).then(|| rest.trim_start())
}

/// The weight and the rest of `3##Orcs`.
fn weighted(text: &str) -> Option<(&str, &str)> {
    let (weight, rest) = text.split_once("##")?;
    let is_number = weight.trim().chars().all(|c| c.is_ascii_digit() || ".,-%".contains(c));
    (is_number && !weight.is_empty() && !rest.starts_with('#')).then_some((weight.trim(), rest))
}

fn is_marked(text: &str) -> bool {
    after_bullet(text).is_some() || weighted(text).is_some()
}

fn after_hashes(text: &str) -> Option<&str> {
    text.strip_prefix('#').map(|rest| rest.trim_start_matches('#')).filter(|rest| rest.starts_with(' '))
}

/// Fills in the title, the dice and the description from the lines above the rows.
fn take_titles(draft: &mut Draft, lines: &[TextLine]) {
    for line in lines {
        let text = one_line(after_hashes(line.text).unwrap_or(line.text).trim_end_matches(':'));
        let name = match Heading::read(&text) {
            Heading::Dice { dice, name }
                if draft.dice.is_none() && (draft.title.is_none() || name.is_empty() || text.starts_with(&dice)) =>
            {
                draft.dice = Some(Written::new(dice, line.span()));
                name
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

/// One list, or one for each title.
fn lists(lines: &[TextLine], limits: &Limits) -> Vec<Draft> {
    let is_bulleted = lines.iter().filter(|line| after_bullet(line.text).is_some()).count() * 2 >= lines.len();
    let starts_list = |index: usize| {
        let (line, next) = (&lines[index], lines.get(index + 1));
        let is_title =
            is_plain_title(line) || (is_bulleted && next.is_some_and(|next| after_bullet(next.text).is_some()));
        line.follows_blank && next.is_some() && !is_marked(line.text) && is_title && !is_plain_title(&lines[index - 1])
    };
    let mut bounds: Vec<usize> = (0..lines.len()).filter(|&index| index == 0 || starts_list(index)).collect();
    bounds.push(lines.len());
    bounds.windows(2).map(|pair| list(&lines[pair[0]..pair[1]], is_bulleted, limits)).collect()
}

/// A line that is a title whatever follows it. `d8 Weather` is one, and `d6 rats` is a row.
fn is_plain_title(line: &TextLine) -> bool {
    let names_die = || match Heading::read(line.text) {
        Heading::Dice { name, .. } => {
            line.follows_blank && line.text.starts_with(['d', 'D']) && name.starts_with(char::is_uppercase)
        }
        _ => false,
    };
    line.is_underlined || after_hashes(line.text).is_some() || line.text.ends_with(':') || names_die()
}

fn count_titles(lines: &[TextLine], is_bulleted: bool, limits: &Limits) -> usize {
    let [first, rest @ ..] = lines else { return 0 };
    let starts_with_die =
        |line: &TextLine| line.text.starts_with(['d', 'D']) && Heading::read(line.text).dice().is_some();
    let names_die = match Heading::read(first.text) {
        Heading::Dice { dice, name } => {
            let counts_rows = faces(&dice, limits) == Some(rest.len());
            let (is_titled, is_alone) = (!name.starts_with(char::is_lowercase), !rest.iter().any(starts_with_die));
            (counts_rows && (is_titled || is_alone)) || (starts_with_die(first) && is_titled && is_alone)
        }
        _ => false,
    };
    let is_set_off = rest.len() > 1 && rest[0].follows_blank && !rest[1..].iter().any(|line| line.follows_blank);
    if rest.is_empty() || is_marked(first.text) {
        0
    } else if is_bulleted {
        lines.iter().take_while(|line| !is_marked(line.text)).count().min(rest.len())
    } else if is_plain_title(first) || names_die || is_set_off {
        1 + rest[..rest.len() - 1].iter().take_while(|line| after_hashes(line.text).is_some()).count()
    } else {
        0
    }
}

fn list(lines: &[TextLine], is_bulleted: bool, limits: &Limits) -> Draft {
    let (titles, rows) = lines.split_at(count_titles(lines, is_bulleted, limits));
    let mut draft = Draft { span: lines[0].span(), ..Draft::default() };
    take_titles(&mut draft, titles);
    for line in rows {
        let bulleted = after_bullet(line.text);
        let text = bulleted.unwrap_or(line.text);
        let runs_on = is_bulleted && bulleted.is_none() && !line.follows_blank;
        match (weighted(text), draft.entries.last_mut()) {
            (Some((weight, rest)), _) => match parse_weight(weight) {
                Ok(weight) => draft.entries.push(Entry::new(Claim::Weight(weight), vec![line.cell(rest)], line.span())),
                Err(error) => draft.note(error, line.span()),
            },
            (None, Some(last)) if runs_on => run_on(last, line),
            _ => draft.entries.push(Entry::new(Claim::Weight(Weight::default()), vec![line.cell(text)], line.span())),
        }
    }
    // Without numbers, the dice can only agree with the rows or contradict them.
    let is_even =
        draft.entries.iter().all(|it| matches!(it.claim, Claim::Weight(weight) if weight == Weight::default()));
    let count = draft.entries.len();
    let totals = |dice: &Written| {
        Dice::parse(&dice.text, limits)
            .map(|it| it.bounds())
            .is_ok_and(|(low, high)| high.abs_diff(low) == count as u64 - 1)
    };
    draft.dice = draft
        .dice
        .take()
        .filter(|dice| is_even && count > 0 && (faces(&dice.text, limits) == Some(count) || totals(dice)));
    draft
}

/// Joins a wrapped line to its row.
fn run_on(entry: &mut Entry, line: &TextLine) {
    let cell = &mut entry.cells[0];
    let (kept, between) = hyphens::joint(&cell.text, line.text);
    cell.text.truncate(kept.len());
    cell.append(between, &line.cell(line.text));
    entry.span = entry.span.to(line.span());
}
