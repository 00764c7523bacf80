//! Builds what Cargo alone cannot: `cargo xtask TASK`.

mod native;
mod npm;
mod program;
mod stack_probe;
mod tools;
mod vscode;
mod wasm;
mod web;
mod wheel;

use std::process::ExitCode;

type Task = fn() -> anyhow::Result<()>;

const TASKS: &[(&str, &str, Task)] = &[
    ("dist", "all the packages", || npm::pack().and_then(|()| wheel::build()).and_then(|()| native::build())),
    ("c", "the C library, and the C# and Lua packages that stand on it", native::build),
    ("npm", "the npm package", npm::pack),
    ("program", "the command-line program", program::build),
    ("vscode", "the extension for VS Code, tablecast.vsix", vscode::build),
    ("web", "the page for the game table, tablecast.html", web::build),
    ("wheel", "the Python wheel", wheel::build),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((_, _, task)) = TASKS.iter().find(|(name, ..)| arguments == [*name]) else {
        eprintln!("Usage: cargo xtask TASK\n\nEach task builds into target/dist/:");
        TASKS.iter().for_each(|(name, builds, _)| eprintln!("  {name:8}{builds}"));
        return ExitCode::from(2);
    };
    match task() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
