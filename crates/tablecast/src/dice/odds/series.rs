//! Dense and run-length encoded distributions, and their convolution (the distribution of a sum).

use dashu_int::{IBig, UBig};

use super::cost::{self, charge};
use crate::diagnostic::Error;
use crate::dice::interval::Interval;
use crate::limits::Work;

/// Consecutive values that all have the same nonzero weight.
#[derive(Clone, Debug)]
pub struct Run {
    pub values: Interval,
    pub weight: UBig,
}

impl Run {
    pub fn total(&self) -> UBig {
        &self.weight * self.values.size()
    }

    pub fn shifted(&self, by: i64) -> Run {
        Run { values: Interval::new(self.values.low + by, self.values.high + by), weight: self.weight.clone() }
    }
}

pub fn total(runs: &[Run]) -> UBig {
    runs.iter().map(Run::total).sum()
}

pub fn hull(runs: &[Run]) -> Interval {
    runs.iter().map(|run| run.values).reduce(Interval::hull).unwrap_or(Interval::only(0))
}

/// A dense distribution: `weights[i]` is the weight of the value `low + i`.
#[derive(Clone, Debug)]
pub struct Series {
    pub low: i64,
    pub weights: Vec<UBig>,
}

impl Series {
    pub fn only(value: i64, weight: UBig) -> Series {
        Series { low: value, weights: vec![weight] }
    }

    /// Makes a series of zeros, and charges `work` for the memory that weights of `words` words will take.
    pub fn zeros(values: Interval, words: u64, work: &mut Work) -> Result<Series, Error> {
        charge(work, values.size(), cost::storage(words))?;
        Ok(Series { low: values.low, weights: vec![UBig::ZERO; values.size() as usize] })
    }

    /// Adds up runs, which may overlap, into a series.
    pub fn from_runs(runs: &[Run], work: &mut Work) -> Result<Series, Error> {
        Series::only(0, UBig::ONE).plus(runs, work)
    }

    pub fn at(&mut self, value: i64) -> &mut UBig {
        &mut self.weights[(value - self.low) as usize]
    }

    /// Pads the series with zeros until it includes this value.
    pub fn extend_to(&mut self, value: i64) {
        let zeros = |count: i64| std::iter::repeat_n(UBig::ZERO, count.max(0) as usize);
        self.weights.extend(zeros(value - self.high()));
        self.weights.splice(..0, zeros(self.low - value));
        self.low = self.low.min(value);
    }

    pub fn high(&self) -> i64 {
        self.low + self.weights.len() as i64 - 1
    }

    pub fn words(&self) -> u64 {
        self.weights.iter().map(cost::words).max().unwrap_or(1)
    }

    pub fn into_outcomes(self) -> impl Iterator<Item = (i64, UBig)> {
        (self.low..).zip(self.weights).filter(|(_, weight)| !weight.is_zero())
    }

    pub fn negated(mut self) -> Series {
        self.weights.reverse();
        Series { low: -self.high(), weights: self.weights }
    }

    /// Returns the distribution of this total plus an independent one. It convolves with a sliding window for each run.
    pub fn plus(&self, runs: &[Run], work: &mut Work) -> Result<Series, Error> {
        let (words, run_words) = (self.words(), runs.iter().map(|run| cost::words(&run.weight)).max().unwrap_or(1));
        let steps = runs.iter().map(|run| run.values.size() + self.weights.len() as u64).fold(0, u64::saturating_add);
        charge(work, steps, cost::product(words, run_words) + 2 * cost::addition(words + run_words))?;
        let bounds = hull(runs);
        let values = Interval::new(self.low + bounds.low, self.high() + bounds.high);
        let mut sum = Series::zeros(values, words + run_words - 1, work)?;
        for run in runs {
            self.slide(run, &mut sum.weights[(run.values.low - bounds.low) as usize..]);
        }
        Ok(sum)
    }

    fn slide(&self, run: &Run, sums: &mut [UBig]) {
        let width = run.values.size() as usize;
        if width == 1 {
            return sums.iter_mut().zip(&self.weights).for_each(|(sum, weight)| *sum += weight * &run.weight);
        }
        let mut window = UBig::ZERO;
        for (index, sum) in sums.iter_mut().enumerate().take(self.weights.len() + width - 1) {
            if let Some(entering) = self.weights.get(index) {
                window += entering;
            }
            if let Some(leaving) = index.checked_sub(width) {
                window -= &self.weights[leaving];
            }
            if run.weight.is_one() {
                *sum += &window;
            } else {
                *sum += &window * &run.weight;
            }
        }
    }

    /// Returns the distribution of the sum of `count` identical dice. The runs must ascend and not overlap.
    ///
    /// As a polynomial, a die is `N / (1 - x)`, where `N` has a term for each end of a run. Its power
    /// `P` then satisfies `N (1 - x) P' = count (N' (1 - x) + N) P`, which gives each weight from a few
    /// earlier ones, however many faces and dice there are.
    pub fn sum_of(count: u32, die: &[Run], work: &mut Work) -> Result<Series, Error> {
        let (faces, dice) = (hull(die), i64::from(count));
        let words = cost::words_of_power(&total(die), count);
        let span = (faces.size() - 1).saturating_mul(count.into()).saturating_add(1);
        let terms = recurrence(dice, die);
        charge(work, span, (terms.len() as u64 + 2) * cost::product(words, 1))?;
        let mut sum = Series::zeros(Interval::new(faces.low * dice, faces.high * dice), words, work)?;
        let first = &die[0].weight;
        sum.weights[0] = cost::power(first, count, work)?;
        for index in 1..sum.weights.len() {
            let mut scaled = IBig::ZERO;
            for Term { back, fixed, per_step } in terms.iter().take_while(|term| term.back <= index as i64) {
                let earlier = index - *back as usize;
                scaled += (fixed - per_step * earlier) * &sum.weights[earlier];
            }
            sum.weights[index] = scaled.into_parts().1 / (first * index);
        }
        Ok(sum)
    }
}

/// A term of the recurrence in [`Series::sum_of`]. The weight that is `back` places earlier is multiplied by
/// `fixed - per_step * its index`.
struct Term {
    back: i64,
    fixed: IBig,
    per_step: IBig,
}

fn recurrence(count: i64, die: &[Run]) -> Vec<Term> {
    let low = hull(die).low;
    let mut terms = std::collections::BTreeMap::<i64, (IBig, IBig)>::new();
    for run in die {
        let weight = IBig::from(run.weight.clone());
        for (power, step) in [(run.values.low - low, weight.clone()), (run.values.high - low + 1, -weight)] {
            for (back, slope, step) in [(power, power, step.clone()), (power + 1, power - 1, -step)] {
                let (fixed, per_step) = terms.entry(back).or_default();
                *fixed += &step * slope * count;
                *per_step += step;
            }
        }
    }
    terms.into_iter().skip(1).map(|(back, (fixed, per_step))| Term { back, fixed, per_step }).collect()
}

/// Run-length encodes outcomes that are in ascending order.
pub fn runs(outcomes: impl IntoIterator<Item = (i64, UBig)>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (value, weight) in outcomes {
        match runs.last_mut() {
            Some(run) if run.values.high + 1 == value && run.weight == weight => run.values.high = value,
            _ => runs.push(Run { values: Interval::only(value), weight }),
        }
    }
    runs
}
