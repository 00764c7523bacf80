//! A macro of five tables, with weights, subtables and rolls inside labels.

use anyhow::Result;

use super::{RANDOMIZER, rolling, rolling_in_node};
use crate::files;
use crate::race::{Bar, Race};

pub fn races() -> Result<Vec<Race>> {
    let file = files::path("workloads/job.json");
    let race = Race::new("macro of five tables", rolling(&file, "job")?);
    Ok(vec![race.against(RANDOMIZER, Bar::TimesAsFast(30.0), rolling_in_node(RANDOMIZER, &file, "job")?)])
}
