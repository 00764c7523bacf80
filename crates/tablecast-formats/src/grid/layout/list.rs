//! Reads a section without keys, whose rows are weighted or all equally likely.

use std::collections::HashSet;

use tablecast::internal::model::{Weight, Written};
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::list_header::is_list_header;
use super::weight_checks::{check_percentages, warn_of_unused_weights};
use crate::grid::assemble::{ChosenBy, Collector, Draft, Entry};
use crate::grid::cells::{Cell, Line, cell, filled, has_same_text, is_blank, span_of, text_of, top_rows, width};
use crate::grid::context::{Context, Setting};
use crate::grid::recognise::{Heading, Key, equally_likely_totals, find_weights, is_total_row, parse_weight};
use crate::tags::Tag;
use crate::words::one_line;

/// Reads a section as one list. In a document, only a list with a row for each face of its header's die counts.
pub fn read_list(lines: &[Line], context: &Context, out: &mut Collector) -> Option<Draft> {
    let is_sheet = context.setting != Setting::Document;
    let weights = find_weights(lines).filter(|&(header, column)| match context.setting {
        Setting::Document => false,
        Setting::Sheet => true,
        Setting::PlainGrid => header == 0 && !are_measures(&lines[1..], column),
    });
    let known_header = || top_rows(lines).find(|(_, line)| line.iter().any(|cell| cell.is_header)).map(|(at, _)| at);
    let top = weights.map(|(header, _)| header).or_else(known_header).or_else(|| first_row_after_titles(lines))?;
    let mut draft = Draft { span: span_of(&lines[top]), ..Draft::default() };
    let below = &lines[top + 1..];
    let dice = dice_for_rows(&lines[top], below, out);
    if dice.is_none() && (!is_sheet || (weights.is_none() && has_dice_but_no_results(&lines[top], below))) {
        warn_if_headed_by_dice(&lines[top], below, out);
        return None;
    }
    let has_header = weights.is_some() || dice.is_some() || is_list_header(&lines[top], below, context, &mut draft);
    let (header, body) = if has_header { (&lines[top][..], below) } else { (&[][..], &lines[top..]) };
    let weights = weights.map(|(_, column)| column);
    let (body, notes) = body.split_at(weights.and_then(|column| footer_start(body, column)).unwrap_or(body.len()));
    let is_used = |column: &usize| Some(*column) != weights && body.iter().any(|line| !cell(line, *column).is_empty());
    let mut results: Vec<usize> = (0..width(body)).filter(is_used).collect();
    if results.len() > 1 && body.iter().all(|line| Key::read(cell(line, results[0])) != Key::Text || is_total_row(line))
    {
        if !has_header {
            let error = Diagnostic::error(Code::BadDice, "the numbers in the first column could be rolls or weights");
            draft.add_problem(
                error.with_help("add a header row that gives the dice, `weight` or another name"),
                draft.span,
            );
        }
        results.rotate_left(1);
    }
    draft.headers = results.iter().map(|&column| one_line(&cell(header, column).text)).collect();
    draft.name = draft.headers.first().filter(|header| weights.is_some() && !header.is_empty()).cloned();
    match weights {
        Some(column) => check_percentages(&mut draft, body, column),
        None if dice.is_none() && context.setting == Setting::Sheet => warn_of_unused_weights(&mut draft, header, body),
        None => {}
    }
    draft.dice = dice;
    draft.take_titles(&lines[..top]);
    let is_row = |line: &Line| line.iter().any(|cell| !cell.is_empty() || cell.settings.is_some());
    for line in body.iter().filter(|line| is_row(line) && !has_same_text(line, header)) {
        add_row(&mut draft, line, &results, weights.map(|column| cell(line, column)));
        out.spend_on(line).then_some(())?;
    }
    draft.notes.extend(notes.iter().map(|line| text_of(line)).filter(|note| !note.is_empty()));
    Some(draft)
}

/// Whether most cells under `Weight` are no numbers, and so say how heavy a thing is: `2 lb`, `light`.
fn are_measures(body: &[Line], column: usize) -> bool {
    let cells = body.iter().map(|line| cell(line, column)).filter(|cell| !cell.is_empty());
    cells.clone().filter(|cell| parse_weight(&cell.text).is_err()).count() * 2 > cells.count()
}

/// Whether the header names dice, but there are only numbers or nothing under it.
fn has_dice_but_no_results(header: &Line, below: &[Line]) -> bool {
    let is_dice = filled(header).next().is_some_and(|(_, cell)| Heading::read(&cell.text).is_bare_dice());
    is_dice && below.iter().flatten().all(|cell| Key::read(cell) != Key::Text)
}

/// Returns where the notes under a weighted table start. Every row must have a weight, and a blank row must follow.
///
/// ```text
/// Loot | Weight
/// rope | 2
///      |
/// From the old mine
/// ```
fn footer_start(body: &[Line], weights: usize) -> Option<usize> {
    let end = body.iter().rposition(|line| !cell(line, weights).is_empty())? + 1;
    let is_weighted = body[..end].iter().all(|line| is_blank(line) || !cell(line, weights).is_empty());
    (is_weighted && is_blank(body.get(end)?)).then_some(end)
}

fn add_row(draft: &mut Draft, line: &Line, results: &[usize], weight: Option<&Cell>) {
    if weight.is_some() && is_total_row(line) {
        return draft.notes.push(text_of(line));
    }
    let chosen_by = match weight.map(|cell| (cell.is_empty(), parse_weight(&cell.text), cell.span)) {
        None | Some((true, ..)) => ChosenBy::Weight(Weight::default()),
        Some((_, Ok(weight), _)) => ChosenBy::Weight(weight),
        Some((_, Err(error), span)) => return draft.add_problem(error, span),
    };
    let cells: Vec<_> = results.iter().map(|&column| cell(line, column).clone()).collect();
    draft.entries.push(Entry::new(chosen_by, cells, span_of(line)));
}

