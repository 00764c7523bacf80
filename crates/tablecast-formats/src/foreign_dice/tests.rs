use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tablecast::Limits;
use tablecast::internal::Work;

use super::formula::Formula;
use super::*;

type Reader = fn(&str) -> Result<Formula, Unrollable>;

/// Asserts for each formula the chance of one total.
#[track_caller]
fn expect_chances(read: Reader, cases: &[(&str, i64, &str)]) {
    let limits = Limits::default();
    for &(written, total, want) in cases {
        let dice = read(written).and_then(|formula| formula.into_dice(&limits)).expect(written);
        let odds = dice.distribution(&mut Work::new(&limits)).unwrap();
        let chance = odds.chances().find(|chance| chance.0 == total);
        let chance =
            chance.map_or("0".to_owned(), |(_, (numerator, denominator))| format!("{numerator}/{denominator}"));
        assert_eq!(chance, want, "{written} became {dice}");
    }
}

/// Asserts for each formula a part of the reason why it cannot be rolled.
#[track_caller]
fn expect_reasons(read: Reader, cases: &[(&str, &str)]) {
    for &(written, want) in cases {
        let Unrollable(reason) = read(written).and_then(|it| it.into_text(&Limits::default())).expect_err(written);
        assert!(reason.contains(want), "{written}: {reason}");
    }
}

#[test]
fn foundry_formulas_keep_their_odds() {
    #[rustfmt::skip]
    expect_chances(foundry::formula, &[
        ("d66", 7, "1/66"), ("4D6d1", 18, "7/432"), ("4d6k3[fire] # burn", 3, "1/1296"), ("1d20 + @wis.mod", 20, "1/20"),
        ("1d6r3", 3, "1/36"), ("1d6rr3", 3, "0"), ("1d6r", 1, "1/36"), ("1d6r<3", 2, "1/18"), ("1d6rr2=1", 1, "1/216"),
        ("1d6x", 7, "1/36"), ("1d6x>=5", 6, "1/36"), ("1d6xo", 12, "1/36"), ("1d6x2=6", 18, "1/216"), ("1d6x1", 1, "0"),
        ("2d6xkh", 6, "11/36"), ("{1d6x, 1d6x}kh", 6, "0"), ("1d10x10cs>=8", 1, "27/100"), ("2d3cs<=4", 2, "1/1"), ("2d6cs", 2, "1/36"),
        ("2d6cf<3 + 1", 3, "1/9"), ("{1d6, 1d8}kh", 1, "1/48"), ("{1d6,1d8}dh", 6, "1/16"), ("{1d6,2}*2", 6, "1/6"),
        ("2d6min2", 4, "1/9"), ("2d6kh1max3", 3, "8/9"), ("max(1,1d4-1)", 1, "1/2"), ("min(1d6,100)", 6, "1/6"),
        ("floor(1d6/2)+1", 1, "1/6"), ("ceil(1d6/2 + 1d2/3)", 1, "1/12"), ("round(2d6*1.5)", 5, "1/18"),
        ("Math.floor(1d6/4*2)", 1, "1/3"), ("ceil(1d4/1d2)", 1, "3/8"), ("1d6*10/2", 15, "1/6"), ("floor(1d2/-2)", -1, "1/1"),
        ("(1+1)d(2*3)", 12, "1/36"), ("2dc", 1, "1/2"), ("4dF", 4, "1/81"),
    ]);
}

#[test]
fn foundry_formulas_without_an_equal_say_why() {
    #[rustfmt::skip]
    expect_reasons(foundry::formula, &[
        ("4d6kh3r1", "in that order"), ("4d6x6kh3", "a die of its own"), ("4d6xkh3", "ignores the number"),
        ("1d6r1x", "some throws"), ("1d6x10", "write `*`"), ("3d6r1=1", "together"), ("5d10cs>7df=1", "`df`"),
        ("sqrt(1d6)", "`sqrt`"), ("abs(1d6-3)", "`abs`"), ("1d6/1d4", "without rounding"), ("10d6/2", "round it"),
        ("{1d4,1d6,1d8}kh2", "highest or the lowest"), ("1d6!", "`!` is not"), ("1d6/0", "zero"), ("1d", "too early"),
        ("(1d4-2)d6", "too low"), ("1d1x", "never stops"),
    ]);
}

#[test]
fn obsidian_formulas_keep_their_odds() {
    #[rustfmt::skip]
    expect_chances(obsidian::formula, &[
        ("d66", 7, "1/66"), ("1d66%", 66, "1/36"), ("1d48%", 18, "1/32"), ("1d%", 100, "1/100"), ("2d", 2, "1/10000"),
        ("1d[3,5]", 4, "1/3"), ("2d[0-9]kh", 0, "1/100"), ("1d[10, 20, 30]", 20, "1/3"), ("1d[3,5]r", 3, "1/9"),
        ("1d6r3", 1, "1/1296"), ("1d6r<3", 2, "1/18"), ("1d6ri=1=2", 3, "1/4"), ("1d6r", 1, "1/36"),
        ("1d6!", 12, "1/36"), ("1d6!i", 13, "1/216"), ("1d6!2", 18, "1/216"), ("1d6!>=5", 11, "1/18"),
        ("1d6!!", 18, "1/216"), ("2d6!kh", 6, "11/36"), ("2d6khr", 1, "1/1296"), ("3d6dl1dh1", 1, "2/27"),
        ("2d6>=5 + 1", 3, "1/9"), ("2d6sa", 2, "1/36"), ("4dF", 4, "1/81"), ("2d6 x 10", 20, "1/36"),
        ("1d6/2|floor", 0, "1/6"), ("1d6/4 + 1d2/4|ceil", 1, "5/12"), (r"1d6/4\|noform\|round", 0, "1/6"),
        ("1d4|text(go)|avg", 4, "1/4"),
    ]);
}

#[test]
fn obsidian_formulas_without_an_equal_say_why() {
    #[rustfmt::skip]
    expect_reasons(obsidian::formula, &[
        ("3d6u", "`u` is not"), ("1d20+DEX", "not understood"), ("1d[1,2,4]", "evenly"), ("4d6!kh3", "of its own"),
        ("1d6r=1=3", "one comparison"), ("4d6kh3>=5", "ignores"), ("1d6|loud", "`loud`"), ("1d6r50", "10 times"),
    ]);
}

#[test]
fn fractions_are_shown_as_decimals() {
    let text = |written| obsidian::formula(written).unwrap().into_text(&Limits::default()).unwrap().to_string();
    assert_eq!(text("(2d2-3)/3"), "{{oneof:-0.33|0|0|0.33}}");
    assert_eq!(text("1d3*5/2"), "{{oneof:2.5|5|7.5}}");
    assert_eq!(text("1d2*25/2.5"), "{{roll:1d2*25*2/5}}");
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_dice_or_a_reason(parts in prop::collection::vec(select(PARTS.split(' ').collect::<Vec<_>>()), 1..8)) {
        for read in [foundry::formula as Reader, obsidian::formula] {
            match read(&parts.concat()).and_then(|formula| formula.into_text(&Limits::default())) {
                Ok(text) => prop_assert!(text.as_directive().is_some()),
                Err(Unrollable(reason)) => prop_assert!(!reason.is_empty()),
            }
        }
    }
}

const PARTS: &str = "1d6 2d6 3d 0 2 999999999999999 .5 d dF d[3,5] ( ) { } , + - * / x xo r rr ! !! i kh dl cs min2 >=5 =1 \
    <0 % floor( max( |ceil é @a";
