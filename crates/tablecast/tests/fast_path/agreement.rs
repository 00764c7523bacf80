//! The fast paths give the same results as the general path, which a roll with `explain` always takes.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tablecast::{Diagnostic, Error, Library, Limits, Roller};

const KEYS: [&str; 4] = ["a", "b_b", "c", "all"];
const SUBTABLES: [&str; 3] = ["default", "more_so", "why?"];
const PIECES: &[&str] = &[
    "",
    "owl",
    "é竜 ",
    "2d6 rats",
    "a label that is too long to be kept in the short form",
    "{table:a}",
    "{table:c}",
    "{table:b_b*2}",
    "{table:this:more_so}",
    "{table:this:why?}",
    "{table:all}",
    "{table:lost}",
    "{roll:d4}",
    "{cyclic:x|{table:c}}",
    "{table:c#size}",
    "{table:a:more_so#label}",
    "{set:most:{int:1:3}}{table:c[size<=most]*3}",
    "{table:c[size>1 and not name=owl]}",
    "{{=rolls(c[size<=default(most, 2)], 2)}}",
];

/// Generates random tables from a seed.
struct Generator(Roller);

impl Generator {
    fn one_of(&mut self, options: &[&'static str]) -> &'static str {
        self.0.pick(options).unwrap()
    }

    /// Most rows are plain, as they are in real tables.
    fn row(&mut self, pieces: &[&'static str], is_label_alone: bool) -> Value {
        let label: String = (0..self.0.int(1, 2)).map(|_| self.one_of(pieces)).collect();
        let mut row = json!({"label": label, "weight": self.0.int(1, 3)});
        match if is_label_alone { 0 } else { self.0.int(0, 12) } {
            1..=4 => row["subtable"] = json!(self.one_of(&SUBTABLES[1..])),
            5 => row["subtable"] = json!(["why?", "lost", "more_so"]),
            6 => row["id"] = json!(label),
            7 => row[self.one_of(&["description", "event", "column"])] = json!("more"),
            8 => row["print"] = json!(false),
            9 => row["weight"] = json!(0),
            10 => row["fields"] = json!({"name": label}),
            _ => {}
        }
        row
    }

    /// The ranges may overlap, or leave a gap.
    fn with_dice(&mut self, mut rows: Vec<Value>) -> Value {
        for (at, row) in rows.iter_mut().enumerate() {
            row.as_object_mut().unwrap().remove("weight");
            row["range"] = json!(format!("{}-{}", 2 * at + 1, 2 * at + *self.0.pick(&[1, 2, 2, 2, 3]).unwrap()));
        }
        let (sides, half) = (2 * rows.len(), rows.len());
        let dice = [
            format!("d{sides}"),
            format!("2d{half}"),
            format!("d{half}+1"),
            format!("2d{half}-1"),
            format!("d{half}+d2"),
        ];
        let dice = self.0.pick(&dice).unwrap();
        json!({"dice": dice, "overlap": self.one_of(&["first", "first", "all"]), "rows": rows})
    }

    fn table(&mut self, key: &str) -> Value {
        let mut table =
            json!({"key": key, "title": self.one_of(&["", "Who?", "A title that is longer than a short literal"])});
        for name in SUBTABLES {
            let (pieces, is_label_alone) = (if self.0.chance(50) { &PIECES[..5] } else { PIECES }, self.0.chance(50));
            table["tables"][name] = (0..self.0.int(1, 3)).map(|_| self.row(pieces, is_label_alone)).collect();
            let rows = table["tables"][name].as_array_mut().unwrap();
            if key == "c" && name == "default" {
                rows.iter_mut().for_each(|row| row["size"] = json!(self.0.int(1, 3)));
            }
            if self.0.chance(40) {
                table["tables"][name] = self.with_dice(rows.clone());
            }
        }
        match self.0.int(0, 7) {
            0 => table["sequence"] = json!(["more_so", "default"]),
            4 => table["columns"] = json!(["name"]),
            1 => table["mode"] = json!("deck"),
            2 | 3 => {
                table["display_opt"][self.one_of(&SUBTABLES)][self.one_of(&["hide_table", "hide_result"])] = json!(true)
            }
            _ => {}
        }
        table
    }

    fn library(&mut self) -> (Library, String) {
        let mut tables: Vec<_> = KEYS[..3].iter().map(|key| self.table(key)).collect();
        tables.push(json!({"key": "all", "macro": ["a", "b_b:more_so", self.one_of(&["c", "c*2", "lost"])]}));
        let json = serde_json::to_string_pretty(&tables).unwrap();
        let mut limits = Limits::default();
        limits.depth = self.0.int(2, 9) as u32;
        limits.steps = self.0.int(1, 90) as u64;
        limits.dice = self.0.int(0, 9) as u32;
        limits.result_size = self.0.int(30, 300) as usize;
        (Library::builder().json("tables.json", &json).limits(limits).build(), json)
    }
}

/// Everything that a caller can observe of a roll: its text or error, warnings, events and saved state.
fn observe(
    result: Result<String, Error>,
    roller: &Roller,
) -> (Result<String, String>, Vec<String>, Vec<String>, String) {
    let warnings = roller.warnings().iter().map(Diagnostic::to_json).collect();
    (result.map_err(|error| error.to_json()), warnings, roller.events().map(str::to_owned).collect(), roller.save())
}

#[test]
fn every_path_gives_the_same_text_warnings_errors_and_state() {
    let mut generator = Generator(Roller::new(&Library::new(), "agreement"));
    let mut covered = BTreeSet::new();
    for seed in 0..200 {
        let (library, json) = generator.library();
        let mut fast = Roller::new(&library, seed);
        let options = fast.options_mut();
        (options.strict, options.roll_dice) = (generator.0.chance(15), generator.0.chance(15));
        (options.each_column, options.follow) = (generator.0.chance(15), generator.0.chance(15));
        let (mut with_rows, mut explained) = (fast.clone(), fast.clone());
        explained.options_mut().explain = true;
        for key in KEYS.iter().chain(&["a:why?", "c*2", "c[size>=2]", "a#label"]).cycle().take(32) {
            // A filter may be too long to parse within the limits.
            let (Ok(target), mut text) = (library.target(key), "stale".to_owned()) else { continue };
            let expected = observe(explained.roll_target(&target).map(String::from), &explained);
            assert_eq!(observe(fast.roll_into(&target, &mut text).map(|()| text), &fast), expected, "{key} in {json}");
            assert_eq!(
                observe(with_rows.roll_target(&target).map(String::from), &with_rows),
                expected,
                "{key} in {json}"
            );
            let outcome = format!("{:?}", (expected.0, expected.1));
            covered.extend(
                ["Ok(", "depth limit", "steps", "size limit", "no table"].into_iter().filter(|it| outcome.contains(it)),
            );
        }
    }
    assert_eq!(covered.len(), 5, "the tables led only to {covered:?}");
}

#[test]
fn a_computed_target_resolves_in_its_own_table_and_after_a_reload() {
    let library = |rows: [&str; 2]| {
        let table = |key, row| json!({"key": key, "tables": {"default": ["{table:{oneof:this:own}}"], "own": [row]}});
        let tables = rows.map(|row| table(row, row));
        Library::builder().json("tables.json", json!(tables).to_string()).build()
    };
    let mut roller = Roller::new(&library(["owl", "elk"]), 1);
    let text = "{table:{oneof:owl}} {table:{oneof:elk}}";
    assert_eq!(roller.say(text).unwrap().text(), "owl elk");
    roller.set_library(&library(["elk", "owl"]));
    assert_eq!(roller.say(text).unwrap().text(), "owl elk");
}

const GEMS: &str = r#"[
  {"key": "even", "table": [{"label": "jet", "Value": "5", "Level": 1}, {"label": "jade", "Value": "70", "Level": 2},
    {"label": "ruby", "Value": "", "Level": 3, "id": "red", "description": "It glows."}]},
  {"key": "uneven", "table": [{"label": "jet", "Value": 5, "Level": 1, "weight": 3},
    {"label": "key{{let:most:3}}", "Value": "{roll:d6}", "Level": 1}, {"label": "ruby", "Value": 900, "Level": 3}]},
  {"key": "ranged", "dice": "d6", "table": [{"range": "1-4", "label": "jet", "Value": 5, "Level": 1},
    {"range": "5-6", "label": "jade", "Value": 70, "Level": 2, "event": "shine"}]},
  {"key": "faces", "dice": "d3+4", "table": [{"range": 5, "label": "jet", "Value": 5, "Level": 1},
    {"range": 6, "label": "jade", "Value": 70, "Level": 2}, {"range": 7, "label": "ruby", "Value": 9, "Level": 3}]}
]"#;

#[test]
fn rows_as_values_are_the_same_on_every_path_and_under_every_step_limit() {
    let mut outcomes = BTreeSet::new();
    for steps in (10..130).step_by(7) {
        let mut limits = Limits::default();
        limits.steps = steps;
        let library = Library::builder().json("gems.json", GEMS).limits(limits).build();
        for key in ["even", "uneven", "ranged", "faces"] {
            let mut fast = Roller::new(&library, steps);
            let mut explained = fast.clone();
            explained.options_mut().explain = true;
            for (most, filter) in (1..=3).cycle().zip(["[Level<=most]", ""].repeat(6)) {
                let text = format!("{{{{let:found:rolls({key}{filter}, 4)}}}}")
                    + "{{each: gem in found:{{=gem}} {{=gem.value}} {{=gem.roll}} {{=gem.id}}|, }} {{=sum(found.Value)}}";
                let [fast, explained] = [&mut fast, &mut explained].map(|roller| {
                    roller.set_vars([("most", most)]);
                    observe(roller.say(&text).map(String::from), roller)
                });
                assert_eq!(fast, explained, "{text} in {steps} steps");
                assert!(fast.1.is_empty(), "{:?}", fast.1);
                outcomes.insert(fast.0.is_ok());
            }
        }
    }
    assert_eq!(outcomes.len(), 2, "some rolls must succeed, and some run out of steps");
}

#[test]
fn a_drawn_row_can_change_what_the_filter_lets_through_next() {
    let mut roller = Roller::new(&Library::builder().json("gems.json", GEMS).build(), 1);
    let drawn = roller.say("{{let:most:1}}{{=rolls(uneven[Level<=most], 200)}}").unwrap().to_string();
    assert!(drawn.find("key").unwrap() < drawn.find("ruby").unwrap(), "{drawn}");
}
