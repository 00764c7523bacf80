use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::diagnostic::Code;
use crate::limits::Limits;

fn parsed(text: &str) -> Text<'_> {
    parse(text, &Limits::default())
}

/// A tree's meaning, without its spans and spelling: `word(argument, …)`, with literals in quotes.
fn outline(text: &Text) -> String {
    let node = |node: &Node| match node {
        Node::Literal(literal) => format!("'{}'", literal.value()),
        Node::Directive(directive) => {
            let head = match &directive.form {
                Form::BuiltIn { word, .. } => word.name.to_owned(),
                Form::Custom { name, .. } => format!("custom {name}"),
                Form::Path(path) => format!("path {path}"),
                Form::Invalid { .. } => "invalid".to_owned(),
                Form::NearMiss { typed, .. } => format!("near {typed}"),
            };
            format!("{head}({})", directive.texts().map(outline).collect::<Vec<_>>().join(", "))
        }
    };
    text.nodes.iter().map(node).collect::<Vec<_>>().join(" ")
}

#[test]
fn arguments_are_split_as_each_word_says() {
    for (text, expected) in [
        ("a {cap:{{table:x:y}}}!", "'a ' cap(table('x:y')) '!'"),
        (r"{oneof:a:b|\||}", "oneof('a:b', '|', )"),
        ("{random:a:b} {random:a:b|c}", "random('a', 'b') ' ' random('a:b', 'c')"),
        ("{chance:1/3:a|b|c}", "chance('1/3', 'a', 'b|c')"),
        ("{either {roll:d6}>3:a:b}", "either(roll('d6') '>3', 'a', 'b')"),
        ("{{top:x:a:b}}{{top:x}}", "top('x', 'a:b') top('x')"),
        ("{pick:item:a;b}{pick:child:room:type:2}", "pick('item', 'a', 'b') pick('child', 'room', 'type:2')"),
        ("{{moon:a:{float}}}{{moon}}", "custom moon('a', float()) custom moon()"),
        ("{player.holds}{{player.holds}}", "path player.holds() path player.holds()"),
        ("{b:{upper:x}} {table} {", "'{b:' upper('x') '} {table} {'"),
        ("{int:1}{float:1}{pick:nose:x}", "invalid() invalid() invalid()"),
        ("{tabel:x} {push:x:y} {roll:d6", "near {tabel() ':x} ' near {push() ':x:y} ' near {roll() ':d6'"),
    ] {
        assert_eq!(outline(&parsed(text)), expected, "{text}");
        assert_eq!(parsed(text).to_string(), text);
    }
}

#[test]
fn spaces_around_colons_in_double_braces_are_padding() {
    for (text, expected) in [
        ("{{ table : this : one }}", "table('this : one')"),
        ("{{table :x}}{{ int: 1 : 6 }}{{ float : }}", "table('x') int('1', '6') float()"),
        ("{{ random : a : b }}{{ oneof : a | b }}", "random('a', 'b') oneof('a ', ' b')"),
        ("{{ = 1 + 'a : b' }}", "=('1 + 'a : b'')"),
        ("{{ a: 1 }} {{ site.url }} {{ width: 2 }}", "'{{ a: 1 }} {{ site.url }} {{ width: 2 }}'"),
    ] {
        assert_eq!(outline(&parsed(text)), expected, "{text}");
    }
}

#[test]
fn a_token_replaces_the_built_in_word_of_its_name() {
    let text = "{int:a} {{ moon : a : b }} {moon:a}";
    let tree = parse_with_tokens(text, &Limits::default(), &|name| ["int", "moon"].contains(&name));
    assert_eq!(outline(&tree), "custom int('a') ' ' custom moon('a', 'b') ' {moon:a}'");
}

#[test]
fn spans_point_into_the_typed_text() {
    let text = r"é \{ {row:r:{{get:x}}#name} {if {a:b}=1:c}";
    let tree = parsed(text);
    let directives: Vec<_> = tree.all_directives().map(|directive| &text[directive.span.range()]).collect();
    assert_eq!(directives, ["{row:r:{{get:x}}#name}", "{{get:x}}", "{if {a:b}=1:c}", "{a:b}"]);
    let row = tree.directives().next().unwrap();
    let arguments: Vec<_> = row.arguments().iter().map(|it| (it.role, &text[it.text.span.range()])).collect();
    assert_eq!(arguments, [(Role::Name, "r"), (Role::Target, "{{get:x}}#name")]);
}

