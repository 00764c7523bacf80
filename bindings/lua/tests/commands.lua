-- Runs the commands that bindings/installed/commands.py describes.
local tablecast = require("tablecast")

local json = tablecast._json
local library = tablecast.library()
local roller = tablecast.roller(library)
local commands = { answer = function() end }

function commands.load(...)
  library = tablecast.load({ ... }, { lenient = true })
  roller:set_library(library)
end

function commands.start(seed, world) roller = tablecast.roller(library, { seed = seed, world = json.decode(world) }) end

function commands.restore(saved)
  local later = tablecast.roller(library, { world = roller.world })
  later:restore(saved or roller:save())
  roller = later
end

function commands.save() print((roller:save():gsub("\n", " "))) end

--- How many arguments come before the options.
local PARAMETERS = { make = 2, reroll = 2, lock = 2, unlock = 2, store = 2, set_field = 3 }

local function call(method, arguments, options)
  local count = PARAMETERS[method] or 1
  arguments = json.decode(arguments)
  arguments[count + 1] = json.decode(options)
  local succeeded, result = pcall(roller[method], roller, unpack(arguments, 1, count + 1))
  if not succeeded then
    assert(type(result) == "table", result)
    result = { text = result.text, error = result }
    result.error.text = nil
  end
  print(json.encode(result))
end

for line in io.lines() do
  local fields = {}
  for field in line:gmatch("[^\t]+") do
    fields[#fields + 1] = field
  end
  if commands[fields[1]] then
    commands[fields[1]](unpack(fields, 2))
  else
    call(unpack(fields))
  end
end