/// Returns the first row that is neither a title nor a `# ` comment. A title is a single cell that ends in a tag or
/// is above wider rows, or a first row that has the only blank row under it.
///
/// ```text
/// Villagers
/// Name | Job
/// Ada  | cooper
/// ```
fn first_row_after_titles(lines: &[Line]) -> Option<usize> {
    let is_comment = |(_, line): &(usize, &Line)| cell(line, 0).text.starts_with("# ") && filled(line).count() == 1;
    let rows: Vec<_> = top_rows(lines).skip_while(is_comment).collect();
    let wide = rows.iter().position(|(_, line)| filled(line).count() > 1);
    let has_blank_row_below = |&(index, _): &(usize, &Line)| lines.get(index + 1).is_some_and(|next| is_blank(next));
    let titles = match wide {
        _ if rows.len() > 1 && filled(rows[0].1).count() == 1 && Tag::is_meant_in(&text_of(rows[0].1)) => 1,
        Some(count)
            if count <= 4 && rows[count..].iter().filter(|it| filled(it.1).count() > 1).count() * 2 > rows.len() =>
        {
            count
        }
        _ => usize::from(
            rows.len() > 2 && has_blank_row_below(&rows[0]) && !rows[1..rows.len() - 1].iter().any(has_blank_row_below),
        ),
    };
    rows.get(titles).map(|&(index, _)| index)
}

/// Returns the die in the header, if there is exactly one row for each of its totals.
///
/// ```text
/// d2 Birds
/// owl
/// wren
/// ```
fn dice_for_rows(header: &Line, body: &[Line], out: &Collector) -> Option<Written> {
    let (_, first) = filled(header).next()?;
    let written = Heading::read(&first.text).dice()?.to_owned();
    let totals = equally_likely_totals(&written, out.limits())?;
    let is_dice = |line: &&Line| Heading::read(&cell(line, 0).text).dice().is_some();
    let rows = body.iter().filter(|line| !is_blank(line));
    (rows.clone().count() == totals && rows.filter(is_dice).count() * 2 < totals)
        .then(|| Written::new(written, first.span))
}

/// Warns of a table that cannot be read, although its first header says that it is rolled on.
///
/// ```text
/// Roll      | Sky
/// 1 to four | rain
/// 5 or so   | sun
/// ```
fn warn_if_headed_by_dice(header: &Line, body: &[Line], out: &mut Collector) {
    let first = cell(header, 0);
    let heading = Heading::read(&first.text);
    let numbers = body.iter().map(|line| cell(line, 0)).filter(|it| it.text.starts_with(|c: char| c.is_ascii_digit()));
    let has_broken_keys =
        numbers.clone().count() * 2 > body.len() && numbers.clone().any(|it| Key::read(it) == Key::Text);
    let is_titled_list = heading.dice().is_some() && filled(header).count() == 1 && first.text.starts_with(['d', 'D']);
    let has_only_dice = filled(header).filter(|(_, cell)| Heading::read(&cell.text).is_bare_dice()).count() == 1;
    let has_words = |line: &Line| line.iter().skip(1).any(|cell| cell.text.contains(char::is_alphabetic));
    let is_matrix = header.len() > 2 && !has_words(header) && !body.iter().any(has_words);
    if (heading.is_bare_dice() && has_only_dice && !is_matrix)
        || (heading.is_rolled() && has_broken_keys)
        || (is_titled_list && body.len() > 1)
    {
        let message =
            format!("this table was skipped: under {} are no rows with a range and a result", quote(&first.text));
        out.report(
            Diagnostic::warning(Code::Skipped, message).with_help("write them like `7`, `3-5` or `10+`"),
            first.span,
        );
    }
}

/// Makes a table of each column, if the columns are separate lists of different lengths.
///
/// ```text
/// Male | Surname
/// Al   | Cox
/// Bo   | Fry
///      | Hay
/// ```
pub fn split_uneven_columns(draft: Draft) -> Vec<Draft> {
    let cells = |column| draft.entries.iter().map(move |entry| cell(&entry.cells, column));
    let length = |column| {
        let length = cells(column).take_while(|cell| !cell.is_empty()).count();
        (length > 1 && !draft.headers[column].is_empty() && cells(column).skip(length).all(Cell::is_empty))
            .then_some(length)
    };
    let lengths: Vec<usize> = (0..draft.headers.len()).map(length).collect::<Option<_>>().unwrap_or_default();
    // The rows of one table may leave their last cells empty, but not their first.
    let is_uneven = lengths.first().is_some_and(|&first| first < draft.entries.len())
        || lengths.iter().collect::<HashSet<_>>().len() > 2;
    if draft.dice.is_some() || !draft.problems.is_empty() || !is_uneven {
        return vec![draft];
    }
    let entry = |cell: &Cell| Entry::new(ChosenBy::Weight(Weight::default()), vec![cell.clone()], cell.span);
    let table = |(column, (header, length)): (usize, (&String, usize))| Draft {
        name: Some(header.clone()),
        span: draft.span,
        notes: draft.title.iter().chain(&draft.notes).filter(|_| column == 0).cloned().collect(),
        headers: vec![header.clone()],
        entries: cells(column).take(length).map(entry).collect(),
        ..Draft::default()
    };
    draft.headers.iter().zip(lengths).enumerate().map(table).collect()
}
