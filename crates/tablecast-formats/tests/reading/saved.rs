//! A table reads the same whatever its encoding, its line ends and its file's name.

use crate::{expect, load, tables};

const FINDS: &str = "finds d6: 1-3 épée; 4-5 rope, “long”; 6 £5";
const SAMPLES: [(&str, &str); 7] = [
    ("csv", "d6,Find\n1-3,épée\n4-5,\"rope, “long”\"\n6,£5\n"),
    ("csv", "Lost things;\n;\nD6;FIND\n1–3;épée\n;\n4–5;rope, “long”\n6;£5\n;\n"),
    ("tsv", "1-3\tépée\n4-5\trope, “long”\n6\t£5"),
    ("csv", "sep=|\nRoll|Find\n'1-3|épée\n=\"4-5\"|rope, “long”\n6|£5\n"),
    ("txt", "d6 Finds\n1-3. épée\n4–5 rope, “long”\n\n6: £5\n"),
    ("md", "# Finds\n\n| d6 | Find |\n|---|---|\n| 1-3 | épée |\n| 4-5 | rope, “long” |\n| 6 | £5 |\n"),
    (
        "html",
        "<TABLE>\n<TR><TH>d6<TH>Find\n<TR><TD>1&ndash;3<TD>épée<TR><TD>4-5<TD>rope,\n“long”<TR><TD>6<TD>£5</TABLE>",
    ),
];

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let with_bom = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let mut all = vec![encoding_rs::WINDOWS_1252.encode(text).0.into_owned()];
    for text in [text, &with_bom] {
        all.extend([text.as_bytes().to_vec(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    }
    all
}

#[test]
fn every_encoding_line_end_and_name_gives_the_same_table() {
    for (extension, sample) in SAMPLES {
        for bytes in ["\n", "\r\n", "\r"].iter().flat_map(|end| encodings(&sample.replace('\n', end))) {
            for extension in [extension, &extension.to_uppercase(), "txt", "dat"] {
                assert_eq!(tables(&format!("finds.{extension}"), &bytes), [FINDS], "{extension} {sample}");
            }
        }
        assert_eq!(tables("finds", format!("```text\n{sample}\n```\n")), [FINDS]);
    }
}

#[test]
fn the_format_is_detected_without_a_file_name() {
    expect(
        "-",
        &[
            (r#"{"key": "t", "table": ["a", "b"]}"#, "t: x1 a; x1 b"),
            ("// ours\n{key: 't', table: ['a']}", "t: x1 a"),
            ("key: t\ntable:\n  - a\n", "t: x1 a"),
            ("{oneof:a|b} ale\n{{table:x}} wine\n", "table: x1 {oneof:a|b} ale; x1 {{table:x}} wine"),
            ("[1] a\n[2] b\n", "table d2: 1 a; 2 b"),
            ("d2 Birds\n1 owl\n2 tit", "birds d2: 1 owl; 2 tit"),
        ],
    );
}

#[test]
fn a_file_that_is_not_text_is_refused() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06";
    assert_eq!(tables("t.txt", png), ["error 1: this file cannot be read: it is not text"]);
    assert_eq!(tables("t.md", "%PDF-1.7\n"), ["error 1: this file cannot be read: it is a PDF"]);
    assert_eq!(tables("t.xlsx", "oops"), ["error 1: this is named as a workbook, but is none"]);
}

#[test]
fn csv_cells_keep_their_positions_after_long_quoted_and_joined_cells() {
    let long = "é".repeat(300);
    let text = format!("d3,X,Y\n\n1,\"{long}\n\"\"b\"\"\",c\n2, \"d, e\",f\n3,{{oneof:g,h|i}},\"j\"");
    let file = load("t.csv", &text);
    let fields = file.tables[0].subtables[0].rows.iter().flat_map(|row| &row.details().fields);
    let written: Vec<_> = fields.map(|field| file.source.slice(field.span)).collect();
    assert_eq!(written, [&format!("\"{long}\n\"\"b\"\"\""), "c", "\"d, e\"", "f", "{oneof:g,h|i}", "\"j\""]);
}
