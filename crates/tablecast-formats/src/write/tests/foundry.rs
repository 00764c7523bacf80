use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tablecast::internal::{Dice, Work};

use super::*;
use crate::write::foundry::formula::formula;

fn written(dice: &str) -> Option<String> {
    formula(&Dice::parse(dice, &Limits::default()).unwrap())
}

#[test]
fn formulas_are_valid_in_foundry() {
    for (dice, want) in [
        ("d00", "1d100"),
        ("2d6 × 1,000", "2d6*1000"),
        ("4d6kh3r1", "4d6rr1kh3"),
        ("2d20kh>=15", "2d20kh1cs>=15"),
        ("4dF", "4dF"),
        ("4dF>=1", "4d3cs>=3"),
        ("4dFro-1*2", "(4d3r1-8)*2"),
        ("d66+1", "(1d6*10+1d6)+1"),
        ("d6/2*3//-d2", "floor(round(1d6/2)*3/(0-1d2))"),
        ("2d6!kh", "{1d6x, 1d6x}kh1"),
        ("2d6eo6eo6", "{1d6x2=6, 1d6x2=6}"),
        ("max(1, d6e>=5)", "max(1, 1d6x>=5)"),
    ] {
        assert_eq!(written(dice).as_deref(), Some(want));
    }
    assert_eq!(["d6r1!", "1000d6", "dF!"].map(written), [None, None, None]);
    let want = "t.json:1: `t`: no formula of Foundry's means the same as these dice, so they are shown as typed";
    assert_eq!(warnings(r#"["{roll:d6r1!}"]"#, Format::Foundry), [want]);
}

#[test]
fn links_that_go_too_deep_are_reported() {
    let too_deep = |json: &str| {
        let warnings = warnings(json, Format::Foundry).into_iter().filter(|it| it.contains("more than 5 links"));
        warnings.map(|it| it.split('`').nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    let chain: String = (0..6).map(|at| format!(r#""t{at}": ["{{table:t{}}}"], "#, at + 1)).collect();
    assert_eq!(too_deep(&format!(r#"{{{chain} "t6": ["end"]}}"#)), ["t0"]);
    assert_eq!(too_deep(r#"{"again": ["{table:again}", "stop"], "word": ["a {table:word}", "b"]}"#), ["again"]);
}

fn dice() -> impl Strategy<Value = String> {
    let pool = (
        select(&["d4", "2d3", "3d4", "2dF", "0d4"][..]),
        select(&["", "", "", "r1", "ro<=1", "ro1ro1", "!", "e>=3", "eo1", "eo>2eo>2"][..]),
        select(&["", "", "kh", "kl2", "dl1dh1"][..]),
        select(&["", "", "", ">=1", "<3", "=1", ">-1"][..]),
    );
    let pool = pool.prop_map(|(die, repeat, keep, success)| format!("({die}{repeat}{keep} {success})"));
    let leaf = prop_oneof![4 => pool, 1 => (-3..6).prop_map(|number| format!("{number}")), 1 => Just("d66".to_owned())];
    leaf.prop_recursive(2, 3, 2, |term| {
        let shape = select(&["A+B", "A-B", "(A-B)", "A*B", "A/B", "(A//B)", "-A-B", "max(A, B)", "min(A, B)"][..]);
        (shape, term.clone(), term).prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn dice_read_back_with_the_same_odds(text in dice()) {
        let limits = Limits::default();
        let chances = |dice: &Dice| {
            let odds = dice.distribution_within(100, &mut Work::new(&limits)).ok()?;
            Some(odds.chances().collect::<Vec<_>>())
        };
        let dice = Dice::parse(&text, &limits).ok();
        let found = dice.and_then(|dice| Some((chances(&dice)?, formula(&dice)?)));
        prop_assume!(found.is_some());
        let (want, written) = found.unwrap();
        let read = crate::foreign_dice::foundry::formula(&written).and_then(|formula| formula.into_dice(&limits));
        prop_assert!(read.is_ok(), "{written}: {read:?}");
        prop_assert!(chances(read.as_ref().unwrap()) == Some(want), "{written} became {}", read.unwrap());
    }
}
