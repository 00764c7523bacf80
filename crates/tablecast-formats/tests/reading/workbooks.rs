//! xlsx and ods workbooks, built in memory from their XML.

use std::io::{Cursor, Write};

use tablecast::{Code, Limits};

use crate::tables;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn xlsx(sheet: &str) -> Vec<u8> {
    let links = r#"<Relationships><Relationship Id="a" Target="s.xml"/><Relationship Type="x/styles" Target="/f.xml"/>
        <Relationship Type="x/sharedStrings" Target="t.xml"/></Relationships>"#;
    archive(&[
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Sheet1" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", links),
        (
            "xl/t.xml",
            "<sst><si><t>d6</t></si><si><r><t>salt &amp; </t></r><r><t>ash</t></r><rPh><t>no</t></rPh></si></sst>",
        ),
        (
            "f.xml",
            r#"<styleSheet><numFmt numFmtId="164" formatCode='#,##0.0" lb";;'/><cellXfs><xf numFmtId="0"/>
                <xf numFmtId="16"/><xf numFmtId="164"/><xf numFmtId="3"/></cellXfs></styleSheet>"#,
        ),
        ("xl/s.xml", &format!("<worksheet>{sheet}</worksheet>")),
    ])
}

pub fn ods(sheets: &str) -> Vec<u8> {
    archive(&[("content.xml", &format!("<document>{sheets}</document>"))])
}

