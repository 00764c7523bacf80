-- What the plain-file cases do not reach: callbacks, live objects and bad input.
local ffi = require("ffi")
local tablecast = require("tablecast")

local function equal(expected, found)
  if expected ~= found then error(("expected `%s`, found `%s`"):format(expected, found), 2) end
end

local function raises(cause, action, ...)
  local succeeded, raised = pcall(action, ...)
  if succeeded or not tostring(raised):find(cause, 1, true) then
    error(("expected the error `%s`, found `%s`"):format(cause, raised), 2)
  end
  return raised
end

local library = tablecast.library({
  knock = { table = { { label = "Who?", event = "open" } } },
  cards = { mode = "deck", table = { "a", "b" } },
  ["trip.json"] = '["{{ask:terrain:Forest|Swamp}}{table:missing}"]',
}, {
  tokens = {
    shout = function(call) return call.args[1]:upper() end,
    throw = function(call) return call:dice("1d1000000") end,
    nothing = function() end,
  },
})

local checks = {}

function checks.objects_by_name(roller)
  local Hero = { title = "Sir", attack = function() error("called") end }
  local hero = setmetatable({ hp = 3, _secret = "hidden", at = ffi.new("struct { int x; }", 7) }, { __index = Hero })
  roller.world = { hero = hero, hall = {} }
  hero.contents = { { name = "rope" }, { name = "Bürr", types = { "Sword" }, owner = hero } }
  hero.parent = roller.world.hall
  equal("Sir 3 7 hall", roller:say_text("{hero.title} {this.hp} {hero.at.x} {hero.parent}", "hero"))
  equal("rope and Bürr", roller:say_text("{{=list(hero.contents.name)}}"))
  equal("hero 3", roller:say_text("{hero.contents.2.owner} {hero.contents.2.owner.hp}"))
  equal("hero.contents.2", roller:pick_child("hero", "Sword"))
  equal("hero", roller:pick_child("hall"))
  equal("", roller:say_text("{hero.attack}{hero._secret}{hero.at.y}"))
  hero.contents[1] = hero.contents
  raises("holds itself", roller.say, roller, "{hero.contents}")
end

function checks.a_world_that_answers(roller)
  local failure = {}
  roller.world = {
    has = function(_, name) return name:find("^npc") end,
    attribute = function(_, name, attribute) return attribute == "id" and name:sub(4) or error(failure) end,
  }
  equal("7", roller:say_text("{npc7.id}{pick:child:npc7}"))
  local before = roller:save()
  equal(failure, raises("table", roller.say, roller, "{cyclic:a|b}{roll:d6}{npc7.hp}"))
  equal(before, roller:save())
end

function checks.tokens_and_events(roller)
  equal(tostring(tablecast.roller(library, { seed = "moon" }):dice("1d1000000")), roller:say_text("{{throw}}"))
  local kept
  roller.on_event = function(event)
    kept = event
    event:say(tablecast.roller(library):say("{{shout:" .. event.name .. "}}") .. "!")
  end
  equal("OPEN! Who? X", roller:say_text("{table:knock} {{shout:x}}"))
  raises("is over", kept.float, kept)
  roller.on_event = function() roller:float() end
  raises("inside its own", roller.roll, roller, "knock")
  roller.on_event = coroutine.yield
  raises("yield", coroutine.wrap(roller.roll), roller, "knock")
  raises("not nil", roller.say, roller, "{{nothing}}")
end

function checks.a_loop_that_gets_compiled(roller)
  roller.world = { hero = { hp = 0 } }
  for count = 1, 5000 do
    roller.world.hero.hp = count
    equal(count .. "A", roller:say_text("{hero.hp}{{shout:a}}"))
    if count % 1000 == 0 then collectgarbage() end
  end
end

function checks.results(roller)
  equal("Swamp", library:show("trip").inputs[1].options[2])
  equal("missing", library:missing_keys()[1])
  equal("trip.json", library:check()[1].file)
  equal("cards", library:tables()[1].key)
  equal(0, #library:diagnostics())
  equal("1/2", roller:odds("cards").outcomes[1].chance)
  local tenths = tablecast.library({ t = { { label = "a", weight = 0.1 }, { label = "b", weight = 0.9 } } })
  equal("1/10", tenths:show("t").rows[1].chance)
  equal("cards", roller:next_row("cards").key)
  equal("1 2", table.concat({ roller:cards_left("cards") }, " "))
  roller:store("pack", { 'a"\\\n\1é', 0.1, false })
  local pack = roller:stored("pack")
  equal('a"\\\n\1é 0.1 false', ("%s %s %s"):format(unpack(pack)))
  roller:reset_all()
  equal(0, #roller:stored_names() + #roller:records())
  equal("true false x", ("%s %s %s"):format(roller:chance(100), roller:chance_in(0, 2), roller:pick({ "x" })))
  local layered = tablecast.roller(library, { vars = { a = 1, b = 1 } })
  equal("12", layered:say("{get:a}{get:b}", { vars = { b = 2 } }).text)
  equal(tablecast.roller(library, { seed = 42 }):float(), tablecast.roller(library, { seed = "42" }):float())
end

function checks.bad_input(roller)
  equal("unknown-table", raises("did you mean `knock`?", roller.roll, roller, "knok").code)
  equal(2, raises("bad.json:2:", tablecast.library, { ["bad.json"] = "\n[1, }" }).line)
  raises("missing.md", tablecast.load, "missing.md")
  raises("did you mean `strict`?", roller.roll, roller, "d6", { strikt = true })
  raises("must be a string", roller.roll_text, roller, 6)
  raises("NUL", roller.say_text, roller, "a\0b")
  raises("not UTF-8", roller.say, roller, "caf\233")
  raises("not a function", roller.store, roller, "f", print)
  raises("without gaps", roller.store, roller, "list", { 1, nil, 3 })
  raises("a world must be", tablecast.roller, library, { world = "hero" })
  raises("expected a library", tablecast.roller, {})
end

for _, check in pairs(checks) do
  check(tablecast.roller(library, { seed = "moon" }))
end
print("0 failures")
