//! Content that a reader has to copy (aliases, merged cells, repeated rows) counts against the file size limit.

use tablecast::{Code, Limits};

use crate::workbooks::ods;

/// Asserts that the file is read when it asks for a few copies, and refused when it asks for many.
#[track_caller]
fn assert_counted(name: &str, file: impl Fn(usize) -> Vec<u8>) {
    let mut limits = Limits::default();
    limits.file_size = 1 << 20;
    let read = |copies| tablecast_formats::read_with_limits(name, &file(copies), &limits);
    assert!(!read(3).is_empty());
    assert_eq!(read(100).diagnostics()[0].code(), Code::Limit);
}

#[test]
fn a_copied_directive_is_charged_more_than_its_length() {
    let text = "{a:b}".repeat(100);
    assert_counted("t.yaml", |copies| format!("- &k '{text}'\n{}", "- *k\n".repeat(copies)).into());
    assert_counted("t.html", |copies| {
        let rows: String = (2..=copies).map(|key| format!("<tr><td>{key}")).collect();
        format!("<table><tr><th>d100<th>a<tr><td>1<td rowspan={copies}>{text}{rows}</table>").into()
    });
    assert_counted("t.ods", |copies| {
        let cell = format!("<table-cell><p>{text}</p></table-cell>");
        ods(&format!(r#"<table><table-row number-rows-repeated="{copies}">{cell}</table-row></table>"#))
    });
}

#[test]
fn a_shared_header_is_charged_once_for_each_table() {
    assert_counted("t.csv", |tables| {
        let rows: String = (0..tables).map(|n| format!("k{n},1,a\nk{n},2,b\n")).collect();
        format!("Land,d2,{}\n{rows}", "n".repeat(1000)).into()
    });
}

#[test]
fn merged_html_cells_reach_the_limit_long_before_they_fill_that_much_memory() {
    // Each of the 100 copies is 100 cells, which together take less than half of the limit.
    assert_counted("t.html", |copies| {
        format!("<table><tr><th>d2<th>a<tr><td>1-2<td colspan=100 rowspan=9999>a{}</table>", "<tr>".repeat(copies))
            .into()
    });
    assert_counted("t.html", |copies| {
        format!("<table><tr><th>d2<th>a<tr><td>1-2<td>a{}</table>", "<tr><td colspan=100>".repeat(copies)).into()
    });
}
