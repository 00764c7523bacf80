use tablecast::Roller;
use tablecast_editor::complete;

use crate::{cursor, library};

const OTHERS: [(&str, &str); 4] = [
    ("weather.md", "## Weather\n\n| d2 | Sky | Wind speed |\n|---|---|---|\n| 1 | rain | 3 |\n| 2 | sun | 0 |\n"),
    ("road.json", r#"{"tables": {"default": ["{{store:miles:3}}on"], "trees": ["oak"], "odd: \"one\"": ["x"]}}"#),
    ("diary.md", "## Wet days\n\n- Monday\n- Friday\n"),
    ("keys.json", r#"[{"key": "zed: the end", "table": ["z"]}, {"key": "zinc bars", "table": ["z"]}]"#),
];

/// Returns the text after each of the completions.
fn completed(file: &str, marked: &str) -> Vec<String> {
    let (text, offset) = cursor(marked);
    let library = library(&[&OTHERS[..], &[(file, marked)][..usize::from(!file.is_empty())]].concat());
    let Some(found) = complete(&library, file, &text, offset) else { return Vec::new() };
    found.items.iter().map(|item| format!("{}{}{}", &text[..found.start], item.insert, &text[offset..])).collect()
}

/// Checks what the first completion adds. In each case, `[…→…]` is what is replaced and what replaces it.
#[track_caller]
fn assert_first(file: &str, cases: &[&str]) {
    for case in cases {
        let (head, inserted) = case.split_once('→').unwrap();
        let ((before, typed), (inserted, after)) = (head.rsplit_once('[').unwrap(), inserted.split_once(']').unwrap());
        let found = completed(file, &format!("{before}{typed}‸{after}"));
        assert_eq!(found.first(), Some(&format!("{before}{inserted}{after}")), "{case}");
    }
}

#[test]
fn directives() {
    let cases =
        ["{[ta→table:]", "é {{[le→let:]}}", "{{ [tab→table:]", "{[eit→either ]", "{{[$wh→$when:]", "{{[$o→$once]"];
    assert_first("", &cases);
    assert_first("", &["{cap:{[ro→roll:]}}", "{b:{[flo→float]", "{{=\"a {[na→name:]"]);
    assert_eq!(completed("", "{le‸"), [""; 0], "`let` needs double braces");
}

#[test]
fn tables_subtables_and_columns() {
    assert_first(
        "",
        &[
            "{table:[we→weather]}",
            "{{ table : [WE→weather]",
            "{row:x:[we→weather]",
            "{oneof:a|{distinct:[da→wet_days]",
            "{table:[zed→\"zed\\: the end\"]",
            "{table:road:[t→trees]",
            "{table:weather#[wind s→Wind speed]",
            "{table:weather[Sky=rain]#[→Sky]",
            "{table:weather[Sky=rain and [wi→Wind speed]",
            "{{=rolls([we→weather]",
            "{{=list(distinct(\"[we→weather]",
            "{{=rolls(weather[[sk→Sky]",
            "{{=make([v→village]",
            "{name:[nor→norse]",
        ],
    );
}

#[test]
fn a_table_in_place_of_dice_changes_the_directive() {
    assert_first("", &["{{[roll:we→table:weather]"]);
}

#[test]
fn functions_and_variables() {
    assert_eq!(completed("", "{set:$own:x}{get:ow‸"), [""; 0]);
    assert_first(
        "",
        &[
            "{{=1+[ro→round(]",
            "{{=rolls(weather, [mil→miles]",
            "{{=1..[mil→miles]",
            "{if [mil→miles]",
            "{set:hero:x}\n{get:[h→hero]",
            "{{each:day in 1..3:{{=[da→day]",
            "{row:today:weather}{[tod→today.]",
            "{row:today:weather}{today.[w→Wind_speed]",
            "{{let:week:rolls(weather, 7)}}{{each:day in week:{{=day.[s→Sky]",
            "{{let:inn:make(shop)}}{inn.[k→Keeper]",
        ],
    );
}

#[test]
fn nothing_is_offered_where_no_name_belongs() {
    let bare = ["we‸", "{table:weather} we‸", "\\{ta‸", "{oneof:we‸", "{roll:2d‸", "{roll:d‸", "{{=\"ro‸", "{{=2‸"];
    let more = ["{table:weather*‸", "{table:x\nwe‸", "{if a:mi‸", "{{ask:x:mi‸", "{ ‸", "{b:we‸", "{{each:m‸"];
    let in_files = [("a.json", "{‸"), ("a.json", "{table: we‸"), ("a.json", "{\"ta‸"), ("a.yaml", "- {la‸")];
    for (file, marked) in bare.into_iter().chain(more).map(|marked| ("", marked)).chain(in_files) {
        assert_eq!(completed(file, marked), [""; 0], "{marked}");
    }
}

#[test]
fn each_format_is_read_with_its_own_escapes() {
    assert_first(
        "a.json",
        &[
            r#"{"table": ["it's \"{table:[we→weather]}"]}"#,
            r#"{"table": ["{{=rolls(\"[we→weather]"#,
            r#"{"table": ["{table:[\"zed→\"zed\\: the end\"]}"]}"#,
            r#"{"tables": {"default": ["{table:this:[m→mood]}"], "mood": ["sad"]}}"#,
        ],
    );
    assert_first("a.yaml", &["table:\n  - it's {table:[we→weather]", "table:\n  - '{{=rolls(''[we→weather]"]);
    assert_first("a.yml", &["table:\r\n  - {label: \"{[ta→table:]\"}", "table:\n  - |\n    {[ta→table:]"]);
    assert_first("a.txt", &["\u{feff}1. 🐉 {table:[we→weather]\r\n2. b"]);
}

#[test]
fn names_are_those_that_work_in_the_table_at_the_cursor() {
    let before = "\u{feff}## Inn ($record)\r\n\r\n- Ale: x\r\n\r\n\r\n\r\n\r\n\r\n\r\n\r\n\r\n\r\n";
    let after = "\r\n## Cart ($record)\r\n\r\n- Axle: y\r\n";
    assert_first("a.md", &[&format!("{before}- Sign: {{this.[a→Ale]{after}")]);
    assert_first("a.md", &["## Trip ($list)\n\n- {table:[wet→wet_days]}\n\n## Wet days\n\n- Sunday\n"]);
}

#[test]
fn every_table_that_is_offered_can_be_rolled() {
    let library = library(&OTHERS);
    for marked in ["{table:‸}", "{table:road:‸}", "{table:weather#‸}", "{{=rolls(z‸, 1)}}", "{{=make(‸)}}", "{name:‸}"]
    {
        let texts = completed("", marked);
        assert!(texts.len() > 1, "{marked}");
        for text in texts {
            let outcome = Roller::new(&library, 1).say(&text).unwrap();
            assert!(outcome.warnings().is_empty(), "{text}: {:?}", outcome.warnings());
        }
    }
}
