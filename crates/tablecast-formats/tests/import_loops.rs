//! The top-level modules of a library crate must not import each other in a loop.
//!
//! A module imports another if it has a `crate::` or `super::` path into it, directly or through a re-export in
//! `lib.rs`. What `lib.rs` defines itself counts as a module named `lib`. Modules named `tests` are left out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// The folders in `crates/` that are checked.
const CRATES: &[&str] = &["tablecast", "tablecast-formats"];

#[test]
fn no_modules_import_each_other_in_a_loop() {
    for name in CRATES {
        let mut files = Vec::new();
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src")), "", &mut files);
        let imports = imports(&files);
        assert!(imports.values().any(|imported| !imported.is_empty()), "no imports were found in {name}");
        assert_eq!(find_loop(&imports), None, "these modules of {name} import each other");
    }
}

#[test]
fn a_loop_is_found_through_every_kind_of_path() {
    let lib = "mod a; mod b; pub use b::{Bee, Wasp as Hornet}; pub fn read() { b::read() }";
    for (path, source, want) in [
        ("a.rs", "use crate::b::Bee;", Some("a -> b -> a")),
        ("a.rs", "use crate::{a::Ant, Hornet};", Some("a -> b -> a")),
        ("a/mod.rs", "fn f() { super::b::read() }", Some("a -> b -> a")),
        ("a/c.rs", "mod d { use super::super::super::Bee; }", Some("a -> b -> a")),
        ("a.rs", "fn f() { crate::read() }", Some("a -> lib -> b -> a")),
        ("a/c.rs", "use super::b; // crate::b", None),
        ("a.rs", "mod tests { use crate::b; }", None),
    ] {
        let files = [("lib.rs", lib), ("b.rs", "use crate::a::Ant;"), (path, source)];
        let files = files.map(|(path, source)| (path.to_owned(), source.to_owned()));
        assert_eq!(find_loop(&imports(&files)).as_deref(), want, "{source}");
    }
}

/// For each top-level module, the others that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// Adds each Rust file in a folder to `files`, as its path below `src/` and its text.
fn read_sources(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            read_sources(&path, &format!("{name}/"), files);
        } else if name.ends_with(".rs") {
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
}

fn imports(files: &[(String, String)]) -> Imports {
    let mut imports = Imports::new();
    let mut lib = Vec::new();
    for (path, source) in files {
        let tokens = source.parse::<TokenStream>().unwrap();
        let module: Vec<&str> = path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
        let names = imports.entry(module[0].to_owned()).or_default();
        match module[..] {
            ["lib"] => lib = flatten(tokens),
            _ => add_names_from_root(tokens, module.len(), names),
        }
    }
    let modules: BTreeSet<String> = imports.keys().cloned().collect();
    let mut reexported_from = BTreeMap::new();
    for statement in lib.split(|token| token == ";") {
        if let Some(at) = statement.iter().position(|token| token == "use") {
            let module = statement[at..].iter().find(|token| modules.contains(*token));
            reexported_from.extend(statement[at..].iter().filter_map(|name| Some((name, module?))));
        } else {
            let paths = statement.windows(3).filter(|path| modules.contains(&path[0]) && path[1..] == [":", ":"]);
            imports.get_mut("lib").unwrap().extend(paths.map(|path| path[0].clone()));
        }
    }
    let defined_in = |name: &String| {
        modules.get(name).or(reexported_from.get(name).copied()).map_or("lib", String::as_str).to_owned()
    };
    for (module, names) in &mut imports {
        *names = names.iter().map(defined_in).filter(|other| other != module).collect();
    }
    imports
}

/// Returns the text of each token, without the brackets around groups.
fn flatten(tokens: TokenStream) -> Vec<String> {
    let texts = |token| match token {
        TokenTree::Group(group) => flatten(group.stream()),
        token => vec![token.to_string()],
    };
    tokens.into_iter().flat_map(texts).collect()
}

/// Adds the first name of each path that starts at the crate's root. The code is `depth` modules below that root.
fn add_names_from_root(tokens: TokenStream, depth: usize, names: &mut BTreeSet<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let texts: Vec<String> = tokens.iter().map(TokenTree::to_string).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    for (at, token) in tokens.iter().enumerate() {
        let before = &texts[..at];
        let is_at_root = before.ends_with(&["crate", ":", ":"]) || before.ends_with(&["super", ":", ":"].repeat(depth));
        match (token, before) {
            (TokenTree::Group(group), _) if is_at_root => {
                let list: Vec<String> = group.stream().into_iter().map(|token| token.to_string()).collect();
                names.extend(list.split(|token| token == ",").filter_map(|path| path.first().cloned()));
            }
            (_, _) if is_at_root => drop(names.insert(token.to_string())),
            (TokenTree::Group(_), [.., "mod", "tests"]) => {}
            (TokenTree::Group(group), [.., "mod", _]) => add_names_from_root(group.stream(), depth + 1, names),
            (TokenTree::Group(group), _) => add_names_from_root(group.stream(), depth, names),
            _ => {}
        }
    }
}

/// Returns one of the shortest loops, as `a -> b -> a`, by a breadth-first search from every module.
fn find_loop(imports: &Imports) -> Option<String> {
    let mut paths: VecDeque<Vec<&str>> = imports.keys().map(|module| vec![module.as_str()]).collect();
    let mut reached = BTreeSet::new();
    while let Some(path) = paths.pop_front() {
        for next in &imports[path[path.len() - 1]] {
            let longer = [&path[..], &[next.as_str()]].concat();
            if next == path[0] {
                return Some(longer.join(" -> "));
            } else if reached.insert((path[0], next)) {
                paths.push_back(longer);
            }
        }
    }
    None
}
