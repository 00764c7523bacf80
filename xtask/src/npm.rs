//! The npm package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{dist, is_installed, is_newer, root, run};
use crate::{stack_probe, wasm};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn pack() -> Result<()> {
    let package = build()?;
    fs::copy(root().join("docs/javascript.md"), package.join("README.md"))?;
    for entry in fs::read_dir(root())? {
        let name = entry?.file_name();
        if name.to_string_lossy().starts_with("LICENSE-") {
            fs::copy(root().join(&name), package.join(name))?;
        }
    }
    run(npm(&package).args(["pack", "--silent", "--pack-destination"]).arg(dist()?))
}

/// Builds the package in its folder, and returns that folder.
pub fn build() -> Result<PathBuf> {
    let package = root().join("bindings/js");
    install(&package)?;
    let (compiled, generated) = (wasm::compile()?, package.join("generated"));
    if !is_newer(&generated.join("inline.js"), &compiled) {
        generate(&package, &compiled, &generated)?;
    }
    if package.join("dist").exists() {
        fs::remove_dir_all(package.join("dist"))?;
    }
    run(npm(&package).args(["exec", "--", "tsc"]))?;
    Ok(package)
}

/// Writes the optimized WebAssembly, its JavaScript glue, and a module that holds the WebAssembly as base64.
fn generate(package: &Path, compiled: &Path, generated: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.generate(generated)?;
    let (raw, optimized) = (generated.join("engine_bg.wasm"), generated.join("tablecast.wasm"));
    run(npm(package)
        .args(["exec", "--", "wasm-opt", "-O1", "--strip-debug", "--strip-producers"])
        .arg(&raw)
        .arg("-o")
        .arg(&optimized))?;
    stack_probe::add(package, &optimized)?;
    fs::remove_file(generated.join("engine_bg.wasm.d.ts"))?;
    fs::remove_file(raw)?;
    fs::write(generated.join("inline.d.ts"), "export declare const base64: string;\n")?;
    let base64 = BASE64_STANDARD.encode(fs::read(optimized)?);
    Ok(fs::write(generated.join("inline.js"), format!("export const base64 = \"{base64}\";\n"))?)
}

/// Runs `npm ci` in a folder, unless `node_modules` is newer than the lock file.
pub fn install(folder: &Path) -> Result<()> {
    ensure!(is_installed(NPM), "npm is missing: install Node.js 20 or later");
    if is_newer(&folder.join("node_modules/.package-lock.json"), &folder.join("package-lock.json")) {
        return Ok(());
    }
    run(npm(folder).args(["ci", "--no-audit", "--no-fund"]))
}

pub fn npm(folder: &Path) -> Command {
    let mut command = Command::new(NPM);
    command.current_dir(folder);
    command
}
