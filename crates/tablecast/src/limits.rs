//! The bounds that keep any input from hanging the engine.

use crate::diagnostic::{Code, Diagnose, Error};

/// Bytes that can be copied or changed for the price of one step.
pub const BYTES_PER_STEP: usize = 64;

/// How much one call may do. Passing a limit is an error with [`Code::Limit`].
///
/// ```
/// use tablecast::{Code, Library, Limits, Roller};
///
/// let mut limits = Limits::default();
/// limits.dice = 10;
/// let mut roller = Roller::new(&Library::builder().limits(limits).build(), 1);
/// assert_eq!(roller.dice("11d6").unwrap_err().code(), Code::Limit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deep tables, directives and brackets may nest: 200. Above about 1,000, give the thread
    /// 1 KiB of stack for each level.
    pub depth: u32,
    /// Rows, directives and other work for one result: 1,000,000.
    pub steps: u64,
    /// Bytes in one result: 16 MiB.
    pub result_size: usize,
    /// Dice in one roll, rerolls and explosions included: 100,000.
    pub dice: u32,
    /// Bytes in one file, unpacked and with YAML aliases expanded: 256 MiB.
    pub file_size: usize,
    /// Work for one calculation of odds, in units of roughly one operation on a machine word.
    pub odds_work: u64,
}

impl Limits {
    /// Fails if a file of this many bytes exceeds [`file_size`](Limits::file_size). Call it before reading a file, to
    /// refuse one that is too large with the same error that the readers give.
    pub fn check_file_size(&self, bytes: u64) -> Result<(), Error> {
        if bytes > self.file_size as u64 { Err(Limit::FileSize.exceeded(self)) } else { Ok(()) }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            depth: 200,
            steps: 1_000_000,
            result_size: 16 << 20,
            dice: 100_000,
            file_size: 256 << 20,
            odds_work: 400_000_000,
        }
    }
}

/// One of the [`Limits`], to word the error for passing it.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Depth,
    Steps,
    ResultSize,
    Dice,
    FileSize,
    OddsWork,
}

impl Limit {
    #[cold]
    pub fn exceeded(self, limits: &Limits) -> Error {
        let Limits { depth, steps, result_size, dice, file_size, odds_work } = limits;
        let message = match self {
            Limit::Depth => format!("this nests deeper than the depth limit of {depth}"),
            Limit::Steps => format!("one result takes more than the limit of {steps} steps"),
            Limit::ResultSize => format!("the result is larger than the size limit of {result_size} bytes"),
            Limit::Dice => format!("this rolls more than the limit of {dice} dice"),
            Limit::FileSize => format!("the file is larger than the size limit of {file_size} bytes"),
            Limit::OddsWork => format!("these odds take more than the work limit of {odds_work}"),
        };
        Error::error(Code::Limit, message)
    }
}

/// What is left of [`Limits::odds_work`] in one calculation.
#[derive(Debug)]
pub struct Work {
    left: u64,
    limits: Limits,
}

impl Work {
    pub fn new(limits: &Limits) -> Work {
        Work { left: limits.odds_work, limits: *limits }
    }

    /// Pays for work that is about to be done. A refusal takes nothing.
    pub fn spend(&mut self, units: u64) -> Result<(), Error> {
        self.left = self.left.checked_sub(units).ok_or_else(|| Limit::OddsWork.exceeded(&self.limits))?;
        Ok(())
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn spent(&self) -> u64 {
        self.limits.odds_work - self.left
    }
}
