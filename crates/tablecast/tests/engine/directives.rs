//! Sample directives with a hole in each argument position, for the tests that must cover every directive.
//!
//! A test fills the hole with a directive of its own, such as a roll on a table, and loads the text with [`builder`].
//! The tests here keep the list honest: every argument of every built-in directive has a sample, and each hole is
//! expanded when its sample says.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;
use tablecast::internal::notation::{self, Form, WORDS};
use tablecast::{DataWorld, Library, LibraryBuilder, Limits, Roller};

/// Marks the argument position that a sample is about.
pub const HOLE: &str = "HOLE";

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// A text with one [`HOLE`].
    pub text: &'static str,
    pub gives: Gives,
    pub expanded: Expanded,
}

/// What a hole must give for its sample to roll without a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Text,
    Number,
    /// The key of a table.
    Key,
    /// The name of a variable, subtable, column or type.
    Name,
    /// The name of an object in [`world`].
    Object,
    NameList,
}

/// When a hole is expanded, if its sample is rolled again and again with one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expanded {
    Always,
    /// In half of the rolls, in the long run.
    Sometimes,
    Never,
    /// In the first roll only. It counts as done as soon as it starts.
    Once,
    /// In the first roll only. It counts as done when it has finished, so a recursive roll expands it again.
    UntilKept,
    /// In every roll but the first.
    AfterFirst,
}

impl Gives {
    /// Two different texts that are valid in such a hole.
    pub fn values(self) -> [&'static str; 2] {
        match self {
            Gives::Text => ["ox", "elk"],
            Gives::Number => ["1", "2"],
            Gives::Key => ["left", "right"],
            Gives::Name => ["v", "w"],
            Gives::Object => ["hall", "cellar"],
            Gives::NameList => ["dutch", "french"],
        }
    }
}

impl Sample {
    /// Whether its hole is expanded only if some name is unset.
    pub fn is_fallback(&self) -> bool {
        ["top:stack:HOLE", "ask:input:HOLE", "default(unset"].iter().any(|part| self.text.contains(part))
    }

    pub fn fill(&self, filling: &str) -> String {
        self.text.replace(HOLE, filling)
    }

    /// Fills the hole so that it expands `text`, discards the output, and gives a value that is valid there.
    pub fn fill_quietly(&self, text: &str) -> String {
        self.fill(&format!("{{{{quiet:{text}}}}}{}", self.gives.values()[0]))
    }
}

/// A builder with what the samples refer to: the tables `left` and `right`, each with the subtables and columns `v`
/// and `w`, and the custom token `echo`.
pub fn builder() -> LibraryBuilder {
    let table = |key: &str| {
        let rows = |subtable: &str| {
            [1, 2].map(|n| json!({"range": n, "label": format!("{key} {subtable} {n}"), "v": n, "w": n + 2}))
        };
        json!({"key": key, "tables": {"default": rows("row"), "v": rows("v"), "w": rows("w")}})
    };
    let tables = json!(Gives::Key.values().map(table));
    Library::builder().json("samples.json", tables.to_string()).token("echo", |call| Ok(call.arguments().join("+")))
}

/// The objects that the samples of `pick` look in. They hold nothing.
pub fn world() -> DataWorld {
    let mut world = DataWorld::new();
    for object in Gives::Object.values() {
        world.add(object);
    }
    world
}

