use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tablecast::internal::json::to_string;
use tablecast::internal::model::Weight;
use tablecast::internal::notation::{escape, unescape};

use super::*;

/// Words that are markup, numbers or dice to one format or another.
fn label() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        r#"[a-c0-2é{}|\\:*_`~<>&#\[\]()!'",;=+@$%.-]{1,6}"#.boxed(),
        prop::sample::select(vec!["d6", "1-5", "&amp;", "<br>", "[[1d6]]", "@UUID[x]{y}", "{roll:d4}", "weight"])
            .prop_map(str::to_owned)
            .boxed(),
    ];
    prop::collection::vec(word, 1..4).prop_map(|words| words.join(" "))
}

/// Each row's text, and its number of rolls or its weight made whole.
fn shares(table: &Table) -> Vec<(String, u128)> {
    let rows = &table.subtables[0].rows;
    let weights = Weight::make_whole(rows.iter().map(|row| row.weight)).unwrap();
    let share = |(row, weight): (&tablecast::internal::model::Row, u128)| {
        (unescape(&row.label).into_owned(), row.range.map_or(weight, |range| (range.high - range.low + 1) as u128))
    };
    rows.iter().zip(weights).map(share).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn text_and_weights_read_back_the_same(rows in prop::collection::vec((label(), 1..400u32), 1..6)) {
        let row = |(label, hundredths): &(String, u32)| {
            format!(r#"{{"label": {}, "weight": {hundredths}e-2}}"#, to_string(&escape(label)))
        };
        let json = format!("[{}]", rows.iter().map(row).collect::<Vec<_>>().join(","));
        let want = shares(&internal::file(crate::read("t.json", json.as_bytes())).tables[0]);
        for to in Format::ALL.iter().copied() {
            let got: Vec<_> = read_back(&json, to).iter().map(shares).collect();
            prop_assert_eq!(got, std::slice::from_ref(&want), "{}", text(&json, to));
        }
    }
}
