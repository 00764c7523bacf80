//! The C library for this machine's platform, and the C# and Lua packages, each of which has a copy of it.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::Path;
use std::process::Command;

use anyhow::{Error, Result};

use crate::tools::{copy_into, new_package, root, run};

pub fn build() -> Result<()> {
    let (bindings, target) = (root().join("bindings"), root().join("target"));
    write_header(&bindings.join("c"))?;
    let build = ["rustc", "--release", "--package", "tablecast-c", "--target-dir"];
    run(Command::new("cargo").current_dir(root()).args(build).arg(&target).args(["--", "-Cstrip=symbols"]))?;
    let built = target.join("release");
    let shared = built.join(format!("{DLL_PREFIX}tablecast_c{DLL_SUFFIX}"));

    let c = new_package("tablecast-c")?;
    copy_into(&bindings.join("c/include"), &c.join("include"))?;
    copy_into(&shared, &c.join("lib"))?;
    // The static library, and on Windows the import library, under the names that each toolchain gives them.
    for name in ["libtablecast_c.a", "libtablecast_c.dll.a", "tablecast_c.lib", "tablecast_c.dll.lib"] {
        if built.join(name).exists() {
            copy_into(&built.join(name), &c.join("lib"))?;
        }
    }

    let csharp = new_package("tablecast-csharp")?;
    copy_into(&bindings.join("csharp/package"), &csharp)?;
    copy_into(&shared, &csharp.join(format!("Plugins/{OS}/{ARCH}")))?;

    let lua = new_package("tablecast-lua")?;
    let files = [bindings.join("lua/tablecast.lua"), bindings.join("lua/tablecast.d.lua"), shared];
    files.iter().try_for_each(|file| copy_into(file, &lua))
}

/// The header is kept in the repository, so that a review shows every change to it.
fn write_header(source: &Path) -> Result<()> {
    let config = cbindgen::Config::from_file(source.join("cbindgen.toml")).map_err(Error::msg)?;
    let header = cbindgen::Builder::new().with_config(config).with_src(source.join("src/lib.rs")).generate()?;
    header.write_to_file(source.join("include/tablecast.h"));
    Ok(())
}
