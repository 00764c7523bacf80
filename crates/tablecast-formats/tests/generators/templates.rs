//! Sections that are rolled as they are typed.

use tablecast::{Code, Roller};

use crate::{codes, file, listed};

fn rolled(section: &str) -> String {
    let mut roller = Roller::new(&file(&format!("# Top\n## T ($template)\n{section}\n\n## Next\n- a\n")), 1);
    roller.options_mut().strict = true;
    roller.roll("t").unwrap().text().to_owned()
}

#[test]
fn a_template_keeps_its_markdown() {
    let section = "  **Bold** and [[Link]]  \n<b>x</b>\n\n### Inner\n\n| d2 | x |\n|-|-|\n| 1-2 | y |\n\n```\n## Code\n```\n> ## Quoted";
    assert_eq!(rolled(&format!("\n{section}")), section);
    assert_eq!(listed(&file(&format!("## T ($template)\n{section}\n"))), ["t"]);
    assert_eq!(rolled("{{each:n in 1..2:\\| {{=n}} \\||\n}} `dice: 2d1`"), "| 1 |\n| 2 | 2");
}

#[test]
fn a_line_that_prints_nothing_leaves_no_gap() {
    for (section, want) in [
        ("{{let:a:1}}\n\n{set:b:2} {set:c:3}\n\nx", "x"),
        ("x\n{set:b:2}\ny", "x\ny"),
        ("x\n\n{{let:a:1}}\n{set:b:2}\n\ny {get:b}", "x\n\ny 2"),
        ("x\n\n  {set:b:2}\n  y", "x\n\n  y"),
        ("x\n{set:b:2}\n\ny\n\n{{store:a:1}}", "x\n\ny"),
        ("x {set:a:1}\n{set:b:2}\n{set:c:3}y", "x \ny"),
        ("x\n{{let:a:[1,\n2]}}\n\n{{=a}}", "x\n\n1, 2"),
        ("{{each:n in 1..2:- item\n{set:m:{{=n*2}}}\n  {get:m}|\n}}", "- item\n  2\n- item\n  4"),
        ("x\n\n<!-- a\nnote -->\n\ny\n%%\nmore\n%%\nz", "x\n\ny\nz"),
        ("x\n{if 1 > 2:no}\n{if 1 < 2:yes}\n{chance:0:no}\ny", "x\nyes\ny"),
        ("{{let:a:1}}\n\n{if a > 2:no}\n\n{if a < 2:yes}\n\nx\n\n{if a > 2:no}", "yes\n\nx"),
        ("{{seeded:1:{set:a:1}}}\n\nx\n{if a = 1:{{let:a:2}}}\n{{=a}}", "x\n2"),
        ("x\n\n{if 1 > 2:no}\ny", "x\n\ny"),
    ] {
        assert_eq!(rolled(section), want, "{section}");
    }
}

#[test]
fn mistakes_are_reported_at_their_lines() {
    let library = file("## T ($template)\n\n{set:a:1}\n\nOne\n{table:nothing}\n\n### Gossip ($deck)\n- a\n");
    let found: Vec<_> = library.check().iter().map(|it| (it.code(), it.line().unwrap())).collect();
    assert_eq!(found, [(Code::UnknownTable, 6), (Code::Skipped, 8)]);
    assert_eq!(codes(&file("## T ($template)\n## Shop\ntext\n")), [Code::EmptyTable]);
}
