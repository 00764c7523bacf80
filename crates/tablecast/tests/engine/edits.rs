//! Saved state keeps its meaning when the tables are edited.

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tablecast::{Code, Library, Roller};

use crate::library;

/// A game in progress. It keeps two rollers, which must always agree: one is reloaded in place, and the other is saved
/// and restored before every roll.
struct Game {
    running: Roller,
    saved: String,
}

impl Game {
    fn new(tables: Value) -> Game {
        let running = Roller::new(&library(&tables.to_string()), 1);
        Game { saved: running.save(), running }
    }

    fn edit(&mut self, tables: Value) -> &mut Game {
        self.running.set_library(&library(&tables.to_string()));
        self
    }

    fn restored(&self) -> Roller {
        Roller::restore(self.running.library(), &self.saved).unwrap()
    }

    fn roll(&mut self, target: &str, count: usize) -> Vec<String> {
        let roll_once = |_| {
            let mut restored = self.restored();
            let text = String::from(restored.roll(target).unwrap());
            assert_eq!(self.running.roll(target).unwrap().text(), text);
            self.saved = restored.save();
            text
        };
        (0..count).map(roll_once).collect()
    }

    fn stale(&self) -> Vec<String> {
        let findings = self.restored().check_state();
        assert!(findings.iter().all(|finding| finding.code() == Code::StaleState));
        findings.iter().map(|finding| finding.message().to_owned()).collect()
    }

    /// Deals the rest of the pass through the deck `t`, and returns the cards in alphabetical order.
    fn deal_the_rest(&mut self) -> Vec<String> {
        let (left, _) = self.restored().cards_left("t").unwrap().unwrap();
        sorted(self.roll("t", left as usize))
    }
}

fn list(mode: &str, rows: impl Into<Value>) -> Value {
    json!({"key": "t", "mode": mode, "table": rows.into()})
}

fn text(row: &str) -> Value {
    list("random", vec![row])
}

fn sorted(mut texts: Vec<String>) -> Vec<String> {
    texts.sort();
    texts
}

const CARDS: [&str; 8] = ["ash", "birch", "cedar", "elm", "fir", "oak", "pine", "yew"];

/// Returns a game that has dealt three of the [`CARDS`], one of those, and the cards that are left.
fn deck_in_play() -> (Game, String, Vec<&'static str>) {
    let mut game = Game::new(list("deck", CARDS));
    let dealt = game.roll("t", 3);
    (game, dealt[0].clone(), CARDS.into_iter().filter(|card| !dealt.iter().any(|it| it == card)).collect())
}

#[test]
fn cards_that_gain_an_id_and_a_column_stay_dealt_even_when_reordered() {
    let (mut game, _, left) = deck_in_play();
    let rows = CARDS.iter().rev().map(|card| json!({"id": card.to_uppercase(), "label": card, "note": "x"}));
    assert_eq!(game.edit(list("deck", Vec::from_iter(rows))).deal_the_rest(), left);
}

#[test]
fn a_reworded_card_stays_dealt() {
    let (mut game, dealt, left) = deck_in_play();
    game.edit(list("deck", CARDS.map(|card| if card == dealt { "something else" } else { card })));
    assert_eq!((game.stale(), game.deal_the_rest()), (vec![], left.iter().map(|card| card.to_string()).collect()));
}

#[test]
fn a_reworded_card_is_told_from_a_new_one_beside_it() {
    let (mut game, dealt, mut left) = deck_in_play();
    let edit =
        |card: &str| if card == dealt { vec!["zinc".to_owned(), format!("old {card}")] } else { vec![card.into()] };
    left.push("zinc");
    assert_eq!(game.edit(list("deck", CARDS.map(edit).concat())).deal_the_rest(), left);
}

#[test]
fn a_once_list_knows_a_row_that_was_both_mended_and_moved() {
    let rest = ["The floor gives way.", "A door slams.", "Bats pour out."];
    let mut game = Game::new(list("once", [&["You fnid a ruby in the ash."], &rest[..]].concat()));
    game.roll("t", 1);
    game.edit(list("once", [&rest[..], &["You find a ruby in the ash."]].concat()));
    assert_eq!(game.roll("t", 4), [&rest[..], &[""]].concat());
}

#[test]
fn a_card_with_another_id_is_a_new_card() {
    let mut game = Game::new(list("once", json!([{"id": "a", "label": "ash"}])));
    game.roll("t", 1);
    game.edit(list("deck", json!([{"id": "b", "label": "ash"}])));
    assert_eq!(game.deal_the_rest(), ["ash"]);
}

