//! No input makes a reader panic, and every span that a reader gives is inside its file.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::workbooks::{ods, xlsx};

const NAMES: [&str; 5] = ["t.md", "t.html", "t.csv", "t.txt", "-"];
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "|",
    "|",
    "\n|",
    "|\n|-|-|\n|",
    ",",
    ",",
    ", ",
    ";",
    "\t",
    " ",
    "\"",
    "'",
    "d6",
    "2d6",
    "d66",
    "Roll",
    "weight",
    "Min,Max",
    "1",
    "2",
    "3",
    "\n1 ",
    "\n2. ",
    "4-6",
    "00",
    "0",
    "10+",
    "-",
    "—",
    "≤2",
    "9007199254740991",
    "5-Jan",
    "45296",
    "é",
    "Ash",
    "{oneof:",
    "{{table:",
    "}",
    "\\",
    "*",
    "**",
    "[[",
    "]]",
    "[^",
    "`",
    "```",
    "# ",
    "##",
    "> ",
    "- ",
    "&#124;",
    "<table>",
    "</table>",
    "<tr>",
    "<td>",
    "<td rowspan=3>",
    "<th colspan=2>",
    "<!--",
    "<h1>",
    "---\n",
    "\n--- ---\n",
    "\n+--+--+\n|",
    "\n  - ",
    "d2/d6",
    "<ol><li>",
    "</ol>",
    ":",
];
const CELLS: &[&str] = &[
    "", "", "d2", "d6", "Roll", "1", "1", "2", "2", "3", "1-3", "4-6", "01-50", "51-00", "-", "a", "B", "5-Jan",
    "weight",
];
const XML: &[&str] = &[
    "<row/>",
    "<row r='4294967295'/>",
    "<c r='A0'><v>1</v></c>",
    "<c r='ZZZ9' t='s'><v>9</v></c>",
    "<c s='1'><v>-1e300</v></c>",
    "<c t='s'><v>0</v></c>",
    "<c r='B2'><v>2</v></c>",
    "<mergeCell ref='B2:A1'/>",
    "<mergeCell ref='B2:B9'/>",
    "<table/>",
    "<table-row number-rows-repeated='3'/>",
    "<table-cell number-rows-spanned='2'><p>1</p></table-cell>",
    "&#0;",
];

fn check(name: &str, bytes: &[u8]) {
    let file = crate::load(name, bytes);
    let rows = file.tables.iter().flat_map(|table| &table.subtables).flat_map(|subtable| &subtable.rows);
    for span in rows.flat_map(|row| [row.span, row.label_span]) {
        assert!(span.start <= span.end && span.end as usize <= file.source.text.len());
    }
}

fn joined(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_markup(text in joined(PIECES)) {
        NAMES.iter().for_each(|name| check(name, text.as_bytes()));
    }

    #[test]
    fn random_grids(rows in prop::collection::vec(prop::collection::vec(prop::sample::select(CELLS), 0..6), 0..9)) {
        let text = |separator| rows.iter().map(|row| row.join(separator) + "\n").collect::<String>();
        check("t.csv", text(",").as_bytes());
        check("t.txt", text(" ").as_bytes());
        check("t.md", format!("|\n|{}", text("|").replace('\n', "|\n|")).as_bytes());
    }

    #[test]
    fn random_bytes(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        NAMES.iter().for_each(|name| check(name, &bytes));
    }

    #[test]
    fn random_workbooks(xml in joined(XML)) {
        [xlsx(&xml), ods(&xml)].iter().for_each(|bytes| check("t", bytes));
    }
}
