use crate::folder::{Folder, run_with_input, split_arguments};

#[test]
fn a_long_list_is_shortened_in_text_but_not_in_json() {
    let folder = Folder::new();
    let short = folder.out("odds --text no{int:1:30}");
    assert_eq!(short.lines().count(), 22);
    assert!(short.contains("Not shown: 10 more results, 33.33% together"), "{short}");
    assert_eq!(folder.out("odds --text no{int:1:30} --all").lines().count(), 31);
    assert_eq!(folder.json("odds --text no{int:1:30}")[0]["outcomes"].as_array().unwrap().len(), 30);
    assert!(folder.out("odds 3d6 -n 2").starts_with("total  chance  at least\n   10  12.50%    62.50%"));
    assert!(folder.out("odds --text {{=min(d4,3)}}").contains("    2  25.00%    75.00%  ████████████████████\n    3"));
}

#[test]
fn the_last_line_says_what_was_cut_off_or_sampled() {
    let last = |line| Folder::new().out(line).lines().last().unwrap().to_owned();
    assert_eq!(last("odds d6!"), "Exact, but <0.01% was cut off, so each chance is at least this much.");
    assert!(last("odds --text {float}").starts_with("Not exact: sampled from 4,000 rolls"));
}

#[test]
fn odds_read_a_state_without_changing_it() {
    let folder = Folder::with(&[("t.json", r#"{"mode": "cyclic", "table": ["a", "b\u001b"]}"#)]);
    folder.out("roll t.json --state s.json");
    let saved = folder.read("s.json");
    assert!(folder.out("odds t.json --state s.json").starts_with("100%  1  b␛\n"));
    assert_eq!(folder.json("odds t.json --state s.json --rows")[0]["rows"][0]["row"], 2);
    assert_eq!(folder.read("s.json"), saved);
}

#[test]
fn text_comes_from_standard_input_and_warnings_can_be_strict() {
    let folder = Folder::new();
    let ran = run_with_input(folder.command(&split_arguments("odds --text -")), "{oneof:|}\n");
    assert!(ran.out.starts_with("100%  1  (nothing)\n"), "{}", ran.out);
    assert_eq!(folder.run("odds --text {table:nowhere}").code, 0);
    assert_eq!(folder.run("odds --text {table:nowhere} --strict").code, 1);
    assert_eq!((folder.run("odds").code, folder.run("odds d6 --text x").code), (2, 2));
}
