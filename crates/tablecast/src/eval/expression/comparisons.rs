//! Whether a condition holds.

use super::{Frame, NoValue, Worked};
use crate::diagnostic::Error;
use crate::eval::{Chooser, Eval, address};
use crate::functions::not_a;
use crate::notation::expression::{Comparison, Expr, Place, Side};
use crate::program::{Formula, range_in};
use crate::value::{ExprValue, Number};

impl<C: Chooser> Eval<'_, C> {
    /// Tests the condition of `if` or `either`.
    pub(in crate::eval) fn formula_holds(&mut self, formula: &Formula) -> Result<bool, Error> {
        self.as_argument(address(formula), |eval| {
            let frame = &mut Frame::new(formula);
            eval.holds(&formula.root, frame).map_err(|no_value| frame.explain(no_value))
        })
    }

    pub(in crate::eval) fn holds(&mut self, condition: &Expr, frame: &mut Frame) -> Worked<bool> {
        let tested = match condition {
            Expr::Not(inner) => return self.deeper(|eval| eval.holds(inner, frame)).map(|holds| !holds),
            Expr::All(terms) => return self.deeper(|eval| eval.has_term(terms, false, frame)).map(|fails| !fails),
            Expr::Any(terms) => return self.deeper(|eval| eval.has_term(terms, true, frame)),
            _ if let Some(holds) = self.test_text_in_place(condition, frame) => Ok(holds),
            Expr::Compare(comparison, sides) => self.compare(*comparison, sides, frame),
            alone => match self.value(alone, frame) {
                // In a filter an unset name is probably a misspelt column.
                Err(NoValue::Unset(_)) if matches!(alone, Expr::Name(_) | Expr::Side(_)) && frame.row.is_none() => {
                    Ok(false)
                }
                value => value.map(|value| value.is_true()),
            },
        };
        self.spend(1)?;
        match tested {
            Err(NoValue::Unset(_)) if frame.formula.place == Place::Condition => Ok(false),
            tested => tested,
        }
    }

    /// Tests `name` or `name = word` if the name holds prose. Copying that into a value could allocate.
    #[inline]
    fn test_text_in_place(&self, condition: &Expr, frame: &Frame) -> Option<bool> {
        let (name, test) = match condition {
            Expr::Name(name) => (name, None),
            Expr::Compare(comparison, sides) if !comparison.orders() => match &**sides {
                [Expr::Name(name), Expr::Word(word, _) | Expr::Constant(ExprValue::Text(word))] => {
                    (name, Some((comparison, word)))
                }
                _ => return None,
            },
            _ => return None,
        };
        let ([name], None, false) = (&*frame.formula.names[*name].path.0, &frame.row, self.explains()) else {
            return None;
        };
        let found = self.scope.named(name)?;
        let text = found.as_str().filter(|text| text.len() > 16 && text.starts_with(char::is_alphabetic))?;
        Some(test.is_none_or(|(comparison, word)| comparison.holds(text.cmp(word))))
    }

    /// Goes through terms until one has this truth value, and returns whether one has.
    fn has_term(&mut self, terms: &[Expr], truth: bool, frame: &mut Frame) -> Worked<bool> {
        for term in terms {
            if self.holds(term, frame)? == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn compare(&mut self, comparison: Comparison, [left, right]: &[Expr; 2], frame: &mut Frame) -> Worked<bool> {
        let (left_value, right_value) = (self.value(left, frame)?, self.right_value(left, right, frame)?);
        self.charge_for_bytes(left_value.size() + right_value.size() - 2 * size_of::<ExprValue>())?;
        if let Some(left) = left_value.as_number()
            && let Some(right) = right_value.as_number()
        {
            return Ok(comparison.holds(left.cmp(&right)));
        }
        // Only `if` compares a number with the name of something unset, as it did before there were expressions.
        if let Expr::Side(side) = right
            && frame.formula.place != Place::If
            && right_value.as_number().is_none()
            && (left_value.as_number().is_some() || range_in(&left_value).is_some())
            && let Some(name) = self.unset_name(side, frame)?
        {
            return Err(NoValue::Unset(name));
        }
        if comparison.orders() && !can_be_ordered(&left_value, &right_value, frame)? {
            return Ok(false);
        }
        Ok(match frame.row {
            Some(_) => cell_compares(&left_value, comparison, &right_value),
            None => comparison.holds(left_value.compare(&right_value, false)),
        })
    }

    /// In a filter, a bare word on the right of `=` is a variable if one is set and no row has that word.
    pub(in crate::eval) fn right_value(&mut self, left: &Expr, right: &Expr, frame: &mut Frame) -> Worked {
        let value = self.value(right, frame)?;
        if let (&Expr::Word(_, word), &Expr::Name(column), Some(row)) = (right, left, &frame.row)
            && row.is_column(column)
        {
            let (path, index) = (&frame.formula.names[word].path, row.index(column));
            return self.once(address(right), frame, |eval| match index.is_some_and(|index| index.has(&value)) {
                true => Ok(value),
                false => Ok(eval.path_value(path)?.unwrap_or(value)),
            });
        }
        Ok(value)
    }

    /// Returns the name that made a side fall back on its text, if one did.
    fn unset_name(&mut self, side: &Side, frame: &Frame) -> Result<Option<usize>, Error> {
        if side.name.map_or(Ok(false), |name| self.is_set(name, frame))? {
            return Ok(None);
        }
        self.unset_part(side, frame)
    }

    /// `x in xs` is true of a list's item, a number in a range such as `3-5`, and a part of a text.
    pub(super) fn is_in(&mut self, [item, whole]: &[Expr; 2], frame: &mut Frame) -> Worked<bool> {
        let (item, whole) = (self.value(item, frame)?, self.value(whole, frame)?);
        let ignores_case = frame.row.is_some();
        if let ExprValue::List(items) = &whole {
            self.charge_for_bytes(whole.size().saturating_add(item.size().saturating_mul(items.len() / 2)))?;
            return Ok(items.iter().any(|other| item.compare(other, ignores_case).is_eq()));
        }
        self.charge_for_bytes(item.size() + whole.size())?;
        Ok(match item.as_number() {
            Some(_) if whole.as_number().is_some() || range_in(&whole).is_some() => matches(&whole, &item),
            _ if ignores_case => whole.to_text().to_lowercase().contains(&item.to_text().to_lowercase()),
            _ => whole.to_text().contains(&*item.to_text()),
        })
    }
}

/// A number is neither less nor more than what is no number. That gives a warning, except for an empty value, and for a
/// cell such as `varies`. `if` compares the two as text, as it did before there were expressions, unless one is a list.
fn can_be_ordered(left: &ExprValue, right: &ExprValue, frame: &Frame) -> Result<bool, Error> {
    let is_filter = frame.row.is_some();
    let is_number = |value: &ExprValue| match is_filter {
        true => number_in_cell(value).is_some() || range_in(value).is_some(),
        false => value.as_number().is_some(),
    };
    let other = match (is_number(left), is_number(right)) {
        (true, false) => right,
        (false, true) => left,
        _ => return Ok(true),
    };
    match other {
        ExprValue::List(_) if is_filter => Ok(true),
        ExprValue::List(_) => Err(not_a("a number", other).with_help("take one item, as in `xs[1]`, or its `sum`")),
        _ if frame.formula.place == Place::If => Ok(true),
        _ if other.is_blank() || (is_filter && !other.to_text().contains(char::is_numeric)) => Ok(false),
        _ => Err(not_a("a number", other)),
    }
}

/// Books print small numbers as fractions, such as a challenge of `1/4`.
fn number_in_cell(cell: &ExprValue) -> Option<Number> {
    cell.as_number().or_else(|| match cell.as_str()?.trim() {
        "½" => Number::from_fraction("1/2"),
        "¼" => Number::from_fraction("1/4"),
        "⅛" => Number::from_fraction("1/8"),
        text => Number::from_fraction(text),
    })
}

/// Whether a value is what a cell or a branch of `match` names. Letter case is ignored, and a range names each number
/// in it.
pub fn matches(written: &ExprValue, value: &ExprValue) -> bool {
    cell_compares(written, Comparison::Equal, value)
}

fn cell_compares(cell: &ExprValue, comparison: Comparison, value: &ExprValue) -> bool {
    match (cell, comparison) {
        (_, Comparison::Unequal) => !matches(cell, value),
        (ExprValue::List(items), _) if !matches!(value, ExprValue::List(_)) => {
            items.iter().any(|item| cell_compares(item, comparison, value))
        }
        // An empty cell is neither less nor more than anything.
        _ if comparison.orders() && cell.is_blank() => false,
        _ if comparison.orders()
            && let (Some(cell), Some(value)) = (number_in_cell(cell), number_in_cell(value)) =>
        {
            comparison.holds(cell.cmp(&value))
        }
        _ => match value.as_number().and_then(|number| Some((range_in(cell)?, number))) {
            Some((range, number)) => {
                let (low, high) = (Number::Whole(range.low).cmp(&number), Number::Whole(range.high).cmp(&number));
                let is_inside = low.is_le() && high.is_ge();
                if comparison.orders() { comparison.holds(low) || comparison.holds(high) } else { is_inside }
            }
            None => comparison.holds(cell.compare(value, true)),
        },
    }
}
