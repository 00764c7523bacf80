//! CSV files, and the layouts that they share with worksheets.

use crate::{expect, load};

#[test]
fn rows_have_ranges_weights_or_equal_chances() {
    expect(
        "t.csv",
        &[
            ("Find,d6\na,1-2\nb,3-6", "t d6: 1-2 a; 3-6 b"),
            ("Roll,X\n4-6,a\n1,b\n\"2, 3\",c", "t d6: 4-6 a; 1 b; 2-3 c"),
            ("2d6,X\n2 or 12,a\n3-11,b", "t 2d6: 2 a; 12 a; 3-11 b"),
            ("Min,Max,X\n1,3,a\n4,,b", "t d4: 1-3 a; 4 b"),
            ("d66,X\n1-1,a\n3-1,b\n6-6,c", "t d66: 11 a; 31 b; 66 c"),
            ("Find;WEIGHT\na;1,5\nb;\nc;0,5", "t: x1.5 a; x1 b; x0.5 c"),
            ("id,name,weight\n1,a,2\n2,b,6\nTotal,,8\n\nBy me", "t: x2 a/1; x6 b/2"),
            ("Loot,Chance\na,25%\nb,75%", "t: x25 a; x75 b"),
            ("d2,Item,Weight\n1,a,5\n2,b,1", "t d2: 1 a/5; 2 b/1"),
            ("# saved today\nName\nAda\nBo", "t: x1 Ada; x1 Bo"),
            ("Ada\nBo", "t: x1 Ada; x1 Bo"),
            ("Look,Quirk\ntall,shy\nshort,loud", "t: x1 tall/shy; x1 short/loud"),
        ],
    );
}

#[test]
fn unquoted_commas_and_stray_quotes_stay_in_their_cell() {
    expect(
        "t.csv",
        &[
            ("a sword, rusty\nrope\nmap", "t: x1 a sword, rusty; x1 rope; x1 map"),
            ("d3,X\n1,Dwarf, hill\n2,Elf\n3,{{oneof:a,b|c}}", "t d3: 1 Dwarf, hill; 2 Elf; 3 {{oneof:a,b|c}}"),
            ("d2, X, Y\n1, \"a, b\", c\n2, d, e", "t d2: 1 a, b/c; 2 d/e"),
            ("d2,X\n1,\"Halt!\" he says\n2,a 10\" pole", "t d2: 1 \"Halt!\" he says; 2 a 10\" pole"),
            ("d2,X\n1,'=a\n2,'Tis so", "t d2: 1 =a; 2 'Tis so"),
            ("d2,X\n1,\"a\nb\"\n2,\"say \"\"c\"\"\"", "t d2: 1 a\nb; 2 say \"c\""),
        ],
    );
}

#[test]
fn a_sheet_may_hold_several_tables() {
    expect(
        "t.csv",
        &[
            ("d3,Hair,,d2,Eyes\n1,a,,1,c\n2,b,,2,d\n3,e", "hair d3: 1 a; 2 b; 3 e\neyes d2: 1 c; 2 d"),
            ("Hair,\nd2,X\n1,a\n2,b\n,\nEyes,\nd2,X\n1,c\n2,d", "hair d2: 1 a; 2 b\neyes d2: 1 c; 2 d"),
            ("d4,X\n1-2,a\nd4,X\n3-4,b", "t d4: 1-2 a; 3-4 b"),
        ],
    );
}

#[test]
fn a_date_is_turned_back_into_a_range_only_if_one_range_fits() {
    expect(
        "t.csv",
        &[
            (
                "d20,X\n5-Jan,a\n10-Jun,b\n11/19/2024,c\n20,d",
                "t d20: 1-5 a; 6-10 b; 11-19 c; 20 d\nwarning 2: a spreadsheet turned a range into the date `5-Jan`",
            ),
            ("45296,a\n6,b", "t d6: 1-5 a; 6 b\nwarning 1: a spreadsheet turned a range into the date `45296`"),
            (
                "d20,X\n1,a\n9-Jun,b\n13-20,c",
                "t d20: 1 a; 13-20 c\nerror 3: `9-Jun` is a date: a spreadsheet has probably turned a range into it",
            ),
        ],
    );
}

#[test]
fn unclear_input_is_reported_at_its_line() {
    expect(
        "t.csv",
        &[
            ("d6,X\n1-2,a\n5-3,b\n6,c", "t d6: 1-2 a; 6 c\nerror 3: `5-3` is not a range of rolls"),
            ("d3,X\n1,a\n2,b\n,c", "t d3: 1 a; 2 b\nerror 4: this row has no range, but others in its table have"),
            ("X,weight\na,1\nb,3 lb", "t: x1 a\nerror 3: the weight `3 lb` is not a number"),
            ("X;weight\na;1\nb;1,000", "t: x1 a\nerror 3: the weight `1,000` could be thousands or a decimal"),
            (
                "5,a\n1,b\n9,c",
                "t: x1 a/5; x1 b/1; x1 c/9\nerror 1: the numbers in the first column could be rolls or weights",
            ),
            (
                "d3,X\n1,\"a\n2,b\n3,c",
                "error 2: this quotation mark is not closed, so it would swallow the rows after it",
            ),
            ("d6,X\n", "warning 1: this table was skipped: under `d6` are no rows with a range and a result"),
            ("\n", "error 1: there are no rows in this file"),
        ],
    );
}

