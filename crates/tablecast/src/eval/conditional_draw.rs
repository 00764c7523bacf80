//! Drawing a row when only some can come up: those that meet a target's filter and their own settings.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};

use super::draw::Drawn;
use super::expression::Frame;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Code, Diagnose, Error, Severity, quote};
use crate::functions::number;
use crate::memory::{Candidate, List};
use crate::model::Mode;
use crate::program::{
    Action, Call, Content, Directive, Formula, Picker, RollOverride, RowRules, SubtableId, Test, Weighted,
    scaled_to_fit,
};
use crate::random::Urn;
use crate::value::Number;

/// Going through this many rows costs one step.
pub const ROWS_PER_STEP: u64 = 16;
/// An explanation says of at most this many rows why they were passed over.
const MAX_EXPLAINED_ROWS: usize = 20;

/// The rows that can come up, in written order, and what each weighs.
struct Candidates {
    rows: Vec<Candidate>,
    weights: Vec<u128>,
    /// The value of each row's `$weight`, which multiplies its weight. It is empty if no row has one.
    factors: Vec<Number>,
}

/// The rows of a plain table of weights that meet a filter.
pub struct FilteredRows<'a> {
    weighted: &'a Weighted,
    rows: Arc<[usize]>,
    /// The steps that finding them took, which each draw costs.
    steps: u64,
}

impl<'a, C: Chooser> Eval<'a, C> {
    /// Like [`draw_next`](Eval::draw_next), for one of a run of draws. `filtered` spares the later ones testing the
    /// filter, and the caller must empty it whenever a name's value may have changed.
    #[inline]
    pub(super) fn draw_again(
        &mut self,
        subtable: SubtableId,
        call: &Call,
        filtered: &mut Option<FilteredRows<'a>>,
    ) -> Result<Option<Drawn>, Error> {
        match (&*filtered, &call.filter, &call.roll, self.plain_content(subtable).map(|content| &content.picker)) {
            (Some(known), ..) => self.spend(known.steps).map_err(|error| self.place_draw_error(subtable, error))?,
            (None, Some(filter), None, Some(Picker::Weighted(weighted))) if filter.is_repeatable => {
                let steps_before = self.steps_left;
                let rows = self
                    .rows_to_draw(subtable, Some(filter))
                    .map_err(|error| self.place_draw_error(subtable, error))?;
                *filtered = Some(FilteredRows { weighted, rows, steps: steps_before - self.steps_left });
            }
            _ => return self.draw_next(subtable, Some(call)),
        }
        let picked = filtered.as_ref().zip(self.chooser.unobserved());
        let row = picked.and_then(|(FilteredRows { weighted, rows, .. }, rng)| weighted.pick_among(rows, rng));
        Ok(row.map(|row| Drawn { subtable, row, roll: None }))
    }

    /// Returns the rows that meet a target's filter, or else all of them, and charges for going through them.
    fn rows_to_draw(&mut self, subtable: SubtableId, filter: Option<&Arc<Formula>>) -> Result<Arc<[usize]>, Error> {
        let rows = match filter {
            Some(filter) => self.matching_rows(subtable, filter)?,
            None => (0..self.program.content(subtable).rows.len()).collect(),
        };
        self.spend(rows.len() as u64 / ROWS_PER_STEP).map(|()| rows)
    }

