//! The page for the game table.

use anyhow::Result;

use crate::npm::{self, npm};
use crate::tools::{dist, root, run};

pub fn build() -> Result<()> {
    npm::build()?;
    let folder = root().join("web");
    npm::install(&folder)?;
    run(npm(&folder).args(["run", "--silent", "build", "--"]).arg(dist()?.join("tablecast.html")))
}
