use tablecast::{Code, Library, Roller, Value};

use super::{said, warning};
use crate::roller;

fn plain() -> Roller {
    Roller::new(&Library::new(), 1)
}

#[test]
fn expressions_have_exact_values() {
    for (expression, expected) in [
        ("1/3*3", "1"),
        ("-2/3", "-0.666667"),
        ("-7//2", "-4"),
        ("-7%3", "2"),
        ("2+3*4-(1+1)", "12"),
        ("9223372036854775807+1", "9223372036854775808"),
        ("'1,000'*2", "2000"),
        ("round(-2.5)", "-2"),
        ("round(1250, -2)", "1300"),
        ("ceil(0.1) + abs(-3)", "4"),
        ("1 + 3*(2>1) + (1>2)", "4"),
        ("min([3, 1, 2]) + sum([]) + max(4, 5)", "6"),
        ("(0)d6 + (3)d1 + 2d(1)", "5"),
        ("number(-1234.5)", "-1,234.5"),
        ("signed(0)", "+0"),
        ("[power(2, 10), power(2, -2), power(9, 0.5), power(0, 0)]", "1024, 0.25, 3, 1"),
        ("[sqrt(2), sign(-0.5), sign(0)]", "1.414214, -1, 0"),
        ("[length('été'), position('été', 't'), position('a', 'b')]", "3, 2, 0"),
        ("[substring('harbour', 2, 3), substring('été', 3), substring('a', 9, -1)]", "arb, é, "),
        ("join([trim(' a '), trim_start(' b '), trim_end(' c ')], '/')", "a/b / c"),
        ("[reverse('été!'), reverse([1, 2])[1]]", "!été, 2"),
        ("split('a,,b', ',') + split('cd', '')", "a, , b, c, d"),
        ("[plus('1', 2), plus('a', 2), plus('', 2)]", "3, a2, 2"),
        ("words(-1001)", "minus one thousand and one"),
        ("join([ordinal(1), ordinal(11), ordinal(22), ordinal(103)], ' ')", "1st 11th 22nd 103rd"),
        ("[plural_form(1, 'en'), plural_form(5, 'pl'), plural_form(2, 'ar')]", "one, many, two"),
        ("sort(['pear', 'Apple', 'fig'])", "Apple, fig, pear"),
        ("unique([2, 1, '2'])", "2, 1"),
        ("list(['a', '', 'b'], 'or')", "a or b"),
        ("list([])", ""),
        ("(2..4)[3] + [5, 6][2-1] + [[1, 2], [3]][1][d1+1]", "11"),
        ("tally(['a', '', ''])", "a"),
        ("[2 in 1..3, 4 in '1-3', 'op' in 'rope', 1 not in [2]]", "true, false, true, true"),
        (r#""say ""hi""" "#, r#"say "hi""#),
        ("'{upper:a}-{lower:B}'", "A-b"),
    ] {
        assert_eq!(said(&mut plain(), &format!("{{{{={expression}}}}}")), expected, "{expression}");
    }
}

#[test]
fn a_mistake_names_its_cause() {
    for (text, expected) in [
        ("{{=1/0}}", "this divides by zero"),
        ("{{=gold+1}}", "`gold` is not set"),
        ("{{='a'*2}}", "`a` is not a number"),
        ("{{=[1][2]}}", "the list has no item 2: its items run from 1 to 1"),
        ("{{=summ(1)}}", "no function is named `summ`"),
        ("{{=2 +}}", "`2 +` is not an expression"),
        ("{if [10]>5:x}", "a list is not a number"),
        ("{{=3>'a'}}", "`a` is not a number"),
        ("{{let:id:7}}{{seeded:id:x}}", "the key of `seeded` is the word `id`, not that variable"),
        ("{{each:i in 3:x}}", "`3` is not a list"),
    ] {
        assert_eq!(warning(&mut plain(), text), expected);
    }
}

#[test]
fn an_unset_name_gets_a_suggestion() {
    let mut roller = plain();
    roller.set_vars([("level", 1), ("hit-dice", 2)]);
    for (expression, expected) in [("levle+1", "`level`"), ("hit-dice*2", "`(hit-dice)`"), ("rain", "quotes")] {
        let outcome = roller.say(&format!("{{{{={expression}}}}}")).unwrap();
        assert!(outcome.warnings()[0].help().unwrap().contains(expected), "{}", outcome.warnings()[0]);
    }
}

#[test]
fn rows_can_be_sorted_and_read_by_any_column() {
    let mut roller = roller(r#"{"mode": "cyclic", "table": [{"label": "a", "9": 20}, {"label": "b", "9": 3}]}"#);
    assert_eq!(
        said(&mut roller, "{{let:xs:sort(rolls(t, 2), 9)}}{{=xs}} {{=xs[1][9]}} {count:1,200:coin}"),
        "b, a 3 1,200 coins"
    );
}

#[test]
fn conditions_have_one_grammar() {
    let mut roller = plain();
    roller.set_vars([("r", "90"), ("t", "65"), ("hit points", "3"), ("a-b", "7"), ("a", "5"), ("b", "1"), ("w", "t")]);
    for (condition, holds) in [
        ("r<=t", false),
        ("r-30<t", true),
        ("hit points>2", true),
        ("a-b=7", true),
        ("a - b=4", true),
        ("w=t", true),
        ("w=(t)", false),
        ("w='t'", true),
        ("t in [64, 65]", true),
        ("r≥1,000", false),
        ("2031-12-25 > 2031-02-01", true),
        ("not (r>t and unset)", true),
    ] {
        let expected = if holds { "y" } else { "n" };
        assert_eq!(said(&mut roller, &format!("{{either {condition}:y|n}}")), expected, "{condition}");
    }
}

#[test]
fn lines_that_only_set_values_leave_no_gap() {
    for (text, expected) in [
        ("{{let:a:1}}\n  {{ask:b:2}} {set:c:3} \r\nx\n{{store:d:4}}", "x"),
        ("{{let:a:1}} {{let:b:2}} x {{let:c:3}} y", "x  y"),
        ("a\n\n  {{let:a:1}} b", "a\n\n  b"),
        ("{{each:i in 1..2:{{let:j:i}} a\n{{let:k:j}}\n{{=k}}|;}}", " a\n1; a\n2"),
        ("{set:a:1}\nx", "\nx"),
    ] {
        assert_eq!(said(&mut plain(), text), expected, "{text:?}");
    }
}

#[test]
fn a_target_in_a_function_needs_no_quotes() {
    let mut roller =
        roller(r#"{"key": "rare-gems", "tables": {"default": [{"label": "opal", "v": 5}], "b": ["jet"]}}"#);
    for (target, expected) in [
        ("rare-gems", "opal"),
        ("rare gems", "opal"),
        ("rare-gems:b", "jet"),
        ("rare-gems[v>1 and label='opal']#v", "5"),
        ("rare-gems[not id]*2", "opal, opal"),
        ("key", "jet"),
        ("[key][1]", "jet"),
    ] {
        let text = format!("{{set:key:rare-gems:b}}{{{{=rolls({target}, 1)}}}}");
        assert_eq!(said(&mut roller, &text), expected, "{target}");
    }
}

#[test]
fn a_loop_variable_hides_another_only_inside_the_loop() {
    assert_eq!(said(&mut plain(), "{{let:i:9}}{{each:i in [1, 2]:{{=i}}|,}} {{=i}}"), "1,2 9");
}

#[test]
fn an_input_takes_a_variable_then_a_stored_value_then_its_first_option() {
    let (mut roller, text) = (plain(), "{{ask:Land:Forest|Swamp|Sea}}{{=Land}}");
    assert_eq!(said(&mut roller, text), "Forest");
    roller.store("land", "SEA").unwrap();
    assert_eq!(said(&mut roller, text), "Sea");
    roller.set_vars([("LAND", "swamp")]);
    assert_eq!(said(&mut roller, text), "Swamp");
    roller.set_vars([("land", "moon")]);
    assert_eq!(roller.say(text).unwrap_err().code(), Code::BadInput);
}

#[test]
fn a_failed_roll_stores_nothing() {
    let mut roller = plain();
    said(&mut roller, "{{store:a:1}}");
    let before = roller.save();
    roller.options_mut().strict = true;
    assert!(roller.say("{{store:a:2}}{{store:b:[d6]}}{{store:a:3}}{table:missing}").is_err());
    assert_eq!((roller.save(), roller.stored("a")), (before, Some(Value::from(1))));
}

#[test]
fn stored_values_keep_their_types_through_a_save() {
    let mut roller = roller(r#"{"key": "gems", "table": [{"label": "opal", "value": 500}]}"#);
    said(&mut roller, "{{store:third:1/3}}{{store:bag:rolls(gems, 2)}}{{store:big:9007199254740993}}");
    let mut restored = Roller::restore(&Library::new(), &roller.save()).unwrap();
    assert_eq!(
        said(&mut restored, "{{=third*3}} {{=sum(bag.value)}} {{=bag}} {{=big}}"),
        "1 1000 opal, opal 9007199254740993"
    );
}

#[test]
fn seeded_text_neither_reads_nor_moves_the_state() {
    let mut roller = roller(r#"{"key": "t", "mode": "cyclic", "table": ["a", "b"]}"#);
    said(&mut roller, "{table:t}");
    let before = roller.save();
    let seeded = said(&mut roller, "{{seeded:vega:{table:t}{roll:d1000000}}}");
    assert_eq!(roller.save(), before);
    assert_eq!(seeded, said(&mut Roller::new(&Library::new(), "vega"), "a{roll:d1000000}"));
}

#[test]
fn values_that_double_reach_a_limit() {
    for text in [
        "{{let:x:[1]}}{{each:i in 1..99:{{let:x:x+x}}}}",
        "{{let:x:[1]}}{{each:i in 1..99:{{let:x:[x, x]}}}}",
        "{{let:x:'ab'}}{{each:i in 1..99:{{let:x:join([x, x], '')}}}}",
        "{{each:i in 1..99999:{{each:j in 1..99999:}}}}",
        "{{=rolls(color, 99999999999)}}",
    ] {
        assert_eq!(plain().say(text).unwrap_err().code(), Code::Limit, "{text}");
    }
}
