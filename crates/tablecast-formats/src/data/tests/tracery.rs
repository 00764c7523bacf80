use super::*;

fn grammar(rule: &str) -> String {
    format!(r#"{{"origin": [{}], "pet": ["owl"], "a:b": []}}"#, tablecast::internal::json::to_string(&rule))
}

#[test]
fn rules_become_directives() {
    for (rule, want) in [
        ("#pet.a.capitalize#", "{{cap:{{a:{{table:this:pet}}}}}}"),
        ("#pet.replace(.,:)#", r"{{replace:.:\::{{table:this:pet}}}}"),
        ("#pet.inQuotes.oneof(a).1#", r#"{{oneof:a:"{{table:this:pet}}"}}.1"#),
        ("#a:b#", r#"{{table:this:"a\:b"}}"#),
        ("#[x:a|b,c]x#", r"{{push:x:a\|b|c}}{{top:x}}{{pop:x}}"),
        ("[pet:cat]#pet#[pet:POP]", "{{push:pet:cat}}{{top:pet:{{table:this:pet}}}}{{pop:pet}}"),
        ("[#pet#]", "{{quiet:{{table:this:pet}}}}"),
        ("[x:#pet.replace(o,0)#]", "{{push:x:{{replace:o:0:{{table:this:pet}}}}}}"),
        (r"\#1 \[a\] {x} ] \\", r"#1 [a] \{x\} ] \\"),
    ] {
        assert_eq!(outlines("t.json", &grammar(rule)), [format!("t: x1 {want}")]);
        assert_eq!(problems("t.json", &grammar(rule)), [""; 0]);
    }
}

#[test]
fn text_that_tracery_would_swallow_is_reported() {
    assert_eq!(outlines("t.json", &grammar("No. #1")), ["t: x1 No. #1"]);
    assert_eq!(problems("t.json", &grammar("No. #1")), ["1: `#1` is never closed"]);
    assert_eq!(problems("t.json", &grammar("a [sic] b")), ["1: `[sic]` is an action, which shows nothing"]);
}

#[test]
fn deeply_nested_actions_are_a_limit_error() {
    let rule = "[a:".repeat(5000) + &"]".repeat(5000);
    assert_eq!(problems("t.json", &grammar(&rule)), ["1: actions nest past the limit of 20"]);
}

#[test]
fn a_long_chain_of_modifiers_is_a_limit_error() {
    let chain = |length| grammar(&format!("#pet{}#", ".s".repeat(length)));
    assert_eq!(problems("t.json", &chain(200)), [""; 0]);
    assert_eq!(problems("t.json", &chain(100_000)), ["1: a tag has more than the limit of 200 modifiers"]);
}

#[test]
fn a_rule_with_too_many_parts_is_a_limit_error() {
    let rule = format!("[x:{}]", ",".repeat(1_000_000));
    assert_eq!(problems("t.json", &grammar(&rule)), ["1: this rule has more than the limit of 1000000 parts"]);
}

#[test]
fn pushed_rules_have_the_same_scope_as_in_tracery() {
    for (rule, want) in [
        ("#[pet:fox]pet.s# #pet.a.capitalize#", "foxes An owl"),
        ("[pet:cat][pet:#pet#fish]#pet# [pet:POP]#pet# [pet:POP]#pet#", "catfish cat owl"),
        (r"[x:\#pet\# {a}|b]#x#", "#pet# {a}|b"),
        ("[x:]<#x##a:b#>", "<>"),
        ("[x:hop a lot]#x.ed#, #x.capitalizeAll#, #x.replace(o,)#", "hopped a lot, Hop A Lot, hp a lt"),
    ] {
        let library = tablecast::Library::builder().document(crate::read("t.json", grammar(rule).as_bytes())).build();
        assert_eq!(tablecast::Roller::new(&library, 1).roll("t").unwrap().to_string(), want);
    }
}

#[test]
fn a_symbol_without_a_name_is_not_the_start() {
    let file = load("t.json", r##"{"": ["#pet#"], "tale": ["a #pet#"], "pet": ["owl"]}"##);
    assert_eq!(file.tables[0].sequence[0].text, "tale");
}
