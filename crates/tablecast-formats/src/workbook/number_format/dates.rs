//! Formats a number of days as a date, a time or a duration.

use super::code::Token;
use crate::grid::civil_date;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
/// Day 0 of a spreadsheet is a Saturday.
const WEEKDAYS: [&str; 7] = ["Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const MILLISECONDS_IN_A_DAY: i64 = 86_400_000;

pub struct Moment {
    milliseconds: i64,
    /// The day, counted from the start of 1900.
    day: i64,
}

impl Moment {
    /// Rounds a value to the fraction of a second that the tokens show. Returns `None` if it is negative, or after
    /// the year 9999.
    pub fn new(days: f64, tokens: &[Token], epoch_offset: i64) -> Option<Moment> {
        let unit = 10i64.pow(3 - tokens.iter().filter(|token| token.is_digit()).count().min(3) as u32);
        (0.0..2_958_466.0).contains(&days).then(|| {
            let milliseconds = (days * (MILLISECONDS_IN_A_DAY / unit) as f64).round() as i64 * unit;
            Moment { milliseconds, day: milliseconds / MILLISECONDS_IN_A_DAY + epoch_offset }
        })
    }

    fn date(&self) -> (i64, i64, i64) {
        // Excel counts a 29 February 1900, so the days before it are one off.
        civil_date(self.day + i64::from(self.day < 60))
    }

    pub fn iso(&self) -> String {
        let (year, month, day) = self.date();
        format!("{year}-{month:02}-{day:02}")
    }

    pub fn format(&self, tokens: &[Token]) -> String {
        let ((year, month, day), seconds) = (self.date(), self.milliseconds / 1000);
        let hour = seconds / 3600 % 24;
        let has_half_days = tokens.iter().any(|token| matches!(token, Token::HalfOfDay { .. }));
        let (month_name, weekday) = (MONTHS[month as usize - 1], WEEKDAYS[(self.day % 7) as usize]);
        let thousandths = format!("{:03}", self.milliseconds % 1000);
        let mut decimals = thousandths.chars();
        let padded = |number: i64, width: usize| format!("{number:0width$}", width = width.min(2));
        let show = |(index, token): (usize, &Token)| match *token {
            Token::Date('y', ..=2) => padded(year % 100, 2),
            Token::Date('y', _) => year.to_string(),
            Token::Date('m', width @ ..=2) if is_minutes(tokens, index) => padded(seconds / 60 % 60, width),
            Token::Date('m', width @ ..=2) => padded(month, width),
            Token::Date('m', 3) => month_name[..3].to_owned(),
            Token::Date('m', 5) => month_name[..1].to_owned(),
            Token::Date('m', _) => month_name.to_owned(),
            Token::Date('d', width @ ..=2) => padded(day, width),
            Token::Date('d', 3) => weekday[..3].to_owned(),
            Token::Date('d', _) => weekday.to_owned(),
            Token::Date('h', width) => padded(if has_half_days { (hour + 11) % 12 + 1 } else { hour }, width),
            Token::Date(_, width) => padded(seconds % 60, width),
            Token::Elapsed('h', width) => padded(seconds / 3600, width),
            Token::Elapsed('m', width) => padded(seconds / 60, width),
            Token::Elapsed(_, width) => padded(seconds, width),
            Token::HalfOfDay { is_short } => ["AM", "PM"][hour as usize / 12][..2 - usize::from(is_short)].to_owned(),
            Token::Digit(_) => decimals.next().into_iter().collect(),
            other => other.as_literal().into_iter().collect(),
        };
        tokens.iter().enumerate().map(show).collect()
    }
}

/// Whether the `m` at `index` means minutes and not the month: it does after hours, and before seconds.
fn is_minutes(tokens: &[Token], index: usize) -> bool {
    let unit = |token: &Token| match *token {
        Token::Date(unit, _) | Token::Elapsed(unit, _) => Some(unit),
        _ => None,
    };
    tokens[..index].iter().rev().find_map(unit) == Some('h') || tokens[index + 1..].iter().find_map(unit) == Some('s')
}