#[test]
fn quotes_protect_separators_only_in_expressions() {
    for (text, expected) in [
        (r#"{{="9:30|x}}"}}"#, r#"=('"9:30|x}}"')"#),
        ("{{let:a:'b:c'}}", "let('a', ''b:c'')"),
        (r#"{{each:x in ["a:b"]:"c|d"}}"#, r#"each('x in ["a:b"]', '"c', 'd"')"#),
        ("{{match:x:a=it's|b=it's}}", "match('x', 'a=it's', 'b=it's')"),
        (r#"{oneof:"a|b"}"#, r#"oneof('"a', 'b"')"#),
    ] {
        assert_eq!(outline(&parsed(text)), expected, "{text}");
        assert_eq!(outline(&parsed(&parsed(text).to_string())), expected, "{text}");
    }
}

#[test]
fn settings_leave_the_text_with_the_spaces_before_them() {
    let mut text = r#"{{ $id : a }} wet {{$when: sky = "}}" }} day {{ $once }}"#.to_owned();
    let settings = take_settings(&mut text);
    let expected = [(Setting::Id, "a"), (Setting::When, r#"sky = "}}""#), (Setting::Once, "")];
    assert_eq!((&*text, settings), ("wet day", expected.map(|(setting, value)| (setting, value.to_owned())).into()));
}

#[test]
fn a_filter_keeps_the_marks_of_a_target() {
    let text = "a:b[x='#]' and y*2>@]#c*3";
    let target = Target::parse_with_filter(text, find_filter(text)).unwrap();
    assert_eq!((target.filter, target.count), (Some("x='#]' and y*2>@"), Some("3")));
    assert_eq!(target.to_string(), "a:b[x='#]' and y*2>@]#c*3");
}

#[test]
fn limits_bound_the_tree() {
    let limits = Limits { depth: 2, steps: 3, ..Limits::default() };
    assert_eq!(outline(&parse("{a:{a:{a:x}}}", &limits)), "a(a(invalid()))");
    assert_eq!(outline(&parse(&"{float}".repeat(4), &limits)), "invalid()");
}

#[test]
fn the_words_that_single_braces_allow_are_fixed() {
    assert_eq!(WORDS.iter().filter(|word| word.allows_single_braces).count(), 32);
}

#[test]
fn a_built_tree_prints_with_the_escapes_that_it_needs() {
    let target = Target { subtable: Some("a:b".into()), count: Some("d4"), ..Target::of_table("this") };
    let mut text = Text::literal("{x}: ");
    text.push(Directive::new("push", [Text::literal("n"), Text::literal("a|b"), Directive::table(&target).into()]));
    assert_eq!(text.to_string(), r#"\{x\}: {{push:n:a\|b|{{table:"this":"a\:b"*d4}}}}"#);
}

#[test]
fn directive_spans_are_the_outermost_braces_with_a_word() {
    let text = r"{b:x,{a:y}} {1,{roll:d6}} \{c:,} {{ oneof : a|b }} {if x:,} {d:,";
    let found: Vec<_> = directive_spans(text).into_iter().map(|span| &text[span]).collect();
    assert_eq!(found, ["{b:x,{a:y}}", "{roll:d6}", "{{ oneof : a|b }}", "{if x:,}"]);
}

#[test]
fn a_target_is_split_into_its_parts() {
    let target = Target::parse(r#" "a:""b" : c d#e@(d6*2)+1 * 2*d4"#).unwrap();
    let names = [&target.key, &target.subtable, &target.column].map(|name| name.as_deref().unwrap());
    assert_eq!((names, target.roll, target.count), (["a:\"b", "c d", "e"], Some("(d6*2)+1"), Some("2*d4")));
    assert_eq!(target.ends, PartEnds { key: 9, subtable: 14, column: 16 });
    assert_eq!(target.to_string(), r#""a:""b":c d#e@(d6*2)+1*2*d4"#);
    assert_eq!(Target::parse("this*2:x").unwrap().to_string(), "this:x*2");
    assert_eq!(Target::parse("a*2:x*3").unwrap().to_string(), "a:x*3");
    assert_eq!(Target::parse("this:x").unwrap().key, None);
    assert_eq!(Target::parse("'this'").unwrap().key.unwrap(), "this");
    assert_eq!(Target::parse("'tis").unwrap().key.unwrap(), "'tis");
    assert_eq!(Target::parse("'a'b").unwrap_err().code(), Code::Syntax);
}

#[test]
fn the_start_of_a_target_gives_only_the_names_that_are_settled() {
    for (start, expected) in [
        ("", None),
        ("loot", None),
        ("\"a:", None),
        ("\"a:b\"", Some(("\"a:b\"", TargetPart::Key))),
        ("loot:ra", Some(("loot", TargetPart::Key))),
        ("loot:\"a@", Some(("loot", TargetPart::Key))),
        ("loot:rare#na", Some(("loot:rare", TargetPart::Subtable))),
        ("loot@1+", Some(("loot", TargetPart::Column))),
        ("this:rare#name*", Some(("this:rare#name", TargetPart::Column))),
    ] {
        let found = Target::parse_start(start).map(|(target, part)| (target.to_string(), part));
        assert_eq!(found, expected.map(|(target, part)| (target.to_owned(), part)), "{start}");
    }
}

fn pieces() -> impl Strategy<Value = String> {
    const MARKS: &[&str] = &["{", "}", "}", "}}", "}}", ":", ":", "|", ";", "\\", " ", "x", "é", "a.b", "=", "'", "#"];
    let openers =
        (select(&["{", "{{"][..]), 0..WORDS.len()).prop_map(|(open, at)| format!("{open}{}:", WORDS[at].name));
    let piece = prop_oneof![3 => select(MARKS).prop_map(str::to_owned), 1 => openers];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn printing_keeps_the_meaning(text in pieces()) {
        let printed = parsed(&text).to_string();
        prop_assert_eq!(outline(&parsed(&printed)), outline(&parsed(&text)), "{}", printed);
    }

    #[test]
    fn any_text_survives_as_a_literal_or_a_name(text in pieces()) {
        let outside = Text::literal(&text).to_string();
        prop_assert_eq!(parsed(&outside).as_literal().map(String::from), Some(text.clone()));
        let inside = Directive::table(&Target::of_table(&text)).to_string();
        let tree = parsed(&inside);
        let target = tree.as_directive().unwrap().arguments()[0].text.as_literal().unwrap();
        prop_assert_eq!(Target::parse(&target).unwrap().key.map(String::from), Some(text));
    }
}
