//! The project's folders, and running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().expect("xtask is inside the workspace").to_owned()
}

/// Returns `target/dist`, creating it if it is missing.
pub fn dist() -> Result<PathBuf> {
    let folder = root().join("target/dist");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Returns the folder for a downloaded tool. It is in the user's cache, so that every checkout shares it.
pub fn cache(tool: &str) -> PathBuf {
    let configured = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let folder = configured.or_else(|| Some(env::home_dir()?.join(".cache"))).unwrap_or_else(|| root().join("target"));
    folder.join("tablecast").join(tool)
}

/// Copies a file, or all that is in a folder, into `folder`, which is created if it is missing.
pub fn copy_into(source: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    if source.is_file() {
        let name = source.file_name().context("a file has a name")?;
        return fs::copy(source, folder.join(name)).map(drop).with_context(|| format!("cannot copy {name:?}"));
    }
    for entry in fs::read_dir(source).with_context(|| format!("cannot read {}", source.display()))? {
        let entry = entry?;
        let into = if entry.path().is_dir() { folder.join(entry.file_name()) } else { folder.to_owned() };
        copy_into(&entry.path(), &into)?;
    }
    Ok(())
}

pub fn copy_licenses(folder: &Path) -> Result<()> {
    ["LICENSE-APACHE", "LICENSE-MIT"].iter().try_for_each(|name| copy_into(&root().join(name), folder))
}

pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    let arguments: Vec<_> = command.get_args().map(|argument| argument.to_string_lossy()).collect();
    ensure!(status.success(), "`{program} {}` failed ({status})", arguments.join(" "));
    Ok(())
}

pub fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

pub fn is_installed(program: &str) -> bool {
    succeeds(Command::new(program).arg("--version"))
}

/// Whether `made` exists and was changed after `source`.
pub fn is_newer(made: &Path, source: &Path) -> bool {
    let changed = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    changed(made).zip(changed(source)).is_some_and(|(made, source)| made > source)
}

/// Returns a folder in `target/dist` that has only the licenses.
pub fn new_package(name: &str) -> Result<PathBuf> {
    let folder = dist()?.join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    copy_licenses(&folder)?;
    Ok(folder)
}