    /// Draws among the rows that hold and are not in `except`, which is in ascending order. Returns `None` if there are
    /// no such rows, and fails with a warning if no row meets the filter.
    pub(super) fn draw_conditionally(
        &mut self,
        subtable: SubtableId,
        call: Option<&Call>,
        except: &[usize],
    ) -> Result<Option<Drawn>, Error> {
        let (program, roll_override) = (self.program, call.and_then(|call| call.roll.as_ref()));
        let (content, list) = (program.content(subtable), program.subtables[subtable].list.as_deref());
        let list = list.filter(|_| roll_override.is_none());
        if let Picker::Broken(error) = &content.picker {
            return Err(error.clone());
        }
        let filter = call.and_then(|call| call.filter.as_ref());
        let matching = self.rows_to_draw(subtable, filter)?;
        if let (Picker::Weighted(weighted), None, None, None, []) =
            (&content.picker, &content.rules, list, roll_override, except)
            && !self.explains()
            && let Some(rng) = self.chooser.unobserved()
        {
            return Ok(weighted.pick_among(&matching, rng).map(|row| Drawn { subtable, row, roll: None }));
        }
        let mut holding = matching.to_vec();
        holding.retain(|&row| content.picker.can_come_up(row) && except.binary_search(&row).is_err());
        if let Some(rules) = &content.rules {
            self.keep_rows_that_hold(content, rules, &mut holding)?;
        }
        let mode = list.map_or(Mode::Random, |list| list.mode);
        let has_weights = content.rules.as_ref().is_some_and(|rules| rules.has_weights);
        let is_whole_dice_table = matches!(&content.picker, Picker::Ranged(ranged) if !ranged.overlap_all)
            && holding.len() == content.rows.len();
        let drawn = if is_whole_dice_table && list.is_none() && !has_weights {
            Some(self.draw_by_dice(subtable, roll_override)?)
        } else {
            let candidates = self.weigh(content, &matching, holding, mode, roll_override)?;
            let row = self.draw_candidate(content, list, &candidates, filter.map(|_| &*matching))?;
            row.map(|row| Drawn { subtable, row, roll: None })
        };
        drawn.iter().try_for_each(|drawn| self.note_once(content, drawn.row))?;
        Ok(drawn)
    }

    fn draw_candidate(
        &mut self,
        content: &Content,
        list: Option<&List>,
        candidates: &Candidates,
        filtered: Option<&[usize]>,
    ) -> Result<Option<usize>, Error> {
        let rows = &candidates.rows;
        match (list, filtered) {
            _ if rows.is_empty() => Ok(None),
            (Some(list), Some(filtered)) if let Some(history) = list.history() => {
                let list_rows = self.list_rows(&history, content)?;
                let next =
                    self.scope.memory.started_cursor(&history, list_rows).next_after_latest(list.mode, filtered, rows);
                self.note_in(&history, content, next.row).map(|()| Some(next.row))
            }
            (Some(list), _) => {
                let (list_rows, chooser) = (self.list_rows(list, content)?, &mut *self.chooser);
                self.scope
                    .memory
                    .draw_among(list, list_rows, rows, filtered, &mut |options| candidates.pick(options, chooser))
            }
            (None, _) => {
                let options = Vec::from_iter((0..rows.len()).map(|at| (at, 1)));
                Ok(Some(rows[candidates.pick(&options, self.chooser)?].row))
            }
        }
    }

