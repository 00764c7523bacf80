//! Working out an expression.

mod comparisons;
mod draws;
mod filter_row;
mod running_totals;

use std::sync::Arc;

pub use comparisons::matches;
pub use filter_row::FilterRow;
use smol_str::SmolStr;

use super::{Chooser, Eval, address, unresolved};
use crate::diagnostic::{Code, Diagnose, Error, Severity, downgrade_to_warning, quote};
use crate::dice::Dice;
use crate::functions::{items, not_a, number, whole_number};
use crate::limits::{BYTES_PER_STEP, Limit};
use crate::notation::expression::{Expr, NameId, NameRole, Operator, Piece, Place, Side};
use crate::program::Formula;
use crate::value::{ExprValue, Number};

/// What one evaluation of a formula needs besides the evaluator.
pub struct Frame<'f> {
    formula: &'f Formula,
    /// In a filter, the row that is being tested.
    pub row: Option<FilterRow<'f>>,
    /// If it is present, each directive and each throw of dice is worked out only once, and is noted here by its
    /// address. A filter needs that, because it is tested on many rows.
    memo: Option<Vec<(usize, ExprValue)>>,
}

impl<'f> Frame<'f> {
    #[inline]
    pub fn new(formula: &'f Formula) -> Frame<'f> {
        Frame { formula, row: None, memo: None }
    }

    pub fn for_filter(formula: &'f Formula, row: FilterRow<'f>) -> Frame<'f> {
        Frame { formula, row: Some(row), memo: Some(Vec::new()) }
    }

    /// Turns the reason for having no value into a diagnostic.
    #[cold]
    pub fn explain(&self, no_value: NoValue) -> Error {
        match no_value {
            NoValue::Failed(error) => error,
            NoValue::Unset(name) => {
                let name = self.formula.names[name].path.to_string();
                self.row
                    .as_ref()
                    .map_or_else(|| unresolved(format!("{} is not set", quote(&name))), |row| row.unset(&name))
            }
        }
    }
}

/// Why an expression has no value. An unset name is common in conditions, so it has no message until one is needed.
pub enum NoValue {
    Unset(NameId),
    Failed(Error),
}

impl<T: Into<Error>> From<T> for NoValue {
    fn from(error: T) -> NoValue {
        NoValue::Failed(error.into())
    }
}

pub type Worked<T = ExprValue> = Result<T, NoValue>;

