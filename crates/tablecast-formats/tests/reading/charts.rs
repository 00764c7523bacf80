//! Printed charts, which are looked up with `KEY[COND]#COLUMN`.

use tablecast::{Library, Roller};

#[track_caller]
fn look_up(sheet: &str, target: &str) -> String {
    let library = Library::builder().document(tablecast_formats::read("t.csv", sheet.as_bytes())).build();
    Roller::new(&library, 1).roll(target).unwrap().text().to_owned()
}

#[test]
fn a_chart_has_names_down_and_numbers_across() {
    assert_eq!(look_up("Odds,4,5,6\nLikely,50,65,75\nUnlikely,25,35,50", "t[Odds=likely]#5"), "65");
    let ranges = "Fate\n\nOdds,1-3,4-10,11+\nLikely,5 25 86,7 35 88,1-90\nUnlikely,1 5 82,2 10 83,1-50";
    assert_eq!(look_up(ranges, "t[Odds=Likely]#5"), "7 35 88");
    assert_eq!(look_up(ranges, "t[Odds=Unlikely]#13"), "1-50");
    assert_eq!(look_up(ranges, "t[Odds=Unlikely]#1-3"), "1 5 82");
}

#[test]
fn a_chart_has_numbers_both_ways() {
    assert_eq!(look_up("HP,1,2,3,4\n1,a,b,c,d\n2,e,f,g,h\n3,i,j,k,l", "t[HP=3]#4"), "l");
    let square: String = (1..=6).map(|hp| format!("\n{hp},a{hp},b{hp},c{hp},d{hp},e{hp},f{hp}")).collect();
    assert_eq!(look_up(&format!("HP,1,2,3,4,5,6{square}"), "t[HP=3]#4"), "d3");
}

#[test]
fn a_chart_has_a_row_for_each_pair() {
    let sheet = "HP,Pips,Trade\n1,1-3,cook\n1,4-6,smith\n2,1-3,thief\n2,4-6,monk";
    assert_eq!(look_up(sheet, "t[HP=2 and Pips=4]#Trade"), "monk");
    let pairs: String = (0..36).map(|at| format!("\n{},{},trade {at}", at / 6 + 1, at % 6 + 1)).collect();
    assert_eq!(look_up(&format!("HP,Pips,Trade{pairs}"), "t[HP=3 and Pips=4]#Trade"), "trade 15");
    assert_eq!(look_up("Level,Gold\n1-4,10\n5-10,100\n11+,1000", "t[Level=17]#Gold"), "1000");
}

#[test]
fn words_under_numbers_are_a_dice_table_that_runs_across() {
    assert_eq!(look_up("Season,1-3,4-6\nSummer,sun,rain\nWinter,snow,fog", "t#Winter@5"), "fog");
}
