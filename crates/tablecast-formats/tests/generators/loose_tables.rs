//! Plain lists and grids, which roll but hide nothing.

use tablecast::{Code, Roller};

use crate::{codes, file, folder, listed, odds};

#[test]
fn a_list_or_a_grid_under_a_heading_rolls() {
    for (body, want) in [
        ("- tar\n- **brine**", "brine 1/2 / tar 1/2"),
        ("1. tar\n1. 2 eels", "2 eels 1/2 / tar 1/2"),
        ("* [ ] tar\n* [x] brine", "brine 1/2 / tar 1/2"),
        ("Some words first.\n\n**Mind the step!**\n\n+ tar", "tar"),
        ("> - tar\n>   and pitch", "tar and pitch"),
        ("- tar {{$weight:3}}\n- brine", "brine 1/4 / tar 3/4"),
        ("| Smell |\n|-|\n| tar |\n| brine |", "brine 1/2 / tar 1/2"),
        ("| Smell | Weight |\n|-|-|\n| tar | 3 |\n| brine | |", "brine 1/4 / tar 3/4"),
        ("| Smell | Weight |\n|-|-|\n| tar | 2 lb |", "Smell: tar\nWeight: 2 lb"),
        ("| Smell | Weight |\n|-|-|\n| tar | 1 |\n| brine | x |", "the weight `x` is not a number"),
        ("| Smell | $when |\n|-|-|\n| tar | 1 < 2 |\n| brine | 2 < 1 |", "tar"),
    ] {
        assert_eq!(odds(&file(&format!("## Smells\n\n{body}\n")), "smells"), want, "{body}");
    }
}

#[test]
fn dice_among_a_columns_amounts_are_no_header() {
    for amount in ["2d4", "{roll:2d4}"] {
        let library =
            file(&format!("## Beasts\n\n| Beast | Number |\n|-|-|\n| wolf | {amount} |\n| bear | 1 |\n| elk | 1 |\n"));
        assert_eq!(odds(&library, "beasts#Beast"), "bear 1/3 / elk 1/3 / wolf 1/3");
    }
}

#[test]
fn what_looks_like_a_broken_dice_table_is_not_rolled_evenly() {
    for body in ["| Summer | Sky |\n|-|-|\n| 1-5 | rain |\n| 6 | sun |", "- 1-5: rain\n- 6: sun"] {
        let library = file(&format!("## Sky\n\n{body}\n"));
        assert_eq!((odds(&library, "sky").as_str(), codes(&library)), ("no table is named `sky`", vec![Code::Skipped]));
    }
}

#[test]
fn labels_and_block_ids_tell_the_lists_under_one_heading_apart() {
    let library = file("## Inn\n\n**Drinks**\n- ale\n\nFood:\n- pie\n\nAnd then there is more.\n\n- darts\n^games\n");
    assert_eq!(
        ["drinks", "inn/food", "games", "a^games"].map(|key| odds(&library, key)),
        ["ale", "pie", "darts", "darts"]
    );
    assert_eq!(odds(&library, "inn"), "`inn` fits several tables");
}

#[test]
fn a_loose_table_gives_way_to_every_other_and_keeps_a_longer_key() {
    let notes = "## Season\n- snacks\n## Birds\n- feed them\n## Owls\n- count them\n";
    let tables = "## Birds ($list)\n- rook\n## Owls (d2)\n1. barn\n2. barn\n";
    let library = folder(&[("diary.md", notes), ("tables.md", tables)]);
    assert_eq!((listed(&library), codes(&library)), (vec!["birds", "owls_d2"], vec![]));
    assert_eq!(
        ["birds", "owls", "diary/birds", "diary/season"].map(|key| odds(&library, key)),
        ["rook", "barn", "feed them", "snacks"]
    );
    assert!(odds(&library, "season").contains("winter"));
    let loose: Vec<_> = library.all_tables().filter(|table| table.is_loose()).map(|table| table.key()).collect();
    assert_eq!(loose, ["diary/season", "diary/birds", "diary/owls"]);
}

