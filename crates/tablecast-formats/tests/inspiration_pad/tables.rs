//! The kinds of table, and the commands.

use tablecast::Roller;

use crate::{library, odds, odds_of_files};

#[test]
fn rows_go_by_weight_unless_they_have_dice_or_ranges() {
    assert_eq!(odds("Table: A\n3:rope\nlamp\n0:never"), "lamp 1/4 / rope 3/4");
    assert_eq!(odds("Table: A\nRoll: 1d10\n1-9:dry\n10:wet"), "dry 9/10 / wet 1/10");
    assert_eq!(odds("Table: A\n01-75:\tlow\n76-00: high"), "high 1/4 / low 3/4");
    assert_eq!(odds("Table: A\nType: Weighted\nRoll: 1d4\n3:a\n1:b"), "a 3/4 / b 1/4");
    assert_eq!(odds("Table: A\n1-2:a\nb\nc: d"), "a 1/2 / b 1/4 / c: d 1/4");
    assert_eq!(odds("Table: A\nRoll: d10\n0-8:a\n9:b"), "a 9/10 / b 1/10");
    assert_eq!(odds("Table: A\nRoll: d10\n1-9:a\n0:b"), "a 9/10 / b 1/10");
    assert_eq!(odds("Table: A\nRoll: 1d4-3\n-2--1:a\n0-1:b"), "a 1/2 / b 1/2");
}

#[test]
fn a_roll_that_no_row_claims_gives_the_default() {
    assert_eq!(odds("Table: A\nRoll: 2d2\n3:a\nDefault: [|b|c]"), "a 1/2 / b 1/4 / c 1/4");
    assert_eq!(odds("Table: A\n([@B])\nTable: B\nType: Lookup\n2:a\n4:b"), "() 1/2 / (a) 1/4 / (b) 1/4");
    assert_eq!(odds("Table: A\nSet: luck=2\nRoll: 1d4+{luck}\n1-3:a\n5:b\nDefault: c"), "a 1/4 / b 1/4 / c 1/2");
    assert_eq!(odds("Table: A\n[#x B]\nTable: B\nType: Dictonary\ny:a\nDefault: b"), "b");
}

#[test]
fn a_dictionary_is_rolled_by_the_key_that_its_roll_gives() {
    assert_eq!(odds("Table: A\nType: Dictionary\nRoll: [|x|y]\nx:a\ny:b"), "a 1/2 / b 1/2");
    assert_eq!(odds("Table: A\n[#y B]\nTable: B\nType: Lookup\nx:a\ny:b"), "b");
}

#[test]
fn a_pick_goes_by_position_whatever_the_weights() {
    assert_eq!(odds("Table: A\na[#B]\nb[#B][#1 B]\nTable: B\n9:x\n5:y"), "ax 1/2 / byx 1/2");
}

#[test]
fn set_is_worked_out_once_and_define_at_each_use() {
    assert_eq!(odds("Set: a={1d2}\nTable: A\n{a}{$A}"), "11 1/2 / 22 1/2");
    assert_eq!(odds("Define: a={1d2}\nTable: A\n{a}{a}"), "11 1/4 / 12 1/4 / 21 1/4 / 22 1/4");
    assert_eq!(odds("Define: a=x{b}\nTable: A\n{b==1}{a} {a=='set'}{a} [@B]{a}\nTable: B\nDefine: a=y"), "x1 set y");
    assert_eq!(odds("Table: A\n[@3 B][#1 B][!B]\nTable: B\nSet: n={n+1}\n{n}"), "12345");
    assert_eq!(odds("Set: hd=2\nDefine: hp={hd}*10\nTable: A\n{hp+1}"), "21");
    assert_eq!(odds("Set: t=[when]1[do] B with x, y [end]\nTable: A\n[@{t}]\nTable: B\n{$2}{$1}"), "yx");
}

#[test]
fn the_first_table_sets_the_generator_up_once_even_if_it_calls_itself() {
    assert_eq!(odds("Set: n=0\nTable: A\n{n=n+1} [when]{n}<3[do][@A][end]"), "1 2 3");
}

