//! Grids without ranges: rows that are weighted, or all as likely.

use std::collections::HashSet;

use tablecast::internal::model::{Weight, Written};
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::header::is_header;
use super::keys::Key;
use super::rows::is_sum;
use super::sections::{has_same_text, top_rows};
use super::weights::{check_percentages, find_weights, parse_weight, tell_of_unused};
use super::{Cell, Claim, Collector, Context, Draft, Entry, Heading, Line, Setting};
use super::{cell, faces, filled, is_blank, one_line, span_of, text_of, width};

pub fn read(lines: &[Line], context: &Context, out: &mut Collector) -> Option<Draft> {
    let is_sheet = context.setting == Setting::Sheet;
    let weights = find_weights(lines).filter(|_| is_sheet);
    let top = weights.map(|(header, _)| header).or_else(|| first_row(lines))?;
    let mut draft = Draft { span: span_of(&lines[top]), ..Draft::default() };
    let below = &lines[top + 1..];
    let dice = dice_for_rows(&lines[top], below, out);
    if dice.is_none() && (!is_sheet || (weights.is_none() && lacks_rows(&lines[top], below))) {
        warn_if_headed_by_dice(&lines[top], out);
        return None;
    }
    let has_header = weights.is_some() || dice.is_some() || is_header(&lines[top], below, context, &mut draft);
    let (header, body) = if has_header { (&lines[top][..], below) } else { (&[][..], &lines[top..]) };
    let weights = weights.map(|(_, column)| column);
    let (body, notes) = body.split_at(weights.and_then(|column| footer(body, column)).unwrap_or(body.len()));
    let is_used = |column: &usize| Some(*column) != weights && body.iter().any(|line| !cell(line, *column).is_empty());
    let mut results: Vec<usize> = (0..width(body)).filter(is_used).collect();
    if results.len() > 1 && body.iter().all(|line| Key::read(cell(line, results[0])) != Key::Text || is_sum(line)) {
        if !has_header {
            let error = Diagnostic::error(Code::BadDice, "the numbers in the first column could be rolls or weights");
            draft.note(error.with_help("add a header row that gives the dice, `weight` or another name"), draft.span);
        }
        results.rotate_left(1);
    }
    draft.headers = results.iter().map(|&column| one_line(&cell(header, column).text)).collect();
    draft.name = draft.headers.first().filter(|header| weights.is_some() && !header.is_empty()).cloned();
    match weights {
        Some(column) => check_percentages(&mut draft, body, column),
        None if dice.is_none() => tell_of_unused(&mut draft, header, body),
        None => {}
    }
    draft.dice = dice;
    draft.take_titles(&lines[..top]);
    for line in body.iter().filter(|line| !is_blank(line) && !has_same_text(line, header)) {
        add_row(&mut draft, line, &results, weights.map(|column| cell(line, column)));
        out.spend_on(line).then_some(())?;
    }
    draft.notes.extend(notes.iter().map(|line| text_of(line)).filter(|note| !note.is_empty()));
    Some(draft)
}

/// Whether it is headed by dice, and has no results under that.
fn lacks_rows(header: &Line, below: &[Line]) -> bool {
    let is_dice = filled(header).next().is_some_and(|(_, cell)| Heading::read(&cell.text).is_bare_dice());
    is_dice && below.iter().flatten().all(|cell| Key::read(cell) != Key::Text)
}

/// Where notes start that a blank row sets off from rows which all have weights.
fn footer(body: &[Line], weights: usize) -> Option<usize> {
    let end = body.iter().rposition(|line| !cell(line, weights).is_empty())? + 1;
    let is_weighted = body[..end].iter().all(|line| is_blank(line) || !cell(line, weights).is_empty());
    (is_weighted && is_blank(body.get(end)?)).then_some(end)
}

fn add_row(draft: &mut Draft, line: &Line, results: &[usize], weight: Option<&Cell>) {
    if weight.is_some() && is_sum(line) {
        return draft.notes.push(text_of(line));
    }
    let claim = match weight.map(|cell| (cell.is_empty(), parse_weight(&cell.text), cell.span)) {
        None | Some((true, ..)) => Claim::Weight(Weight::default()),
        Some((_, Ok(weight), _)) => Claim::Weight(weight),
        Some((_, Err(error), span)) => return draft.note(error, span),
    };
    let cells = results.iter().map(|&column| cell(line, column).clone()).collect();
    draft.entries.push(Entry::new(claim, cells, span_of(line)));
}

/// The first row that is no title.
fn first_row(lines: &[Line]) -> Option<usize> {
    let is_comment = |(_, line): &(usize, &Line)| cell(line, 0).text.starts_with("# ") && filled(line).count() == 1;
    let rows: Vec<_> = top_rows(lines).skip_while(is_comment).collect();
    let wide = rows.iter().position(|(_, line)| filled(line).count() > 1);
    let is_set_off = |&(index, _): &(usize, &Line)| lines.get(index + 1).is_some_and(|next| is_blank(next));
    let titles = match wide {
        Some(count)
            if count <= 4 && rows[count..].iter().filter(|it| filled(it.1).count() > 1).count() * 2 > rows.len() =>
        {
            count
        }
        _ => usize::from(rows.len() > 2 && is_set_off(&rows[0]) && !rows[1..rows.len() - 1].iter().any(is_set_off)),
    };
    rows.get(titles).map(|&(index, _)| index)
}

/// The die in a header, if there is a row for each of its totals.
fn dice_for_rows(header: &Line, body: &[Line], out: &Collector) -> Option<Written> {
    let (_, first) = filled(header).next()?;
    let written = Heading::read(&first.text).dice()?.to_owned();
    let totals = faces(&written, out.limits())?;
    let is_dice = |line: &&Line| Heading::read(&cell(line, 0).text).dice().is_some();
    let rows = body.iter().filter(|line| !is_blank(line));
    (rows.clone().count() == totals && rows.filter(is_dice).count() * 2 < totals)
        .then(|| Written::new(written, first.span))
}

fn warn_if_headed_by_dice(header: &Line, out: &mut Collector) {
    let mut dice = filled(header).filter(|(_, cell)| Heading::read(&cell.text).is_bare_dice());
    if let (Some((0, first)), None) = (dice.next(), dice.next()) {
        let message =
            format!("this table was skipped: under {} are no rows with a range and a result", quote(&first.text));
        out.report(
            Diagnostic::warning(Code::Skipped, message).with_help("write them like `7`, `3-5` or `10+`"),
            first.span,
        );
    }
}

/// A table for each column, if the columns are lists of different lengths and not the parts of rows.
pub fn columns_apart(draft: Draft) -> Vec<Draft> {
    let cells = |column| draft.entries.iter().map(move |entry| cell(&entry.cells, column));
    let length = |column| {
        let length = cells(column).take_while(|cell| !cell.is_empty()).count();
        (length > 1 && !draft.headers[column].is_empty() && cells(column).skip(length).all(Cell::is_empty))
            .then_some(length)
    };
    let lengths: Vec<usize> = (0..draft.headers.len()).map(length).collect::<Option<_>>().unwrap_or_default();
    // Rows may lack a last part, but not their first.
    let is_ragged = lengths.first().is_some_and(|&first| first < draft.entries.len())
        || lengths.iter().collect::<HashSet<_>>().len() > 2;
    if draft.dice.is_some() || !draft.problems.is_empty() || !is_ragged {
        return vec![draft];
    }
    let entry = |cell: &Cell| Entry::new(Claim::Weight(Weight::default()), vec![cell.clone()], cell.span);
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
