//! What authors type in place of the proper form, and the prose that must not be taken for it.

use crate::{findings, odds};

#[test]
fn rows_of_a_lookup_may_lack_their_colons() {
    for rows in ["1-3 a\n4 b", "1-3\ta\n4\tb", "1-3:a\n4;b", "1-3 a\n4:b", "1. a\n2. a\n3) a\n4. b"] {
        assert_eq!(odds(&format!("Table: A\nRoll: 1d4\n{rows}")), "a 3/4 / b 1/4", "{rows}");
    }
    assert_eq!(
        findings(&[("t.ipt", "Table: A\nRoll: 1d4\n1-3:a\n4 b")]),
        ["t.ipt:4:1 this row's number is read as its key, though no colon follows it"]
    );
}

#[test]
fn a_number_that_starts_prose_is_no_key() {
    assert_eq!(odds("Table: A\nRoll: 1d2\n1 orc\n2 orcs"), "1 orc 1/2 / 2 orcs 1/2");
    assert_eq!(odds("Table: A\n1-2 orcs\n3-6 orcs"), "1-2 orcs 1/2 / 3-6 orcs 1/2");
    assert_eq!(odds("Table: A\nRoll: 1d2\n1:a\n2 notes\n2:b"), "a 1/2 / b 1/2");
}

#[test]
fn dice_are_read_in_many_forms() {
    for roll in ["Roll:: d4", "Roll: 1d4;", "Roll: 1d4 # a", "Roll: 1d4 (or choose)", "Roll: 4", "Roll: 1-4"] {
        assert_eq!(odds(&format!("Table: A\n{roll}\n1-3:a\n4:b")), "a 3/4 / b 1/4", "{roll}");
    }
    assert_eq!(odds("Table: A\nRoll: d%\n1-75%:a\n76-100%:b"), "a 3/4 / b 1/4");
    assert_eq!(odds("Table: A\nRoll 2d2\n2:a\n3:b\n4:a"), "a 1/2 / b 1/2");
    assert_eq!(odds("Table: A\nSet: n=2\nRoll: 1d1 + (n)\n1-2:a\n3:b"), "b");
    assert_eq!(odds("Table: A\nRoll 2d2\nrest"), "Roll 2d2 1/2 / rest 1/2");
}

#[test]
fn a_command_may_have_a_colon_too_few_or_too_many() {
    assert_eq!(odds("Table:: A\nSet x = 3\nType Weighted\nMaxRep: 1\nMaxReps 1\n{x}\nEnd Table:\nstray"), "3");
    assert_eq!(odds("Table: A\nType: Weighted table\n[@B][@C]\nTable: B:\n2::b\nTable: C ; note\n1::)"), "b:)");
    assert_eq!(odds("Table: A\nEnd table\nSet of 2 = 1 gp"), "End table 1/2 / Set of 2 = 1 gp 1/2");
}

#[test]
fn a_dictionary_may_lack_its_type() {
    assert_eq!(odds("Table: A\n[#orc B], [#1 B], [#ent B].\nTable: B\nElf: bow\nOrc: axe"), "axe, Elf: bow, .");
}

#[test]
fn a_call_may_lack_its_space_or_have_braces() {
    assert_eq!(odds("Table: A\n[@{1d1+1}B] {@B} {|c|c}\nTable: B\nb"), "bb b c");
    assert_eq!(odds("Table: A\n[@{1d1+1}B]\nTable: B\nb\nTable: 2B\nc"), "c");
}

#[test]
fn if_takes_joined_tests_and_prose() {
    for (text, result) in [
        ("{if(n>1 and n<m,'y','n')}", "y"),
        ("{if(n>m or w='ox' and n=2,'y','n')}", "y"),
        ("{if(n>m and n=2,'y','n')}", "n"),
        ("{if(n>1,{n} orcs,an orc)}", "2 orcs"),
        ("{if(n>1,big {w},no.)}", "big ox"),
        ("{if(n>1,salt and oil,no)}", "salt and oil"),
        ("({if(n>1,,run!)})", "()"),
    ] {
        assert_eq!(odds(&format!("Set: n=2\nSet: m=3\nSet: w=ox\nTable: A\n{text}")), result, "{text}");
    }
}

#[test]
fn a_stored_product_is_worked_out_and_other_sums_are_text() {
    let steps = "Set: n=2\nDefine: a={n}*10\nSet: b=3 * {n}\nSet: c={n}/{n}\nSet: d=1d6+{n}";
    assert_eq!(odds(&format!("{steps}\nTable: A\n{{a}} {{b}} {{c}} {{d}}")), "20 6 2/2 1d6+2");
}

#[test]
fn loose_html_leaves_no_tags() {
    assert_eq!(odds("Table: A\n<!DOCTYPE html><font red>a</ font> <a href=//x.org>b</a> HTTP://x"), "a b HTTP://x");
    assert_eq!(odds("Table: A\n<tr><td>a<td>b"), "a b");
}
