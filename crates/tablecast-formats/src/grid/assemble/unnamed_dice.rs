//! Decides what chooses the rows of a table that has no dice in its header or in the notation above it.

use tablecast::Limits;
use tablecast::internal::model::{Weight, Written};
use tablecast::internal::quote;

use super::draft::{ChosenBy, Draft, Entry};
use crate::grid::cells::cell;
use crate::grid::context::Context;
use crate::grid::recognise::{
    Heading, dice_that_point_back, is_chance_header, is_weight_header, parse_weight, spelt_dice_that_fit,
    summed_dice_below,
};
use crate::words::{is_listed, words};

impl Draft {
    /// Takes dice that are spelt out above the table, or named in the prose `below` it.
    pub fn find_dice_on_page(&mut self, context: &Context, below: &str, limits: &Limits) {
        let Some(keys) = self.dice.is_none().then(|| self.coverage()).filter(|keys| keys.count > 0) else { return };
        let above = self.dice_header.lines().chain(self.title.as_deref()).chain(context.hints());
        let dice = spelt_dice_that_fit(above, &keys, limits)
            .or_else(|| dice_that_point_back(below, &keys, limits))
            .or_else(|| summed_dice_below(below, &keys, limits));
        self.dice = dice.map(|dice| Written::new(dice, self.span));
    }

    /// If the keys only count the rows and another column gives their chances, chooses the rows by that column.
    ///
    /// ```text
    /// # | Sky  | Chance
    /// 1 | sun  | 90%
    /// 2 | hail | 10%
    /// ```
    pub fn weigh_counted_rows(&mut self) {
        let counts =
            |entry: &Entry| entry.chosen_by.range().is_some_and(|it| it.low == it.high) && entry.inner.is_none();
        let Some(column) = self.column_of_chances() else { return };
        if self.dice.is_some() || !Heading::read(&self.dice_header).is_neutral() || !self.entries.iter().all(counts) {
            return;
        }
        let Some(weights) = self.weights_in(column) else {
            let mut cells = self.entries.iter().map(|entry| cell(&entry.cells, column));
            let number = cells.find(|cell| cell.text.starts_with(|c: char| c.is_ascii_digit()));
            if let Some(span) = number.map(|cell| cell.span).filter(|_| is_chance_header(&self.headers[column])) {
                let message =
                    format!("{} is not read as weights, so every row is as likely", quote(&self.headers[column]));
                self.add_guess(message, "write percentages that add up to 100, or put dice in the first header", span);
            }
            return;
        };
        // The first column gives a row its text, so it must not be the chances.
        let shift = usize::from(column == 0);
        self.headers.rotate_left(shift);
        for (entry, weight) in self.entries.iter_mut().zip(weights) {
            entry.chosen_by = ChosenBy::Weight(weight);
            entry.cells.rotate_left(shift);
        }
    }

    /// Returns the column that is headed by a word for chances. Beside a price, a weight is only how heavy a thing is.
    fn column_of_chances(&self) -> Option<usize> {
        let is_price = |header: &String| words(header).iter().any(|word| is_listed(word, "cost price value"));
        let weights =
            || self.headers.iter().position(|it| is_weight_header(it)).filter(|_| !self.headers.iter().any(is_price));
        self.headers.iter().position(|it| is_chance_header(it)).or_else(weights).filter(|_| self.headers.len() > 1)
    }

    /// Returns the weights in a column. Percentages that are far from 100 in all are the chances of something else.
    fn weights_in(&self, column: usize) -> Option<Vec<Weight>> {
        const ROUNDING: f64 = 2.0;
        let texts = || self.entries.iter().map(|entry| cell(&entry.cells, column).text.as_str());
        let weights: Vec<Weight> = texts().map(|text| parse_weight(text).ok()).collect::<Option<_>>()?;
        let total: f64 = weights.iter().filter_map(|weight| weight.to_string().parse::<f64>().ok()).sum();
        let are_percentages = self.headers[column].contains('%') || texts().any(|text| text.ends_with('%'));
        (total > 0.0 && (!are_percentages || (total - 100.0).abs() <= ROUNDING)).then_some(weights)
    }
}
