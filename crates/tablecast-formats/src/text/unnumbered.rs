//! Lists without keys: bare, bulleted or weighted lines.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::model::{Weight, Written};

use super::lines::{TextLine, has_bullet_or_weight};
use super::titles::{count_titles, is_clearly_title, take_titles};
use super::wrapping::append_wrapped_line;
use crate::grid::{ChosenBy, Draft, Entry, after_bullet, equally_likely_totals, parse_weight, split_weight};

/// Returns one list, or one for each title that follows a blank line.
pub fn read_lists(lines: &[TextLine], limits: &Limits) -> Vec<Draft> {
    let is_bulleted = lines.iter().filter(|line| after_bullet(line.text).is_some()).count() * 2 >= lines.len();
    let starts_list = |index: usize| {
        let (line, next) = (&lines[index], lines.get(index + 1));
        let is_title =
            is_clearly_title(line) || (is_bulleted && next.is_some_and(|next| after_bullet(next.text).is_some()));
        line.follows_blank
            && next.is_some()
            && !has_bullet_or_weight(line.text)
            && is_title
            && !is_clearly_title(&lines[index - 1])
    };
    let mut bounds: Vec<usize> = (0..lines.len()).filter(|&index| index == 0 || starts_list(index)).collect();
    bounds.push(lines.len());
    bounds.windows(2).map(|pair| read_one_list(&lines[pair[0]..pair[1]], is_bulleted, limits)).collect()
}

fn read_one_list(lines: &[TextLine], is_bulleted: bool, limits: &Limits) -> Draft {
    let (titles, rows) = lines.split_at(count_titles(lines, is_bulleted, limits));
    let mut draft = Draft { span: lines[0].span(), ..Draft::default() };
    take_titles(&mut draft, titles);
    for line in rows {
        let bulleted = after_bullet(line.text);
        let text = bulleted.unwrap_or(line.text);
        let is_wrapped = is_bulleted && bulleted.is_none() && !line.follows_blank;
        match (split_weight(text), draft.entries.last_mut()) {
            (Some((weight, rest)), _) => match parse_weight(weight) {
                Ok(weight) => {
                    draft.entries.push(Entry::new(ChosenBy::Weight(weight), vec![line.cell(rest)], line.span()))
                }
                Err(error) => draft.add_problem(error, line.span()),
            },
            (None, Some(last)) if is_wrapped => append_wrapped_line(last, line),
            _ => {
                draft.entries.push(Entry::new(ChosenBy::Weight(Weight::default()), vec![line.cell(text)], line.span()))
            }
        }
    }
    // The rows have no keys, so dice from the title are kept only if they have one total for each row.
    let has_equal_weights =
        draft.entries.iter().all(|it| matches!(it.chosen_by, ChosenBy::Weight(weight) if weight == Weight::default()));
    let count = draft.entries.len();
    let has_total_for_each_row = |dice: &Written| {
        Dice::parse(&dice.text, limits)
            .map(|it| it.bounds())
            .is_ok_and(|(low, high)| high.abs_diff(low) == count as u64 - 1)
    };
    draft.dice = draft.dice.take().filter(|dice| {
        has_equal_weights
            && count > 0
            && (equally_likely_totals(&dice.text, limits) == Some(count) || has_total_for_each_row(dice))
    });
    draft
}