fn ods_sheet(name: &str, rows: &[[&str; 2]]) -> String {
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let rest = r#"<table:table-cell table:number-columns-repeated="16000"/>"#;
    let rows: Vec<_> =
        rows.iter().map(|row| format!("<table:table-row>{}{rest}</table:table-row>", row.map(cell).concat())).collect();
    let empty = r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>"#;
    format!(r#"<table:table table:name="{name}">{}{empty}</table:table>"#, rows.concat())
}

#[test]
fn xlsx_strings_dates_formulas_and_merged_cells_are_read() {
    let sheet = r#"<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>Find</t></is></c></row>
        <row><c r="B3" s="1"><v>45295</v></c><c t="s"><v>1</v></c></row>
        <row><c r="B4"><v>5</v></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>
        <row><c r="B5"><v>6</v></c></row><mergeCell ref="C4:C5"/>"#;
    assert_eq!(
        tables("t.xlsx", xlsx(sheet)),
        ["t d6: 1-4 salt & ash; 5 0.3; 6 0.3", "warning 3: a spreadsheet turned a range into the date `2024-01-04`"]
    );
}

#[test]
fn each_sheet_is_a_table_and_is_named_in_messages() {
    let sheets = ods_sheet("Sky", &[["X", "Weight"], ["a<text:s/>b", "1,5"]])
        + &ods_sheet("Sea", &[["d2", "X"], ["1", "c"], ["?", "d"]]);
    assert_eq!(
        tables("wrong.csv", ods(&sheets)),
        ["sky: x1.5 a b", "sea d2: 1 c", "error 5: sheet `Sea`, row 3: `?` is not a range of rolls"]
    );
}

#[test]
fn a_distant_xlsx_cell_does_not_fill_in_the_cells_before_it() {
    assert_eq!(tables("t.xlsx", xlsx(r#"<row><c r="XFD1048576"><v>7</v></c></row>"#)), ["t: x1 7"]);
}

#[test]
fn distant_ods_cells_do_not_fill_in_the_cells_between_them() {
    let sheet = r#"<table><table-row><table-cell><p>a</p></table-cell></table-row>
        <table-row number-rows-repeated="1000000"/>
        <table-row><table-cell number-columns-repeated="16000"/><table-cell><p>b</p></table-cell></table-row></table>"#;
    let file = crate::load("t.ods", ods(sheet));
    assert_eq!(file.source.text.split_whitespace().collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn ods_numbers_keep_their_leading_zeros_and_units() {
    let sheet = ods_sheet("Loot", &[["d100", "X"], ["1-99", "a"], ["00", "50 gp"]])
        .replace("><text:p>00", r#" office:value="0"><text:p>00"#)
        .replace("><text:p>50", r#" office:value="50"><text:p>50"#);
    assert_eq!(tables("t.ods", ods(&sheet)), ["loot d100: 1-99 a; 100 50 gp"]);
}

#[test]
fn a_workbook_that_unpacks_past_the_size_limit_is_refused() {
    let mut limits = Limits::default();
    limits.file_size = 100_000;
    let repeated = r#"<table><table-row number-rows-repeated="999999"><table-cell number-columns-repeated="9999"><p>a</p>
        </table-cell></table-row></table>"#;
    let merged = r#"<row><c r="A1"><v>1</v></c></row><mergeCell ref="A1:A1048576"/>"#;
    let one_part_many_sheets = archive(&[
        ("xl/workbook.xml", &format!("<sheets>{}</sheets>", r#"<sheet name="a" id="a"/>"#.repeat(100))),
        ("xl/_rels/workbook.xml.rels", r#"<Relationship Id="a" Target="a"/>"#),
        ("xl/a", ""),
    ]);
    let some_copies = repeated.replace("999999", "20").replace("9999", "20");
    for bytes in [xlsx(&" ".repeat(200_000)), ods(repeated), ods(&some_copies), xlsx(merged), one_part_many_sheets] {
        assert_eq!(tablecast_formats::read_with_limits("t", &bytes, &limits).diagnostics()[0].code(), Code::Limit);
    }
}

#[test]
fn a_damaged_workbook_is_an_error() {
    let whole = xlsx("");
    for bytes in [&whole[..whole.len() / 2], &xlsx("<row>"), &archive(&[("a.txt", "")])] {
        assert!(tables("t.xlsx", bytes)[0].starts_with("error 1: this workbook cannot be read"));
    }
}

#[test]
fn a_sheet_of_notes_is_skipped_with_a_warning() {
    let sheets = ods_sheet("Read me", &[["Roll, and read across.", ""], ["Share freely.", ""]])
        + &ods_sheet("Notes", &[["d2", "X"], ["1-2", "a"]]);
    let warning = "warning 1: sheet `Read me`, row 1: this sheet is taken for notes, and not read as a table";
    assert_eq!(tables("t.ods", ods(&sheets)), ["notes d2: 1-2 a", warning]);
}

#[test]
fn ods_weights_use_the_stored_value_and_not_the_rounded_text() {
    let sheet = ods_sheet("Sky", &[["X", "Weight"], ["a", "0,3"]]);
    let sheet = sheet.replace("<table:table-cell><text:p>0,3", r#"<table:table-cell office:value="0.25"><text:p>0,3"#);
    assert_eq!(tables("t.ods", ods(&sheet)), ["sky: x0.25 a"]);
}

/// Returns the XML of rows whose cells have `|` between them. `5@2` is the number 5 in style 2, and `=0` is a formula
/// whose saved value is 0.
fn xlsx_rows(rows: &[&str]) -> String {
    let cell = |text: &str| match (text.split_once('@'), text.strip_prefix('=')) {
        (Some((number, style)), _) => format!(r#"<c s="{style}"><v>{number}</v></c>"#),
        (_, Some(error @ "#REF!")) => format!(r#"<c t="e"><f>A1</f><v>{error}</v></c>"#),
        (_, Some(value)) => format!("<c><f>A1</f><v>{value}</v></c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    rows.iter().map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>())).collect()
}

/// Returns a workbook of sheets named `a`, `b` and so on, whose parts have unusual paths.
fn xlsx_sheets(settings: &str, sheets: &[&[&str]]) -> Vec<u8> {
    let names = &["a", "b", "c"][..sheets.len()];
    let each = |pattern: &str| names.iter().map(|name| pattern.replace('$', name)).collect::<String>();
    let workbook = format!("<sheets>{}</sheets>{settings}", each(r#"<sheet name="$" id="$"/>"#));
    let links = each(r#"<Relationship Id="$" Target="./../Data/My%20$.xml"/>"#);
    let own: Vec<_> =
        names.iter().zip(sheets).map(|(name, rows)| (format!("data\\my {name}.xml"), xlsx_rows(rows))).collect();
    let mut parts = vec![
        ("_rels/.rels", r#"<Relationship Type="x/officeDocument" Target="book/main.xml"/>"#),
        ("book/main.xml", &workbook),
        ("book/_rels/main.xml.rels", &links),
    ];
    parts.extend(own.iter().map(|(path, xml)| (path.as_str(), xml.as_str())));
    archive(&parts)
}

#[test]
fn results_are_what_the_cells_show_but_weights_and_rolls_are_exact() {
    let read = |rows: &[&str]| tables("t.xlsx", xlsx(&xlsx_rows(rows)));
    assert_eq!(read(&["X|Weight", "1500@3|0.25@2", "b|1500@3", "c|0@2"]), ["t: x0.25 1,500; x1500 b; x0 c"]);
    assert_eq!(read(&["d2|X|Weight", "1|a|0.25@2", "2|45296@1|2@2"]), ["t d2: 1 a/0.3 lb; 2 5-Jan/2.0 lb"]);
    assert_eq!(read(&["d2|X", "1|1d6", "2|1500@3"]), ["t d2: 1 1d6; 2 1,500"]);
    assert_eq!(read(&["d1000|X", "1-999|a", "1000@3|b"]), ["t d1000: 1-999 a; 1000 b"]);
}

#[test]
fn a_result_that_is_merged_across_is_in_each_of_its_columns() {
    let read = |rows: &[&str], merged: &[&str]| {
        let merged: String = merged.iter().map(|cells| format!(r#"<mergeCell ref="{cells}"/>"#)).collect();
        tables("t.xlsx", xlsx(&(xlsx_rows(rows) + &merged)))
    };
    let rows = ["Beasts", "d4|Dawn|Dusk", "1|fox|hidden", "2|elk|bat", "3|boar", "4", "* in winter"];
    assert_eq!(
        read(&rows, &["A1:C1", "B3:C3", "B5:C6", "A7:C7"]),
        ["t d4: 1 fox/fox; 2 elk/bat; 3 boar/boar; 4 boar/boar"]
    );
    let only_for_width = ["d2|Beast||Size", "1|fox||small", "2|elk||large"];
    assert_eq!(read(&only_for_width, &["B1:C1", "B2:C2", "B3:C3"]), ["t d2: 1 fox/small; 2 elk/large"]);
}

#[test]
fn a_formula_with_no_value_spoils_only_its_own_table() {
    let sound = ["X|Weight", "a|1", "b|2", "Total|="];
    assert_eq!(
        tables("t.xlsx", xlsx_sheets("", &[&sound, &["X|Weight", "a|1", "b|="], &["d2|X", "1|=", "2|b"]])),
        [
            "a: x1 a; x2 b",
            "b: x1 a",
            "error 7: sheet `b`, row 3: the formula in B3 has no saved value",
            "c d2: 1 ?; 2 b",
            "error 9: sheet `c`, row 2: the formula in B2 has no saved value"
        ]
    );
    assert_eq!(tables("t.xlsx", xlsx_sheets("", &[&sound]))[1], "warning 4: the formula in B4 has no saved value");
    let failed = xlsx_sheets("", &[&["d2|X", "1|=#REF!", "2|b"]]);
    assert_eq!(tables("t.xlsx", failed)[1], "warning 2: the formula in B2 gives `#REF!`");
}

#[test]
fn zero_is_no_value_if_the_formulas_were_never_calculated() {
    let read = |settings, other| tables("t.xlsx", xlsx_sheets(settings, &[&["X|Weight", other, "b|=0"]]));
    let pending = r#"<calcPr fullCalcOnLoad="1"/>"#;
    assert_eq!(read(pending, "a|2")[1], "error 3: the formula in B3 has no saved value");
    assert_eq!(read(pending, "a|=2"), ["a: x2 a; x0 b"]);
    assert_eq!(read("", "a|2"), ["a: x2 a; x0 b"]);
}

#[test]
fn ods_cells_give_their_own_text_and_no_other() {
    let read = |cells: &str| {
        let row = |cells: &str| format!("<table-row>{cells}</table-row>");
        let plain =
            |texts: &[&str]| texts.iter().map(|it| format!("<table-cell><p>{it}</p></table-cell>")).collect::<String>();
        let rows = [plain(&["d2", "X", "Y"]), plain(&["1", "a", "b"]), plain(&["2"]) + cells].map(|it| row(&it));
        let shapes = "<shapes><frame><table><table-row/></table></frame></shapes>";
        tables("t.ods", ods(&format!("<table>{shapes}{}</table>", rows.concat()))).join("\n")
    };
    let with_shapes = "<table-cell><ellipse><p>no</p></ellipse><p>c<frame><p>no</p></frame></p></table-cell>";
    assert_eq!(read(&format!(r#"{with_shapes}<table-cell string-value="d"/>"#)), "t d2: 1 a/b; 2 c/d");
    let merged = r#"<table-cell number-columns-spanned="2" value="0.333"><p>0.3</p></table-cell>
        <covered-table-cell><p>no</p></covered-table-cell>"#;
    assert_eq!(read(merged), "t d2: 1 a/b; 2 0.3/0.3");
    let date =
        r#"<table-cell date-value="2024-01-05"><p>Freitag</p></table-cell><table-cell formula="x"><p/></table-cell>"#;
    assert_eq!(read(date), "t d2: 1 a/b; 2 Freitag/");
    assert!(read(r#"<table-cell formula="x"/>"#).ends_with("error 3: the formula in B3 has no saved value"));
}

#[test]
fn a_sheet_has_columns_of_settings() {
    let sheet = ods_sheet("Barks", &[["$when", "Bark"], ["hp &lt; 3", "ow"], ["", "hm"]]);
    assert_eq!(tables("t.ods", ods(&sheet)), ["barks: x1 ow [when hp < 3]; x1 hm"]);
}
