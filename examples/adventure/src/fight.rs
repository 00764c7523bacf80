//! The mudlings.

use tablecast::{Value, World};

use crate::{Game, Result};

impl Game {
    /// Adds a mudling to a room. A record keeps its fixed appearance, and a world object of the same name holds what
    /// changes, such as its health.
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

    /// Returns the first mudling in the player's room.
    pub(crate) fn foe(&self) -> Option<String> {
        self.world.contents(&self.parent_of("player")).into_iter().find(|object| self.roller.record(object).is_some())
    }

    pub(crate) fn attack(&mut self, foe: &str) -> Result<()> {
        let survives = self.wound(foe, "player")?;
        self.narrate("say:hit", foe)?;
        if !survives {
            self.world.unset(foe, "parent");
        }
        Ok(())
    }

    pub(crate) fn take_attack_from(&mut self, foe: &str) -> Result<()> {
        let survives = self.wound("player", &self.attribute_text(foe, "weapon"))?;
        self.narrate("say:hurt", foe)?;
        if survives { Ok(()) } else { self.end("lost") }
    }

    /// Rolls the weapon's damage against the victim, and returns whether the victim survives.
    fn wound(&mut self, victim: &str, weapon: &str) -> Result<bool> {
        let wound = self.roller.dice(&self.attribute_text(weapon, "damage"))?;
        let health = self.world.get(victim, "health").and_then(Value::as_number).unwrap_or(0.0) - wound as f64;
        self.world.set(victim, "wound", wound);
        self.world.set(victim, "health", health);
        Ok(health > 0.0)
    }
}
