//! Whatever is typed, every answer is a range of the text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tablecast_editor::{complete, definition, findings, hover, ranges_in, references};

use crate::library;

const PIECES: &[&str] = &[
    "{", "{{", "}", "}}", "table", "if ", "each", " in ", "=", ":", "#", "[", "]", "(", ")", "rolls(", "\"", "'", "“",
    "\\", ".", ",", " ", "é", "🐉", "\r\n", "weather", "this", "$", "*", "- ", "roll:", "{table:", "{{=",
];

/// Each file's name, and its text before and after what is typed.
const FILES: &[(&str, &str, &str)] = &[
    ("weather.md", "\u{feff}## Weather ($list)\r\n\r\n- é ", "\r\n- {table:weather}"),
    ("weather.md", "|d2|a|\n|-|-|\n|1|", "|\n|2|b|"),
    ("weather.json", "[\"\\n", "\", \"b\"]"),
    ("weather.yaml", "table:\n- a ", ""),
    ("weather.txt", "", ""),
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_answer_is_a_range_of_the_text(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..10),
        (file, before, after) in prop::sample::select(FILES),
        is_stale: bool,
    ) {
        let text = format!("{before}{}{after}", pieces.concat());
        let loaded = if is_stale { format!("{before}🐉 {{table:this}}{after}") } else { text.clone() };
        let library = library(&[(file, &loaded)]);
        let mut ranges = ranges_in(&text, findings(&library).iter().map(|it| &it.location));
        for offset in before.len()..text.len() - after.len() + 2 {
            ranges.extend(complete(&library, file, &text, offset).map(|it| it.start..text.floor_char_boundary(offset)));
            ranges.extend(hover(&library, file, &text, offset, 1).and_then(|it| it.range));
            ranges.extend(ranges_in(&text, &definition(&library, file, &text, offset)));
            ranges.extend(references(&library, file, &text, offset).iter().flat_map(|it| ranges_in(&text, &it.uses)));
        }
        prop_assert!(ranges.into_iter().all(|range| text.get(range).is_some()));
    }
}
