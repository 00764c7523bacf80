//! The word lists beside this file are model-written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

type Rule<'a> = &'a dyn Fn(&str, &mut String);

fn apply(rule: impl Fn(&str, &mut String), text: &str) -> String {
    let mut out = String::from("kept ");
    rule(text, &mut out);
    out.strip_prefix("kept ").expect("a rule only appends").to_owned()
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().flat_map(|line| line.split(" | "))
}

fn assert_cases<'a>(rule: Rule, cases: impl Iterator<Item = (&'a str, &'a str)>) {
    let results = cases.map(|(text, right)| (apply(rule, text), right));
    let wrong: Vec<_> = results.filter(|(found, right)| found != right).collect();
    assert!(wrong.is_empty(), "found, and right: {wrong:?}");
}

/// The list is like `wolf > wolves | ox > oxen`.
fn assert_list(rule: Rule, list: &str) {
    assert_cases(rule, entries(list).map(|entry| entry.split_once(" > ").unwrap()));
}

fn assert_articles(words: &Words, list: &str) {
    let cases = entries(list).map(|entry| (entry.split_once(' ').unwrap().1, entry));
    assert_cases(&|text, out| words.with_article(text, out), cases);
}

fn for_every_rule(test: impl Fn(Rule)) {
    let mut words = Words::default();
    words.add_plural("İk", "ẞ-a");
    words.add_article("a", "the");
    test(&|text, out| words.with_article(text, out));
    test(&|text, out| words.plural(text, out));
    test(&|text, out| words.plural_first(text, out));
    [past, cap, cap_each, title, upper, lower].iter().for_each(|rule| test(rule));
}

#[test]
fn articles_go_by_sound() {
    assert_articles(&Words::default(), include_str!("articles.txt"));
}

#[test]
fn plurals_change_the_head_noun() {
    assert_list(&|text, out| Words::default().plural(text, out), include_str!("plurals.txt"));
}

#[test]
fn a_plural_stays_as_it_is() {
    let plurals = entries(include_str!("plurals.txt")).map(|entry| entry.split_once(" > ").unwrap().1);
    assert_cases(&|text, out| Words::default().plural(text, out), plurals.map(|plural| (plural, plural)));
}

#[test]
fn the_first_word_alone_can_be_plural() {
    let list = "wolf pack > wolves pack | man-at-arms here > men-at-arms here | <b>elf</b> lord > <b>elves</b> lord";
    assert_list(&|text, out| Words::default().plural_first(text, out), list);
}

#[test]
fn verbs_take_the_past_tense() {
    assert_list(&past, include_str!("past.txt"));
}

#[test]
fn corrected_plurals_keep_the_letter_case() {
    let mut words = Words::default();
    for (one, many) in [("Grue", "Gruen"), ("staff", "staffs"), ("eye of ra", "eyes of ras"), ("cow", "kine")] {
        words.add_plural(one, many);
    }
    words.add_plural("élan", "élanim");
    words.add_plural("mind flayer", "mind flayeri");
    let list = "grue > gruen | GRUE > GRUEN | Old Grue of Doom > Old Gruen of Doom | half-grue > half-gruen\n\
                staff > staffs | Eye of Ra > Eyes of Ras | Cow > Kine | <b>cow</b> > <b>kine</b> | ÉLAN > ÉLANIM\n\
                grue egg > grue eggs | mind flayer (young) > mind flayeri (young)\n\
                old Mind Flayer of note > old Mind Flayeri of note";
    assert_list(&|text, out| words.plural(text, out), list);
}

#[test]
fn corrected_articles_hold_for_a_phrase_or_its_first_word() {
    let mut words = Words::default();
    for (word, article) in [("Herb", "an"), ("holy water", "some"), ("excalibur", "")] {
        words.add_article(word, article);
    }
    let list = "an herb | an HERB garden | an herb-wife | an herb's root | an <b>herb</b> | a dry herb\n\
                some Holy Water | a holy man";
    assert_articles(&words, list);
    assert_eq!(apply(|text, out| words.with_article(text, out), "Excalibur"), "Excalibur");
}

