//! The public report of the odds of results, and its JSON.

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

use super::sample::margin;
use crate::chance::Chance;
use crate::diagnostic::Diagnostic;

/// The chance of each result of a table, a text or dice; see [`Roller::odds`](crate::Roller::odds).
#[derive(Clone, Debug)]
pub struct Odds {
    pub(super) outcomes: Vec<Possibility>,
    pub(super) rest: Chance,
    pub(super) average: Option<Average>,
    pub(super) samples: Option<u64>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// The mean and the standard deviation of dice, or of results that are all numbers.
#[derive(Clone, Debug)]
pub(super) struct Average {
    pub mean: RBig,
    pub spread: f64,
    pub is_exact: bool,
}

/// One result, with its chance.
#[derive(Clone, Debug)]
pub struct Possibility {
    pub(super) text: Box<str>,
    pub(super) chance: Chance,
    pub(super) total: Option<i64>,
    pub(super) at_least: Option<f64>,
}

impl Odds {
    /// Whether the chances were calculated exactly. If not, they are estimated from a sample.
    pub fn is_exact(&self) -> bool {
        self.samples.is_none()
    }

    /// The results. Totals of dice are in ascending order, and other results have the most likely first.
    pub fn outcomes(&self) -> &[Possibility] {
        &self.outcomes
    }

    /// The chance that is not listed: what was cut off, and rolls that fail. Where it is not 0, each
    /// exact chance is a lower bound.
    pub fn rest(&self) -> &Chance {
        &self.rest
    }

    /// How many results were rolled, if they were sampled.
    pub fn samples(&self) -> Option<u64> {
        self.samples
    }

    /// For a sample, the margin of error of each chance, at 95% confidence.
    pub fn margin(&self) -> Option<f64> {
        self.samples.map(margin)
    }

    /// The mean of dice, or of several results that are all numbers.
    pub fn mean(&self) -> Option<f64> {
        self.average.as_ref().map(|average| average.mean.to_f64().value())
    }

    /// The mean as a fraction in lowest terms: `7`, `-21/2`.
    pub fn mean_fraction(&self) -> Option<String> {
        self.average.as_ref().map(|average| average.mean.to_string())
    }

    /// The standard deviation, wherever there is a [`mean`](Odds::mean).
    pub fn spread(&self) -> Option<f64> {
        self.average.as_ref().map(|average| average.spread)
    }

    /// Whether the mean and the spread leave out the [`rest`](Odds::rest), as they do for dice that
    /// explode and are then kept, dropped or divided.
    pub fn is_mean_of_listed(&self) -> bool {
        self.average.as_ref().is_some_and(|average| !average.is_exact)
    }

    /// The warnings that some results would give, and the errors of the rolls that fail.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// One JSON object: `exact`, `outcomes`, `rest`, `margin`, `samples`, `warnings`, and for numbers `mean`
    /// and `spread`. An outcome has `text`, `chance` and `probability`, and for numbers `total` and `at_least`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            exact: bool,
            #[serde(serialize_with = "outcomes")]
            outcomes: &'a [Possibility],
            #[serde(serialize_with = "fraction")]
            rest: &'a Chance,
            margin: Option<f64>,
            samples: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            mean: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            spread: Option<f64>,
            warnings: Vec<serde_json::Value>,
        }
        crate::json::to_string(&Json {
            exact: self.is_exact(),
            outcomes: &self.outcomes,
            rest: &self.rest,
            margin: self.margin(),
            samples: self.samples,
            mean: self.mean_fraction(),
            spread: self.spread(),
            warnings: warnings_json(&self.warnings),
        })
    }
}

pub(super) fn warnings_json(warnings: &[Diagnostic]) -> Vec<serde_json::Value> {
    warnings.iter().filter_map(|warning| serde_json::from_str(&warning.to_json()).ok()).collect()
}

fn fraction<S: Serializer>(chance: &Chance, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(chance)
}

fn outcomes<S: Serializer>(outcomes: &[Possibility], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        text: &'a str,
        #[serde(serialize_with = "fraction")]
        chance: &'a Chance,
        probability: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        total: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        at_least: Option<f64>,
    }
    serializer.collect_seq(outcomes.iter().map(|outcome| Json {
        text: outcome.text(),
        chance: outcome.chance(),
        probability: outcome.probability(),
        total: outcome.total(),
        at_least: outcome.at_least(),
    }))
}

impl Possibility {
    /// The result's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its chance, as a fraction.
    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// Its chance, as a number from 0 to 1.
    pub fn probability(&self) -> f64 {
        self.chance.to_f64()
    }

    /// The whole number that it is, if the results have a [`mean`](Odds::mean).
    pub fn total(&self) -> Option<i64> {
        self.total
    }

    /// The chance of this number or more, if the results have a [`mean`](Odds::mean). For plain dice it includes the
    /// explosions that were cut off.
    pub fn at_least(&self) -> Option<f64> {
        self.at_least
    }
}
