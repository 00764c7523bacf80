//! Several weighted tables on one sheet.

use crate::grid::cells::{Line, cell, filled, has_same_text, is_blank, width};
use crate::grid::recognise::{Heading, find_weights, is_weight_header};

/// Returns a grid for each column headed `weight`, whether the tables are side by side or one below another.
pub fn split_weighted_tables(lines: Vec<Line>) -> Vec<Vec<Line>> {
    split_at_weight_columns(lines).into_iter().flat_map(split_at_weight_headers).collect()
}

/// Cuts at a blank row between a table with dice and a table with weights, which are read in different ways.
///
/// ```text
/// d2   | Sky
/// 1-2  | rain
///
/// Omen | Weight
/// crow | 2
/// ```
pub fn split_dice_from_weights(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    let goes_by_weight = |header: &Line| {
        let has_dice = filled(header).any(|(_, it)| Heading::read(&it.text).dice().is_some());
        (has_dice || filled(header).any(|(_, it)| is_weight_header(&it.text))).then_some(!has_dice)
    };
    // Where each block of rows starts, and whether its header, which may be under a title, has weights.
    let blocks = (0..lines.len()).filter(|&at| !is_blank(&lines[at]) && (at == 0 || is_blank(&lines[at - 1])));
    let header = |at: usize| lines[at..].iter().take(2).find(|line| filled(line).count() > 1);
    let mut kinds: Vec<_> = blocks.filter_map(|at| Some((at, goes_by_weight(header(at)?)?))).collect();
    kinds.dedup_by_key(|(_, is_weighted)| *is_weighted);
    let mut parts: Vec<_> = kinds.iter().skip(1).rev().map(|&(start, _)| lines.split_off(start)).collect();
    parts.push(lines);
    parts.reverse();
    parts
}

/// Cuts between weighted tables that stand side by side.
///
/// ```text
/// Hair | Weight | Eyes | Weight
/// red  | 1      | blue | 5
/// grey | 2      |      |
/// ```
fn split_at_weight_columns(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let header = find_weights(&lines).map_or(&[][..], |(header, _)| &lines[header]);
    let weights: Vec<usize> = filled(header).filter(|(_, it)| is_weight_header(&it.text)).map(|it| it.0).collect();
    if weights.len() < 2 {
        return vec![lines];
    }
    let weights_come_first = filled(header).next().is_some_and(|(column, _)| column == weights[0]);
    let between = |pair: &[usize]| {
        let gap = (pair[0]..pair[1]).find(|&column| cell(header, column).is_empty());
        gap.unwrap_or(if weights_come_first { pair[1] } else { pair[0] + 1 })
    };
    let bounds: Vec<usize> = [0].into_iter().chain(weights.windows(2).map(between)).chain([width(&lines)]).collect();
    let part = |line: &Line, pair: &[usize]| line.iter().take(pair[1]).skip(pair[0]).cloned().collect();
    bounds.windows(2).map(|pair| lines.iter().map(|line| part(line, pair)).collect()).collect()
}

/// Cuts above each further header that has a title, or that differs from the header before it.
///
/// ```text
/// Hair | Weight
/// red  | 1
/// Eyes | Weight
/// blue | 5
/// ```
fn split_at_weight_headers(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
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