    fn keep_rows_that_hold(&mut self, content: &Content, rules: &RowRules, rows: &mut Vec<usize>) -> EvalResult {
        let mut passed_over = Vec::new();
        if let Some(list) = &rules.once_list {
            self.chooser.odds_hooks().into_iter().for_each(|hooks| hooks.will_change_state());
            let list_rows = self.list_rows(list, content)?;
            let cursor = self.scope.memory.started_cursor(list, list_rows);
            rows.retain(|&row| {
                let is_used = rules.rows[row].is_once && cursor.has_given(row);
                passed_over.extend((is_used && self.trace.is_some()).then_some((row, None)));
                !is_used
            });
        }
        self.spend(rules.tests.len() as u64 / 256)?;
        let (mut results, mut kept, explains) = (vec![None; rules.tests.len()], 0, self.explains());
        'rows: for at in 0..rows.len() {
            let row = rows[at];
            self.spend(rules.rows[row].tests.len() as u64 / ROWS_PER_STEP)?;
            for (term, &test) in rules.rows[row].tests.iter().enumerate() {
                let holds = match results[test as usize] {
                    Some(known) => known,
                    None => *results[test as usize].insert(self.run_test(content, rules.tests[test as usize])?),
                };
                if !holds {
                    passed_over.extend(explains.then_some((row, Some(term))));
                    continue 'rows;
                }
            }
            (rows[kept], kept) = (row, kept + 1);
        }
        rows.truncate(kept);
        if explains { self.explain_passed_over(content, &passed_over) } else { Ok(()) }
    }

    /// A test that cannot be worked out gives a warning, and does not hold.
    fn run_test(&mut self, content: &Content, test: Test) -> Result<bool, Error> {
        let Some(when) = content.rows[test.row].when() else { return Ok(true) };
        let tested = match &when.action {
            Action::Condition(condition) => self.as_condition(condition, |eval| {
                let frame = &mut Frame::new(condition);
                eval.holds(&condition.root.terms()[test.term], frame).map_err(|no_value| frame.explain(no_value))
            }),
            Action::Invalid(mistake) => Err(mistake.clone()),
            _ => Ok(true),
        };
        tested.or_else(|error| self.warn_of_setting(when, error).map(|()| false))
    }

    #[cold]
    fn warn_of_setting(&mut self, setting: &Directive, error: Error) -> EvalResult {
        self.spend(super::STEPS_PER_WARNING)?;
        match error.severity() {
            Severity::Error => Err(error.or_at(&setting.place())),
            _ => self.warn(setting, || error.or_at(&setting.place())),
        }
    }

    /// Each row comes with the term of its condition that does not hold, or `None` if it is a used `$once` row.
    fn explain_passed_over(&mut self, content: &Content, rows: &[(usize, Option<usize>)]) -> EvalResult {
        for &(row, term) in rows.iter().take(MAX_EXPLAINED_ROWS) {
            let reason = match (term, content.rows[row].when().map(|when| &when.action)) {
                (None, _) => "it has come up once".to_owned(),
                (Some(term), Some(Action::Condition(condition))) => {
                    format!("{} does not hold", quote(&condition.tests[term]))
                }
                (Some(_), _) => "its condition has a mistake".to_owned(),
            };
            let step =
                self.open_step(|| (format!("row {} is passed over", row + 1).into(), Some(content.row_place(row))));
            self.close_step_with(step, reason);
        }
        if rows.len() > MAX_EXPLAINED_ROWS {
            self.explain_number(
                || "more rows that are passed over".to_owned(),
                (rows.len() - MAX_EXPLAINED_ROWS) as i64,
            );
        }
        self.check_trace()
    }

    /// Finds the weights of the rows that hold, and leaves out those that weigh nothing.
    fn weigh(
        &mut self,
        content: &Content,
        matching: &[usize],
        holding: Vec<usize>,
        mode: Mode,
        roll_override: Option<&RollOverride>,
    ) -> Result<Candidates, Error> {
        // A deck's weights are its numbers of copies, which the list itself keeps count of.
        let is_even = mode.ignores_chances() || (mode == Mode::Deck && matches!(content.picker, Picker::Weighted(_)));
        let limits = &self.program.limits;
        let weights = match is_even || holding.is_empty() {
            true => vec![1; holding.len()],
            false => self
                .calculate_chances(|work| content.picker.weights_among(matching, &holding, roll_override, limits, work))
                .map_err(|error| error.or_at(&content.place))?,
        };
        let rules = content.rules.as_deref();
        let mut candidates = Candidates { rows: Vec::with_capacity(holding.len()), weights, factors: Vec::new() };
        for (at, row) in holding.into_iter().enumerate() {
            let weight = candidates.weights[at];
            let factor = match rules.is_some_and(|rules| rules.has_weights) && weight > 0 {
                true => Some(content.rows[row].weight().map_or(Ok(Number::Whole(1)), |it| self.weight_factor(it))?),
                false => None,
            };
            if weight > 0 && !factor.as_ref().is_some_and(Number::is_zero) {
                candidates.weights[candidates.rows.len()] = weight;
                candidates
                    .rows
                    .push(Candidate { row, specificity: rules.map_or(0, |rules| rules.rows[row].specificity) });
                candidates.factors.extend(factor);
            }
        }
        Ok(candidates)
    }

    /// A `$weight` that cannot be worked out gives a warning, and counts as 0.
    fn weight_factor(&mut self, weight: &Directive) -> Result<Number, Error> {
        let value = match &weight.action {
            Action::Print(formula) => self.as_condition(formula, |eval| {
                let frame = &mut Frame::new(formula);
                eval.value(&formula.root, frame).map_err(|no_value| frame.explain(no_value))
            }),
            Action::Invalid(mistake) => Err(mistake.clone()),
            _ => Ok(1.into()),
        };
        let factor = value.and_then(|value| number(&value)).and_then(|factor| match factor < Number::ZERO {
            true => Err(Error::warning(Code::BadWeight, format!("the weight {factor} is negative"))
                .with_help("`max(0, …)` keeps a weight from going below 0")),
            false => Ok(factor),
        });
        self.spend(if factor.as_ref().is_ok_and(|it| it.as_whole().is_none()) { 16 } else { 1 })?;
        factor.or_else(|error| self.warn_of_setting(weight, error).map(|()| Number::ZERO))
    }

    /// Notes that a row has come up, if it may only once.
    fn note_once(&mut self, content: &Content, row: usize) -> EvalResult {
        let rules = content.rules.as_deref().filter(|rules| rules.rows[row].is_once);
        rules.and_then(|rules| rules.once_list.as_ref()).map_or(Ok(()), |list| self.note_in(list, content, row))
    }

    /// Notes in a history that a row has come up.
    fn note_in(&mut self, history: &List, content: &Content, row: usize) -> EvalResult {
        let (list_rows, only) = (self.list_rows(history, content)?, [Candidate { row, specificity: 0 }]);
        self.scope.memory.draw_among(history, list_rows, &only, None, &mut |_| Ok(0)).map(drop)
    }
}

