//! Tags that give a table a mode, or make a record or a name list.

use tablecast::{Code, Library, Roller, Value};
use tablecast_formats::read;

use crate::{codes, file, folder, listed, odds, rolls};

#[test]
fn a_tag_gives_its_mode_in_every_format_and_is_no_part_of_the_key() {
    for (name, text) in [
        ("a.md", "## Omens ($stopping)\n\n- a\n- b\n"),
        ("a.md", "## Omens (\\$Stopping)\n\n**Act one**\n\n1. a\n\nLater:\n\n- b\n"),
        ("a.md", "**Omens ($stopping):**\n- a\n- b\n"),
        ("a.md", "Omens ($stopping)\n---\n\n| Omen |\n|-|\n| a |\n| b |\n"),
        ("a.md", "## Omens ($stopping)\n\n| d2 | Omen |\n|-|-|\n| 1 | a |\n| 2 | b |\n"),
        ("a.html", "<h2>Omens ($stopping)</h2><ul><li>a<li>b</ul>"),
        ("omens.csv", "Signs ($stopping),\nd2,Omen\n1,a\n2,b\n"),
        ("omens.csv", "Omens ($stopping)\na\nb\n"),
        ("omens.csv", "Omen ($stopping),Weight\na,1\nb,1\n"),
        ("omens ($stopping).csv", "Name\na\nb\n"),
        ("omens.txt", "Omens ($stopping)\na\nb\n"),
        ("omens.txt", "d2 Omens ($stopping)\n1. a\n2. b\n"),
    ] {
        let library = Library::builder().document(read(name, text.as_bytes())).build();
        assert_eq!((listed(&library), codes(&library)), (vec!["omens"], vec![]), "{text}");
        assert_eq!(rolls(&library, "omens", 3), ["a", "b", "b"], "{text}");
        assert!(!library.tables().next().unwrap().title().contains('$'), "{text}");
    }
}

#[test]
fn a_tagged_title_is_the_key_whatever_it_says_and_the_released_key_still_works() {
    let library = file("# Owls\n## Effects ($deck)\n\n| d2 | x |\n|-|-|\n| 1-2 | a |\n");
    assert_eq!(listed(&library), ["effects"]);
    assert_eq!(odds(&library, "effects_deck"), "a");
}

#[test]
fn a_decks_weights_are_its_copies() {
    let mut cards = rolls(&file("## Cards ($deck)\n\n| Weight | Card |\n|-|-|\n| 1 | a |\n| 2 | b |\n"), "cards", 3);
    cards.sort();
    assert_eq!(cards, ["a", "b", "b"]);
}

#[test]
fn a_tag_that_does_nothing_is_reported() {
    for text in [
        "## Omens ($dekc)\n- a\n",
        "## Omens $deck\n- a\n",
        "## Omens ($deck)\nwords\n## Next\n- a\n",
        "**Inn ($template)**\ntext\n",
    ] {
        assert_eq!(
            file(text).diagnostics().iter().map(|it| (it.code(), it.line())).collect::<Vec<_>>(),
            [(Code::Skipped, Some(1))],
            "{text}"
        );
    }
    assert_eq!(codes(&file("## Omens (d8) ($list)\n1. a\n2. b\n3. c\n")), [Code::Guessed]);
}

#[test]
fn a_tag_without_its_sign_is_an_ordinary_heading_that_only_check_mentions() {
    let library = folder(&[(
        "a.md",
        "## Ship (deck)\n- mast\n## NPC (template)\nName?\n## Prices ($USD)\n## The $list variable\n",
    )]);
    assert!(library.diagnostics().is_empty() && listed(&library).is_empty());
    assert_eq!((odds(&library, "ship_deck").as_str(), codes(&library)), ("mast", vec![Code::Skipped; 2]));
}

#[test]
fn a_record_is_read_from_items() {
    let library = file(
        "## Keeper ($record)\nWho runs it.\n\n- **Age:** {roll:20+d1}\n- Hit points: {{=this.age*2}}\n- **Look**: *muddy*,\n  at 9:30\n\
         - **Pets:**\n  - cat\n  - {roll:2d1} hens\n\n**Motto:** {this.hit_points}!\n### Notes\n- no: field\n",
    );
    let record = Roller::new(&library, 1).make("keeper").unwrap();
    let fields: Vec<_> = record.fields().iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(fields, ["Age=21", "Hit points=42", "Look=muddy, at 9:30", "Pets=cat, 2 hens", "Motto=42!"]);
    assert!(matches!(record.fields()[3].1, Value::List(_)));
    assert_eq!((library.tables().next().unwrap().description(), codes(&library)), (Some("Who runs it."), vec![]));
}

#[test]
fn a_mistake_in_a_record_is_an_error_at_its_line() {
    for (items, code, line) in [
        ("- **A:** 1\n- {roll:d6}", Code::Syntax, 3),
        ("- **A:** 1\n- **a:** 2", Code::DuplicateKey, 3),
        ("| A | 1 |\n|-|-|", Code::Syntax, 2),
        ("Only words.", Code::EmptyTable, 1),
    ] {
        let error = Roller::new(&file(&format!("## R ($record)\n{items}\n")), 1).make("r").unwrap_err();
        assert_eq!((error.code(), error.line()), (code, Some(line)), "{items}");
    }
}

#[test]
fn a_name_list_is_read_from_items() {
    let library = file("## Fen folk ($names)\n- **Female:** Ila,\n  Ila\n- **Surnames:**\n  - de la Mare\n");
    assert_eq!(Roller::new(&library, 1).name("fen_folk").unwrap().text(), "Ila de la Mare");
}

#[test]
fn a_misspelt_tag_gets_a_warning_in_every_format() {
    for (name, text) in [
        ("a.md", "## Guests ($shuffle)\n\n| d2 | Guest |\n|-|-|\n| 1 | Ana |\n| 2 | Bo |\n"),
        ("a.csv", "Guests ($shuffle),$id\nAna,a\nBo,b\n"),
        ("a.csv", "Guests ($shuffle),\nd2,Guest\n1,Ana\n2,Bo\n"),
        ("a.csv", "Guests ($shuffle)\nAna\nBo\n"),
        ("a.txt", "Guests ($shuffle)\n1. Ana\n2. Bo\n"),
        ("a.txt", "Guests ($shuffle)\nAna\nBo\n"),
        ("Guests ($shuffle).txt", "Ana\nBo\n"),
    ] {
        let findings = Library::builder().document(read(name, text.as_bytes())).build().check();
        let helps: Vec<_> = findings.iter().filter_map(|finding| finding.help()).collect();
        assert_eq!(helps, ["did you mean to end it in `($shuffled)`?"], "{text}");
    }
}
