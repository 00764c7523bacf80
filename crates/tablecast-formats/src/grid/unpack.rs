//! Grids that pack two things where one belongs: a key and its result in one cell, or several
//! weighted tables on one sheet.

use super::sections::has_same_text;
use super::weights::{find_weights, is_weight_header};
use super::{Cell, Heading, Line, Setting, cell, filled, is_blank, width};
use crate::text::leading_key;

/// The grid with each column of cells such as `1. Ash` made into two, if all its columns are so.
pub fn keys_apart(lines: &[Line], setting: Setting) -> Option<Vec<Line>> {
    let top = lines.iter().position(|line| !is_blank(line))?;
    let has_header = filled(&lines[top]).all(|(_, cell)| leading_key(&cell.text).is_none());
    let names_dice = |cell: &Cell| Heading::read(&cell.text).dice().is_some();
    let is_rolled = has_header && lines[top].iter().any(names_dice);
    let head = |cell: &Cell| match names_dice(cell) {
        true => [cell.clone(), Cell::default()],
        false if setting == Setting::Sheet => [Cell::default(), cell.clone()],
        // Among prose, numbers under a header such as `Steps` are rolls only if something says so.
        false => [cell.clone(), cell.clone()],
    };
    let halves = |cell: &Cell| match leading_key(&cell.text) {
        Some(key) if (key.is_marked || is_rolled) && !key.rest.is_empty() => {
            let written = cell.text[..cell.text.len() - key.rest.len()].trim_end_matches([' ', '-', '–', '—', '=']);
            Some([written, key.rest].map(|text| Cell::new(text, cell.span)))
        }
        _ => cell.is_empty().then(Default::default),
    };
    let body = &lines[top + usize::from(has_header)..];
    let header = has_header.then(|| Some(lines[top].iter().flat_map(head).collect()));
    let rows = body.iter().map(|line| Some(line.iter().map(halves).collect::<Option<Vec<_>>>()?.concat()));
    header.into_iter().chain(rows).collect()
}

/// A grid for each column headed `weight`, whether they stand side by side or one below another.
pub fn weighted_tables(lines: Vec<Line>) -> Vec<Vec<Line>> {
    side_by_side(lines).into_iter().flat_map(stacked).collect()
}

fn side_by_side(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let header = find_weights(&lines).map_or(&[][..], |(header, _)| &lines[header]);
    let weights: Vec<usize> = filled(header).filter(|(_, it)| is_weight_header(&it.text)).map(|it| it.0).collect();
    if weights.len() < 2 {
        return vec![lines];
    }
    let come_first = filled(header).next().is_some_and(|(column, _)| column == weights[0]);
    let between = |pair: &[usize]| {
        let gap = (pair[0]..pair[1]).find(|&column| cell(header, column).is_empty());
        gap.unwrap_or(if come_first { pair[1] } else { pair[0] + 1 })
    };
    let bounds: Vec<usize> = [0].into_iter().chain(weights.windows(2).map(between)).chain([width(&lines)]).collect();
    let part = |line: &Line, pair: &[usize]| line.iter().take(pair[1]).skip(pair[0]).cloned().collect();
    bounds.windows(2).map(|pair| lines.iter().map(|line| part(line, pair)).collect()).collect()
}

fn stacked(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    let Some((mut header, column)) = find_weights(&lines) else { return vec![lines] };
    let mut starts = Vec::new();
    for row in header + 2..lines.len() {
        if is_weight_header(&cell(&lines[row], column).text) {
            let has_title = filled(&lines[row - 1]).count() == 1 && is_blank(&lines[row - 2]);
            if has_title || !has_same_text(&lines[row], &lines[header]) {
                starts.push(row - usize::from(has_title));
                header = row;
            }
        }
    }
    let mut tables: Vec<_> = starts.into_iter().rev().map(|start| lines.split_off(start)).collect();
    tables.push(lines);
    tables.reverse();
    tables
}
