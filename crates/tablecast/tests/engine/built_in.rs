//! Libraries share the built-in tables, and yet each sees them with its own tokens, limits and name lists.

use tablecast::{Code, Library, Limits, Roller};

use crate::{library, roller};

#[test]
fn a_small_library_holds_no_copy_of_the_built_in_tables() {
    let build = || {
        let builder = Library::builder().json("t.json", r#"{"table": ["a {table:color} hat", "{name:dutch}"]}"#);
        builder.token("shout", |_| Ok("Hey".to_owned())).build()
    };
    // Another test may push the shared copy out, by using many different limits.
    let bytes = (0..5).map(|_| allocation_counter::measure(|| drop(build())).bytes_max).min();
    assert!(bytes < Some(20_000), "{bytes:?}");
}

#[test]
fn a_token_replaces_a_word_in_its_own_library_only() {
    let keeper = |library: &Library| Roller::new(library, 1).roll("tavern").unwrap().text().to_owned();
    let before = keeper(&Library::new());
    for (first, second) in [("name", "other"), ("other", "name")] {
        let says = |word: &'static str| move |_: &mut tablecast::TokenCall| Ok(format!("<{word}>"));
        let library = Library::builder().token(first, says(first)).token(second, says(second)).build();
        assert!(keeper(&library).contains("<name>"), "{}", keeper(&library));
    }
    assert_eq!(keeper(&Library::new()), before);
}

#[test]
fn limits_apply_to_the_built_in_tables_of_their_own_library_only() {
    for result_size in 1..20 {
        let mut limits = Limits::default();
        limits.result_size = result_size;
        let library = Library::builder().limits(limits).build();
        let (mut roller, mut text) = (Roller::new(&library, 1), String::new());
        match library.target("season").and_then(|season| roller.roll_into(&season, &mut text)) {
            Ok(()) => assert!(text.len() <= result_size),
            Err(error) => assert_eq!(error.code(), Code::Limit),
        }
        assert!(Roller::new(&Library::new(), 1).roll("tavern").is_ok());
    }
}

#[test]
fn a_users_name_list_is_used_by_built_in_tables_in_its_own_library_only() {
    let has_ilo = |mut roller: Roller| (0..200).any(|_| roller.roll("tavern").unwrap().text().contains("Ilo Ash"));
    assert!(has_ilo(roller(r#"{"key": "dutch", "male": ["Ilo"], "surname": ["Ash"]}"#)));
    assert!(!has_ilo(Roller::new(&Library::new(), "seed")));
}

#[test]
fn a_users_tables_and_rows_are_listed_before_the_built_in_ones() {
    let library = library(
        r#"[{"key": "walk", "list": "ordinal", "mode": "cyclic"}, {"key": "t", "table": ["{table:walk} {table:season}"]},
            {"key": "zed", "male": ["Zed"]}]"#,
    );
    assert_eq!(library.tables().take(4).map(|table| table.key()).collect::<Vec<_>>(), ["walk", "t", "zed", "tavern"]);
    let odds = Roller::new(&library, 1).row_odds(&library.target("t").unwrap()).unwrap();
    let mut keys: Vec<_> = odds.rows().iter().map(|row| row.key()).collect();
    keys.dedup();
    assert_eq!(keys, ["t", "season", "walk"]);
}

#[test]
fn a_random_invented_name_passes_over_a_list_that_is_too_short() {
    let mut roller = crate::roller(r#"{"key": "elf", "male": ["Ilo"], "female": ["Ila"]}"#);
    assert!(roller.name("elf::invent").is_err());
    assert!((0..200).all(|_| roller.name("random::invent").is_ok_and(|name| !name.text().is_empty())));
}
