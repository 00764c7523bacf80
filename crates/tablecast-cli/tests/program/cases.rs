//! The plain-file cases of `tests/cases`, through the library and through the program.

use std::fs;

use serde_json::{Value, json};
use tablecast::{DataWorld, Error, Library, Roller};

use crate::folder::{Folder, project_files, run_with_input};

const ACTIONS: [&str; 6] = ["roll", "say", "name", "make", "reroll", "reset"];

trait FrontEnd {
    fn load(&mut self, files: Vec<(String, String)>);
    /// The result's JSON, or the code of the error.
    fn act(&mut self, action: &str, argument: &str, this: Option<&str>, options: &[&str]) -> Result<Value, String>;
}

fn run_cases<F: FrontEnd>(start: impl Fn(&str, String) -> F) {
    for path in project_files("tests/cases", "json") {
        let case: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        let mut front_end = start(case["seed"].as_str().unwrap(), case.get("world").unwrap_or(&json!({})).to_string());
        front_end.load(files(&case["files"]));
        for step in case["steps"].as_array().unwrap() {
            match step.get("files") {
                Some(new) => front_end.load(files(new)),
                None => run_step(&mut front_end, step, &format!("{}: {step}", path.display())),
            }
        }
    }
}

fn run_step(front_end: &mut impl FrontEnd, step: &Value, place: &str) {
    let action = ACTIONS.into_iter().find(|action| step.get(action).is_some()).expect(place);
    let options: Vec<_> = step["options"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let mut act = || front_end.act(action, step[action].as_str().unwrap(), step["this"].as_str(), &options);
    let Some(expected) = step["expect"].as_array() else {
        return assert_eq!(act().err().as_deref(), step["error"].as_str(), "{place}");
    };
    for expected in expected {
        let mut expected = if expected.is_string() { json!({"text": expected}) } else { expected.clone() };
        expected.as_object_mut().unwrap().entry("warnings").or_insert(json!([]));
        let got = act().unwrap_or_else(|code| panic!("{place}\nfailed with {code}"));
        assert!(includes(&got, &expected), "{place}\nexpected {expected}\n     got {got}");
    }
}

fn files(files: &Value) -> Vec<(String, String)> {
    let text = |content: &Value| content.as_str().map_or_else(|| content.to_string(), str::to_owned);
    files.as_object().unwrap().iter().map(|(name, content)| (name.clone(), text(content))).collect()
}

fn includes(got: &Value, expected: &Value) -> bool {
    match (got, expected) {
        (Value::Object(_), Value::Object(parts)) => parts.iter().all(|(name, part)| includes(&got[name], part)),
        (Value::Array(got), Value::Array(items)) => {
            got.len() == items.len() && got.iter().zip(items).all(|(a, b)| includes(a, b))
        }
        _ => got == expected,
    }
}

struct InProcess {
    roller: Roller,
    world: DataWorld,
    saves_between_steps: bool,
}

impl InProcess {
    fn new(seed: &str, world: &str, saves_between_steps: bool) -> InProcess {
        let world = DataWorld::from_json("world.json", world).unwrap();
        InProcess { roller: Roller::new(&Library::new(), seed), world, saves_between_steps }
    }

    fn json(&mut self, action: &str, argument: &str, this: Option<&str>) -> Result<String, Error> {
        if action == "reset" {
            return Ok(self.roller.reset(argument).to_string());
        }
        let library = self.roller.library().clone();
        let scene = self.roller.with(&mut self.world);
        let mut scene = if let Some(this) = this { scene.this(this) } else { scene };
        Ok(match (action, argument.split_once('.')) {
            ("roll", _) => scene.roll(argument)?.to_json(),
            ("say", _) => scene.say(argument)?.to_json(),
            ("name", _) => scene.roll_target(&library.name(argument)?)?.to_json(),
            ("reroll", Some((record, field))) => scene.reroll(record, field)?.to_json(),
            _ => scene.make(argument)?.to_json(),
        })
    }
}

impl FrontEnd for InProcess {
    fn load(&mut self, files: Vec<(String, String)>) {
        let documents = files.iter().map(|(name, text)| tablecast_formats::read(name, text.as_bytes()));
        self.roller.set_library(&documents.fold(Library::builder(), |builder, it| builder.document(it)).build());
    }

    fn act(&mut self, action: &str, argument: &str, this: Option<&str>, options: &[&str]) -> Result<Value, String> {
        if self.saves_between_steps {
            self.roller = Roller::restore(self.roller.library(), &self.roller.save()).unwrap();
        }
        let set = self.roller.options_mut();
        [set.strict, set.each_column, set.roll_dice] =
            ["strict", "each-column", "roll-dice"].map(|it| options.contains(&it));
        let json = self.json(action, argument, this).map_err(|error| error.code().to_string())?;
        Ok(serde_json::from_str(&json).unwrap())
    }
}

struct Program {
    folder: Folder,
    seed: String,
    files: Vec<String>,
}

impl FrontEnd for Program {
    fn load(&mut self, files: Vec<(String, String)>) {
        files.iter().for_each(|(name, text)| self.folder.write(name, text));
        self.files = files.into_iter().map(|(name, _)| format!("--file={name}")).collect();
    }

    fn act(&mut self, action: &str, argument: &str, this: Option<&str>, options: &[&str]) -> Result<Value, String> {
        let mut line = [vec![action.to_owned(), "--state=state.json".to_owned()], self.files.clone()].concat();
        line.extend(options.iter().map(|option| format!("--{option}")));
        line.extend(this.map(|this| format!("--this={this}")));
        if action != "reset" {
            line.extend(["--json".to_owned(), "--world=world.json".to_owned(), format!("--seed={}", self.seed)]);
        }
        let mut parts = argument.splitn(if action == "name" { 3 } else { 1 }, ':');
        let argument = parts.next().unwrap().to_owned();
        line.extend(parts.next().map(|gender| format!("--gender={gender}")));
        line.extend(parts.flat_map(str::split_whitespace).map(|style| format!("--{style}")));
        line.extend(["--".to_owned(), argument]);
        let ran = run_with_input(self.folder.command(&line), "");
        match ran.errors.strip_prefix("error[").and_then(|rest| rest.split_once(']')) {
            Some((code, _)) if ran.code == 1 => Err(code.to_owned()),
            _ if ran.code == 0 => Ok(serde_json::from_str(&ran.out).unwrap_or_default()),
            _ => Err(ran.errors),
        }
    }
}

#[test]
fn cases_pass_in_the_library() {
    run_cases(|seed, world| InProcess::new(seed, &world, false));
}

#[test]
fn cases_pass_with_a_save_and_a_restore_between_steps() {
    run_cases(|seed, world| InProcess::new(seed, &world, true));
}

#[test]
fn cases_pass_on_the_command_line() {
    run_cases(|seed, world| Program {
        folder: Folder::with(&[("world.json", &world)]),
        seed: seed.to_owned(),
        files: Vec::new(),
    });
}