pub const SAMPLES: &[Sample] = {
    use Expanded::*;
    use Gives::*;
    const fn sample(text: &'static str, gives: Gives, expanded: Expanded) -> Sample {
        Sample { text, gives, expanded }
    }
    &[
        // Outside any directive.
        sample("a HOLE b", Text, Always),
        sample("{b:HOLE}", Text, Always),
        sample("{float} HOLE", Text, Always),
        // Targets.
        sample("{table:HOLE}", Key, Always),
        sample("{table:HOLE:v}", Key, Always),
        sample("{table:left:HOLE}", Name, Always),
        sample("{table:left#HOLE}", Name, Always),
        sample("{table:left@HOLE}", Number, Always),
        sample("{table:\"left\":v@HOLE}", Number, Always),
        sample("{table:left*HOLE}", Number, Always),
        sample("{distinct:HOLE*2}", Key, Always),
        sample("{distinct:left*HOLE}", Number, Always),
        sample("{{deal:HOLE}}", Key, Always),
        sample("{{put-back:HOLE}}", Key, Always),
        sample("{row:HOLE:left}", Name, Always),
        sample("{row:v:HOLE}{v.label}", Key, Always),
        sample("{row:v:left@HOLE}{v.w}", Number, Always),
        // Numbers and names.
        sample("{roll:HOLE}", Number, Always),
        sample("{roll:HOLEd2}", Number, Always),
        sample("{int:HOLE:3}", Number, Always),
        sample("{int:0:HOLE}", Number, Always),
        sample("{dice:d2 HOLE}", Text, Always),
        sample("{name:HOLE}", NameList, Always),
        // Choices.
        sample("{oneof:HOLE}", Text, Always),
        sample("{oneof:HOLE|b}", Text, Sometimes),
        sample("{oneof:a|HOLE}", Text, Sometimes),
        sample("{random:HOLE:b}", Text, Sometimes),
        sample("{random:a|HOLE}", Text, Sometimes),
        sample("{chance:HOLE:a|b}", Number, Always),
        sample("{chance:HOLE/2:a|b}", Number, Always),
        sample("{chance:50:HOLE}", Text, Sometimes),
        sample("{chance:1/2:a|HOLE}", Text, Sometimes),
        sample("{chance:100:HOLE}", Text, Always),
        sample("{chance:100:a|HOLE}", Text, Never),
        sample("{select:HOLE:a:b:c}", Number, Always),
        sample("{select:2:a:b:HOLE}", Text, Always),
        sample("{select:{int:0:1}:HOLE:b}", Text, Sometimes),
        sample("{select:{roll:d2-1}:a|HOLE}", Text, Sometimes),
        sample("{select:1:a:HOLE}", Text, Always),
        sample("{select:0:a:HOLE}", Text, Never),
        sample("{pick:item:HOLE}", Text, Always),
        sample("{pick:item:a;HOLE}", Text, Sometimes),
        sample("{pick:child:HOLE}", Object, Always),
        sample("{pick:child:hall:HOLE}", Name, Always),
        sample("{pick:exit:HOLE}", Object, Always),
        sample("{pick:unlocked-exit:HOLE}", Object, Always),
        // Inline lists.
        sample("{stopping:HOLE|b}", Text, Once),
        sample("{stopping:a|HOLE}", Text, AfterFirst),
        sample("{cyclic:HOLE}", Text, Always),
        sample("{cyclic:a|HOLE}", Text, Sometimes),
        sample("{shuffled:HOLE|b}", Text, Sometimes),
        sample("{shuffled:a|HOLE}", Text, Sometimes),
        sample("{deck:HOLE|b}", Text, Sometimes),
        sample("{deck:a|HOLE}", Text, Sometimes),
        sample("{once:HOLE}", Text, Once),
        sample("{notfirst:HOLE}", Text, AfterFirst),
        // Conditions.
        sample("{if HOLE:a}", Text, Always),
        sample("{if HOLE=1:a}", Number, Always),
        sample("{if 1<HOLE:a}", Number, Always),
        sample("{if \"HOLE\"=ox:a}", Text, Always),
        sample("{if \"ox\"<>\"HOLE\":a}", Text, Always),
        sample("{if not HOLE=1:a}", Number, Always),
        sample("{if (HOLE=1 or 1=2) and 1=1:a}", Number, Always),
        sample("{if 1=1 and HOLE=1:a}", Number, Always),
        sample("{if 1=2 or 1=HOLE:a}", Number, Always),
        sample("{if {roll:d2}=1 and HOLE=1:a}", Number, Sometimes),
        sample("{if {roll:d2}=1 or 1=HOLE:a}", Number, Sometimes),
        sample("{if 1=2 or not ({roll:d2}=1 and HOLE):a}", Text, Sometimes),
        sample("{if 1=2 and HOLE:a}", Text, Never),
        sample("{if 1=1 or HOLE:a}", Text, Never),
        sample("{if 1=1:HOLE}", Text, Always),
        sample("{if {roll:d2}=1:HOLE}", Text, Sometimes),
        sample("{if not 1:HOLE}", Text, Never),
        sample("{either HOLE=1:a|b}", Number, Always),
        sample("{either {int:1:4}>2:HOLE|b}", Text, Sometimes),
        sample("{either {roll:d4}>2:a:HOLE}", Text, Sometimes),
        sample("{either 1=2:a|HOLE}", Text, Always),
        // Variables.
        sample("{set:HOLE:a}", Name, Always),
        sample("{set:v:HOLE}", Text, Always),
        sample("{set:v:HOLE}{get:v}", Text, Always),
        sample("{set:v:HOLE}{either v=1:a|b}", Number, Always),
        sample("{set:v:a}{set:w:b}{get:HOLE}", Name, Always),
        sample("{keep:HOLE:a}", Name, Always),
        sample("{keep:kept:HOLE}", Text, UntilKept),
        sample("{{push:HOLE:a}}{{top:v:b}}", Name, Always),
        sample("{{push:v:HOLE}}{{top:v}}", Text, Always),
        sample("{{push:v:a|HOLE}}{{top:v}}", Text, Always),
        sample("{{push:v:a}}{{push:w:b}}{{pop:HOLE}}{{top:v:c}}", Name, Always),
        sample("{{push:v:a}}{{top:HOLE:b}}", Name, Always),
        sample("{chance:50:{{push:stack:a}}}{{top:stack:HOLE}}", Text, Sometimes),
        // Wording.
        sample("{join:HOLE:a|b}", Text, Always),
        sample("{join:HOLE:a}", Text, Always),
        sample("{join:, :HOLE|b}", Text, Always),
        sample("{join:, :a|HOLE}", Text, Always),
        sample("{count:HOLE:rat}", Number, Always),
        sample("{count:d2:HOLE}", Text, Always),
        sample("{a:HOLE}", Text, Always),
        sample("{plural:HOLE}", Text, Always),
        sample("{cap:HOLE}", Text, Always),
        sample("{title:HOLE}", Text, Always),
        sample("{upper:HOLE}", Text, Always),
        sample("{lower:HOLE}", Text, Always),
        sample("{{cap-each:HOLE}}", Text, Always),
        sample("{{tidy:HOLE}}", Text, Always),
        sample("{{plural-first:HOLE}}", Text, Always),
        sample("{{past:HOLE}}", Text, Always),
        sample("{{quiet:HOLE}}", Text, Always),
        sample("{{replace:HOLE:b:an ox}}", Text, Always),
        sample("{{replace:a:HOLE:cat}}", Text, Always),
        sample("{{replace:o:a:HOLE}}", Text, Always),
        // Expressions.
        sample("{{=\"a HOLE\"}}", Text, Always),
        sample("{{=1+max(\"HOLE\", 0)}}", Number, Always),
        sample("{{=(\"HOLE\")d2}}", Number, Always),
        sample("{{=[1, 2][\"HOLE\"]}}", Number, Always),
        sample("{{=default(unset, \"HOLE\")}}", Text, Always),
        sample("{{=default(1, \"HOLE\")}}", Text, Never),
        sample("{{=d2=1 and \"HOLE\"=1}}", Number, Sometimes),
        sample("{{=rolls(\"HOLE\", 1)}}", Key, Always),
        sample("{{=rolls(left, \"HOLE\")}}", Number, Always),
        sample("{table:left[v=(\"HOLE\")]}", Number, Always),
        sample("{either d4>2:HOLE|b}", Text, Sometimes),
        sample("{{let:HOLE:1}}", Name, Always),
        sample("{{let:v:\"HOLE\"}}{{=v}}", Text, Always),
        sample("{{store:HOLE:1}}", Name, Always),
        sample("{{store:v:\"HOLE\"}}", Text, Always),
        sample("{{ask:HOLE:a}}", Name, Always),
        sample("{{ask:input:HOLE}}", Text, Always),
        sample("{{ask:input:a|HOLE}}", Text, Never),
        sample("{{each:item in [\"HOLE\"]:a}}", Text, Always),
        sample("{{each:item in [1]:HOLE}}", Text, Always),
        sample("{{each:item in 1..0:HOLE}}", Text, Never),
        sample("{{each:item in 1..2:a|HOLE}}", Text, Always),
        sample("{{each:item in [1]:a|HOLE}}", Text, Never),
        sample("{{match:\"HOLE\":1=a|else=b}}", Number, Always),
        sample("{{match:1:1=HOLE|else=b}}", Text, Always),
        sample("{{match:d2:1=HOLE|2=b}}", Text, Sometimes),
        sample("{{match:d4:1-2=a|else=HOLE}}", Text, Sometimes),
        sample("{{seeded:HOLE:a}}", Text, Always),
        sample("{{seeded:key:HOLE}}", Text, Always),
        // A row's settings.
        sample("a{{$when:\"HOLE\"<>x}}", Text, Always),
        sample("a{{$weight:\"HOLE\"}}", Number, Always),
        // A custom token.
        sample("{{echo:HOLE}}", Text, Always),
        sample("{{echo:a:HOLE}}", Text, Always),
    ]
};