#[test]
fn titles_descriptions_and_spans_are_kept() {
    let file = load("t.csv", "Lost things\nd2|Find\n1|rope ### ten feet\n2|é\n* only by day");
    let (about, rows) = (&file.tables[0].about, &file.tables[0].subtables[0].rows);
    assert_eq!((about.title.as_deref(), about.description.as_deref()), (Some("Lost things"), Some("* only by day")));
    assert_eq!((&*rows[0].label, &*rows[0].details().description.as_ref().unwrap().text), ("rope", "ten feet"));
    assert_eq!([rows[1].span, rows[1].label_span].map(|span| file.source.slice(span)), ["2|é", "é"]);
}

#[test]
fn a_header_that_is_a_guess_is_reported() {
    let guess = "warning 1: this row is taken for the header, so it never comes up";
    expect(
        "t.csv",
        &[
            ("look,quirk\ntall,shy\nshort,loud", "t: x1 tall/shy; x1 short/loud"),
            ("hat,boots\ntall,worn\nflat,new", &format!("t: x1 tall/worn; x1 flat/new\n{guess}")),
            ("Monster\nOrc\nRat", &format!("t: x1 Orc; x1 Rat\n{guess}")),
            ("weapon\narmour\nrope", "t: x1 weapon; x1 armour; x1 rope"),
            ("orc,big\nrat,small\nowl,big", "t: x1 orc/big; x1 rat/small; x1 owl/big"),
            ("rope,5 gp\nmap,2 gp", "t: x1 rope/5 gp; x1 map/2 gp"),
        ],
    );
}

#[test]
fn unused_weights_and_mixed_percentages_are_reported() {
    let unused = "this column is not read as weights, so every row is as likely";
    let mixed = "error 2: this row's weight is no percentage, but others in its table are";
    expect(
        "t.csv",
        &[
            ("%,X\n70,a\n30,b", "t: x70 a; x30 b"),
            ("%,X\n01-70,a\n71-00,b", "t d100: 1-70 a; 71-100 b"),
            ("X,Drop weight\na,3\nb,1", "t: x3 a; x1 b"),
            ("X,weight\na,25\nb,75%\nc,0", "t: x25 a; x75 b; x0 c"),
            ("X,weight\na,0.5\nb,50%", &format!("t: x0.5 a; x50 b\n{mixed}")),
            ("a,3\nb,7", &format!("t: x1 a/3; x1 b/7\nwarning 1: {unused}")),
            ("Name,Chance\na,1 in 6\nb,5 in 6", &format!("t: x1 a/1 in 6; x1 b/5 in 6\nwarning 2: {unused}")),
        ],
    );
}

#[test]
fn lists_that_share_a_sheet_are_not_mixed() {
    let both = "hair: x1 a; x2 b\neyes: x5 c";
    expect(
        "t.csv",
        &[
            ("Hair,Weight,,Eyes,Weight\na,1,,c,5\nb,2", both),
            ("Weight,Hair,Weight,Eyes\n1,a,5,c\n2,b", both),
            ("Hair,Weight\na,1\nb,2\n\nEyes,Weight\nc,5", both),
            ("Male,Surname\nAl,Cox\nBo,Fry\n,Hay", "male: x1 Al; x1 Bo\nsurname: x1 Cox; x1 Fry; x1 Hay"),
            (
                "Wood,Hill,Fen\na,e,h\nb,f,i\nc,g\nd",
                "wood: x1 a; x1 b; x1 c; x1 d\nhill: x1 e; x1 f; x1 g\nfen: x1 h; x1 i",
            ),
            ("Name,Note\nAl,old\nBo,shy\nCy,", "t: x1 Al/old; x1 Bo/shy; x1 Cy/"),
            ("id,range,X\n1,1-3,a\n2,4,b", "t d4: 1-3 a/1; 4 b/2"),
        ],
    );
}

#[test]
fn loading_a_file_warns_of_what_may_be_misread() {
    for (content, word) in [
        ("d6,X\n5-Jan,a\n6,b", "date"),
        ("d2,X\n1,#REF!\n2,b", "formula"),
        ("d2,X\n1,a\n,B\n2,c", "above"),
        ("weight,X\n3,\n1,", "nothing"),
    ] {
        let document = tablecast_formats::read("t.csv", content.as_bytes());
        let [warning] = document.diagnostics() else { panic!("{content}") };
        assert!(warning.code() == tablecast::Code::Guessed && warning.message().contains(word), "{content}");
    }
}
