//! A section of a grid, divided into its titles, its header and its body.

use tablecast::internal::model::Written;

use super::key_groups::KeyGroup;
use crate::grid::assemble::{Collector, Draft};
use crate::grid::cells::{Cell, Line, cell, is_blank, span_of, text_of};
use crate::grid::context::Context;
use crate::grid::recognise::{Heading, dice_that_fit};
use crate::words::one_line;

pub struct Section<'g> {
    /// The titles and notes above the header.
    pub above: &'g [Line],
    /// The header row, which is empty if there is none.
    pub header: &'g [Cell],
    pub body: &'g [Line],
    pub context: &'g Context,
}

impl Section<'_> {
    /// Returns dice that fit the group's keys, from the titles and prose around the section.
    pub fn hinted_dice(&self, group: &KeyGroup, out: &Collector) -> Option<String> {
        let near = self.above.iter().map(|line| text_of(line)).chain([text_of(self.header)]);
        let near = near.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; ");
        let near = Some(near.as_str()).filter(|text| !text.is_empty() && !self.above.is_empty());
        dice_that_fit(near.into_iter().chain(self.context.hints()), &group.coverage, out.limits())
    }

    /// Charges the size limit for one more table's copy of the header and titles. Returns whether it is within
    /// the limit.
    pub fn spend_on_header(&self, out: &mut Collector) -> bool {
        /// The text is also searched for dice, which is slow, so it is charged more than its size.
        const COST_PER_BYTE: usize = 16;
        let cells = self.above.iter().flatten().chain(self.header);
        out.spend(
            (self.above.len() + cells.map(|cell| cell.text.len() + 1).sum::<usize>()).saturating_mul(COST_PER_BYTE),
        )
    }

    /// Returns a draft with its dice, its name and the headers of the `results` columns, but no rows yet.
    pub fn empty_draft(&self, group: &KeyGroup, results: &[usize], out: &Collector) -> Draft {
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
        let (dice, dice_header) = (dice.map(|dice| Written::new(dice, span)), column.header.text.to_string());
        Draft { span, dice, dice_header, name, headers, ..Draft::default() }
    }
}
