//! The odds of whole results, and of the rows in them.
//!
//! Plain dice have their own arithmetic ([`dice`]). For tables and texts there is no second interpreter: the real
//! evaluator is run many times, each time along a different *path* through its random choices, so odds and rolls cannot
//! disagree. The paths form a decision tree, which three techniques keep small:
//!
//! - **Merging.** Paths that reach the same place with the same text and state share everything after it. That turns
//!   the tree into a directed acyclic [`graph`], over which chances are summed by dynamic programming.
//! - **Memoisation.** A table call that is independent of the state is solved once, as one of the [`subproblems`].
//! - **Pruning.** For the odds of rows, directives and state that cannot affect any row are skipped ([`relevance`]).
//!
//! [`search`] picks the next path, and a [`walker`] takes the evaluator along it in a [`dry_run`]. [`texts`] and
//! [`rows`] are the two calculations that use the search. Both have a work [`budget`], and fall back on a [`sample`]
//! when the paths cannot be enumerated. `docs/odds.md` has a worked example.

mod budget;
mod choices;
mod dice;
mod dry_run;
mod findings;
mod fraction;
mod graph;
mod list_totals;
mod numeric;
mod relevance;
mod report;
mod rows;
mod sample;
mod search;
mod subproblems;
mod texts;
mod walker;

pub use report::{Odds, Possibility};
pub use rows::{RowChance, RowOdds};

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::library::Target;
use crate::limits::Work;
use crate::program::Job;
use crate::roller::{Roller, Scene};
use dry_run::DryRunner;

impl Roller {
    /// The chance of each result that [`roll_target`](Roller::roll_target) could give now.
    ///
    /// It changes nothing and runs no event handler. Its work is bounded by
    /// [`Limits::odds_work`](crate::Limits::odds_work): the chance of any results that it cuts off is in [`Odds::rest`].
    ///
    /// ```
    /// use tablecast::{Library, Roller};
    ///
    /// let library = Library::new();
    /// let odds = Roller::new(&library, 1).odds(&library.text("{chance:33:a|{chance:33:b|c}}")?)?;
    /// let likeliest = &odds.outcomes()[0];
    /// assert_eq!((likeliest.text(), likeliest.chance().to_string().as_str()), ("c", "4489/10000"));
    /// assert!(odds.is_exact() && odds.rest().is_zero());
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn odds(&mut self, target: &Target) -> Result<Odds, Error> {
        self.scene().odds(target)
    }

    /// For each row that can come up in a result, at any depth: the chance that it does, and its
    /// expected count. Like [`odds`](Roller::odds), it changes nothing.
    ///
    /// ```
    /// use tablecast::{Library, Roller};
    ///
    /// let library = Library::builder().json("coin.json", r#"{"table": ["heads", "tails"]}"#).build();
    /// let odds = Roller::new(&library, 1).row_odds(&library.target("coin*3")?)?;
    /// let heads = &odds.rows()[0];
    /// assert_eq!((heads.label(), heads.seen(), heads.expected()), ("heads", 0.875, 1.5));
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn row_odds(&mut self, target: &Target) -> Result<RowOdds, Error> {
        self.scene().row_odds(target)
    }
}

impl Scene<'_> {
    /// See [`Roller::odds`].
    pub fn odds(&mut self, target: &Target) -> Result<Odds, Error> {
        let job = target.job(&self.roller.library.program)?;
        let odds = match &*job {
            Job::Dice(dice) => dice::odds(dice, &mut Work::new(self.roller.library.limits())),
            job => texts::odds(job, &mut DryRunner::new(self)),
        };
        self.apply_strictness(odds, Odds::warnings)
    }

    /// See [`Roller::row_odds`].
    pub fn row_odds(&mut self, target: &Target) -> Result<RowOdds, Error> {
        let job = target.job(&self.roller.library.program)?;
        let odds = rows::odds(&job, &mut DryRunner::new(self));
        self.apply_strictness(odds, RowOdds::warnings)
    }

    /// Turns the first warning into an error in strict mode, and gives any error the severity of one.
    fn apply_strictness<T>(&self, odds: Result<T, Error>, warnings: fn(&T) -> &[Diagnostic]) -> Result<T, Error> {
        let odds = odds.and_then(|odds| match warnings(&odds).first().filter(|_| self.roller.options.strict) {
            Some(warning) => Err(warning.clone()),
            None => Ok(odds),
        });
        odds.map_err(|error| error.with_severity(Severity::Error))
    }
}
