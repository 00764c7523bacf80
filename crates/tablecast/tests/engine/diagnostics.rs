//! Making diagnostics, reading their places, and reporting files that could not be read.

use std::ops::Range;

use proptest::prelude::*;
use tablecast::{Code, Diagnostic, Document, Error, Library, Limits, Roller, Severity};

fn placed(text: &str, bytes: Range<usize>) -> Diagnostic {
    Diagnostic::new(Code::Host, "no such sound").with_place("cues.txt", text, bytes)
}

/// The start's line and column, then the end's.
fn positions(diagnostic: &Diagnostic) -> [usize; 4] {
    [diagnostic.line(), diagnostic.column(), diagnostic.end_line(), diagnostic.end_column()].map(Option::unwrap)
}

#[test]
fn a_new_diagnostic_is_an_error_without_a_place() {
    let error = Diagnostic::new(Code::Syntax, "bad");
    assert_eq!((error.code(), error.severity(), error.help()), (Code::Syntax, Severity::Error, None));
    assert_eq!((error.file(), error.end_line(), error.end_column()), (None, None, None));

    let warning = error.clone().with_severity(Severity::Warning).with_help("fix it");
    assert_eq!((warning.severity(), warning.to_string().as_str()), (Severity::Warning, "bad (fix it)"));
    assert_eq!((error.severity(), error.to_string().as_str()), (Severity::Error, "bad"));
}

#[test]
fn a_finding_ends_just_after_its_last_character() {
    let library = Library::builder().json("t.json", "{\"table\":\n[\"é {table:yeti}\"]}").build();
    assert_eq!(positions(&library.check()[0]), [2, 5, 2, 17]);
}

#[test]
fn a_place_can_span_lines() {
    let diagnostic = placed("é gong\r\nöh bell", 3..12);
    assert_eq!(positions(&diagnostic), [1, 3, 2, 3]);
    assert_eq!(diagnostic.excerpt(), Some(("é gong", 3..7)));
    assert!(diagnostic.to_json().contains(r#""line":1,"column":3,"end_line":2,"end_column":3"#));
}

#[test]
fn a_bad_range_is_moved_onto_the_text() {
    assert_eq!(positions(&placed("éa", 1..usize::MAX)), [1, 1, 1, 3]);
    assert_eq!(positions(&placed("abc", Range { start: 2, end: 1 })), [1, 3, 1, 3]);
    assert_eq!(positions(&placed("", 5..9)), [1, 1, 1, 1]);
}

proptest! {
    #[test]
    fn any_range_gives_a_valid_place(text in "[aé😀\r\n]{0,12}", start in 0..50usize, end in 0..50usize) {
        let diagnostic = placed(&text, start..end);
        let [line, column, end_line, end_column] = positions(&diagnostic);
        prop_assert!((1, 1) <= (line, column) && (line, column) <= (end_line, end_column));
        let (excerpt, underlined) = diagnostic.excerpt().unwrap();
        prop_assert!(excerpt.get(underlined).is_some());
    }
}

#[test]
fn a_custom_token_can_fail_with_its_own_place() {
    let library = Library::builder().token("play", |_| Err(placed("door\ngong", 5..9))).build();
    let error = Roller::new(&library, 1).say("{{play}}").unwrap_err();
    assert_eq!(error.to_string(), "cues.txt:2: no such sound");
}

#[test]
fn a_document_knows_its_file_and_how_many_tables_it_has() {
    let document = Document::from_json("a/b.json", r#"[{"key": "x", "table": ["1"]}, {"key": "y", "table": ["2"]}]"#);
    assert_eq!((document.file(), document.len()), ("a/b.json", 2));
}

#[test]
fn a_library_reports_a_file_that_could_not_be_read() {
    let offline = Document::from_error("road.json", Error::host("the store is offline"));
    assert_eq!((offline.file(), offline.len()), ("road.json", 0));
    let already_placed = Document::from_error("other.json", placed("door\ngong", 5..9));
    let library = Library::builder().document(offline).document(already_placed).build();
    let messages: Vec<_> = library.diagnostics().iter().map(Diagnostic::to_string).collect();
    assert_eq!(messages, ["road.json:1: the store is offline", "cues.txt:2: no such sound"]);
}

#[test]
fn a_file_may_be_as_large_as_the_limit_but_no_larger() {
    let mut limits = Limits::default();
    limits.file_size = 10;
    assert!(limits.check_file_size(10).is_ok());
    assert_eq!(limits.check_file_size(11).unwrap_err().code(), Code::Limit);
}
