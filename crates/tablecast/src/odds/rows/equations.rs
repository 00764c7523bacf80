//! Solving `x = f(x)` for the rules of a recursion.

use crate::diagnostic::Error;
use crate::limits::Work;

/// With more unknowns, plain repetition is tried before Newton's method.
const FEW: usize = 12;
const MOST_REPEATS: usize = 400;
const MOST_STEPS: usize = 200;
/// A recursion that is this near to feeding itself is taken to, as floats cannot tell.
const CRITICAL: f64 = 1e-13;

/// A value, and how fast it changes with one of the unknowns.
#[derive(Clone, Copy, Default)]
pub struct Sloped {
    pub value: f64,
    pub slope: f64,
}

impl Sloped {
    pub fn flat(value: f64) -> Sloped {
        Sloped { value, slope: 0.0 }
    }

    pub fn add(&mut self, other: Sloped, factor: f64) {
        self.value += other.value * factor;
        self.slope += other.slope * factor;
    }
}

pub struct Equations<F> {
    pub unknowns: usize,
    /// It rises with each unknown, and is linear or bends down.
    pub f: F,
    /// The work of one call.
    pub work: u64,
}

impl<F: FnMut(&[Sloped]) -> Vec<Sloped>> Equations<F> {
    /// Newton's method goes from `start`, which is above the solution unless `f` is linear. `None` if
    /// the solution is infinite. The last call of `f` is for the solution.
    pub fn solve(&mut self, start: f64, work: &mut Work) -> Result<Option<Vec<Sloped>>, Error> {
        if self.unknowns > FEW
            && let Some(solution) = self.repeat(work)?
        {
            return Ok(Some(solution));
        }
        let mut x = vec![Sloped::flat(start); self.unknowns];
        for _ in 0..MOST_STEPS {
            let Some(step) = self.newton_step(&mut x, work)? else { return Ok(None) };
            x.iter_mut().zip(&step).for_each(|(x, step)| x.value = (x.value + step).max(0.0));
            // The error after a step is about the square of that step.
            if x.iter().zip(step).all(|(x, step)| step.abs() <= 1e-8 * x.value + 1e-30) {
                break;
            }
        }
        (self.f)(&x);
        Ok(Some(x))
    }

    fn repeat(&mut self, work: &mut Work) -> Result<Option<Vec<Sloped>>, Error> {
        let mut x = vec![Sloped::default(); self.unknowns];
        for _ in 0..MOST_REPEATS.max(self.unknowns) {
            work.spend(self.work)?;
            let next = (self.f)(&x);
            let is_settled = |(next, x): (&Sloped, &Sloped)| next.value - x.value <= 1e-13 * x.value;
            if next.iter().zip(&x).all(is_settled) {
                return Ok(Some(x));
            }
            x = next;
        }
        Ok(None)
    }

    fn newton_step(&mut self, x: &mut [Sloped], work: &mut Work) -> Result<Option<Vec<f64>>, Error> {
        let size = self.unknowns;
        work.spend((size as u64).saturating_mul(self.work + 60 + (size * 8 + size / 4 * size) as u64))?;
        // Each row is one of `1 - f'`, and then `f(x) - x`.
        let mut rows = vec![vec![0.0; size + 1]; size];
        for column in 0..size {
            x[column].slope = 1.0;
            for (at, (row, y)) in rows.iter_mut().zip((self.f)(x)).enumerate() {
                (row[column], row[size]) = (x[at].slope - y.slope, y.value - x[at].value);
            }
            x[column].slope = 0.0;
        }
        Ok(eliminate(rows))
    }
}

/// Gauss's method. These matrices need no pivoting: each pivot is above 0 if the recursion dies out.
fn eliminate(mut rows: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let size = rows.len();
    for at in 0..size {
        let (pivot, below) = rows[at..].split_first_mut()?;
        if pivot[at] <= CRITICAL {
            return None;
        }
        for row in below.iter_mut().filter(|row| row[at] != 0.0) {
            let factor = row[at] / pivot[at];
            row[at..].iter_mut().zip(&pivot[at..]).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
    }
    let mut solution = vec![0.0; size];
    for (at, row) in rows.iter().enumerate().rev() {
        let later: f64 = (at + 1..size).map(|column| row[column] * solution[column]).sum();
        solution[at] = (row[size] - later) / row[at];
    }
    Some(solution)
}
