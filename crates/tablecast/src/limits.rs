//! Limits on time and memory, which keep any input from hanging the engine.

use crate::diagnostic::{Code, Diagnose, Error};

/// Copying or changing this many bytes counts as one step towards [`Limits::steps`].
pub const BYTES_PER_STEP: usize = 64;

/// Limits on how much one call may do. Exceeding a limit is an error with [`Code::Limit`].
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
    /// How deeply tables, directives and brackets may nest. The default is 200. If you raise it above about 1,000, give
    /// the thread 1 KiB of stack for each level.
    pub depth: u32,
    /// How many steps one result may take, counting rows, directives and other work. The default is 1,000,000.
    pub steps: u64,
    /// The maximum size of one result, in bytes. The default is 16 MiB.
    pub result_size: usize,
    /// The maximum number of dice in one roll, including rerolls and explosions. The default is 100,000.
    pub dice: u32,
    /// The maximum size of one file in bytes, after unpacking it and expanding its YAML aliases. The default is 256
    /// MiB.
    pub file_size: usize,
    /// How much work one calculation of odds may take. A unit is roughly one operation on a machine word. The default
    /// is 400,000,000.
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

/// Names one of the [`Limits`].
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
    /// Returns the error for exceeding this limit.
    #[cold]
    pub fn exceeded(self, limits: &Limits) -> Error {
        let Limits { depth, steps, result_size, dice, file_size, odds_work: _ } = limits;
        let message = match self {
            Limit::Depth => format!("this nests deeper than the depth limit of {depth}"),
            Limit::Steps => format!("one result takes more than the limit of {steps} steps"),
            Limit::ResultSize => format!("the result is larger than the size limit of {result_size} bytes"),
            Limit::Dice => format!("this rolls more than the limit of {dice} dice"),
            Limit::FileSize => format!("the file is larger than the size limit of {file_size} bytes"),
            Limit::OddsWork => "there are too many possibilities to work out these odds".to_owned(),
        };
        Error::error(Code::Limit, message)
    }
}

/// The work budget of one calculation, which starts at [`Limits::odds_work`].
#[derive(Debug)]
pub struct Work {
    left: u64,
    limits: Limits,
}

impl Work {
    pub fn new(limits: &Limits) -> Work {
        Work { left: limits.odds_work, limits: *limits }
    }

    /// Charges for work that is about to be done. If too little is left, this fails and charges nothing.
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
