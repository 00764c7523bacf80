//! Runs the examples in the docs.
//!
//! A block fenced as `json title="swamp.json"` is saved under that name, and must check clean unless
//! the page runs `check` itself. In a `console` block each `$ tablecast` line is run, and must print
//! what follows it; `...` stands for any lines.

use std::fs;

use crate::folder::{Folder, project, project_files};

fn blocks(page: &str) -> Vec<(&str, String)> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines());
    while let Some(opener) = lines.find(|line| line.starts_with("```")) {
        let info = opener.trim_start_matches('`');
        let fence = &opener[..opener.len() - info.len()];
        blocks.push((info, lines.by_ref().take_while(|line| *line != fence).map(|line| format!("{line}\n")).collect()));
    }
    blocks
}

fn matches(got: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => got.is_empty(),
        ["...", rest @ ..] => (0..=got.len()).any(|skipped| matches(&got[skipped..], rest)),
        [line, rest @ ..] => got.first() == Some(line) && matches(&got[1..], rest),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Runs a page's examples, and describes each one that fails.
fn problems(page: &str) -> Vec<String> {
    let (folder, mut problems) = (Folder::new(), Vec::new());
    for (info, text) in blocks(page) {
        if let Some(name) = info.split('"').nth(1).filter(|_| info.contains("title=")) {
            folder.write(name, &text);
            let is_tables = !name.contains("world") && tablecast_formats::is_table_file(name);
            if is_tables && !page.contains(&format!("$ tablecast check {name}")) {
                let ran = folder.run(&format!("check {name} -f . --json"));
                problems.extend((!ran.out.is_empty()).then(|| format!("{name} does not check clean:\n{}", ran.out)));
            }
        }
        for example in format!("\n{text}").split("\n$ tablecast ").skip(1).filter(|_| info == "console") {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let ran = folder.run(command);
            let orders = [format!("{}{}", ran.errors, ran.out), format!("{}{}", ran.out, ran.errors)];
            if !orders.iter().any(|got| matches(&lines(got), &lines(expected))) {
                problems.push(format!("$ tablecast {command}\n{}", orders[0]));
            }
        }
    }
    problems
}

fn pages() -> Vec<std::path::PathBuf> {
    [project().join("README.md")].into_iter().chain(project_files("docs", "md")).collect()
}

#[test]
fn examples_print_what_the_docs_say() {
    let in_page = |path: &std::path::PathBuf| {
        let problems = problems(&fs::read_to_string(path).unwrap());
        problems.iter().map(|problem| format!("{}:\n{problem}\n", path.display())).collect::<String>()
    };
    let problems: String = pages().iter().map(in_page).collect();
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn links_between_pages_lead_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let prose: String = page.split('`').step_by(2).collect();
        for target in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let exists = target.contains("://") || path.with_file_name("").join(target).exists();
            assert!(exists, "{} links to {target}", path.display());
        }
    }
}