#[test]
fn a_table_that_is_rolled_by_itself_sets_the_generator_up_once() {
    let file =
        "Prompt: P {} p\nSet: n={n+1}\nDefine: d=[@C]\nTable: A\n[@B]\nTable: B\n{n}{d}[@C]\nTable: C\n{prompt1}{n}";
    let mut roller = Roller::new(&library(&[("t.ipt", file)]), 1);
    roller.set_vars([("P", "q")]);
    assert_eq!(["t:B", "t:B", "t"].map(|it| roller.roll(it).unwrap().text().to_owned()), ["1q1q1"; 3]);
}

#[test]
fn dealt_rows_stay_out_until_a_shuffle_or_the_next_result() {
    assert_eq!(odds("Table: A\n[!B][!B][!B]\nTable: B\nShuffle: B\n3:x\ny"), "xy 3/4 / yx 1/4");
    assert_eq!(odds("Table: A\n[@2 Hand]\nTable: Hand\nShuffle: B\n[!2 B]\nTable: B\nx"), "xx");
    let mut roller = Roller::new(&library(&[("t.ipt", "Table: A\n[!B]\nTable: B\nx")]), 1);
    assert_eq!([(); 2].map(|()| roller.roll("t").unwrap().text().to_owned()), ["x", "x"]);
}

#[test]
fn prompts_are_inputs() {
    let file = [("t.ipt", "Prompt: Season: {Wet|Dry} dry\nPrompt: No. of days () 3\nTable: A\n{$prompt1} {prompt2*2}")];
    assert_eq!(odds_of_files(&file, &[]), "Dry 6");
    assert_eq!(odds_of_files(&file, &[("season", "wet"), ("No of days", "5")]), "Wet 10");
    let shown = library(&file).show("t").unwrap();
    let inputs: Vec<_> = shown.inputs().iter().map(|it| (it.name(), it.options().len(), it.default())).collect();
    assert_eq!(inputs, [("Season", 2, "Dry"), ("No of days", 0, "3")]);
}

#[test]
fn lines_are_continued_and_commented() {
    assert_eq!(odds("; a\n  TABLE : A // b\n# c\nx &\n  // d\n  Type: [y // z] & // e\nTable: B\nw"), "x Type: y // z");
    assert_eq!(odds("Table: A\nSet: a=[when]1[do]&\n  x&\n[end]\n{a}\nEndTable:\nstray"), "x");
    assert_eq!(odds("rope\n3:lamp"), "lamp 3/4 / rope 1/4");
}

#[test]
fn of_two_tables_with_one_name_the_first_that_has_rows_is_rolled() {
    assert_eq!(odds("Table: A\n[@B]\nTable: B\nTable: b\nx\nTable: B\ny"), "x");
}

#[test]
fn a_table_may_have_any_name() {
    let tables = "Table: (setup)\na\nTable: B\nb\nTable: B (pick)\nc\nTable: 6\" nail: #1\nd\nTable: [old] 'tis\ne";
    let calls = r#"[@(setup)][#1 B][@B (pick)][@6" nail: #{n}][@\[old\] 'tis][#1 \[old\] 'tis]"#;
    assert_eq!(odds(&format!("Set: n=1\nTable: A\n{calls}\n{tables}")), "abcdee");
}

#[test]
fn results_are_counted() {
    let mut roller = Roller::new(&library(&[("t.ipt", "Table: A\n{$rep}.")]), 1);
    assert_eq!([(); 2].map(|()| roller.roll("t").unwrap().text().to_owned()), ["1.", "2."]);
}

#[test]
fn rows_and_steps_are_shown_as_they_were_typed() {
    let library = library(&[("t.ipt", "Title: Finds\nTable: A\n3:[@2 B >> implode]\nTable: B\nx")]);
    let shown = library.show("t").unwrap();
    assert_eq!((shown.title(), shown.rows()[0].label()), ("Finds", "[@2 B >> implode]"));
    let mut roller = Roller::new(&library, 1);
    roller.options_mut().explain = true;
    let outcome = roller.roll("t").unwrap();
    let step = &outcome.steps()[0].steps()[0];
    assert_eq!((step.what(), step.text(), step.steps()[0].place()), ("[@2 B >> implode]", "x, x", Some(("t.ipt", 5))));
}
