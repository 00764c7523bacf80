//! Once its buffers have grown, a roll that gives plain text allocates nothing.

use tablecast::{Dice, Library, Roller};

const TABLES: &str = r#"[
    {"key": "beast", "table": ["owl", {"label": "wolf", "weight": 3}, "a very old and rather sleepy cave bear"]},
    {"key": "sign", "tables": {
        "default": [{"label": "Tracks", "subtable": "age", "description": "They lead north."}, "{table:beast} fur"],
        "age": ["fresh", "days old"]}},
    {"key": "mood", "dice": "2d6", "table": [{"range": "2-6", "label": "hostile"}, {"range": "7+", "label": "calm"}]},
    {"key": "gear", "columns": ["cost", "use"], "table": [
        {"label": "rope", "cost": 2, "use": "climbing"}, {"label": "lamp", "cost": 5.5, "use": "light"}]},
    {"key": "scene", "macro": ["sign", "mood", "beast*2"]},
    {"key": "cards", "mode": "deck", "table": ["sun", {"label": "moon", "weight": 2}, "star"]},
    {"key": "alarm", "mode": "no-repeat", "table": [{"label": "Bong!", "event": "wake"}, "Tick.", "Tock."]},
    {"key": "walk", "list": "beast", "mode": "shuffled"}
]"#;

const TEXTS: &[&str] = &[
    "{table:beast*1d4} and {table:sign}",
    "{table:mood@+2}, {table:gear#cost}, {distinct:beast*2}",
    "{stopping:a|b} {cyclic:a|b} {shuffled:a|b|c} {deck:a|b|c} {once:a} {notfirst:b}",
    "{oneof:a|b} {chance:30:yes|no} {join:, :a||b} {pick:item:a;b}",
    "{set:foe:{table:beast}}{get:foe} {if foe=owl:hoots} {either foe<>wolf:a|b} {keep:pet:{table:beast}}",
    "{set:n:{int:0:1}}{select:n:zero:one} {if n>0:some} {if n and not n=true:one}",
    "{row:kit:gear}{kit.label} costs {kit.cost}",
    "{name:dutch} {name:random:female:first}",
    "{a:{table:beast}} {plural:{table:beast}} {count:{roll:d3}:thief}",
    "{cap:{table:beast}} {title:{table:beast}} {upper:é} {lower:É}",
    "{set:hit:2d4}{roll:{get:hit}} {table:{oneof:beast|mood@+1}} {dice:d6 rats} {count:d4:bat}",
    "{roll:3d6+2} {roll:4d6kh3} {roll:9d6!dl3} {int:1:9} {float}",
];

/// Enough rolls for the buffers to grow to the longest result.
const WARM_UP: usize = 2000;

fn allocations(mut roll: impl FnMut()) -> u64 {
    (0..WARM_UP).for_each(|_| roll());
    allocation_counter::measure(|| (0..200).for_each(|_| roll())).count_total
}

#[test]
fn a_warm_roll_into_allocates_nothing() {
    let library = Library::builder().json("tables.json", TABLES).build();
    let keys = ["beast", "sign", "mood", "gear", "scene", "cards", "alarm", "walk", "100d6"];
    let starter_pack = ["tavern", "npc", "encounter", "treasure", "weather"];
    let tables = keys.iter().chain(&starter_pack).map(|key| library.target(key));
    let mut allocating = Vec::new();
    for target in tables.chain(TEXTS.iter().map(|text| library.text(text))).map(Result::unwrap) {
        let (mut roller, mut text) = (Roller::new(&library, "warm"), String::with_capacity(4096));
        roller.options_mut().strict = true;
        let count = allocations(|| roller.roll_into(&target, &mut text).unwrap());
        allocating.extend((count > 0).then_some((target, count)));
    }
    assert!(allocating.is_empty(), "{allocating:#?}");
}

#[test]
fn rolling_parsed_dice_allocates_nothing_but_parsing_does() {
    let (dice, mut roller): (Dice, _) = ("8d6kh3+2".parse().unwrap(), Roller::new(&Library::new(), "warm"));
    assert_eq!(allocations(|| drop(roller.roll_dice(&dice))), 0);
    assert!(allocations(|| drop(roller.dice("8d6kh3+2"))) > 0);
}
