//! The extension for VS Code.

use anyhow::Result;

use crate::npm::{self, npm};
use crate::tools::{dist, root, run};

pub fn build() -> Result<()> {
    let folder = root().join("editors/vscode");
    npm::install(&folder)?;
    run(npm(&folder).args(["run", "--silent", "build", "--"]).arg(dist()?.join("tablecast.vsix")))
}
