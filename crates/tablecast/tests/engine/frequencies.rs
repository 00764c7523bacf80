//! Every kind of random choice gives each outcome with the right frequency.

use std::collections::BTreeMap;

use tablecast::{DataWorld, Roller};

use crate::roller;

/// Asserts that the draws have only these outcomes, each within five standard deviations of its share.
#[track_caller]
fn assert_shares(shares: &[(&str, u32)], mut draw: impl FnMut() -> String) {
    const DRAWS: u32 = 6000;
    let mut counts: BTreeMap<String, f64> = shares.iter().map(|(outcome, _)| (outcome.to_string(), 0.0)).collect();
    for outcome in (0..DRAWS).map(|_| draw()) {
        *counts.get_mut(&outcome).unwrap_or_else(|| panic!("{outcome:?} came up")) += 1.0;
    }
    let total: u32 = shares.iter().map(|(_, share)| share).sum();
    for (outcome, share) in shares {
        let (chance, draws) = (f64::from(*share) / f64::from(total), f64::from(DRAWS));
        assert!(
            (counts[*outcome] - chance * draws).abs() <= 5.0 * (draws * chance * (1.0 - chance)).sqrt(),
            "{counts:?}"
        );
    }
}

#[track_caller]
fn assert_text(roller: &mut Roller, text: &str, shares: &[(&str, u32)]) {
    let target = roller.library().text(text).unwrap();
    assert_shares(shares, || roller.roll_target(&target).unwrap().text().replace(", ", ""));
}

const TABLES: &str = r#"[
    {"key": "weights", "table": [{"label": "a", "weight": 0.5}, {"label": "never", "weight": 0}, {"label": "b", "weight": "1.5"}, "c"]},
    {"key": "gap", "dice": "2d3", "table": [{"range": 2, "label": "a"}, {"range": "4-5", "label": "b"}, {"range": 5, "label": "never"}]},
    {"key": "sparse", "dice": "d1000000000", "table": [{"range": 1, "label": "a"}, {"range": "7-9", "label": "b"}]},
    {"key": "three", "table": ["a", "b", "c"]},
    {"key": "deck", "list": "three", "mode": "deck"},
    {"key": "shuffled", "list": "three", "mode": "shuffled"},
    {"key": "no-repeat", "list": "weights", "mode": "no-repeat"},
    {"key": "copies", "mode": "deck", "table": [{"label": "a", "weight": 2}, "b"]},
    {"key": "dice deck", "list": "gap", "mode": "deck"},
    {"key": "cave", "male": ["Urk"], "female": ["Sar", "Ilo"]}
]"#;

const ORDERS: [(&str, u32); 6] = [("abc", 1), ("acb", 1), ("bac", 1), ("bca", 1), ("cab", 1), ("cba", 1)];

#[test]
fn rows_come_up_as_often_as_their_weights_and_ranges_say() {
    let roller = &mut roller(TABLES);
    assert_text(roller, "{table:weights}", &[("a", 1), ("b", 3), ("c", 2)]);
    assert_text(roller, "{table:weights@+2}", &[("b", 2), ("c", 4)]);
    assert_text(roller, "{table:gap}", &[("a", 1), ("b", 5)]);
    assert_text(roller, "{table:gap@d6}", &[("a", 2), ("b", 3)]);
    assert_text(roller, "{table:sparse}", &[("a", 1), ("b", 3)]);
    assert_text(roller, "{distinct:weights*2}", &[("ab", 6), ("ac", 4), ("ba", 10), ("bc", 20), ("ca", 5), ("cb", 15)]);
    assert_text(roller, "{name:cave}", &[("Urk", 1), ("Sar", 1), ("Ilo", 1)]);
    assert_text(roller, "{name:cave:random}", &[("Urk", 2), ("Sar", 1), ("Ilo", 1)]);
}

#[test]
fn the_first_pass_of_a_list_has_the_right_frequencies() {
    let mut roller = roller(TABLES);
    let mut assert_after_reset = |target: &str, shares: &[(&str, u32)]| {
        assert_shares(shares, || {
            roller.reset_all();
            roller.roll(target).unwrap().text().replace(", ", "")
        });
    };
    assert_after_reset("deck*3", &ORDERS);
    assert_after_reset("shuffled*4", &[("abca", 1), ("abcb", 1), ("abcc", 1)]);
    assert_after_reset("copies*4", &[("aaba", 1), ("abab", 1), ("baab", 1)]);
    assert_after_reset("dice deck*2", &[("ab", 1), ("ba", 5)]);
    assert_after_reset("no-repeat*2", &[("ab", 6), ("ac", 4), ("ba", 10), ("bc", 20), ("ca", 5), ("cb", 15)]);
}

#[test]
fn later_passes_give_every_order_equally_often() {
    let roller = &mut roller(TABLES);
    assert_text(roller, "{table:shuffled*3}", &ORDERS);
    assert_text(roller, "{table:deck*3}", &ORDERS);
}

#[test]
fn random_directives_have_the_right_frequencies() {
    let roller = &mut roller(TABLES);
    assert_text(roller, "{oneof:a||{random:b:c}}", &[("a", 2), ("", 2), ("b", 1), ("c", 1)]);
    assert_text(roller, "{chance:12.5:a|{chance:1/7:b}}", &[("a", 1), ("b", 1), ("", 6)]);
    assert_text(roller, "{int:1:-1}", &[("-1", 1), ("0", 1), ("1", 1)]);
    assert_text(roller, "{either {float}<0.25:a|b}", &[("a", 1), ("b", 3)]);
    assert_text(roller, "{set:x:a;b;b}{pick:item:{get:x}}", &[("a", 1), ("b", 2)]);
}

#[test]
fn the_rollers_random_methods_have_the_right_frequencies() {
    let mut roller = roller(TABLES);
    assert_shares(&[("true", 3), ("false", 1)], || roller.chance(75).to_string());
    assert_shares(&[("true", 1), ("false", 2)], || roller.chance_in(1, 3).to_string());
    assert_shares(&[("truefalse", 1)], || format!("{}{}", roller.chance(100), roller.chance(0)));
    assert_shares(&[("1", 1), ("2", 1), ("3", 1)], || roller.int(1, 3).to_string());
    assert_shares(&[("a", 1), ("b", 1)], || roller.pick(&["a", "b"]).unwrap().to_string());
    assert_shares(&[("a b", 1), ("", 1)], || roller.pick_string("a b;").unwrap().to_owned());
    let world = r#"{"types": {"a": "b", "b": ["a", "c"]}, "objects": {"x": {"parent": "r", "types": ["a"]}, "y": {"parent": "r", "types": ["c"]},
        "z": {"parent": "r"}, "n": {"parent": "r", "to": "r"}, "s": {"parent": "r", "to": "r", "locked": true}}}"#;
    let mut world = DataWorld::from_json("w", world).unwrap();
    let mut scene = roller.with(&mut world);
    assert_shares(&[("x", 1), ("y", 1), ("z", 1)], || scene.pick_child("r").unwrap());
    assert_shares(&[("x", 1), ("y", 1)], || scene.pick_child_of_type("r", "c").unwrap());
    assert_shares(&[("n", 1), ("s", 1)], || scene.pick_exit("r").unwrap());
    assert_shares(&[("n", 1)], || scene.pick_unlocked_exit("r").unwrap());
}