#[test]
fn capitals_are_right_in_any_script() {
    let list = "ärger im Wald > Ärger im Wald | ǆungla > ǅungla | ßa > Ssa | ﬁre > Fire | ¿qué? > ¿Qué? | ᾳδω > ᾼδω\n\
                \"run\" > \"Run\" | <b>run</b> > <b>Run</b> | {b:run} > {b:Run} | 3 wolves > 3 wolves | ია > ია\n\
                'tis > 'Tis | волк > Волк | 竜 x > 竜 x";
    assert_list(&cap, list);
    assert_list(&cap_each, "lord of the wolf's den > Lord Of The Wolf's Den | e\u{301}lan vital > E\u{301}lan Vital");
    assert_list(&upper, "straße > STRASSE | ǆ > Ǆ | {b:élan} &amp; <i>co</i> > {b:ÉLAN} &amp; <i>CO</i> | a<b > A<B");
    assert_list(&lower, "ΟΔΟΣ ΣΟΦΟΣ > οδος σοφος | WOLF > wolf | <a href=\"X\">É</a> > <a href=\"X\">é</a>");
}

#[test]
fn titles_keep_small_words_small() {
    let list = "élodie's naïve plan > Élodie's Naïve Plan | the lord of the rats > The Lord of the Rats\n\
                what dreams are made of > What Dreams Are Made Of | rats: a history > Rats: A History\n\
                mcCoy and the NPC > McCoy and the NPC | one-eyed man-at-arms > One-Eyed Man-at-Arms\n\
                will-o'-the-wisp > Will-o'-the-Wisp | it’s 2d6 coin(s) > It’s 2d6 Coin(s) | the 3rd eye > The 3rd Eye\n\
                <b>wolf</b>'s den > <b>Wolf</b>'s Den | cat vs. dog > Cat vs. Dog | lord {b:of} rats > Lord {b:of} Rats";
    assert_list(&title, list);
}

#[test]
fn empty_text_stays_empty() {
    for_every_rule(|rule| assert_eq!(apply(rule, ""), ""));
}

/// Each of these would take minutes if a rule were quadratic.
#[test]
fn huge_texts_are_not_truncated() {
    for piece in ["<a", "[b", "{a", "&a", "a-", "a ", "a'", "big, "] {
        let text = piece.repeat(100_000 / piece.len());
        for_every_rule(|rule| assert!(apply(rule, &text).len() >= text.len()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_is_lost(text in "(İ|\u{212A}|ß|ǆ|\u{301}|man|of|y|OX|[a-c8]|[ ,'’<>{}:&;\\[\\]/-]){0,12}") {
        for_every_rule(|rule| assert_eq!(apply(rule, &text).trim().is_empty(), text.trim().is_empty()));
    }
}

#[test]
fn letter_case_leaves_tags_and_placeholders_alone() {
    let list = "{i}owl{/i} > {i}OWL{/i} | {color=#f0a}red{/color} > {color=#f0a}RED{/color} | hi {hero} > HI {hero}\n\
                $hero.name's owl. $x > $hero.name'S OWL. $x | %s has %(n)d of %item% > %s HAS %(n)d OF %item%\n\
                $5 or 5%off > $5 OR 5%OFF | ca$h > CA$H | {so it goes} > {SO IT GOES} | {b:owl} > {b:OWL}";
    assert_list(&upper, list);
    assert_list(&lower, "{B}OWL{/B} OF $Name > {B}owl{/B} of $Name");
    assert_list(
        &cap,
        "{i}owl{/i} > {i}Owl{/i} | {shake}run > {shake}Run | $name waits > $name waits | {who} is > {who} is",
    );
    assert_list(&title, "the $name > The $name | {i}song of {first_name}{/i} > {i}Song of {first_name}{/i}");
    assert_list(&cap_each, "{b}old{/b} $pet_name of %s > {b}Old{/b} $pet_name Of %s");
}
