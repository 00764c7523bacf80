use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[track_caller]
fn expect(cases: &[(f64, &str, &str)]) {
    for &(value, code, want) in cases {
        assert_eq!(format_number(value, code, 0).shown, want, "{value} as {code}");
    }
}

#[test]
fn numbers_are_rounded_grouped_and_given_their_text() {
    expect(&[
        (0.1 + 0.2, "General", "0.3"),
        (5.0, "Standard", "5"),
        (5.0, "@", "5"),
        (5.0, r#""Level "General"#, "Level 5"),
        (-40.0, r#"0" sp""#, "-40 sp"),
        (30.0, r"0\ \f\t", "30 ft"),
        (0.0, "00", "00"),
        (15.0, r"0\-0", "1-5"),
        (1.005, "0.00", "1.01"),
        (2.5, "0", "3"),
        (0.5, "#.0#", ".5"),
        (-0.001, "0.00", "0.00"),
        (0.125, "0.0%", "12.5%"),
        (1e20, "#,##0", "100,000,000,000,000,000,000"),
        (1500.0, r#"0.0,"k""#, "1.5k"),
        (1234.5, r"#,##0.00\ [$€-407]", "1,234.50 €"),
        (99_999.0, "0.00E+00", "1.00E+05"),
        (0.012, "##0.0E+0", "12.0E-3"),
    ]);
}

#[test]
fn the_sign_or_a_condition_chooses_the_section() {
    let accounting = r#"_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)"#;
    let coins = r#"[=1]0" coin";0" coins""#;
    expect(&[
        (2.0, "+0;-0", "+2"),
        (-2.0, "+0;[Red]−0", "−2"),
        (0.0, r#"+0;-0;"none""#, "none"),
        (0.0, "0;;", ""),
        (-1200.0, accounting, "$(1,200)"),
        (0.0, accounting, "$-"),
        (1.0, coins, "1 coin"),
        (-3.0, coins, "-3 coins"),
    ]);
    assert_eq!(format_text("Kay".into(), r#""Sir "@"#), "Sir Kay");
    assert_eq!(format_text("Kay".into(), accounting), "Kay");
}

#[test]
fn fractions_are_the_nearest_that_fit() {
    expect(&[
        (0.25, "# ?/?", "1/4"),
        (2.0 / 3.0, "# ?/?", "2/3"),
        (2.5, r#"# ?/?" lb""#, "2 1/2 lb"),
        (2.99, "# ?/?", "3"),
        (0.0, "# ?/?", "0"),
        (2.5, "?/?", "5/2"),
        (0.5, "# ?/8", "4/8"),
        (0.3, "?/10", "3/10"),
        (std::f64::consts::PI, "# ???/???", "3 16/113"),
    ]);
}

#[test]
fn dates_and_times_are_shown_in_english() {
    expect(&[
        (45_297.0, "dddd", "Saturday"),
        (45_297.0, r"[$-409]ddd\, mmmm d, yyyy", "Sat, January 6, 2024"),
        (45_297.0, r"m\-d", "1-6"),
        (45_297.5, "dd/mm/yy hh:mm", "06/01/24 12:00"),
        (1.0, "d mmm", "1 Jan"),
        (0.0, "h:mm AM/PM", "12:00 AM"),
        (0.875, "h A/P", "9 P"),
        (0.010_416_666_6, "mm:ss", "15:00"),
        (1.5 / 86_400.0, "s.0", "1.5"),
        (1.5, "[h]:mm", "36:00"),
        (-1.0, "dddd", "-1"),
    ]);
    assert_eq!(format_number(0.0, "yyyy-mm-dd", 1462).shown, "1904-01-01");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_code_gives_a_short_text(
        code in r#"([0#?.,/%;é\\_*@5 dmyhs\]\["]|E\+|\[h\]|\[<1\]|AM/PM|General|0{12}|\?{12}){0,9}"#,
        value in prop_oneof![prop::num::f64::NORMAL, prop::num::f64::SUBNORMAL, -9.0..50_000.0, Just(f64::MAX)],
    ) {
        prop_assert!(format_number(value, &code, 0).shown.len() < 4000);
    }
}
