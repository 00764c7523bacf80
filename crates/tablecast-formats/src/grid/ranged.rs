//! Dice tables: grids with a column of ranges.

use tablecast::internal::model::Written;
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::columns::{self, Group};
use super::keys::Key;
use super::{Cell, Claim, Collector, Context, Draft, Heading, Line, Setting};
use super::{cell, dice_that_fit, is_blank, nested, one_line, sections, span_of, text_of, width};

/// A section of a grid, taken apart.
pub struct Parts<'g> {
    pub above: &'g [Line],
    pub header: &'g [Cell],
    pub body: &'g [Line],
    pub context: &'g Context,
}

pub fn read(lines: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    let Some(top) = sections::find_top(lines).filter(|_| width(lines) > 1) else { return Vec::new() };
    let header = top.header.map_or(&[][..], |index| &lines[index]);
    let joined = lines.get(top.body).and_then(|lower| sections::joined_header(header, lower));
    let (header, body) = match &joined {
        Some((header, _)) => (&header[..], &lines[top.body + 1..]),
        None => (header, &lines[top.body..]),
    };
    let parts = Parts { above: &lines[..top.header.unwrap_or(top.body)], header, body, context };
    let mut groups = columns::groups(header, parts.body);
    let is_nested = matches!(&groups[..], [outer, inner] if nested::is_nested(outer, inner));
    let accepted = groups.iter().position(|group| parts.spend_on_top(out) && parts.is_dice_table(group, out));
    groups.drain(..accepted.unwrap_or(groups.len()));
    let mut drafts = match &groups[..] {
        [] => Vec::new(),
        [outer, inner] if is_nested => vec![nested::two_columns(&parts, outer, inner, out)],
        [group] if nested::is_square(&parts, group) => vec![nested::square(&parts, group, out)],
        [group] if nested::has_categories(&parts, group) => nested::by_category(&parts, group, out),
        _ => parts.side_by_side(&groups, out),
    };
    drafts.iter_mut().for_each(|draft| draft.take_titles(parts.above));
    if let (Some(first), Some((_, covered))) = (drafts.first_mut(), &joined) {
        first.notes.push(text_of(covered));
    }
    drafts
}