#[test]
fn the_callers_own_file_comes_first() {
    let note = |name: &str| format!("## {name} ($template)\n{{table:smells}}\n## Smells\n- {name} smoke\n");
    let library = folder(&[("a.md", &note("Dock")), ("b.md", &note("Mill"))]);
    assert_eq!(
        ["dock", "mill", "smells"].map(|key| odds(&library, key)),
        ["Dock smoke", "Mill smoke", "`smells` fits several tables"]
    );
}

#[test]
fn only_a_named_file_with_no_others_lists_them() {
    let list = "## Smells\n- tar\n";
    assert_eq!(listed(&file(list)), ["smells"]);
    assert_eq!(listed(&file(&format!("{list}## Loot ($list)\n- rope\n"))), ["loot"]);
    assert!(listed(&folder(&[("a.md", list)])).is_empty());
}

#[test]
fn check_looks_at_those_that_are_referred_to() {
    let lists = "## First\n- {table:second}\n## Second\n- {table:nothing}\n- `dice: [[Note]]`\n";
    assert_eq!(codes(&folder(&[("a.md", lists)])), []);
    assert_eq!(
        codes(&folder(&[("a.md", lists), ("b.md", "## T ($list)\n- {table:first}\n")])),
        [Code::UnknownTable, Code::Skipped]
    );
}

#[test]
fn a_reference_that_passes_over_a_table_in_its_own_file_warns() {
    for own in ["## Season\n- wet\n", "## Season (d2)\n1. wet\n2. dry\n"] {
        let library = file(&format!("## Day ($template)\n{{table:season}}\n{own}"));
        let mut roller = Roller::new(&library, 1);
        roller.options_mut().extra_warnings = true;
        assert_eq!(roller.roll("day").unwrap().warnings()[0].line(), Some(2));
        assert_eq!(codes(&library), [Code::HiddenTable]);
    }
    assert_eq!(codes(&file("## Day ($template)\n{table:a/season}\n## Season\n- wet\n")), []);
}

#[test]
fn obsidians_rollers_reach_them() {
    let library = file("- tar\n^smells\n\n## Dock ($list)\n- of `dice: [[a#^smells]]`\n");
    assert_eq!(odds(&library, "dock"), "of tar");
}

#[test]
fn a_table_answers_to_its_title_and_its_key_without_dice_if_that_fits_just_one() {
    let table = |title: &str| format!("## {title}\n\n| d2 | x |\n|-|-|\n| 1-2 | {title} |\n");
    let library =
        file(&["Dragon's hoard (d2)", "d2 Spells", "Gems (d2)", "Gems (1d2)", "Rats (d2)", "Rats"].map(table).concat());
    let found = ["Dragon's hoard", "dragons_hoard", "spells", "rats", "gems"].map(|name| odds(&library, name));
    assert_eq!(
        found,
        ["Dragon's hoard (d2)", "Dragon's hoard (d2)", "d2 Spells", "Rats", "`gems` fits several tables"]
    );
}

#[test]
fn dice_and_names_in_bare_braces_get_a_hint() {
    let library =
        file("## Swamp beast\n- eel\n## T ($list)\n- {2d6} {Swamp beast}\n- \\{2d4\\} {color} {b:bold}\n- {{d6}}\n");
    let help: Vec<_> = library.check().iter().map(|finding| finding.help().unwrap().to_owned()).collect();
    assert_eq!(help, ["roll:2d6", "table:Swamp beast", "roll:d6"].map(|meant| format!("did you mean `{{{meant}}}`?")));
}

#[test]
fn a_hidden_table_is_reported_in_an_expression_that_divides() {
    let own = "## Loot ($template)\n{{=rolls(gems, 4 // 2)}}\n## Gems\n- opal\n";
    assert_eq!(codes(&folder(&[("a.md", own), ("b.md", "## Gems ($list)\n- glass\n")])), [Code::HiddenTable]);
}