#[test]
fn every_argument_of_every_built_in_directive_has_a_sample() {
    let is_hole = |it: &notation::Directive| matches!(&it.form, Form::Custom { name, .. } if name == "hole");
    // By word and argument position, whether some sample has its hole there.
    let mut words: BTreeMap<&str, BTreeMap<usize, bool>> = BTreeMap::new();
    for text in SAMPLES.iter().map(|sample| sample.fill("{{hole}}")) {
        for directive in notation::parse(&text, &Limits::default()).all_directives() {
            let Some(word) = directive.word() else { continue };
            let positions = words.entry(word.name).or_default();
            for (position, argument) in directive.arguments().iter().enumerate() {
                *positions.entry(position).or_default() |= argument.text.directives().any(is_hole);
            }
        }
    }
    // These settings are never expanded.
    for name in WORDS.iter().map(|word| word.name).filter(|name| !["$once", "$id", "$event"].contains(name)) {
        let positions = words.get(name).unwrap_or_else(|| panic!("add samples of `{name}` to SAMPLES"));
        for (&position, &has_hole) in positions {
            let is_keyword = (name, position) == ("pick", 0);
            assert!(has_hole || is_keyword, "add a sample with a hole in argument {position} of `{name}` to SAMPLES");
        }
    }
}

#[test]
fn each_hole_is_expanded_when_its_sample_says() {
    const ROLLS: usize = 200;
    for sample in SAMPLES {
        for value in sample.gives.values() {
            let calls = Arc::new(AtomicUsize::new(0));
            let counter = Arc::clone(&calls);
            let hole = move |_: &mut tablecast::TokenCall| {
                counter.fetch_add(1, Ordering::Relaxed);
                Ok(value.to_owned())
            };
            let table = json!([sample.fill("{{hole}}")]).to_string();
            let mut roller = Roller::new(&builder().token("hole", hole).json("t.json", table).build(), 1);
            roller.options_mut().strict = true;
            let calls_by_roll = [(); ROLLS].map(|()| {
                roller.with(&mut world()).roll("t").unwrap_or_else(|error| panic!("{sample:?} with {value}: {error}"));
                calls.swap(0, Ordering::Relaxed)
            });
            let (first, total) = (calls_by_roll[0], calls_by_roll.iter().sum::<usize>());
            let fits = match sample.expanded {
                Expanded::Always => total == ROLLS,
                Expanded::Sometimes => total.abs_diff(ROLLS / 2) < ROLLS / 8,
                Expanded::Never => total == 0,
                Expanded::Once | Expanded::UntilKept => (first, total) == (1, 1),
                Expanded::AfterFirst => (first, total) == (0, ROLLS - 1),
            };
            assert!(fits, "{sample:?} was expanded in {total} of {ROLLS} rolls");
        }
    }
}

#[test]
fn spaces_around_the_name_of_a_variable_do_not_count() {
    let text = "{set: a :1}{{push: b :2}}{{let: c :3}}{get:a}{get:b}{{=c}}{{pop: a }}{{pop:{oneof: b }}}{{top:a:x}}{{top:b:y}}";
    assert_eq!(crate::roller("[1]").say(text).unwrap().text(), "123xy");
}
