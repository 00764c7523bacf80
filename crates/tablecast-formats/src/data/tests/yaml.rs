use super::*;

#[test]
fn words_and_numbers_keep_their_spelling() {
    let text = "- No\n- Null\n- True\n- 007\n- 1.50\n- {label: half, weight: 0.5}\n";
    assert_eq!(outlines("t.yaml", text), ["t: x1 No; x1 Null; x1 True; x1 007; x1 1.50; x0.5 half"]);
}

#[test]
fn a_bare_directive_is_text() {
    let text = "table:\n- {{table:orcs}}\n- {roll:2d6}\n- {oneof:a, b|c}\n- label: {{name:dutch}}\n";
    let want = "t: x1 {{table:orcs}}; x1 {roll:2d6}; x1 {oneof:a, b|c}; x1 {{name:dutch}}";
    assert_eq!(outlines("t.yaml", text), [want]);
}

#[test]
fn a_word_after_an_exclamation_mark_is_text() {
    assert_eq!(outlines("t.yaml", "- !Surprise\n- !!str 7"), ["t: x1 !Surprise; x1 7"]);
}

#[test]
fn what_yaml_would_drop_is_an_error() {
    assert_eq!(problems("t.yaml", "- a\n- {label: b, weight:3}"), ["2: YAML needs a space after the `:` here"]);
    assert_eq!(problems("t.yaml", "origin: a #pet#"), ["1: YAML takes the `#symbol#` after this for a comment"]);
    assert_eq!(problems("t.yaml", "a: &a [*a]"), ["1: this alias stands inside the value that it names"]);
    assert_eq!(problems("t.yaml", "- label:\u{a0}rope"), ["1: YAML does not take a no-break space for a space"]);
    assert!(problems("t.yaml", "- a\n- {roll:d6} rats")[0].starts_with("2: this is not YAML"));
}

#[test]
fn several_documents_aliases_and_merges_are_read() {
    let text =
        "key: a\ntable:\n- &rare {label: x, weight: 2}\n- {label: y, <<: *rare}\n- *rare\n---\n---\nkey: b\ntable: [z]";
    assert_eq!(outlines("t.yaml", &format!("```yaml\n{text}\n```\n")), ["a: x2 x; x2 y; x2 x", "b: x1 z"]);
}

#[test]
fn error_positions_are_right_after_non_ascii_text() {
    let text =
        "\u{feff}# 日本語\ntitle: épée # ü\ndescription: |\n  ñ 🎲\n  ß\ntable:\n- \"é\"\n- {label: à, weight: -1}\n";
    let file = load("t.yaml", text);
    let (line, underlined) = file.tables[0].subtables[0].problems[0].excerpt().unwrap();
    assert_eq!((line, &line[underlined]), ("- {label: à, weight: -1}", "-1"));
}

#[test]
fn alias_bombs_and_deep_nesting_are_limit_errors() {
    let levels = |each: &dyn Fn(usize) -> String, count| (0..count).map(each).collect::<String>();
    let wide = levels(&|n| format!("k{0}: &k{0} [{1}]\n", n + 1, format!("*k{n}, ").repeat(10)), 30);
    let deep = levels(&|n| format!("k{0}: &k{0} [*k{n}]\n", n + 1), 300);
    let aliased = [wide, deep].map(|levels| format!("k0: &k0 [ha]\n{levels}"));
    for text in aliased.into_iter().chain(["- ".repeat(10_000), "[".repeat(10_000)]) {
        let small_stack = std::thread::Builder::new().stack_size(1 << 20);
        let file = small_stack.spawn(move || load("t.yaml", &text)).unwrap().join().unwrap();
        assert_eq!(file.problems[0].code(), Code::Limit);
    }
}

#[test]
fn text_that_is_cut_for_want_of_quotes_gets_a_warning() {
    for (rows, want) in [
        ("- {id: a, label: Oh, no, not you}\n- rain", "at the comma, and leaves out `no`"),
        ("- {label: 1,000 bees, weight: 2}", "leaves out `000 bees`"),
        ("- Look out: bees\n- rain", "takes `Look out` for a column's name"),
        ("- Danger: bees", "takes `Danger`"),
        ("- She says:\n- rain", "takes `She says`"),
        ("- You feel {if hp < 5: ill} today\n- rain", "at the colon"),
        ("- {oneof: a|b}\n- rain", "takes `oneof`"),
        ("- Cell #9\n- rain", "at the `#`"),
        ("- #9 is open\n- rain", "this row is empty"),
        ("  [rope, a pot (tin, dented)]", "ends this row at the comma"),
        ("  [A door, and it is locked., A cat sleeps.]", "ends this row at the comma"),
        ("  [rope, 2,000 bees]", "ends this row at the comma"),
    ] {
        let found = problems("t.yaml", &format!("table:\n{rows}\n"));
        assert!(found.first().is_some_and(|it| it.starts_with("2: ") && it.contains(want)), "{rows}: {found:?}");
    }
    assert!(problems("t.yaml", "- Danger: bees\n- rain")[0].contains("takes `Danger`"));
}

#[test]
fn sound_yaml_gets_no_warning() {
    for rows in [
        "- {label: \"Oh, no\", description: , weight: 2}\n- 'Danger: bees'\n- Oh, no # a note\n- at 9:30",
        "- Name: Ada\n- Name: Bo",
        "- Name: Ada\n  Job: cook\n- Name: Bo\n- nobody",
        "- label: Ada\n- event: storm\n- {name: Bo}\n- {Job: cook}\n- rain",
        "  [100,200,300]",
        "  [a (b), \"c (\", 1, 200]",
    ] {
        assert_eq!(problems("t.yaml", &format!("table:\n{rows}\n")), [""; 0], "{rows}");
    }
}
