//! The plain-file cases of `tests/cases`, through the library and through the program.

use std::fs;

use serde_json::{Value, json};
use tablecast::{DataWorld, Error, Library, Roller};

use crate::folder::{Folder, project_files, run_with_input};

const ACTIONS: [&str; 10] = ["roll", "say", "name", "make", "reroll", "set", "lock", "unlock", "show", "reset"];

/// A step, other than one that loads files.
struct Step<'a> {
    action: &'a str,
    argument: &'a str,
    record_name: Option<&'a str>,
    this: Option<&'a str>,
    options: Vec<&'a str>,
    vars: Vec<(&'a str, &'a str)>,
}

impl Step<'_> {
    fn read(step: &Value) -> Option<Step<'_>> {
        let action = ACTIONS.into_iter().find(|action| step.get(action).is_some())?;
        let vars = step["vars"].as_object().into_iter().flatten();
        Some(Step {
            action,
            argument: step[action].as_str()?,
            record_name: step["as"].as_str(),
            this: step["this"].as_str(),
            options: step["options"].as_array().into_iter().flatten().map(Value::as_str).collect::<Option<_>>()?,
            vars: vars.map(|(name, value)| Some((name.as_str(), value.as_str()?))).collect::<Option<_>>()?,
        })
    }
}

trait FrontEnd {
    fn load(&mut self, files: Vec<(String, String)>);
    /// The result's JSON, or the code of the error.
    fn act(&mut self, step: &Step) -> Result<Value, String>;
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
    let read = Step::read(step).expect(place);
    let mut act = || front_end.act(&read);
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

    fn json(&mut self, &Step { action, argument, record_name, this, .. }: &Step) -> Result<String, Error> {
        let (path, value) = argument.split_once('=').unwrap_or((argument, ""));
        let (name, field) = path.split_once('.').unwrap_or((path, ""));
        match action {
            "reset" => return Ok(self.roller.reset(argument).to_string()),
            "set" if field.is_empty() => return self.roller.store(name, value).map(|()| "null".to_owned()),
            "lock" => return Ok(self.roller.lock(name, field)?.to_json()),
            "unlock" => return Ok(self.roller.unlock(name, field)?.to_json()),
            "show" => return Ok(self.roller.record(argument).expect(argument).to_json()),
            _ => {}
        }
        let library = self.roller.library().clone();
        let scene = self.roller.with(&mut self.world);
        let mut scene = if let Some(this) = this { scene.this(this) } else { scene };
        Ok(match (action, record_name) {
            ("roll", _) => scene.roll(argument)?.to_json(),
            ("say", _) => scene.say(argument)?.to_json(),
            ("name", _) => scene.roll_target(&library.name(argument)?)?.to_json(),
            ("reroll", _) => scene.reroll(name, field)?.to_json(),
            ("set", _) => scene.set_field(name, field, value)?.to_json(),
            (_, Some(name)) => scene.make_as(argument, name)?.to_json(),
            (_, None) => scene.make(argument)?.to_json(),
        })
    }
}

impl FrontEnd for InProcess {
    fn load(&mut self, files: Vec<(String, String)>) {
        let documents = files.iter().map(|(name, text)| tablecast_formats::read(name, text.as_bytes()));
        self.roller.set_library(&documents.fold(Library::builder(), |builder, it| builder.document(it)).build());
    }

    fn act(&mut self, step: &Step) -> Result<Value, String> {
        if self.saves_between_steps {
            self.roller = Roller::restore(self.roller.library(), &self.roller.save()).unwrap();
        }
        let set = self.roller.options_mut();
        [set.strict, set.each_column, set.roll_dice, set.follow] =
            ["strict", "each-column", "roll-dice", "follow"].map(|it| step.options.contains(&it));
        self.roller.set_vars(step.vars.iter().copied());
        let json = self.json(step).map_err(|error| error.code().to_string())?;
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

    fn act(&mut self, step: &Step) -> Result<Value, String> {
        let Step { action, argument, record_name, this, ref options, ref vars } = *step;
        let mut line = [vec![action.to_owned(), "--state=state.json".to_owned()], self.files.clone()].concat();
        line.extend(options.iter().map(|option| format!("--{option}")));
        line.extend(this.map(|this| format!("--this={this}")));
        line.extend(record_name.map(|name| format!("--as={name}")));
        line.extend(vars.iter().map(|(name, value)| format!("--set={name}={value}")));
        line.extend((action != "reset").then(|| "--json".to_owned()));
        if !["reset", "lock", "unlock", "show"].contains(&action) {
            line.extend(["--world=world.json".to_owned(), format!("--seed={}", self.seed)]);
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
