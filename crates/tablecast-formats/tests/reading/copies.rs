//! What a file has copied for it counts against the size limit.

use tablecast::{Code, Limits};

use crate::workbooks::ods;

/// The file is read with a few copies, and refused with many.
#[track_caller]
fn assert_counted(name: &str, file: impl Fn(usize) -> Vec<u8>) {
    let mut limits = Limits::default();
    limits.file_size = 1 << 20;
    let read = |copies| tablecast_formats::read_with_limits(name, &file(copies), &limits);
    assert!(!read(3).is_empty());
    assert_eq!(read(100).diagnostics()[0].code(), Code::Limit);
}

#[test]
fn directives_count_for_more_than_their_letters() {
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
fn a_header_counts_for_each_table_under_it() {
    assert_counted("t.csv", |tables| {
        let rows: String = (0..tables).map(|n| format!("k{n},1,a\nk{n},2,b\n")).collect();
        format!("Land,d2,{}\n{rows}", "n".repeat(1000)).into()
    });
}
