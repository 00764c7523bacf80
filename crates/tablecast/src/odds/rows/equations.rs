//! Solves the fixed-point equations `x = f(x)` of a recursive group of rules, by iteration or by Newton's method.

use crate::diagnostic::Error;
use crate::limits::Work;

/// With more unknowns than this, plain iteration is tried first, because a Newton step takes cubic time.
const MOST_UNKNOWNS_FOR_NEWTON: usize = 12;
const MOST_ITERATIONS: usize = 400;
const MOST_NEWTON_STEPS: usize = 200;
/// A pivot this small counts as zero: floats cannot tell such a recursion from one with an infinite average.
const CRITICAL: f64 = 1e-13;

/// A dual number, for automatic differentiation: a value and its derivative with respect to one unknown.
#[derive(Clone, Copy, Default)]
pub struct Dual {
    pub value: f64,
    pub derivative: f64,
}

impl Dual {
    pub fn constant(value: f64) -> Dual {
        Dual { value, derivative: 0.0 }
    }

    /// Adds `other * factor`.
    pub fn add(&mut self, other: Dual, factor: f64) {
        self.value += other.value * factor;
        self.derivative += other.derivative * factor;
    }
}

/// The system `x = f(x)`.
pub struct Equations<F> {
    pub unknowns: usize,
    /// It must increase with each unknown, and be linear or concave.
    pub f: F,
    /// The cost of one call of `f`.
    pub work: u64,
}

impl<F: FnMut(&[Dual]) -> Vec<Dual>> Equations<F> {
    /// Returns the solution, or `None` if it is infinite. Newton's method starts with each unknown at `start`, which
    /// must be above the solution unless `f` is linear. The last call of `f` is made with the solution, so callers can
    /// keep the intermediate values from that call.
    pub fn solve(&mut self, start: f64, work: &mut Work) -> Result<Option<Vec<Dual>>, Error> {
        if self.unknowns > MOST_UNKNOWNS_FOR_NEWTON
            && let Some(solution) = self.iterate(work)?
        {
            return Ok(Some(solution));
        }
        let mut x = vec![Dual::constant(start); self.unknowns];
        for _ in 0..MOST_NEWTON_STEPS {
            let Some(step) = self.newton_step(&mut x, work)? else { return Ok(None) };
            x.iter_mut().zip(&step).for_each(|(x, step)| x.value = (x.value + step).max(0.0));
            // Convergence is quadratic: the error after a step is about the square of that step.
            if x.iter().zip(step).all(|(x, step)| step.abs() <= 1e-8 * x.value + 1e-30) {
                break;
            }
        }
        (self.f)(&x);
        Ok(Some(x))
    }

    /// Applies `f` repeatedly, starting from zero. Returns `None` if that does not converge soon enough.
    fn iterate(&mut self, work: &mut Work) -> Result<Option<Vec<Dual>>, Error> {
        let mut x = vec![Dual::default(); self.unknowns];
        for _ in 0..MOST_ITERATIONS.max(self.unknowns) {
            work.spend(self.work)?;
            let next = (self.f)(&x);
            let has_converged = |(next, x): (&Dual, &Dual)| next.value - x.value <= 1e-13 * x.value;
            if next.iter().zip(&x).all(has_converged) {
                return Ok(Some(x));
            }
            x = next;
        }
        Ok(None)
    }

    /// Returns the change to `x` for one step, or `None` if the linear system for it has no finite solution.
    fn newton_step(&mut self, x: &mut [Dual], work: &mut Work) -> Result<Option<Vec<f64>>, Error> {
        let size = self.unknowns;
        work.spend((size as u64).saturating_mul(self.work + 60 + (size * 8 + size / 4 * size) as u64))?;
        // The augmented matrix: the identity minus the Jacobian of `f`, with `f(x) - x` as its last column.
        let mut rows = vec![vec![0.0; size + 1]; size];
        for column in 0..size {
            x[column].derivative = 1.0;
            for (at, (row, y)) in rows.iter_mut().zip((self.f)(x)).enumerate() {
                (row[column], row[size]) = (x[at].derivative - y.derivative, y.value - x[at].value);
            }
            x[column].derivative = 0.0;
        }
        Ok(eliminate(rows))
    }
}

/// Solves a linear system by Gaussian elimination. No pivoting is needed: every pivot is positive if the recursion dies
/// out, and `None` is returned otherwise.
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