impl Parts<'_> {
    fn is_dice_table(&self, group: &Group, out: &mut Collector) -> bool {
        let (column, spread) = (group.first(), &group.spread);
        let is_sheet = self.context.setting == Setting::Sheet;
        let starts_low = spread.low <= 4 || spread.has_spans || spread.fits_common_dice();
        let is_hinted = || self.hinted_dice(group, out).is_some();
        match column.heading {
            Heading::Dice { .. } => column.heading.is_bare_dice() || spread.is_orderly() || column.has_dates(),
            Heading::Roll => spread.count > 0 || column.has_dates(),
            Heading::Measure => false,
            Heading::Blank | Heading::Number if spread.is_seamless() && out.awaits(spread.low) => true,
            _ if column.has_dates() => is_sheet && (spread.count > 0 || column.heading == Heading::Number),
            Heading::Blank | Heading::Number if is_sheet && spread.has_spans => {
                column.index == 0 || spread.is_orderly()
            }
            _ if !spread.is_orderly() => false,
            Heading::Blank => starts_low || is_hinted(),
            _ if is_sheet => starts_low,
            Heading::Number if spread.fits_common_dice() || (spread.has_spans && spread.low <= 4) => true,
            _ if spread.is_percentile() || is_hinted() => true,
            _ => {
                if spread.has_spans && spread.fits_common_dice() {
                    let message = format!("this table was skipped: {} names no dice", quote(&column.header.text));
                    let warning = Diagnostic::warning(Code::Skipped, message);
                    out.report(warning.with_help("to roll on it, put its dice in that header"), column.header.span);
                }
                false
            }
        }
    }

    fn hinted_dice(&self, group: &Group, out: &Collector) -> Option<String> {
        let near = self.above.iter().map(|line| text_of(line)).chain([text_of(self.header)]);
        let near = near.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; ");
        let near = Some(near.as_str()).filter(|text| !text.is_empty() && !self.above.is_empty());
        dice_that_fit(near.into_iter().chain(self.context.hints()), &group.spread, out.limits())
    }

    /// Pays for one more table's copy of the header and the titles. Returns whether there was room.
    pub fn spend_on_top(&self, out: &mut Collector) -> bool {
        /// They are searched for dice too, which is slow.
        const WEIGHT: usize = 16;
        let cells = self.above.iter().flatten().chain(self.header);
        out.spend((self.above.len() + cells.map(|cell| cell.text.len() + 1).sum::<usize>()).saturating_mul(WEIGHT))
    }

    /// A table with its dice and its headers, and no rows yet.
    pub fn start(&self, group: &Group, results: &[usize], out: &Collector) -> Draft {
        let column = group.first();
        let span = if is_blank(self.header) { span_of(self.body.iter().take(1).flatten()) } else { column.header.span };
        let span = if column.header.is_empty() && !is_blank(self.header) { span_of(self.header) } else { span };
        let dice = column.heading.dice().map(str::to_owned).or_else(|| self.hinted_dice(group, out));
        let headers: Vec<_> = results.iter().map(|&index| one_line(&cell(self.header, index).text)).collect();
        let named = match &column.heading {
            Heading::Dice { name, .. } => Some(name.clone()),
            _ => None,
        };
        let name = headers.first().cloned().into_iter().chain(named).find(|name| !name.is_empty());
        Draft { span, dice: dice.map(|dice| Written::new(dice, span)), name, headers, ..Draft::default() }
    }

    /// One table for each group. Its results are the columns up to the next key column; where there
    /// are none, it shares those of its neighbour.
    fn side_by_side(&self, groups: &[Group], out: &mut Collector) -> Vec<Draft> {
        let keys: Vec<usize> = groups.iter().flat_map(|group| &group.parts).map(|part| part.index).collect();
        let end = width(self.body);
        let after = |nth: usize| keys[nth] + 1..keys.get(nth + 1).copied().unwrap_or(end);
        let before = |nth: usize| nth.checked_sub(1).map_or(0, |previous| keys[previous] + 1)..keys[nth];
        let keys_come_last = after(keys.len() - 1).is_empty();
        let mut results: Vec<Vec<usize>> = Vec::new();
        for nth in 0..keys.len() {
            let found = match keys_come_last {
                true => (0..=nth).rev().map(before).find(|columns| !columns.is_empty()),
                false => (nth..keys.len()).map(after).find(|columns| !columns.is_empty()),
            };
            let is_used = |&index: &usize| self.body.iter().any(|line| !cell(line, index).is_empty());
            results.push(found.unwrap_or_default().filter(is_used).collect());
        }
        let shares = |nth: usize| results.iter().filter(|&other| *other == results[nth]).count() > 1;
        let is_shared: Vec<bool> = (0..keys.len()).map(shares).collect();
        let aside: Vec<usize> = if keys_come_last { Vec::new() } else { before(0).collect() };
        let is_one_list = results.iter().all(|columns| *columns == results[0]);
        if is_one_list {
            results.iter_mut().for_each(|columns| *columns = self.in_order(&aside, columns));
        }
        let mut drafts = Vec::new();
        let mut nth = 0;
        for group in groups.iter().filter(|_| !results[0].is_empty()) {
            if !self.spend_on_top(out) {
                break;
            }
            let widest = results[nth..nth + group.parts.len()].iter().rev().max_by_key(|columns| columns.len());
            let mut draft = self.start(group, widest.unwrap_or(&results[nth]), out);
            if is_shared[nth] {
                draft.name = Some(one_line(&group.first().header.text)).filter(|name| !name.is_empty());
            }
            for part in &group.parts {
                self.add_rows(&mut draft, part, &results[nth], 0..self.body.len(), out);
                nth += 1;
            }
            if is_shared[nth - 1] {
                draft.entries.retain(|entry| !matches!(entry.claim, Claim::Never));
            }
            if group.parts.len() > 1 {
                draft.sort();
            }
            drafts.push(draft);
        }
        if let (Some(draft), false) = (drafts.first_mut(), is_one_list) {
            draft.notes.extend(aside.iter().map(|&index| self.column_as_note(index)));
        }
        drafts
    }

    /// The columns left of the keys come first, unless they are only filled here and there, or only number the rows.
    fn in_order(&self, left: &[usize], right: &[usize]) -> Vec<usize> {
        let count = |columns: &[usize]| {
            self.body.iter().filter(|line| columns.first().is_some_and(|&it| !cell(line, it).is_empty())).count()
        };
        let is_numbers = |&index: &usize| self.body.iter().all(|line| Key::read(cell(line, index)) != Key::Text);
        if count(left) >= count(right) && !left.first().is_some_and(is_numbers) {
            [left, right].concat()
        } else {
            [right, left].concat()
        }
    }

    fn column_as_note(&self, index: usize) -> String {
        let cells = [cell(self.header, index)].into_iter().chain(self.body.iter().map(|line| cell(line, index)));
        cells.filter(|cell| !cell.is_empty()).map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("; ")
    }
}
