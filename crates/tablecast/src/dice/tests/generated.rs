//! Property tests that compare generated dice with a brute-force enumeration of their outcomes.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Dice, seeded, work};
use crate::limits::Limits;
use crate::random::Rng;

type Chances<T = i64> = BTreeMap<T, f64>;

/// Chances below this are left out, which makes explosions end.
const NEGLIGIBLE: f64 = 1e-15;
const SLACK: f64 = 1e-10;

fn pairs<A, B, T: Ord>(left: &Chances<A>, right: &Chances<B>, join: impl Fn(&A, &B) -> T) -> Chances<T> {
    let mut chances = Chances::new();
    for (a, p) in left {
        for (b, q) in right.iter().filter(|(_, q)| p * *q > NEGLIGIBLE) {
            *chances.entry(join(a, b)).or_default() += p * q;
        }
    }
    chances
}

fn die(faces: &[i64], reroll: &str, explosion: &str) -> Chances {
    let stands = |face: &&i64| !matches!((reroll, face), ("r1", 1) | ("r2", 2));
    let count = faces.iter().filter(stands).count() as f64;
    let mut throw: Chances = faces.iter().filter(stands).map(|&face| (face, 1.0 / count)).collect();
    if reroll == "ro<=1" {
        throw = pairs(&throw, &throw, |&first, &second| if first <= 1 { second } else { first });
    }
    if reroll == "ro1ro1" {
        let again = |before: &Chances| pairs(before, &throw, |&first, &second| if first == 1 { second } else { first });
        throw = again(&again(&throw));
    }
    let explodes = |face: &i64, throws: usize| match explosion {
        "!" => Some(face) == faces.last(),
        "e1" => *face == 1,
        "e>=5" => *face >= 5,
        "eo>=2" => *face >= 2 && throws == 1,
        "eo3eo3" => *face == 3 && throws <= 2,
        _ => false,
    };
    let (mut die, mut throws) = (Chances::from([((0, true), 1.0)]), 0);
    while die.keys().any(|(_, goes_on)| *goes_on) {
        throws += 1;
        die = pairs(&die, &throw, |&(sum, goes_on), face| match goes_on {
            true => (sum + face, explodes(face, throws)),
            false => (sum, false),
        });
    }
    die.into_iter().map(|((sum, _), chance)| (sum, chance)).collect()
}

prop_compose! {
    fn pool(most: usize, explosions: f64)(
        count in 1..=most, sides in select(&["3", "4", "6", "F"][..]), reroll in select(&["", "", "r1", "r2", "ro<=1", "ro1ro1"][..]),
        explodes in proptest::bool::weighted(explosions), low in 0..3usize, high in 0..3usize,
        explosion in select(&["!", "!", "e1", "e>=5", "eo>=2", "eo3eo3"][..]),
        success in select(&["", "", "", ">=3", "<3", "=2"][..]),
    ) -> (String, Chances) {
        let faces: Vec<i64> = sides.parse().map_or(vec![-1, 0, 1], |sides| (1..=sides).collect());
        let explosion = if !explodes { "" } else if sides == "F" { "!" } else { explosion };
        let (low, high, die) = (low % count, high % (count - low % count), die(&faces, reroll, explosion));
        let add_die = |hands, _| pairs(&hands, &die, |hand: &Vec<i64>, &value| {
            let place = hand.partition_point(|&other| other < value);
            [&hand[..place], &[value], &hand[place..]].concat()
        });
        let score = |&value: &i64| match success {
            "" => value,
            _ => [("<3", value < 3), (">=3", value >= 3), ("=2", value == 2)].contains(&(success, true)).into(),
        };
        let hands = (0..count).fold(Chances::from([(vec![], 1.0)]), add_die);
        let totals = pairs(&hands, &Chances::from([((), 1.0)]), |hand, ()| hand[low..count - high].iter().map(score).sum());
        (format!("({count}d{sides}{explosion}{reroll}dl{low}dh{high}{success})"), totals)
    }
}

fn formula() -> impl Strategy<Value = (String, Chances)> {
    let number = (-4..9i64).prop_map(|number| (number.to_string(), Chances::from([(number, 1.0)])));
    prop_oneof![pool(6, 0.0), pool(3, 0.6), number].prop_recursive(2, 3, 2, |term| {
        let operator = select(&["+", "-", "*", "/", "//", "max", "min"][..]);
        (term.clone(), operator, term).prop_map(|((a, left), operator, (b, right))| {
            let apply = |&a: &i64, &b: &i64| match operator {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "max" => a.max(b),
                "min" => a.min(b),
                _ if b == 0 => 0,
                "/" => (a as f64 / b as f64 + 0.5).floor() as i64,
                _ => (a as f64 / b as f64).floor() as i64,
            };
            let text =
                if operator.starts_with('m') { format!("{operator}({a}, {b})") } else { format!("({a}{operator}{b})") };
            (text, pairs(&left, &right, apply))
        })
    })
}

fn float(weight: &UBig, total: &UBig) -> f64 {
    RBig::from_parts(weight.clone().into(), total.clone()).to_f64().value()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn odds_agree_with_brute_force((text, expected) in formula(), edge in -5..30i64) {
        let odds = Dice::parse(&text, &Limits::default()).and_then(|dice| Ok((dice.distribution(&mut work())?, dice)));
        prop_assume!(!odds.as_ref().is_err_and(|error| ["zero", "target"].iter().any(|it| error.message().contains(it))));
        let (odds, dice) = odds.unwrap();
        let (rest, (low, high)) = (float(&odds.tail_weight(), &odds.total), dice.bounds());
        prop_assert!(rest < 1e-6 && (rest == 0.0 || text.contains(['!', 'e'])));
        prop_assert!(odds.outcomes.is_sorted_by(|a, b| a.0 < b.0) && expected.keys().all(|it| (low..=high).contains(it)));
        for ((total, weight), (_, (numerator, denominator))) in odds.outcomes.iter().zip(odds.chances()) {
            let chance = RBig::from_parts(weight.clone().into(), odds.total.clone());
            prop_assert!(!weight.is_zero() && chance.to_f64().value() < expected.get(total).unwrap_or(&0.0) + SLACK);
            prop_assert_eq!(chance.into_parts(), (numerator.into(), denominator));
        }
        let moments = odds.moments();
        let mean: f64 = expected.iter().map(|(&total, chance)| total as f64 * chance).sum();
        prop_assert!(!moments.exact || (moments.mean.to_f64().value() - mean).abs() < 1e-6);
        let shares = dice.range_chances(&[(edge, i64::MAX)], &mut work()).unwrap();
        let missing = expected.range(edge..).map(|it| it.1).sum::<f64>() - float(&shares.weights[0], &shares.total);
        prop_assert!((-SLACK..rest + SLACK).contains(&missing));
    }

    #[test]
    fn explaining_changes_no_roll((text, expected) in formula()) {
        let limits = Limits::default();
        let Ok(dice) = Dice::parse(&text, &limits) else { return Ok(()) };
        let (mut plain, mut explained) = (Rng::from_seed(&text), Rng::from_seed(&text));
        for _ in 0..20 {
            let roll = dice.roll(&mut plain, &limits).ok();
            prop_assert_eq!(roll, dice.roll_explained(&mut explained, &limits).ok().map(|it| it.0));
            prop_assert!(roll.is_none_or(|roll| expected.contains_key(&roll.total)));
        }
        prop_assert_eq!(plain.to_bytes(), explained.to_bytes());
    }
}