#[test]
fn a_card_that_is_taken_out_and_put_back_stays_dealt_until_the_pass_ends() {
    for is_removed_by_weight in [false, true] {
        let (mut game, dealt, mut left) = deck_in_play();
        let kept = CARDS.iter().filter(|&&card| is_removed_by_weight || card != dealt);
        let without =
            list("deck", Vec::from_iter(kept.map(|&card| json!({"label": card, "weight": u8::from(card != dealt)}))));
        let drawn = game.edit(without.clone()).roll("t", 1);
        assert_eq!(game.stale(), ["the state has drawn a row that `t` no longer has"]);
        left.retain(|card| *card != drawn[0]);
        assert_eq!(game.edit(list("deck", CARDS)).deal_the_rest(), left);
        game.edit(without).roll("t", 1);
        assert!(game.edit(list("deck", CARDS)).deal_the_rest().contains(&dealt));
    }
}

#[test]
fn a_long_deck_saves_little_and_recognises_its_reworded_cards() {
    let cards: Vec<String> = (0..5000).map(|number| format!("card {number}")).collect();
    let mut game = Game::new(list("deck", cards.clone()));
    let dealt = game.roll("t", 3);
    assert!(game.saved.len() < 3000, "{}", game.saved.len());
    let edited = cards.iter().map(|card| if dealt.contains(card) { "reworded" } else { card });
    game.edit(list("deck", Vec::from_iter(["new"].into_iter().chain(edited))));
    assert_eq!(game.restored().cards_left("t").unwrap(), Some((4998, 5001)));
}

#[test]
fn removing_a_row_after_two_identical_ones_skips_nothing() {
    let mut game = Game::new(list("cyclic", ["hm", "hm", "so", "bye"]));
    game.roll("t", 2);
    assert_eq!(game.edit(list("cyclic", ["hm", "hm", "bye"])).roll("t", 1), ["bye"]);
}

#[test]
fn an_inline_list_survives_a_mended_typo_and_an_added_option() {
    let mut game = Game::new(text("{once:You fnid a ruby. }A chest. {stopping:Creak|Clnak|Snap}"));
    game.roll("t", 1);
    game.edit(text("{once:You find a ruby. }A chest. {stopping:Creak|Clank|Snap}"));
    assert_eq!((game.stale(), game.roll("t", 1)), (vec![], vec!["A chest. Clank".to_owned()]));
    game.edit(text("{once:Hush! }{once:You find a ruby. }A box. {stopping:Rattle|Creak|Clank|Bang|Snap}"));
    assert_eq!(game.roll("t", 2), ["Hush! A box. Bang", "A box. Snap"]);
}

#[test]
fn an_inline_deck_that_grows_keeps_its_dealt_cards() {
    let mut game = Game::new(text("{deck:a|b|c|d|e|f}"));
    let dealt = [game.roll("t", 4), game.edit(text("{deck:g|a|b|c|d|e|f}")).roll("t", 3)].concat();
    assert_eq!(sorted(dealt).concat(), "abcdefg");
}

#[test]
fn a_rewritten_inline_list_starts_again_and_the_old_one_can_come_back() {
    let mut game = Game::new(text("{once:You find a ruby.}"));
    game.roll("t", 1);
    game.edit(text("{once:The floor gives way.}"));
    assert_eq!(game.stale(), ["the state has a position in an inline list that `t` no longer has"]);
    assert_eq!(game.roll("t", 1), ["The floor gives way."]);
    assert_eq!(game.edit(text("{once:You find a ruby!}{once:The floor gives way.}")).roll("t", 1), [""]);
}

#[test]
fn an_inline_list_does_not_inherit_from_a_deleted_one_that_was_like_it() {
    for [first, second] in [["{once:The red door opens.}", "{once:The old door opens.}"], ["A{once:!}", "B{once:!}"]] {
        let mut game = Game::new(list("random", [first, second]));
        game.roll("t@1", 1);
        let fresh = Game::new(text(second)).roll("t", 1);
        assert_eq!(game.edit(text(second)).roll("t", 1), fresh);
    }
}

#[test]
fn an_edited_inline_list_keeps_a_position_for_each_object() {
    let tables = |look| library(&json!([text(look), {"key": "door", "fields": {"size": 1}}]).to_string());
    let mut roller = Roller::new(&tables("{stopping:It craeks.|It opens.}"), 1);
    let doors = [(); 2].map(|()| roller.make("door").unwrap().name().to_owned());
    roller.this(&doors[0]).roll("t").unwrap();
    roller.set_library(&tables("{stopping:It creaks.|It opens.}"));
    assert_eq!(doors.map(|door| roller.this(&door).roll("t").unwrap().to_string()), ["It opens.", "It creaks."]);
}

fn steps(mut names: Value) -> Value {
    names["mode"] = "stopping".into();
    names["table"] = json!(["a{once:!}", "b{cyclic:1|2}", "c"]);
    names
}