impl<C: Chooser> Eval<'_, C> {
    /// Works out a directive's expression.
    pub(super) fn formula_value(&mut self, formula: &Formula) -> Result<ExprValue, Error> {
        self.as_argument(address(formula), |eval| {
            let frame = &mut Frame::new(formula);
            match eval.value(&formula.root, frame).map_err(|no_value| eval.explain_with_help(no_value, frame)) {
                // `odds` leaves out the texts of rows that it does not need, which can make arithmetic on them fail.
                Err(error) if error.severity() == Severity::Warning && !eval.is_value_needed() => Ok(ExprValue::EMPTY),
                value => value,
            }
        })
    }

    /// Like [`Frame::explain`], with a suggestion of what an unset name may have been meant to be.
    #[cold]
    fn explain_with_help(&mut self, no_value: NoValue, frame: &Frame) -> Error {
        const MAX_CANDIDATES: usize = 50;
        let unset = if let NoValue::Unset(name) = no_value { frame.formula.names.get(name) } else { None };
        let warning = frame.explain(no_value);
        let Some(name) = unset.map(|name| name.path.to_string()).filter(|_| self.would_warn(frame.formula)) else {
            return warning;
        };
        let known: Vec<&str> = self.scope.known_names().take(MAX_CANDIDATES).collect();
        let typed = frame.formula.to_string();
        let is_field = self.scope.draft.as_ref().is_some_and(|draft| draft.fields.iter().any(|it| *it.name == name));
        let warning = match known.iter().find(|whole| whole.contains(&format!("{name}-")) && typed.contains(**whole)) {
            Some(whole) => warning.with_help(format!("put a name with a hyphen in brackets: `({whole})`")),
            None if is_field => warning.with_help(format!("a field of this record is `this.{name}`")),
            None => warning.suggesting(&name, known),
        };
        if warning.help().is_none() && typed == name {
            warning.with_help("put it in quotes if it is text")
        } else {
            warning
        }
    }

    /// Works out the expression of a directive that keeps its value.
    pub(super) fn value_to_keep(&mut self, formula: &Formula) -> Result<ExprValue, Error> {
        let value = self.formula_value(formula)?;
        self.charge_for(&value)?;
        value.check_depth().map(|()| value)
    }

    /// Charges for going through a value.
    #[inline]
    pub(super) fn charge_for(&mut self, value: &ExprValue) -> Result<(), Error> {
        self.charge_for_bytes(value.size())
    }

    #[inline]
    pub(super) fn charge_for_bytes(&mut self, bytes: usize) -> Result<(), Error> {
        self.spend((bytes / BYTES_PER_STEP) as u64).and_then(|()| self.check_bytes(bytes))
    }

    /// Fails if a value of this size is too large. Even the least value takes some bytes, so a very low limit on the
    /// size of results does not apply.
    #[inline]
    fn check_bytes(&self, bytes: usize) -> Result<(), Error> {
        let limits = &self.program.limits;
        if bytes > limits.result_size.max(1 << 16) { Err(Limit::ResultSize.exceeded(limits)) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn value(&mut self, expr: &Expr, frame: &mut Frame) -> Worked {
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Word(text, _) => Ok(ExprValue::Text(text.clone())),
            Expr::Name(name) => self.name_value(*name, frame),
            Expr::Side(side) => self.side(side, frame),
            // Each directive in it goes a level deeper by itself.
            Expr::Text(pieces) => self.text_of_pieces(pieces, frame),
            _ => self.deeper(|eval| eval.compound_value(expr, frame)),
        }
    }

    /// Like [`nested`](Eval::nested), for work that gives a value.
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Worked<T>) -> Worked<T> {
        let mut worked = Err(NoValue::Unset(0));
        self.nested(|eval| {
            worked = work(eval);
            Ok(())
        })?;
        worked
    }

    /// This function is recursive, so each arm is a call, to keep its stack frame small.
    fn compound_value(&mut self, expr: &Expr, frame: &mut Frame) -> Worked {
        match expr {
            Expr::Constant(_) | Expr::Word(..) | Expr::Name(_) | Expr::Side(_) | Expr::Text(_) => {
                self.value(expr, frame)
            }
            Expr::Dice(dice) => self.once(address(dice), frame, |eval| eval.total_of(dice)),
            Expr::ComputedDice(parts) => self.computed_dice(parts, frame),
            Expr::List(items) => self.values(items, frame).map(|items| ExprValue::List(items.into())),
            Expr::Range(ends) => self.range(ends, frame),
            Expr::Index(pair) => self.item(pair, frame),
            Expr::Column(whole, name) => self.column(whole, name, frame),
            Expr::Arithmetic(first, rest) => self.arithmetic(first, rest, frame),
            Expr::Call(function, arguments) => self.function(function.run, arguments, frame),
            Expr::Default(pair) => self.value_or_default(pair, frame),
            Expr::Draw(draw) => self.draw_values(draw, frame),
            Expr::In(pair) => self.is_in(pair, frame).map(ExprValue::Bool),
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) => {
                self.holds(expr, frame).map(ExprValue::Bool)
            }
        }
    }

    #[inline]
    fn name_value(&mut self, name: NameId, frame: &Frame) -> Worked {
        if let Some(row) = &frame.row
            && let Some(cell) = row.cell(name)
        {
            return cell.ok_or(NoValue::Unset(name));
        }
        let path = &frame.formula.names[name].path;
        let value = match self.path_value(path) {
            // In a row's condition, an object that does not exist is like an attribute that is unset.
            Err(error) if frame.formula.place == Place::Condition && !self.scope.has_start_of(path) => {
                return Err(if error.severity() == Severity::Warning { NoValue::Unset(name) } else { error.into() });
            }
            value => value?.ok_or(NoValue::Unset(name))?,
        };
        if frame.row.is_none() {
            self.explain_value(|| path.to_string(), &value);
        }
        Ok(value)
    }

    /// Whether a name has a value. A path through an object that does not exist has none.
    fn is_set(&mut self, name: NameId, frame: &Frame) -> Result<bool, Error> {
        if let Some(row) = frame.row.as_ref().filter(|row| row.is_column(name)) {
            return Ok(row.cell(name).flatten().is_some());
        }
        match self.path_value(&frame.formula.names[name].path) {
            Err(error) if error.severity() == Severity::Warning => Ok(false),
            value => value.map(|value| value.is_some()),
        }
    }

    /// Takes the first reading of a [`Side`] that works.
    fn side(&mut self, side: &Side, frame: &mut Frame) -> Worked {
        if let Some(name) = side.name
            && self.is_set(name, frame)?
        {
            return self.name_value(name, frame);
        }
        let Some(text) = &side.text else { return self.value(&side.expression, frame) };
        if self.unset_part(side, frame)?.is_some() {
            return self.value(text, frame);
        }
        let Expr::Text(_) = text else { return self.value(&side.expression, frame) };
        // `{get:a}-{get:b}` is text if the two are not numbers. Its directives must not run a second time.
        frame.memo.get_or_insert_default();
        match self.value(&side.expression, frame) {
            Err(NoValue::Failed(error)) if error.severity() == Severity::Warning => self.value(text, frame),
            value => value,
        }
    }

    /// Returns a name that a side's expression needs and that is not set.
    fn unset_part(&mut self, side: &Side, frame: &Frame) -> Result<Option<NameId>, Error> {
        for name in side.names.clone().filter(|&name| frame.formula.names[name].role == NameRole::Required) {
            if !self.is_set(name, frame)? {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Calls `work`, unless the frame remembers its result under this key.
    fn once(
        &mut self,
        key: usize,
        frame: &mut Frame,
        work: impl FnOnce(&mut Self) -> Result<ExprValue, Error>,
    ) -> Worked {
        let Some(memo) = &mut frame.memo else { return Ok(work(self)?) };
        self.spend(memo.len() as u64 / 32)?;
        if let Some((_, value)) = memo.iter().find(|(known, _)| *known == key) {
            return Ok(value.clone());
        }
        let value = work(self)?;
        memo.push((key, value.clone()));
        Ok(value)
    }

    fn text_of_pieces(&mut self, pieces: &[Piece], frame: &mut Frame) -> Worked {
        let (start, directives) = (self.out.len(), &frame.formula.directives);
        for piece in pieces {
            let value = match piece {
                Piece::Literal(text) => ExprValue::Text(text.clone()),
                &Piece::Directive(at) => self.once(address(&directives[at]), frame, |eval| {
                    eval.expand_to_text(&directives[at]).map(ExprValue::Text)
                })?,
            };
            if pieces.len() == 1 {
                return Ok(value);
            }
            self.write(value);
            self.check_size()?;
        }
        self.charge_for_bytes(self.out.len() - start)?;
        Ok(ExprValue::Text(self.take_output(start)))
    }

    fn total_of(&mut self, dice: &Dice) -> Result<ExprValue, Error> {
        self.roll(dice).map(ExprValue::from).map_err(downgrade_to_warning)
    }

    fn computed_dice(&mut self, parts: &[Expr], frame: &mut Frame) -> Worked {
        let mut typed = String::with_capacity(16);
        for (at, part) in parts.iter().enumerate() {
            if let Expr::Constant(ExprValue::Text(letters)) = part {
                typed.push_str(letters);
                continue;
            }
            let value = self.value(part, frame)?;
            match whole_number(&value)? {
                0 if at == 0 => return Ok(0.into()),
                ..0 => Err(not_a("a number of dice or sides", &value))?,
                // Without a count, `d66` would be two dice that are read as digits.
                number if typed.eq_ignore_ascii_case("d") => typed = format!("1d{number}"),
                number => typed.push_str(itoa::Buffer::new().format(number)),
            }
        }
        self.spend(2)?;
        let dice = self.buffers.parse_cache.get(&typed, None, || Dice::parse(&typed, &self.program.limits));
        Ok(self.total_of(&*dice.map_err(downgrade_to_warning)?)?)
    }

    fn values(&mut self, parts: &[Expr], frame: &mut Frame) -> Worked<Vec<ExprValue>> {
        let (mut values, mut bytes) = (Vec::with_capacity(parts.len()), 0);
        for part in parts {
            let value = self.value(part, frame)?;
            bytes += value.size();
            self.check_bytes(bytes)?;
            values.push(value);
        }
        self.charge_for_bytes(bytes)?;
        Ok(values)
    }

    fn function(
        &mut self,
        run: fn(&[ExprValue]) -> Result<ExprValue, Error>,
        arguments: &[Expr],
        frame: &mut Frame,
    ) -> Worked {
        let value = match arguments {
            // Most functions have one argument, which needs no list.
            [only] => {
                let argument = self.value(only, frame)?;
                let size = argument.size();
                self.check_bytes(size).and_then(|()| self.charge_for_bytes(size))?;
                run(&[argument])?
            }
            _ => run(&self.values(arguments, frame)?)?,
        };
        self.charge_for(&value)?;
        Ok(value)
    }

    fn range(&mut self, [first, last]: &[Expr; 2], frame: &mut Frame) -> Worked {
        let (first, last) = (whole_number(&self.value(first, frame)?)?, whole_number(&self.value(last, frame)?)?);
        let count = if last < first { 0 } else { last.abs_diff(first).saturating_add(1) };
        self.charge_for_bytes(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(size_of::<ExprValue>()))?;
        Ok(ExprValue::List((first..=last).map(ExprValue::from).collect()))
    }

    fn item(&mut self, [list, index]: &[Expr; 2], frame: &mut Frame) -> Worked {
        let (list, index) = (self.value(list, frame)?, self.value(index, frame)?);
        // A column can be chosen by a name that is worked out, or that has spaces or signs: `row["Price (gp)"]`.
        let has_columns = matches!(list, ExprValue::Row(_) | ExprValue::Record(_) | ExprValue::Map(_));
        if has_columns || matches!((&index, index.as_number()), (ExprValue::Text(_), None)) {
            return self.column_of(list, &index.to_text());
        }
        let (items, index) = (items(&list)?, whole_number(&index)?);
        let item = usize::try_from(index).ok().and_then(|index| items.get(index.checked_sub(1)?));
        Ok(item.cloned().ok_or_else(|| super::scope::no_item(index, items.len()))?)
    }

    fn column(&mut self, whole: &Expr, name: &SmolStr, frame: &mut Frame) -> Worked {
        let whole = self.value(whole, frame)?;
        self.column_of(whole, name)
    }

    fn column_of(&mut self, whole: ExprValue, name: &str) -> Worked {
        Ok(self.attribute_value(whole, name)?.ok_or_else(|| unresolved(format!("{} is not set", quote(name))))?)
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)], frame: &mut Frame) -> Worked {
        // Paths cannot merge if the frame remembers which way they came.
        let mut series = if frame.memo.is_none() { self.start_series() } else { None };
        self.merge_point(&mut series)?;
        let mut total = self.value(first, frame)?;
        self.spend(rest.len() as u64 / 4)?;
        for (operator, next) in rest {
            let next = self.value(next, frame)?;
            total = match (&total, operator, &next) {
                (ExprValue::List(first), Operator::Add, ExprValue::List(second)) => {
                    self.charge_for_bytes(total.size() + next.size())?;
                    ExprValue::List(first.iter().chain(second.iter()).cloned().collect::<Arc<_>>())
                }
                (ExprValue::List(_), Operator::Add, other) | (other, Operator::Add, ExprValue::List(_)) => {
                    Err(not_a("a list", other).with_help("to add one item to a list, write `list + [item]`"))?
                }
                _ => ExprValue::Number(self.calculate(&number(&total)?, *operator, &number(&next)?)?),
            };
            series = series.filter(|_| frame.memo.is_none());
            self.merge_point_with(&mut series, std::slice::from_ref(&total))?;
        }
        Ok(total)
    }

    fn calculate(&mut self, left: &Number, operator: Operator, right: &Number) -> Worked<Number> {
        /// Arithmetic on fractions takes about as long as this many directives.
        const STEPS_FOR_FRACTIONS: u64 = 8;
        let result = match operator {
            Operator::Add => left.plus(right),
            Operator::Subtract => left.minus(right),
            Operator::Multiply => left.times(right),
            Operator::Divide => left.divided_by(right),
            Operator::DivideDown => left.quotient(right),
            Operator::Remainder => left.remainder(right),
        }?;
        if [left, right, &result].iter().any(|number| number.as_whole().is_none()) {
            self.spend(STEPS_FOR_FRACTIONS)?;
        }
        Ok(result)
    }

    /// An empty cell counts as unset here, and so does an attribute of an object that does not exist.
    fn value_or_default(&mut self, [wanted, default]: &[Expr; 2], frame: &mut Frame) -> Worked {
        let is_cell = match wanted {
            &Expr::Name(name) if !self.is_set(name, frame)? => return self.value(default, frame),
            &Expr::Name(name) => frame.formula.names[name].path.0.len() > 1 || frame.row.is_some(),
            other => matches!(other.without_sides(), Expr::Column(..) | Expr::Index(_)),
        };
        match self.value(wanted, frame) {
            Ok(value) if is_cell && value.is_blank() => self.value(default, frame),
            Err(NoValue::Unset(_)) => self.value(default, frame),
            Err(NoValue::Failed(error)) if is_cell && error.code() == Code::Unresolved => self.value(default, frame),
            value => value,
        }
    }
}