impl Candidates {
    /// See [`Pick`](crate::memory::Pick). With only one option it uses no random number.
    fn pick(&self, options: &[(usize, u128)], chooser: &mut impl Chooser) -> Result<usize, Error> {
        if let [(only, _)] = options {
            return Ok(*only);
        }
        let weights = self.small_weights(options).unwrap_or_else(|| self.large_weights(options));
        Ok(options[chooser.urn(&Urn::new(weights), &[])?].0)
    }

    /// Returns `None` if a factor is a fraction, or the weights overflow.
    fn small_weights(&self, options: &[(usize, u128)]) -> Option<Vec<u128>> {
        let mut total = 0u128;
        let weight = |&(at, copies): &(usize, u128)| {
            let factor = self.factors.get(at).map_or(Some(1), Number::as_whole)?;
            let weight = self.weights[at].checked_mul(copies)?.checked_mul(factor as u128)?;
            total = total.checked_add(weight)?;
            Some(weight)
        };
        options.iter().map(weight).collect()
    }

    /// The weights are exact unless the factors' common denominator is enormous.
    fn large_weights(&self, options: &[(usize, u128)]) -> Vec<u128> {
        const MAX_DENOMINATOR_BITS: usize = 512;
        let factors: Vec<_> =
            options.iter().map(|(at, _)| self.factors.get(*at).unwrap_or(&Number::Whole(1)).exact()).collect();
        let mut common = UBig::ONE;
        for denominator in factors.iter().map(|factor| factor.denominator()) {
            if common.bit_len() < MAX_DENOMINATOR_BITS {
                common = &common / (&common).gcd(denominator) * denominator;
            }
        }
        let weights = options.iter().zip(&factors).map(|(&(at, copies), factor)| {
            factor.numerator().unsigned_abs() * (&common / factor.denominator()) * self.weights[at] * copies
        });
        let weights: Vec<UBig> = weights.collect();
        let total = weights.iter().sum();
        scaled_to_fit(weights, &total)
    }
}
