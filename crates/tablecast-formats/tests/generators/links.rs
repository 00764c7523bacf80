//! Links and books' labels, when rows are followed.

use tablecast::Roller;

use crate::{folder, odds_with};

const NOTES: [(&str, &str); 4] = [
    ("look.md", "# Look\n\n| d2 | x |\n|-|-|\n| 1-2 | dim |\n"),
    ("Loot.md", "## Table 3: Coins\n\n| d2 | x |\n|-|-|\n| 1-2 | penny |\n^coins\n\n## Arms ($list)\n- axe\n"),
    (
        "Goblin.md",
        "# Goblin\n\nA small, spiteful raider that lives in caves and comes out at dusk.\n\n| d2 | Loot |\n|-|-|\n| 1-2 | rag |\n",
    ),
    ("Grappling.md", "# Grappling\n\n- Both sides make a check with their better arm.\n- The loser cannot move.\n"),
];

#[test]
fn a_link_is_followed_if_it_leads_to_a_table_and_not_to_a_page_about_something() {
    for (row, want) in [
        ("[[#Gems]]", "opal"),
        ("A box of [[#Gems\\|stones]]", "A box of opal"),
        ("[**Gems**](#gems)", "opal"),
        ("[[Look]]", "dim"),
        ("▶[Look](sub/look.md) + [Arms](Loot.md#arms)", "dim + axe"),
        ("[[Loot#^coins]] or so", "Loot#^coins or so"),
        ("[[Loot#^coins]]", "penny"),
        ("Roll twice on [[Loot#Arms]]", "axe, axe"),
        ("see Table 3", "penny"),
        ("Roll on [[Goblin]]", "rag"),
        ("2 [[Goblin]] scouts", "2 Goblin scouts"),
        ("Held ([[Grappling]])", "Held (Grappling)"),
        ("[[Loot]]", "Loot"),
        ("[Gems](https://example.com/#gems)", "Gems"),
        ("Map it using the [Gems](#gems)", "Map it using the Gems"),
        ("When hit, roll on [[#Gems]]", "When hit, roll on Gems"),
    ] {
        let own = format!("## T\n\n| d2 | x |\n|-|-|\n| 1-2 | {row} |\n\n## Gems\n- opal\n");
        let mut roller = Roller::new(&folder(&[&NOTES[..], &[("own.md", &own)]].concat()), 1);
        roller.options_mut().follow = true;
        assert_eq!(odds_with(roller, "t"), want, "{row}");
    }
}

#[test]
fn a_link_with_an_arrow_is_reported_if_its_table_is_not_loaded() {
    let own = "| d2 | x |\n|-|-|\n| 1 | ▶[Smell](smell.md) |\n| 2 | [Sound](sound.md) |\n";
    let findings = folder(&[("own.md", own)]).check_instructions();
    assert_eq!(findings.iter().map(|it| it.message()).collect::<Vec<_>>(), ["no table is named `Smell`"]);
}
