//! The files that a generator's `Use:` may read, and its header and footer.

use crate::folder::Folder;

const DAYS: &str = "Table: Day\nrain";

fn using(path: &str) -> String {
    format!("Use: {path}\nTable: Main\n[@Day]")
}

#[test]
fn a_used_file_is_found_beside_the_generator_or_under_common() {
    for (path, file) in [
        ("days.ipt", "pad/gen/Days.IPT"),
        ("Sky\\days", "pad/gen/sky/days.ipt"),
        ("sky/days.ipt", "pad/Common/sky/days.ipt"),
        ("..\\Common\\days.ipt", "pad/common/days.ipt"),
        ("C:\\Pad\\Common\\sky\\days.ipt", "pad/Common/sky/days.ipt"),
        ("nbos\\names\\days.ipt", "pad/gen/days.ipt"),
    ] {
        let folder = Folder::with(&[("pad/gen/t.ipt", &using(path)), (file, DAYS)]);
        assert_eq!(folder.out("roll pad/gen/t.ipt"), "rain\n", "{path}");
        assert_eq!(folder.out("roll t -f pad/gen"), "rain\n", "{path}");
        assert_eq!(folder.out("check pad/gen/t.ipt"), "Checked 1 table in 1 file: no mistakes found.\n");
        folder.out("convert pad/gen/t.ipt --to json -o all.json");
        assert_eq!(folder.out("roll all.json"), "rain\n");
    }
}

#[test]
fn a_used_file_is_no_table_by_itself_and_loops_end() {
    let used = "Use: t.ipt\nUse: color.ipt\nTable: Day\nrain";
    let folder = Folder::with(&[("t.ipt", &using("color.ipt")), ("color.ipt", used)]);
    assert_eq!(folder.out("roll t.ipt"), "rain\n");
    assert_eq!(folder.out("roll color -f t.ipt --seed 1"), folder.out("roll color --seed 1"));
    assert_eq!(folder.out("roll color -f t.ipt -f color.ipt"), "rain\n");
}

#[test]
fn use_reads_nothing_outside_the_loaded_folders_and_only_generators() {
    let folder = Folder::with(&[("private/days.ipt", DAYS), ("gen/notes.txt", DAYS)]);
    let mut paths = vec!["../private/days.ipt".to_owned(), "notes.txt".to_owned()];
    paths.push(folder.path("private/days.ipt").display().to_string());
    #[cfg(unix)]
    for (target, link) in [("private/days.ipt", "out.ipt"), ("gen/notes.txt", "notes.ipt")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path("gen").join(link)).unwrap();
        paths.push(link.to_owned());
    }
    for path in paths {
        folder.write("gen/t.ipt", &using(&path));
        let ran = folder.run("roll gen/t.ipt");
        assert!(ran.out.trim().is_empty() && ran.errors.contains("is not found"), "{path}: {}", ran.errors);
    }
    folder.write("gen/t.ipt", &using("../private/days.ipt"));
    assert_eq!(folder.out("roll gen/t.ipt -f private"), "rain\n");
}

#[test]
fn a_header_and_a_footer_surround_all_results_and_change_none() {
    let file = "Header: <h1>{prompt1} [|days|days]</h1>\nFooter: end\nPrompt: Kind {Wet|Dry}\nTable: Day\n{1d1000}";
    let folder = Folder::with(&[("t.ipt", file)]);
    let results = folder.json("roll t.ipt -n 2 --seed 1");
    let [first, second] = [0, 1].map(|at| results[at]["text"].as_str().unwrap());
    assert_eq!(folder.out("roll t.ipt -n 2 --seed 1 --set kind=dry"), format!("Dry days\n{first}\n{second}\nend\n"));
    assert_eq!(folder.out("roll t.ipt:Day --seed 1"), format!("{first}\n"));
}
