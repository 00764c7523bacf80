//! What `check` reports about expressions, inputs, filters and settings, and that rolling agrees with it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use tablecast::{Code, Diagnostic, Library, Roller};

use crate::check::assert_finds;

/// Sets what the texts in these tests use.
const START: &str = "{{ask:level:1|2|3}}{{ask:size:small|big}}{{let:found:rolls(beasts, 2)}}{row:one:beasts}";

fn load(text: &str) -> Library {
    let beasts =
        json!([{"label": "rat", "terrain": "swamp", "value": 1}, {"label": "bat", "terrain": "cave", "value": 2}]);
    let table = json!([format!("{START}{text}")]);
    Library::builder().json("beasts.json", beasts.to_string()).json("t.json", table.to_string()).build()
}

#[test]
fn each_mistake_is_reported_at_its_directive() {
    for (text, expected) in [
        ("{{=flor(2)}}", "unknown-token: no function is named `flor`"),
        ("{{=abs(1, 2)}}", "unknown-token: `abs` does not have"),
        ("{{=1+*2}}", "unknown-token: `1+*2` is not an expression"),
        ("{{=levl+1}}", "unresolved: nothing sets `levl`"),
        ("{{=sum(found.valu)}}", "unresolved: `beasts` has no column `valu`"),
        ("{table:beasts[terain=cave]}", "unresolved: `beasts` has no column `terain`"),
        ("{table:beasts[value>9]}", "unresolved: no row of `beasts` meets"),
        ("{if one.label=size:x}", "guessed: `size` on the right"),
        ("{{=rolls(\"beats\", 2)}}", "unknown-table: no table is named `beats`"),
        ("{{=rolls(beats, 2)}}", "unknown-table: no table is named `beats`"),
        ("{{match:size:smal=a|else=b}}", "bad-input: `size` is never `smal`"),
        ("{{match:size:Small=a}}", "bad-input: `match` has no branch for `big`"),
        ("{if size=Small:x}", "bad-input: `size` is never `Small`"),
        ("{if size<>huge:x}", "bad-input: `size` is never `huge`"),
        ("{if size in [\"big\", \"huge\"]:x}", "bad-input: `size` is never `huge`"),
        ("{if level>3:x}", "bad-input: no option of `level` meets"),
    ] {
        let found = load(text).check();
        let [finding] = &found[..] else { panic!("{text}: {found:?}") };
        assert!(format!("{}: {}", finding.code(), finding.message()).starts_with(expected), "{finding}");
        let (line, marked) = finding.excerpt().unwrap();
        assert_eq!(line[marked], text.replace('"', "\\\""));
    }
}

#[test]
fn what_fits_an_input_or_may_come_from_the_game_is_not_reported() {
    for text in [
        "{{match:size:SMALL=a|big=b}}{{match:level:1-2=a|else=b}}{if level>=3 or size in [\"big\"]:x}",
        "{{let:size:\"huge\"}}{if size=huge:x}",
        "{{ask:town:Oakwick}}{if town=Elm:x}",
        "{{$when:weather=rain and gold>10 and not met}}",
    ] {
        assert_eq!(load(text).check().first().map(ToString::to_string), None, "{text}");
    }
}

#[test]
fn a_misspelt_setting_is_reported_once() {
    assert_finds(json!(["a {{$wen:x>1}}", "b {{$wen:x>2}}"]), &["misspelt-field: `$wen` is no setting"]);
    assert_finds(json!(["a {{$cooldown:3}}"]), &["misspelt-field: `$cooldown` is no setting"]);
    assert_finds(json!([{"label": "a", "$wen": "x>1"}]), &["misspelt-field: `$wen`"]);
    assert_finds(json!([{"label": "a", "fields": {"$wen": "x>1", "$cost": 3}}]), &["misspelt-field: `$wen`"]);
}

/// A directive that is always expanded, with a name, a column and a list that may each be misspelt.
fn directive() -> impl Strategy<Value = String> {
    const TEXTS: &[&str] = &[
        "{{=NAME+1}}",
        "{{=(NAME)d6}}",
        "{{=default(unset, 1)*NAME}}",
        "{{let:x:max(NAME, 2)}}",
        "{{store:y:[NAME]}}",
        "{{=sum(LIST.COLUMN)}}",
        "{{=LIST[1].COLUMN}}",
        "{{=rolls(beasts, 1).COLUMN}}",
        "{{=sort(LIST + LIST).COLUMN}}",
        "{{each:beast in found:{{=beast.COLUMN}}}}",
        "{{match:NAME+1:1=a|else=b}}",
        "{one.COLUMN}",
        "{table:beasts[COLUMN<=NAME]}",
        "{{=distinct(\"beasts[COLUMN>0]\", 2)}}",
    ];
    let often = |right: &'static str, wrong: &'static str| prop_oneof![4 => Just(right), 1 => Just(wrong)];
    (select(TEXTS), often("level", "levl"), often("value", "valu"), often("found", "fonud")).prop_map(
        |(text, name, column, list)| text.replace("NAME", name).replace("COLUMN", column).replace("LIST", list),
    )
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn check_and_a_roll_find_unknown_names_and_columns_in_the_same_places(texts in prop::collection::vec(directive(), 1..4)) {
        let library = load(&texts.concat());
        let (found, rolled) = (library.check(), Roller::new(&library, 1).roll("t").unwrap());
        prop_assert!(found.iter().all(|finding| finding.code() == Code::Unresolved), "{found:?}");
        let columns = |all: &[Diagnostic]| all.iter().map(|it| it.column()).collect::<BTreeSet<_>>();
        prop_assert_eq!(columns(&found), columns(rolled.warnings()), "{:?} {:?}", found, rolled.warnings());
    }
}
