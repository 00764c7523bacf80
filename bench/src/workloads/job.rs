//! A macro of five tables, with weights, subtables and rolls inside labels.

use anyhow::Result;

use super::{RANDOMIZER, rolling, rolling_in_node};
use crate::comparison::{Bar, Comparison};
use crate::files;

pub fn comparisons() -> Result<Vec<Comparison>> {
    let file = files::path("workloads/job.json");
    let comparison = Comparison::new("macro of five tables", rolling(&file, "job")?);
    Ok(vec![comparison.against(RANDOMIZER, Bar::TimesAsFast(50.0), rolling_in_node(RANDOMIZER, &file, "job")?)])
}
