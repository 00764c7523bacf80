//! Tables in which a row leads to a second roll.

use tablecast::{Library, Roller};

use crate::{expect, pipe_table};

#[test]
fn a_kind_and_its_item_may_have_a_die_each() {
    let blank = pipe_table("d3|Kind|d2|Item;1|Food|1|oats;||2|cod;2|Tools|1-2|saw;3|Dust||");
    let repeated = "d3,Kind,d2,Item\n1,Food,1,oats\n1,Food,2,cod\n2,Tools,1-2,saw\n3,Dust,,";
    for (name, text) in [("t.md", &*blank), ("t.csv", repeated)] {
        let library = Library::builder().document(tablecast_formats::read(name, text.as_bytes())).build();
        assert!(library.check().is_empty(), "{name}");
        let roll = |key| Roller::new(&library, 1).roll(key).unwrap().to_string();
        assert_eq!(["t@2", "kind@2", "item@2"].map(roll), ["Tools: saw", "Tools: saw", "saw"], "{name}");
        assert!(["Food: oats", "Food: cod"].contains(&&*roll("t@1")) && roll("t@3") == "Dust", "{name}");
    }
}

#[test]
fn indented_rows_are_a_second_roll() {
    let want = "t d4: 1-2 Food: {{table:this:row_1}}; 3 Rope; 4 Dust\nt d2: 1 oats; 2 cod";
    expect("t.txt", &[("d4 Crate\n1-2 Food\n    1 oats\n    2 cod\n3 Rope\n4 Dust", want)]);
}
