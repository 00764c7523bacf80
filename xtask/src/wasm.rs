//! Compiling the engine to WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools::{cache, is_installed, root, run, succeeds};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

/// The size of the WebAssembly stack: several times what the bindings' highest depth limit needs.
const STACK_BYTES: usize = 8 << 20;

/// One of the two engines in the npm package.
pub struct Variant {
    profile: &'static str,
    features: &'static str,
    environment: &'static [(&'static str, &'static str)],
    /// The level of optimization for `wasm-opt`.
    pub optimization: &'static str,
}

pub const FULL: Variant = Variant { profile: "wasm", features: "full", environment: &[], optimization: "-O1" };
pub const RUNTIME: Variant = Variant {
    profile: "wasm-small",
    features: "",
    environment: &[("TABLECAST_OMIT_GENERATORS", "1")],
    optimization: "-Oz",
};

/// Returns the compiled file.
pub fn compile(&Variant { profile, features, environment, .. }: &Variant) -> Result<PathBuf> {
    let folder = root().join("target/wasm");
    run(cargo()?
        .current_dir(root())
        .envs(environment.iter().copied())
        .args(["rustc", "--package", "tablecast-js", "--no-default-features", "--features", features])
        .args(["--profile", profile, "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .args(["--", &format!("-Clink-arg=-zstack-size={STACK_BYTES}")]))?;
    Ok(folder.join(TARGET).join(profile).join("tablecast_js.wasm"))
}

/// Returns a Cargo command that can build for WebAssembly: the user's own toolchain if it has or can install the
/// target, and otherwise conda-forge's.
fn cargo() -> Result<Command> {
    let conda = cache(&format!("rust-wasm-{CONDA_RUST}"));
    let conda_rustc = conda.join("bin/rustc");
    if has_target(Path::new("rustc")) {
        return Ok(Command::new("cargo"));
    }
    if !has_target(&conda_rustc) {
        eprintln!("Getting Rust's {TARGET} target");
        if succeeds(Command::new("rustup").args(["target", "add", TARGET])) && has_target(Path::new("rustc")) {
            return Ok(Command::new("cargo"));
        }
        ensure!(
            is_installed("micromamba"),
            "Rust's WebAssembly target is missing: run `rustup target add {TARGET}`, or install micromamba"
        );
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&conda)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]))?;
    }
    let mut cargo = Command::new(conda.join("bin/cargo"));
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([conda.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    cargo.env("RUSTC", conda_rustc).env_remove("LD_LIBRARY_PATH");
    Ok(cargo)
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