#[test]
fn a_renamed_table_keeps_its_state() {
    for (before, after) in [
        (json!({"key": "t"}), json!({"key": "u", "$was": ["s", "t"]})),
        (json!({"key": "t", "id": "7"}), json!({"key": "u", "id": "7"})),
        (json!({"key": "T"}), json!({"key": "t"})),
    ] {
        let mut game = Game::new(steps(before.clone()));
        game.roll(before["key"].as_str().unwrap(), 2);
        game.edit(steps(after.clone()));
        let key = after["key"].as_str().unwrap();
        assert_eq!(game.roll(key, 1), ["c"]);
        assert_eq!((game.stale(), game.roll(&format!("{key}@2"), 1)), (vec![], vec!["b2".to_owned()]));
    }
}

#[test]
fn a_new_table_may_use_the_old_key_of_a_renamed_one() {
    let mut game = Game::new(steps(json!({"key": "t"})));
    game.roll("t", 1);
    game.edit(json!([steps(json!({"key": "u", "$was": "t"})), steps(json!({"key": "t"}))]));
    assert_eq!([game.roll("t", 2), game.roll("u", 1), game.roll("t", 1)].concat(), ["a!", "b1", "b1", "c"]);
}

#[test]
fn a_key_that_another_file_lengthens_keeps_its_state() {
    let rows = steps(json!({})).to_string();
    let mut roller = Roller::new(&Library::builder().json("north/t.json", &rows).build(), 1);
    roller.roll("t").unwrap();
    let more = Library::builder().json("north/t.json", &rows).json("other/T.yaml", &rows).build();
    roller.set_library(&more);
    assert_eq!(roller.roll("north/t").unwrap().text(), "b1");
}

#[test]
fn what_the_tables_no_longer_match_is_reported_and_kept() {
    let alien = |fields: Value| json!({"key": "alien", "fields": fields});
    let original = json!([steps(json!({"key": "t"})), alien(json!({"eyes": 3}))]);
    let mut game = Game::new(original.clone());
    game.running.make("alien").unwrap();
    game.saved = game.running.save();
    game.roll("t", 1);
    assert!(game.stale().is_empty());
    assert_eq!(
        game.edit(json!([steps(json!({"key": "u"})), alien(json!({"arms": 3}))])).stale(),
        [
            "the record `alien1` has a field `eyes`, which `alien` no longer has",
            "the state refers to a table `t`, which is not loaded"
        ]
    );
    game.roll("u", 2);
    assert_eq!(game.edit(original).roll("t", 1), ["b1"]);
}

#[test]
fn the_state_forgets_the_loose_texts_that_were_used_longest_ago() {
    let mut roller = Roller::new(&Library::new(), 1);
    let say = |roller: &mut Roller, number: usize| roller.say(&format!("{number}{{once:!}}")).unwrap().to_string();
    (0..10_000).chain([0]).for_each(|number| drop(say(&mut roller, number)));
    let mut restored = Roller::restore(roller.library(), &roller.save()).unwrap();
    for roller in [&mut roller, &mut restored] {
        assert_eq!(
            [10_000, 0, 1, 1000, 1001].map(|number| say(roller, number)),
            ["10000!", "0", "1!", "1000!", "1001"]
        );
    }
    assert!(roller.save() == restored.save());
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// A removed row and a new one in its place would count as one reworded row, so the edits come one at a time.
    #[test]
    fn a_deck_or_a_once_list_gives_each_remaining_row_once_however_it_is_reordered(
        mode in prop::sample::select(&["deck", "once"][..]),
        rows in prop::collection::vec("[a-h]", 2..12),
        drawn in 1..12usize,
        order in subsequence(Vec::from_iter(0..12usize), 6..=12).prop_shuffle(),
    ) {
        let edited: Vec<String> = order.iter().filter_map(|&at| rows.get(at).cloned()).collect();
        prop_assume!(!edited.is_empty());
        let mut game = Game::new(list(mode, rows.clone()));
        let mut left = edited.clone();
        for row in game.roll("t", drawn.min(rows.len())) {
            if let Some(at) = left.iter().position(|other| *other == row) {
                left.remove(at);
            }
        }
        game.edit(list(mode, edited));
        let mut rest = if mode == "deck" { game.deal_the_rest() } else { sorted(game.roll("t", 12)) };
        rest.retain(|row| !row.is_empty());
        prop_assert_eq!(rest, sorted(left));
    }

    #[test]
    fn saving_between_rolls_changes_nothing_whatever_the_edits(
        mode in prop::sample::select(&["deck", "once", "stopping", "cyclic", "shuffled", "no-repeat"][..]),
        versions in prop::collection::vec((prop::collection::vec("[a-f]( \\{deck:[xy]\\|[yz]\\})?", 1..7), 1..5usize), 2..5),
    ) {
        let mut game = Game::new(text("first"));
        for (rows, count) in versions {
            prop_assert_eq!(game.edit(list(mode, rows)).roll("t", count).len(), count);
        }
    }
}
