//! The state file.

use std::fs;
use std::thread;

use crate::folder::{Folder, project, split_arguments};

const COUNT: &str = "roll t.json --state s.json";

fn folder_with_counter() -> Folder {
    let rows: Vec<_> = (0..200).map(|number| number.to_string()).collect();
    Folder::with(&[("t.json", &serde_json::json!({"mode": "cyclic", "table": rows}).to_string())])
}

#[test]
fn separate_calls_give_the_same_results_as_one_call() {
    let folder = Folder::with(&[("t.json", r#"{"mode": "deck", "table": ["a {roll:d99}", "b {deck:x|y|z}", "c"]}"#)]);
    let stepped: String = (0..10).map(|_| folder.out(&format!("{COUNT} --seed 7"))).collect();
    assert_eq!(stepped, folder.out("roll t.json --seed 7 -n 10"));
}

#[test]
fn programs_that_share_a_file_take_turns() {
    let folder = folder_with_counter();
    let mut drawn: Vec<u32> = thread::scope(|scope| {
        let threads: Vec<_> = (0..16).map(|_| scope.spawn(|| folder.out(COUNT).trim().parse().unwrap())).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    drawn.sort();
    assert_eq!(drawn, (0..16).collect::<Vec<_>>());
}

#[test]
fn a_program_that_is_killed_while_it_saves_loses_nothing() {
    let folder = folder_with_counter();
    // A large state takes long enough to write for the kill to land in the middle of it.
    folder.out(&format!(
        "say '{{set:x:ha}}{}{{keep:big:{{get:x}}}}' --state s.json",
        "{set:x:{get:x}{get:x}}".repeat(19)
    ));
    let position = || {
        let state: serde_json::Value = serde_json::from_str(&folder.read("s.json")).expect("the state is whole");
        assert_eq!(state["kept"]["big"].as_str().map(str::len), Some(1 << 20));
        state["lists"][0]["position"].as_u64().unwrap_or(0)
    };
    let was_killed_saving = (0..50).any(|_| {
        let before = position();
        let mut child = folder.command(&split_arguments(COUNT)).spawn().unwrap();
        while !folder.path("s.json.new").exists() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let was_saving = folder.path("s.json.new").exists();
        assert_eq!(position(), before + u64::from(!was_saving));
        was_saving
    });
    assert!(was_killed_saving);
    assert_eq!(format!("{}\n", position()), folder.out(COUNT));
}

#[test]
fn a_damaged_or_newer_file_is_left_untouched() {
    let folder = folder_with_counter();
    folder.out(COUNT);
    let good = folder.read("s.json");
    for bad in [
        String::new(),
        good[..good.len() / 2].to_owned(),
        "[".repeat(100_000),
        good.replace("\"version\":2", "\"version\":3"),
        good.replace("\"generator\":\"", "\"generator\":\"é"),
        good.replace("\"position\":1", "\"position\":-1"),
        good.replace("\"kept\"", "\"kelp\""),
    ] {
        folder.write("s.json", &bad);
        let ran = folder.run(COUNT);
        assert!(ran.code == 1 && ran.errors.starts_with("error[bad-state]: s.json"), "{}", ran.errors);
        assert_eq!(folder.read("s.json"), bad);
    }
}

#[test]
fn failed_and_read_only_commands_do_not_change_the_state() {
    let folder = folder_with_counter();
    folder.out(COUNT);
    let saved = folder.read("s.json");
    assert_eq!(folder.run("say '{table:t}{table:absent}' --strict -f t.json --state s.json").code, 1);
    for command in ["show t.json", "odds t.json", "list .", "check ."] {
        folder.out(&format!("{command} --state s.json"));
    }
    assert_eq!(folder.read("s.json"), saved);
    folder.out("reset --all --state s.json");
    assert_eq!(folder.out(COUNT), "0\n");
}

#[test]
fn a_read_only_state_is_refused_before_anything_is_printed() {
    let folder = folder_with_counter();
    folder.out(COUNT);
    let saved = folder.read("s.json");
    let mut permissions = fs::metadata(folder.path("s.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("s.json"), permissions).unwrap();
    let ran = folder.run(COUNT);
    assert_eq!((ran.code, ran.out.as_str(), folder.read("s.json")), (1, "", saved));
    assert!(ran.errors.contains("read-only"), "{}", ran.errors);
    assert!(folder.out("odds t.json --state s.json").contains("100"));
}

#[test]
fn a_result_is_not_printed_if_it_cannot_be_saved() {
    let folder = folder_with_counter();
    fs::create_dir(folder.path("s.json.new")).unwrap();
    // This is more output than any buffer holds.
    let ran = folder.run(&format!("say {} -n 5000 --state s.json", "x".repeat(1000)));
    assert_eq!((ran.code, ran.out.len()), (1, 0));
}

#[cfg(unix)]
#[test]
fn saving_follows_no_link_and_keeps_the_owner_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let folder = folder_with_counter();
    folder.out(COUNT);
    folder.write("mine.txt", "mine");
    symlink("mine.txt", folder.path("s.json.new")).unwrap();
    fs::set_permissions(folder.path("s.json"), fs::Permissions::from_mode(0o640)).unwrap();
    // This changes the owner only when the tests run as root.
    let _ = chown(folder.path("s.json"), Some(4321), Some(4321));
    let describe = || fs::symlink_metadata(folder.path("s.json")).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = describe();
    assert_eq!(folder.out(COUNT), "1\n");
    assert_eq!((folder.read("mine.txt").as_str(), describe()), ("mine", before));

    symlink("absent.txt", folder.path("other.json.lock")).unwrap();
    assert_eq!(folder.run("roll d6 --state other.json").code, 1);
    assert!(!folder.path("absent.txt").exists());
}

/// Each folder has tables and a state as a release wrote them, and what they gave next. None may change.
#[test]
fn a_state_of_every_format_version_opens_and_continues() {
    let versions: Vec<_> =
        fs::read_dir(project().join("tests/versions")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!versions.is_empty());
    for version in versions {
        let read = |name| fs::read_to_string(version.join(name)).unwrap();
        let folder = Folder::with(&[("tables.json", &read("tables.json")), ("s.json", &read("state.json"))]);
        assert_eq!(folder.out("roll everything -f tables.json --state s.json -n 6 --strict"), read("next.txt"));
    }
}

#[test]
fn records_and_values_can_be_set_locked_shown_and_listed() {
    let folder = Folder::with(&[("inn.json", r#"{"fields": {"beds": "{int:1:99999}", "host": "{int:1:99999}"}}"#)]);
    let run = |command: &str| folder.json(&format!("{command} -f inn.json --state s.json")).pop().unwrap();
    let made = run("make inn --as swan --seed 1");
    assert_eq!(run("lock swan.beds")["locked"], serde_json::json!(["beds"]));
    let again = run("reroll swan");
    assert_eq!(["beds", "host"].map(|field| again["fields"][field] == made["fields"][field]), [true, false]);
    assert_eq!(run("unlock swan")["locked"], serde_json::json!([]));
    assert_eq!(run("set swan.beds=4 weather=rain")["value"], "rain");
    assert_eq!(folder.out("show swan.beds --state s.json"), "swan.beds = 4\n");
    assert_eq!(run("show weather")["stored"]["value"], "rain");
    assert_eq!(run("list")["kind"], "stored-value");
}
