use proptest::prelude::*;

use super::{Dice, dice, seeded, work};
use crate::diagnostic::Code;
use crate::limits::{Limits, Work};
use crate::random::Rng;

#[test]
fn notation_gives_these_bounds() {
    #[rustfmt::skip]
    let cases = [
        ("3d6+2", 5, 20), (" D6 ", 1, 6), ("d%", 1, 100), ("d00", 1, 100), ("d000", 1, 1000), ("4dF+1", -3, 5),
        ("1d4−3", -2, 1), ("1d4 – 3", -2, 1), ("3d6x10", 30, 180), ("2d6\u{a0}×\u{a0}1,000", 2000, 12000),
        ("d6/2", 1, 3), ("d6//2", 0, 3), ("d6/-4", -1, 0), ("2+d4*3", 5, 14), ("(2+d4)*3", 9, 18), ("-d4", -4, -1),
        ("4d6kh3", 3, 18), ("4d6k3", 3, 18), ("2d20KL", 1, 20), ("5d6dh1dl1", 3, 18), ("2d6kh5", 2, 12),
        ("2d6dl2", 0, 0), ("0d6", 0, 0), ("d6r1", 2, 6), ("d6r>4", 1, 4), ("d6ro<=6", 1, 6), ("dFr-1", 0, 1),
        ("d6!kh", 1, i64::MAX), ("10-d6!", i64::MIN, 9), ("d6r6!", 1, 5), ("12//d6!", 0, 12), ("0*d6!", 0, 0),
        ("5d10>=8", 0, 5), ("d20 ≥ 15", 0, 1), ("d6!>=8", 0, 1), ("3d6>=1", 3, 3), ("(5d10>=8)+1", 1, 6),
        ("2d6>=5 + 3d8>=5", 0, 5), ("d66", 11, 66), ("d666+1", 112, 667), ("1d66", 1, 66), ("d6666", 1, 6666),
    ];
    for (text, low, high) in cases {
        assert_eq!(dice(text).bounds(), (low, high), "{text}");
    }
}

#[test]
fn arithmetic_needs_no_die_and_rounds_halves_up() {
    #[rustfmt::skip]
    let cases = [
        ("5", 5), ("-1", -1), ("+2", 2), ("10-2-3", 5), ("2--3", 5), ("5/2", 3), ("-5/2", -2), ("5/-2", -2), ("4/3", 1),
        ("-5/3", -2), ("7//2", 3), ("-7//2", -4), ("7//-2", -4), ("9007199254740991", (1 << 53) - 1),
    ];
    for (text, total) in cases {
        assert_eq!(dice(text).constant(), Some(total), "{text}");
    }
    assert_eq!(dice("d1").constant(), None);
}

#[test]
fn mistakes_are_quoted_and_named() {
    #[rustfmt::skip]
    let cases = [
        ("", "ends where a number"), ("2d", "number of sides"), ("d0", "no sides"), ("(d6", "`)`"), ("d6)", "`)` stands"),
        ("2d6 rats", "`ats` stands"), ("2d6/0", "zero"), ("d6//(1-1)", "zero"), ("3d1!", "never stops"),
        ("d6r<=6", "never stops"), ("d2r1!", "never stops"), ("2d6>=8", "no die"), ("2d6<=7", "every die"),
        ("2d6+1>=8", "two ways"), ("1+2d6>=4", "two ways"), ("5d10>=8+1", "two ways"), ("(2d6)>=4", "two ways"),
        ("4d6d1", "two ways"), ("d66kh", "two ways"), ("d6!=3", "two ways"), ("d6!!", "`!` stands"),
        ("d6ro1ro2", "two rules"), ("d6!e5", "two rules"), ("d6e>=1", "never stops"), ("dFe0", "Fudge"),
        ("max(d6)", "`,` should"), ("max(d4, d6,100)", "two ways"), ("d6ro1ro1ro1ro1ro1ro1ro1ro1ro1ro1ro1", "10 times"),
        ("d6r1r2", "two rules"), ("(d4)d6", "plain number"), ("d6*1.5", "not whole"), ("d6*1,00", "`,00` stands"),
        ("9007199254740992", "limit"), ("2d9007199254740991", "limit"), ("d6!*9999999999*9999999999", "limit"),
    ];
    for (text, cause) in cases {
        let error = Dice::parse(text, &Limits::default()).unwrap_err();
        assert_eq!(error.code(), Code::BadDice, "{text}");
        assert!(error.message().starts_with(&format!("`{text}`")) && error.message().contains(cause), "{error}");
    }
}

#[test]
fn parser_rejects_dice_that_always_exceed_a_limit() {
    let deep = |open: &str| format!("{}d6", open.repeat(20_000));
    for text in ["999999999d6", "99999999999d6", "60000d6+60000d6", &deep("("), &deep("-")] {
        assert_eq!(Dice::parse(text, &Limits::default()).unwrap_err().code(), Code::Limit);
    }
}

#[test]
fn long_and_deep_dice_fit_a_small_stack() {
    let run = || {
        let deep = format!("{}d1{}", "1+1*(".repeat(200), ")".repeat(200));
        for (text, total) in [(vec!["d1"; 100_000].join("+"), 100_000), (deep, 201)] {
            let dice = dice(&text).clone();
            assert_eq!(dice.roll_explained(&mut Rng::from_seed(""), &Limits::default()).unwrap().0.total, total);
            assert_eq!(dice.distribution(&mut work()).unwrap().outcomes[0].0, total);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn single_dice_and_digit_dice_are_told_apart() {
    let kinds = |text| (dice(text).single_die(), dice(text).digit_dice());
    assert_eq!(["1d66", "(d%)"].map(kinds), [(Some(66), None), (Some(100), None)]);
    assert_eq!(["d66", "D666"].map(kinds), [(None, Some(2)), (None, Some(3))]);
    assert_eq!(["d66+1", "-d66", "dF", "2d6", "d6!", "d6+1"].map(kinds), [(None, None); 6]);
}

#[test]
fn broken_dice_still_look_like_dice() {
    for text in ["d0", "2d6/0", "3d1!", "2d6+1>=8", "((d%", "4dF", "d6*1.5"] {
        assert!(Dice::looks_like(text), "{text}");
    }
    for text in ["", "5", "3D", "d", "r2d2", "d6 rats", "dd", "d6.md"] {
        assert!(!Dice::looks_like(text), "{text}");
    }
}

const NUMBER: &str = "([0-6]|20|66|99999|3000000000|9007199254740991)";

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn almost_valid_notation_never_panics(
        text in proptest::string::string_regex(&format!(
            "([(-]?{NUMBER}?(d({NUMBER}|F)(!|(k[hl]|d[hl]|ro?[<>]?|[<>]=?){NUMBER}){{0,3}})?[)é]?(//|[-+×/])?){{1,3}}"
        )).unwrap()
    ) {
        let limits = Limits { odds_work: 100_000, dice: 1000, ..Limits::default() };
        prop_assert!(Dice::find(&text).is_none_or(|found| Dice::looks_like(&text[found])));
        if let Ok(dice) = Dice::parse(&text, &limits) {
            prop_assert_eq!(dice.to_string(), text);
            let (low, high) = dice.bounds();
            if let Ok((roll, _)) = dice.roll_explained(&mut Rng::from_seed("near"), &limits) {
                prop_assert!((low..=high).contains(&roll.total));
            }
            if let Ok(shares) = dice.range_chances(&[(low, high)], &mut Work::new(&limits)) {
                prop_assert_eq!(&shares.weights[0], &shares.total);
            }
        }
    }
}
