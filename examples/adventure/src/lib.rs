//! The Ferry House. The game code only moves objects. Tablecast produces all the text and makes every random choice.

mod fight;

use std::fs;
use std::path::PathBuf;

use tablecast::{DataWorld, Ending, Error, Event, Library, Roller, Value, World};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Game {
    roller: Roller,
    world: DataWorld,
    save_file: PathBuf,
    /// The text of the current turn so far.
    output: String,
}

pub fn library() -> Library {
    Library::builder().json("tables.json", include_str!("../tables.json")).build()
}

fn handle_event(world: &mut DataWorld, event: &mut Event) -> std::result::Result<(), Error> {
    if event.name() == "drop key" {
        world.set("key", "parent", "jetty");
        event.say("Bong!");
    }
    Ok(())
}

impl Game {
    pub fn new(seed: &str, save_file: PathBuf) -> Result<Game> {
        let world = DataWorld::from_json("world.json", include_str!("../world.json"))?;
        let mut game = Game { roller: Roller::new(&library(), seed), world, save_file, output: String::new() };
        game.roller.options_mut().strict = true;
        (0..3).try_for_each(|_| game.spawn_mudling("cellar"))?;
        Ok(game)
    }

    pub fn start(&mut self) -> Result<String> {
        self.narrate("say:welcome", "player")?;
        self.turn("look")
    }

    pub fn is_over(&self) -> bool {
        self.world.get("player", "ending").is_some()
    }

    pub fn turn(&mut self, command: &str) -> Result<String> {
        let command = command.trim().to_lowercase();
        match command.split_whitespace().collect::<Vec<_>>()[..] {
            ["save"] => self.save()?,
            ["load"] => self.load()?,
            ["look"] => self.look()?,
            ref words => {
                self.act(words)?;
                self.pass_time()?;
            }
        }
        Ok(std::mem::take(&mut self.output))
    }

    fn act(&mut self, words: &[&str]) -> Result<()> {
        let here = self.parent_of("player");
        match *words {
            ["go", way] => self.go(way),
            ["ask", .., topic @ ("ferry" | "key")] if here == "kitchen" => {
                self.narrate(&format!("marn:{topic}"), "marn")
            }
            ["ask", ..] if here == "kitchen" => self.narrate("marn", "marn"),
            ["ring", ..] if here == "jetty" => self.narrate("bell", "player"),
            ["take", _] if self.foe().is_some() => self.narrate("say:guarded", "player"),
            ["take", thing] if self.world.is_a(thing, "thing") && self.parent_of(thing) == here => {
                self.world.set(thing, "parent", "player");
                self.narrate("say:taken", thing)
            }
            ["attack", ..] if let Some(foe) = self.foe() => self.attack(&foe),
            ["wait"] => self.narrate("say:waiting", "player"),
            _ => self.narrate("say:puzzled", "player"),
        }
    }

    fn go(&mut self, way: &str) -> Result<()> {
        let exit = format!("{} {way}", self.parent_of("player"));
        if !self.world.has(&exit) {
            return self.narrate("say:puzzled", "player");
        }
        if self.world.get(&exit, "locked").is_some_and(Value::is_true) {
            if self.parent_of("key") != "player" {
                return self.narrate("say:locked", "player");
            }
            self.world.set(&exit, "locked", false);
            self.narrate("say:unlocked", "player")?;
        }
        self.world.set("player", "parent", self.attribute_text(&exit, "to"));
        self.look()
    }

    fn look(&mut self) -> Result<()> {
        let here = self.parent_of("player");
        let look = self.attribute_text(&here, "look");
        self.output += &self.roller.with(&mut self.world).this(&here).say(&look)?.ended(Ending::Newline);
        for object in self.world.contents(&here).iter().filter(|object| *object != "player") {
            let line = "{either this.to:You can go {this.alias}|You see {this.alias}{this.look}}.";
            self.output += &self.roller.with(&mut self.world).this(object).say(line)?.ended(Ending::Newline);
        }
        Ok(())
    }

    fn pass_time(&mut self) -> Result<()> {
        let in_kitchen = self.parent_of("player") == "kitchen";
        if in_kitchen && self.parent_of("oar") == "player" {
            return self.end("won");
        }
        if in_kitchen && self.roller.chance_in(1, 3) {
            self.narrate("fidget", "marn")?;
        }
        if self.roller.chance(40) {
            self.move_cat()?;
        }
        self.foe().map_or(Ok(()), |foe| self.take_attack_from(&foe))
    }

    fn move_cat(&mut self) -> Result<()> {
        let (here, from) = (self.parent_of("player"), self.parent_of("cat"));
        let Some(exit) = self.roller.with(&mut self.world).pick_unlocked_exit(&from) else { return Ok(()) };
        self.world.set("cat", "parent", self.attribute_text(&exit, "to"));
        match (from == here, self.parent_of("cat") == here) {
            (true, _) => self.narrate("say:cat leaves", &exit),
            (_, true) => self.narrate("say:cat comes", "cat"),
            _ => Ok(()),
        }
    }

    fn end(&mut self, ending: &str) -> Result<()> {
        self.world.set("player", "ending", ending);
        self.narrate(&format!("say:{ending}"), "player")
    }

    /// Saves the world and the roller, each as one line of JSON.
    fn save(&mut self) -> Result<()> {
        fs::write(&self.save_file, format!("{}\n{}\n", self.world.to_json(), self.roller.save()))?;
        self.output += "Saved.\n";
        Ok(())
    }

    fn load(&mut self) -> Result<()> {
        let saved =
            fs::read_to_string(&self.save_file).map_err(|cause| format!("There is no game to load: {cause}"))?;
        let (world, roller) = saved.split_once('\n').ok_or("The saved game is cut short.")?;
        (self.world, self.roller) =
            (DataWorld::from_json("the saved game", world)?, Roller::restore(self.roller.library(), roller)?);
        self.roller.options_mut().strict = true;
        self.output += "Loaded.\n";
        Ok(())
    }

    /// Rolls a table with `this` set to an object, and adds the result to the output.
    fn narrate(&mut self, table: &str, this: &str) -> Result<()> {
        self.output +=
            &self.roller.with(&mut self.world.on_event(handle_event)).this(this).roll(table)?.ended(Ending::Newline);
        Ok(())
    }

    fn attribute_text(&self, object: &str, attribute: &str) -> String {
        self.world.get(object, attribute).map(Value::to_string).unwrap_or_default()
    }

    fn parent_of(&self, object: &str) -> String {
        self.attribute_text(object, "parent")
    }
}

/// Runs the examples in the Rust guide. They run here because the published crates do not ship the docs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct RustGuide;
