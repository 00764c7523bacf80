//! Runs Tablecast, its peers and special-purpose baselines on the same workloads, and prints Markdown tables.
//! `bench/run` builds and installs what this needs.

mod agreement;
mod comparison;
mod files;
mod process;
mod report;
mod scale;
mod worker;
mod workloads;

use std::process::ExitCode;

use anyhow::{Result, ensure};

fn main() -> Result<ExitCode> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let known: Vec<&str> = workloads::ALL.iter().map(|(name, _)| *name).chain(["scale"]).collect();
    ensure!(wanted.iter().all(|name| known.contains(&name.as_str())), "the works are {}", known.join(", "));
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);

    // This runs first, while this process is small: a child's peak memory is never reported below its parent's.
    let mut all_met = !is_wanted("scale") || scale::run()?;
    report::header(&["work", "Tablecast", "against", "its time", "ratio", "bar", "met"]);
    for (_, comparisons) in workloads::ALL.iter().filter(|(name, _)| is_wanted(name)) {
        for comparison in comparisons()? {
            all_met &= comparison.run()?;
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
