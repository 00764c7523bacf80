use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{dice, distribution, work};
use crate::diagnostic::Code;

fn fraction(numerator: &UBig, denominator: &UBig) -> String {
    RBig::from_parts(numerator.clone().into(), denominator.clone()).to_string()
}

fn chance(text: &str, total: i64) -> String {
    let found = distribution(text).chances().find(|chance| chance.0 == total);
    found.map_or("0".to_owned(), |(_, (numerator, denominator))| format!("{numerator}/{denominator}"))
}

fn shares(text: &str, ranges: &[(i64, i64)]) -> Vec<String> {
    let shares = dice(text).range_chances(ranges, &mut work()).unwrap();
    shares.weights.iter().map(|weight| fraction(weight, &shares.total)).collect()
}

#[test]
fn large_pools_are_exact() {
    assert_eq!(chance("100d6", 101), fraction(&100u8.into(), &UBig::from(6u8).pow(100)));
    assert_eq!(chance("20d20kh10", 10), fraction(&UBig::ONE, &UBig::from(20u8).pow(20)));
    for (text, totals) in [("100d6", 501), ("50d10kh25", 226), ("30d6dl5dh5", 101), ("9d2000000000>5", 10)] {
        let odds = distribution(text);
        assert_eq!((odds.outcomes.len(), odds.tail_weight()), (totals, UBig::ZERO), "{text}");
    }
}

#[test]
fn low_totals_of_exploding_dice_are_exact() {
    assert_eq!([5, 6, 7, 13].map(|total| chance("d6!", total)), ["1/6", "0", "1/36", "1/216"]);
    assert_eq!([chance("2d6!", 8), chance("2d6!kl", 1), chance("2d6!kh", 1)], ["5/54", "11/36", "1/36"]);
}

#[test]
fn rules_with_a_limit_and_chosen_faces_are_exact() {
    assert_eq!([chance("d6ro1ro1ro1", 1), chance("d6eo6", 12), chance("d6eo6", 13)], ["1/1296", "1/36", "0"]);
    assert_eq!([chance("d6e>=5", 6), chance("d6e>=5", 7), chance("d6e>=5>=7", 1)], ["1/36", "1/18", "11/36"]);
    assert_eq!([chance("max(1, d4-1)", 1), chance("min(d6, d8, -1)", -1)], ["1/2", "1/1"]);
}

#[test]
fn means_are_exact_or_say_that_they_are_not() {
    #[rustfmt::skip]
    let cases = [
        ("2d6", "7", "35/6"), ("d6!", "21/5", "266/25"), ("1-2d6!*10", "-83", "2128"), ("d2!*d2", "9/2", "89/4"),
        ("d6!+d6/2", "31/5", "848/75"), ("3d6!>=8", "5/12", "155/432"),
    ];
    for (text, mean, variance) in cases {
        let moments = distribution(text).moments();
        assert_eq!([moments.mean.to_string(), moments.variance.to_string()], [mean, variance], "{text}");
        assert!(moments.exact);
    }
    assert_eq!(distribution("4d6kh3").moments().mean.to_string(), "15869/1296");
    assert!(!distribution("d6!/2").moments().exact && !distribution("2d6!kh").moments().exact);
}

#[test]
fn ranges_get_their_share() {
    assert_eq!(shares("2d6", &[(i64::MIN, 2), (3, 11), (7, 7), (13, 20), (5, 4)]), ["1/36", "17/18", "1/6", "0", "0"]);
    assert_eq!(shares("d2000000000-1", &[(0, 499_999_999), (500_000_000, i64::MAX)]), ["1/4", "3/4"]);
    assert_eq!(shares("d66", &[(11, 22)]), ["2/9"]);
}

#[test]
fn an_open_range_includes_the_tail_of_exploding_dice() {
    assert_eq!(shares("d6!", &[(1, 9), (10, i64::MAX)]), ["11/12", "1/12"]);
    assert_eq!(shares("1-2d6!kh", &[(i64::MIN, -6)]), ["11/36"]);
    assert_eq!(shares("d6!", &[(121, i64::MAX)]), [fraction(&UBig::ONE, &UBig::from(6u8).pow(20))]);
}

#[test]
fn odds_that_are_too_costly_or_undefined_are_errors() {
    let code = |text| dice(text).distribution(&mut work()).unwrap_err().code();
    assert_eq!(["100000d6", "d2000000000", "d9999*d9999", "d6!>9999999999"].map(code), [Code::Limit; 4]);
    assert_eq!(["d6/dF", "d6!*1000000000000000"].map(code), [Code::BadDice; 2]);
}
