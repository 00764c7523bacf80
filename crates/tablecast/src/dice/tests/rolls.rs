use super::{dice, distribution};
use crate::diagnostic::Code;
use crate::limits::Limits;
use crate::random::{Rng, assert_shares};

fn total(text: &str) -> impl Fn(&mut Rng) -> i64 + use<> {
    let dice = dice(text);
    move |rng| dice.roll(rng, &Limits::default()).unwrap().total
}

fn explained(text: &str) -> String {
    let (roll, text) = dice(text).roll_explained(&mut Rng::from_seed("1"), &Limits::default()).unwrap();
    format!("{text} = {} from {}", roll.total, roll.thrown)
}

#[test]
fn rolls_follow_the_odds() {
    #[rustfmt::skip]
    let cases = [
        "d7", "3d6+2", "4dF", "d66", "4d6kh3", "3d8kl", "3d8kh", "4d4dh", "5d4dh1dl1", "6d3kh3", "7d3dl2dh3", "2d6r<3",
        "2d6ro1", "5d10>=8", "4d6kh2=5", "3d6!>=8", "3d4!r1kh2>5", "2d4ro4!<7", "(d4+1)*2-d6/2", "40d2//8",
    ];
    for text in cases {
        let (outcomes, roll) = (distribution(text).outcomes, total(text));
        let weights: Vec<u128> = outcomes.iter().map(|(_, weight)| weight.try_into().unwrap()).collect();
        assert_shares(&weights, |rng| {
            let total = roll(rng);
            outcomes.binary_search_by_key(&total, |outcome| outcome.0).unwrap()
        });
    }
}

#[test]
fn explosions_add_to_their_die() {
    let roll = total("d2!");
    assert_shares(&[4, 0, 2, 0, 1, 1], |rng| roll(rng).min(6) as usize - 1);
}

#[test]
fn the_largest_dice_are_uniform() {
    let roll = total(&format!("d{}", 3i64 << 51));
    assert_shares(&[1; 3], |rng| ((roll(rng) - 1) >> 51) as usize);
    assert_shares(&[1; 3], |rng| (roll(rng) % 3) as usize);
}

#[test]
fn a_seed_gives_the_same_rolls_in_every_release() {
    let cases = ["4d6kh3+2", "20d6", "6d4!r1", "5d10>=8", "d66", "-(4dF+1)*2", "3d2000000000", "3d6ro<4dl"];
    insta::assert_snapshot!(cases.map(explained).join("\n"), @"
    [2, 3, (1), 2] + 2 = 9 from 4
    [2, 3, 1, 2, 5, 4, 2, 1, 2, 2, 3, 3, 5, 6, 4, 3, 2, 5, 1, 2] = 58 from 20
    [1→4!+3, 2, 1→4!+4!+1→2, 1→3, 3, 3] = 28 from 13
    [3, 3, 4, 6, 8*] = 1 from 5
    [2] * 10 + [1] = 21 from 2
    -([-1, 1, -1, -1] + 1) * 2 = 2 from 4
    [447152452, 69505599, 1063751541] = 1580409592 from 3
    [2→3, (1→2), 5] = 8 from 5
    ");
}

#[test]
fn an_explanation_shows_a_hundred_dice_at_most() {
    let expected = format!("[{}… 50 more] + [… 2 more] = 152 from 152", "1, ".repeat(100));
    assert_eq!(explained("150d1+2d1"), expected);
}

#[test]
fn errors_that_depend_on_the_throws_are_reported_when_rolling() {
    let cases = [
        ("90000d2!", Code::Limit, "limit of 100000 dice"),
        ("1000d1000r<1000", Code::Limit, "limit of 100000 dice"),
        ("1/(d1000000//1000000)", Code::BadDice, "zero"),
        ("100d2!*90000000000000", Code::BadDice, "limit"),
    ];
    for (text, code, cause) in cases {
        let error = dice(text).roll(&mut Rng::from_seed("1"), &Limits::default()).unwrap_err();
        assert!(error.code() == code && error.message().contains(cause), "{error}");
    }
}
