//! The settings that decide at each draw which rows can come up: `$when`, `$once` and `$weight`.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Action, Directive, Row, Text};
use crate::memory::{List, ListName};
use crate::model::Mode;

/// One row's settings. Each text is empty, or is one directive that holds the expression or its mistake.
#[derive(Default)]
pub struct Settings {
    pub when: Text,
    pub weight: Text,
    pub is_once: bool,
}

/// The settings of all a subtable's rows, laid out for going through them quickly.
pub struct RowRules {
    /// One for each row.
    pub rows: Box<[RowRule]>,
    /// The different tests in the rows' conditions. Many rows share a test, so a draw makes each at most once.
    pub tests: Box<[Test]>,
    /// Remembers which `$once` rows have come up, if there are any.
    pub once_list: Option<List>,
    pub has_weights: bool,
}

pub struct RowRule {
    /// The indexes of the tests that must all hold.
    pub tests: Box<[u32]>,
    /// How many comparisons and lone names its condition has. The mode `best` prefers more.
    pub specificity: u32,
    pub is_once: bool,
}

/// One of the [terms](crate::notation::expression::Expr::terms) of a row's condition.
#[derive(Clone, Copy)]
pub struct Test {
    pub row: usize,
    pub term: usize,
}

impl Row {
    pub fn settings(&self) -> Option<&Settings> {
        self.details.as_ref()?.settings.as_deref()
    }

    pub fn when(&self) -> Option<&Directive> {
        self.settings()?.when.directives().next()
    }

    pub fn weight(&self) -> Option<&Directive> {
        self.settings()?.weight.directives().next()
    }
}

impl RowRules {
    /// Returns `None` if no row has such a setting.
    pub fn new(rows: &[Row], key: &Arc<str>, subtable: &Arc<str>) -> Option<Box<RowRules>> {
        rows.iter().find_map(Row::settings)?;
        let (mut tests, mut by_text) = (Vec::new(), HashMap::new());
        let mut rules = Vec::with_capacity(rows.len());
        for (number, row) in rows.iter().enumerate() {
            let mut add_test = |term| {
                tests.push(Test { row: number, term });
                tests.len() as u32 - 1
            };
            let (own, specificity) = match row.when().map(|when| &when.action) {
                None => (Box::default(), 0),
                Some(Action::Condition(condition)) => {
                    let terms = condition.root.terms().iter().zip(&condition.tests).enumerate();
                    let own = terms.map(|(at, (term, text))| match term.is_pure() {
                        true => *by_text.entry(text).or_insert_with(|| add_test(at)),
                        false => add_test(at),
                    });
                    (own.collect(), condition.root.count_tests() as u32)
                }
                Some(_mistake) => ([add_test(0)].into(), 0),
            };
            rules.push(RowRule { tests: own, specificity, is_once: row.settings().is_some_and(|it| it.is_once) });
        }
        // The subtable's own list has the occurrence 0. The mode `best` is the one that notes each row that was heard.
        let name =
            ListName { table: Some(Arc::clone(key)), subtable: Some(Arc::clone(subtable)), text: None, occurrence: 1 };
        Some(Box::new(RowRules {
            once_list: rules.iter().any(|rule| rule.is_once).then(|| List::new(name, Mode::Best)),
            has_weights: rows.iter().any(|row| row.weight().is_some()),
            rows: rules.into(),
            tests: tests.into(),
        }))
    }
}
