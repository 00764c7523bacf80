//! Finds the loaded file that each `Use:` means. Only the files' names are known, and a page gives those without folders.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tablecast::internal::model::Written;
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::budget::{BYTES_PER_ITEM, Budget};
use super::script::Script;

/// A path is compared with at most this many files of one name.
const MAX_NAMESAKES: usize = 1000;

/// Which files each file uses.
pub struct Graph<'s> {
    scripts: &'s [Arc<Script>],
    /// For each `Use:` of each script, the position of the script that it means.
    used: Vec<Vec<Option<usize>>>,
}

/// A file, and all that it uses.
pub struct Generator<'s> {
    pub own: &'s Script,
    /// Each file comes after those that it uses, unless they form a loop.
    pub used: Vec<&'s Script>,
    /// A warning for each `Use:` that finds no file.
    pub missing: Vec<Diagnostic>,
}

/// Returns the folders and the file's name in the path of a `Use:`, in lower case. The name always ends in `.ipt`.
pub fn path_parts(path: &str) -> Vec<String> {
    let mut parts = split(path.trim_matches(['"', '\'']));
    parts.last_mut().filter(|name| !name.ends_with(".ipt")).into_iter().for_each(|name| name.push_str(".ipt"));
    parts
}

fn split(path: &str) -> Vec<String> {
    let parts = path.split(['/', '\\']).map(str::trim).filter(|part| !matches!(*part, "" | "."));
    without_detours(parts.map(str::to_lowercase))
}

/// Takes `a/..` out of a path.
fn without_detours(parts: impl Iterator<Item = String>) -> Vec<String> {
    parts.fold(Vec::new(), |mut path, part| {
        if part != ".." || path.pop_if(|last| last != "..").is_none() {
            path.push(part);
        }
        path
    })
}

impl<'s> Graph<'s> {
    pub fn new(scripts: &'s [Arc<Script>]) -> Graph<'s> {
        let paths: Vec<_> = scripts.iter().map(|script| split(&script.source.name)).collect();
        let mut by_name = HashMap::<_, Vec<usize>>::new();
        paths.iter().enumerate().for_each(|(at, path)| by_name.entry(path.last()).or_default().push(at));
        let find = |user: usize, typed: &Written| {
            let (wanted, folder) = (path_parts(&typed.text), paths[user].split_last()?.1);
            let beside = without_detours(folder.iter().chain(&wanted).cloned());
            let fit = |&at: &usize| {
                let path = &paths[at];
                let same_end = path.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a == b).count();
                let is_in_common = path.iter().rev().nth(same_end).is_some_and(|above| above == "common");
                let same_start = path.iter().zip(folder).take_while(|(a, b)| a == b).count();
                (*path == beside, same_end, is_in_common, same_start, std::cmp::Reverse(path.len()))
            };
            let namesakes = by_name.get(&wanted.last())?.iter().copied().take(MAX_NAMESAKES);
            // A generator often has the name of the library file that it uses.
            namesakes.filter(|&at| at != user || paths[at] == beside).rev().max_by_key(fit)
        };
        let of_script = |(user, script): (usize, &Arc<Script>)| script.uses.iter().map(|it| find(user, it)).collect();
        Graph { scripts, used: scripts.iter().enumerate().map(of_script).collect() }
    }

    pub fn generator(&self, own: usize, budget: &mut Budget) -> Generator<'s> {
        let mut generator = Generator { own: &self.scripts[own], used: Vec::new(), missing: Vec::new() };
        let (mut seen, mut open) = (HashSet::from([own]), vec![(own, 0)]);
        while let Some((file, next)) = open.pop().filter(|_| budget.spend(BYTES_PER_ITEM)) {
            let script = &*self.scripts[file];
            let Some(found) = self.used[file].get(next) else {
                generator.used.extend((file != own).then_some(script));
                continue;
            };
            open.push((file, next + 1));
            match *found {
                Some(used) => open.extend(seen.insert(used).then_some((used, 0))),
                None => generator.missing.push(not_found(script, &script.uses[next])),
            }
        }
        generator
    }
}

fn not_found(script: &Script, path: &Written) -> Diagnostic {
    Diagnostic::warning(Code::UnknownTable, format!("the file {} is not found", quote(&path.text)))
        .with_help("load that `.ipt` file too, or put it beside the generator or under a folder named `Common`")
        .at(&script.source, path.span)
}
