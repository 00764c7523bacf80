//! Implementations that are whole processes.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::comparison::{Implementation, SAMPLES};
use crate::files;

/// What a process has used, from its start to its exit.
#[derive(Clone, Copy)]
pub struct Usage {
    /// User and system CPU time.
    pub seconds: f64,
    pub peak_bytes: u64,
}

pub fn tablecast(arguments: &[&str]) -> Command {
    let mut command = Command::new(files::path("../target/release/tablecast"));
    command.args(arguments).env_remove("TABLECAST_PATH");
    command
}

pub fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(files::path("node").join(script));
    command
}

pub fn python(script: &str) -> Command {
    let mut command = Command::new(files::path(".venv/bin/python"));
    command.arg(files::path("python").join(script));
    command
}

/// Runs a command with its output on a pipe.
pub fn run(command: &mut Command, output: &mut impl Write) -> Result<Usage> {
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot start {command:?}"))?;
    io::copy(&mut child.stdout.take().context("there is no pipe")?, output)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} failed");
    Ok(Usage { seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(), peak_bytes: ended.rusage.maxrss })
}

pub fn output(command: &mut Command) -> Result<String> {
    let mut bytes = Vec::new();
    run(command, &mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

/// A command that prints this many results, one a line.
pub struct Process {
    pub command: Command,
    pub results: usize,
}

impl Implementation for Process {
    fn time(&mut self, _: u64) -> Result<f64> {
        Ok(run(&mut self.command, &mut io::sink())?.seconds / self.results as f64)
    }

    fn samples(&mut self) -> Result<Vec<String>> {
        let text = output(&mut self.command)?;
        ensure!(text.lines().count() == self.results, "{:?} printed the wrong number of lines", self.command);
        Ok(text.lines().take(SAMPLES).map(str::to_owned).collect())
    }

    fn round_size(&mut self) -> Result<u64> {
        Ok(1)
    }
}
