//! The npm package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{copy_licenses, dist, is_installed, is_newer, root, run};
use crate::{stack_probe, wasm};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn pack() -> Result<()> {
    let package = build()?;
    bundle_runtime(&package)?;
    fs::copy(root().join("docs/javascript.md"), package.join("README.md"))?;
    fs::copy(root().join("schema/tables.schema.json"), package.join("tables.schema.json"))?;
    copy_licenses(&package)?;
    run(npm(&package).args(["pack", "--silent", "--pack-destination"]).arg(dist()?))
}

/// Builds the package in its folder, and returns that folder.
pub fn build() -> Result<PathBuf> {
    let package = root().join("bindings/js");
    install(&package)?;
    let (compiled, generated) = (wasm::compile(&wasm::FULL)?, package.join("generated"));
    if !is_newer(&generated.join("inline.js"), &compiled) {
        let base64 = BASE64_STANDARD.encode(fs::read(generate(&package, &wasm::FULL, &compiled, &generated)?)?);
        fs::write(generated.join("inline.d.ts"), "export declare const base64: string;\n")?;
        fs::write(generated.join("inline.js"), format!("export const base64 = \"{base64}\";\n"))?;
    }
    if package.join("dist").exists() {
        fs::remove_dir_all(package.join("dist"))?;
    }
    run(npm(&package).args(["exec", "--", "tsc"]))?;
    Ok(package)
}

/// Adds `tablecast/runtime` to the built package.
fn bundle_runtime(package: &Path) -> Result<()> {
    let (compiled, generated) = (wasm::compile(&wasm::RUNTIME)?, root().join("target/wasm/runtime"));
    if !is_newer(&generated.join("tablecast.wasm"), &compiled) {
        generate(package, &wasm::RUNTIME, &compiled, &generated)?;
    }
    run(Command::new("node").arg("bundle-runtime.js").arg(generated).current_dir(package))
}

/// Writes the optimized WebAssembly and its JavaScript glue, and returns the WebAssembly's path.
fn generate(package: &Path, variant: &wasm::Variant, compiled: &Path, generated: &Path) -> Result<PathBuf> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.generate(generated)?;
    let (raw, optimized) = (generated.join("engine_bg.wasm"), generated.join("tablecast.wasm"));
    run(npm(package)
        .args(["exec", "--", "wasm-opt", variant.optimization, "--strip-debug", "--strip-producers"])
        .arg(&raw)
        .arg("-o")
        .arg(&optimized))?;
    stack_probe::add(package, &optimized)?;
    fs::remove_file(generated.join("engine_bg.wasm.d.ts"))?;
    fs::remove_file(raw)?;
    Ok(optimized)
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
