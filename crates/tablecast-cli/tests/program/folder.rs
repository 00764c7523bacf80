//! An empty folder to run the program in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Folder(tempfile::TempDir);

pub struct RunOutput {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

pub fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files in one of the project's folders that have an extension, in order.
pub fn project_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    paths.sort();
    assert!(!paths.is_empty(), "no .{extension} file in {folder}");
    paths
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[String]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tablecast"));
        command.args(arguments).current_dir(self.0.path()).env_remove("TABLECAST_PATH").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a command line, quoted as in a shell.
    pub fn run(&self, line: &str) -> RunOutput {
        run_with_input(self.command(&split_arguments(line)), "")
    }

    /// The output of a command line that must succeed without a warning.
    pub fn out(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!((ran.code, ran.errors.as_str()), (0, ""), "{line}");
        ran.out
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        self.out(&format!("{line} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn split_arguments(line: &str) -> Vec<String> {
    shlex::split(line).unwrap_or_else(|| panic!("unbalanced quotes in {line}"))
}

pub fn run_with_input(mut command: Command, input: &str) -> RunOutput {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    RunOutput { code: output.status.code().expect("no signal"), out: text(output.stdout), errors: text(output.stderr) }
}
