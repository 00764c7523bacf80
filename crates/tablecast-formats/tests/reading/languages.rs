//! Digits, ranges and dice as other languages write them. The text of a row stays as it was typed.

use crate::expect;

#[test]
fn digits_and_dashes_of_any_script_make_ranges() {
    expect(
        "t.md",
        &[
            ("|d6|X|\n|-|-|\n|١-٤|٣ ذئاب|\n|٥-٦|b|", "t d6: 1-4 ٣ ذئاب; 5-6 b"),
            ("|１Ｄ６|X|\n|-|-|\n|１〜４|狼３匹！|\n|５、６|b|", "t 1d6: 1-4 狼３匹！; 5-6 b"),
            ("\u{200f}|d6|X|\n|-|-|\n\u{200f}|\u{202a}1-4\u{202c}|a|\u{200f}\n|5-6\u{200e}|b|", "t d6: 1-4 a; 5-6 b"),
            ("# रास्ता (d३)\n१. a\n२. b\n३. c", "रास्ता_d३ d3: 1 a; 2 b; 3 c"),
        ],
    );
    expect("t.html", &[("<table><tr><th>d4<th>X<tr><td>&rlm;1-3<td>a<tr><td>๔<td>b</table>", "t d4: 1-3 a; 4 b")]);
    expect("t.csv", &[("1D4,X\n1～3,a\n4,b", "t 1d4: 1-3 a; 4 b"), ("X,weight\na,３\nb,۱", "t: x3 a; x1 b")]);
    expect(
        "t.txt",
        &[
            ("天気（１Ｄ６）\n１～４：晴れ\n５．雨\n６、雪", "t 1d6: 1-4 晴れ; 5 雨; 6 雪"),
            ("\u{200f}1-4\u{200f}. a\n\u{200f}5-6. b", "t d6: 1-4 a; 5-6 b"),
            ("３匹の狼\n７人の侍", "t: x1 ３匹の狼; x1 ７人の侍"),
        ],
    );
}

#[test]
fn open_ranges_may_be_in_other_languages() {
    for (less, more) in
        [("4 ou -", "10 ou +"), ("4 или меньше", "10 и выше"), ("4以下", "10以上"), ("bis 4", "ab 10"), ("～4", "10～")]
    {
        let want = "t 2d6: 4 or less a; 5-9 b; 10+ c";
        expect("t.md", &[(&format!("|2d6|X|\n|-|-|\n|{less}|a|\n|5-9|b|\n|{more}|c|"), want)]);
        expect("t.txt", &[(&format!("2d6\n{less}: a\n5-9: b\n{more}: c"), want)]);
    }
}

#[test]
fn dice_may_have_the_letter_of_another_language() {
    for dice in ["2к6", "2Д6", "2W6", "2k6", "2T6"] {
        let want = "t 2d6: 2-7 a; 8-12 b";
        expect("t.csv", &[(&format!("{dice};X\n2-7;a\n8-12;b"), want)]);
        expect("t.txt", &[(&format!("Wald ({dice})\n2-7 a\n8-12 b"), want)]);
        expect("t.md", &[(&format!("Wirf {dice}.\n\n|#|X|\n|-|-|\n|2-7|a|\n|8-12|b|"), want)]);
    }
}

#[test]
fn a_list_is_a_table_under_an_instruction_in_another_language() {
    for above in ["Es riecht nach ... (würfle 1W3)", "Бросьте 1к3.", "Rzuć k3, aby wybrać.", "1D3を振る。", "Tira 1d3."]
    {
        let read = crate::tables("t.md", format!("{above}\n\n1. a\n2. b\n3. c"));
        assert!(matches!(&read[..], [table] if table.ends_with("d3: 1 a; 2 b; 3 c")), "{above}: {read:?}");
    }
    expect("t.md", &[("# K3. Cellar\n1. a\n2. b\n3. c", ""), ("The lance often deals 1d3.\n\n1. a\n2. b\n3. c", "")]);
}

#[test]
fn chinese_ranges_may_be_open_at_either_end() {
    expect(
        "t.md",
        &[("掷2d6看天气。\n\n|点数|X|\n|-|-|\n|4或更低|a|\n|5至8|b|\n|9或更高|c|", "t 2d6: 4 or less a; 5-8 b; 9+ c")],
    );
}

#[test]
fn full_width_brackets_leave_a_title_with_their_dice() {
    assert_eq!(crate::load("t.txt", "風（1D2）\n1：北\n2：南").tables[0].about.title.as_deref(), Some("風"));
}
