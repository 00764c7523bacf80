//! The mudlings.

use tablecast::{Value, World};

use crate::{Game, Result};

impl Game {
    /// The record keeps the mudling's look; an object of the same name has what changes.
    pub(crate) fn spawn_mudling(&mut self, room: &str) -> Result<()> {
        let record = self.roller.with(&mut self.world).make("mudling")?;
        let field = |name| record.get(name).cloned().ok_or("the mudling's table lacks a field");
        let (name, weapon) = (record.name(), format!("{}'s weapon", record.name()));
        self.world.copy(&field("arms")?.to_string(), &weapon);
        self.world.set(&weapon, "parent", name);
        self.world.set(name, "weapon", weapon);
        self.world.set(name, "health", field("vigor")?);
        self.world.set(name, "parent", room);
        Ok(())
    }

    /// The first mudling in the player's room.
    pub(crate) fn foe(&self) -> Option<String> {
        self.world.contents(&self.place_of("player")).into_iter().find(|object| self.roller.record(object).is_some())
    }

    pub(crate) fn attack(&mut self, foe: &str) -> Result<()> {
        let stands = self.wound(foe, "player")?;
        self.tell("say:hit", foe)?;
        if !stands {
            self.world.unset(foe, "parent");
        }
        Ok(())
    }

    pub(crate) fn suffer(&mut self, foe: &str) -> Result<()> {
        let stands = self.wound("player", &self.text(foe, "weapon"))?;
        self.tell("say:hurt", foe)?;
        if stands { Ok(()) } else { self.end("lost") }
    }

    /// Returns whether the victim still stands.
    fn wound(&mut self, victim: &str, weapon: &str) -> Result<bool> {
        let wound = self.roller.dice(&self.text(weapon, "damage"))?;
        let health = self.world.get(victim, "health").and_then(Value::as_number).unwrap_or(0.0) - wound as f64;
        self.world.set(victim, "wound", wound);
        self.world.set(victim, "health", health);
        Ok(health > 0.0)
    }
}
