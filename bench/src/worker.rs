//! Implementations in Node and Python, which time themselves so that their start is not counted.
//!
//! A worker answers the line `time COUNT` with the CPU seconds of that many repeats, and
//! `samples COUNT` with a list of results, each as one line of JSON.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

use crate::comparison::{Implementation, SAMPLES};

pub struct Worker {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(command: &mut Command) -> Result<Worker> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        let answers = BufReader::new(child.stdout.take().context("there is no pipe")?);
        Ok(Worker { child, answers })
    }

    fn ask(&mut self, question: &str) -> Result<String> {
        writeln!(self.child.stdin.as_mut().context("there is no pipe")?, "{question}")?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        Ok(answer)
    }
}

impl Implementation for Worker {
    fn time(&mut self, times: u64) -> Result<f64> {
        Ok(serde_json::from_str::<f64>(&self.ask(&format!("time {times}"))?)? / times as f64)
    }

    fn samples(&mut self) -> Result<Vec<String>> {
        Ok(serde_json::from_str(&self.ask(&format!("samples {SAMPLES}"))?)?)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // `wait` closes the worker's standard input, which makes it exit.
        let _ = self.child.wait();
    }
}
