-- Tablecast for LuaJIT and LÖVE: random tables and varying text for games. Keep the C library beside this file.
-- tablecast.d.lua has the types of the results, for editors. A game does not need it.
local ffi = require("ffi")

local tablecast = {}

-- The C library -------------------------------------------------------------------------------------------------------

ffi.cdef([[
typedef struct tablecast_builder tablecast_builder;
typedef struct tablecast_library tablecast_library;
typedef struct tablecast_reply tablecast_reply;
typedef struct tablecast_roller tablecast_roller;
typedef void (*tablecast_callback)(void *user_data, const char *const *arguments, size_t count, tablecast_reply *reply);
const char *tablecast_error_json(void);
void tablecast_string_free(char *string);
tablecast_builder *tablecast_builder_new(const char *options);
bool tablecast_builder_add(tablecast_builder *builder, const char *name, const void *bytes, size_t length);
bool tablecast_builder_add_file(tablecast_builder *builder, const char *path);
bool tablecast_builder_add_token(tablecast_builder *builder, const char *word, tablecast_callback callback,
                                 void *user_data);
tablecast_library *tablecast_builder_build(tablecast_builder *builder);
void tablecast_builder_free(tablecast_builder *builder);
char *tablecast_library_call(const tablecast_library *library, const char *method, const char *arguments);
void tablecast_library_free(tablecast_library *library);
void tablecast_reply_json(tablecast_reply *reply, const char *json);
void tablecast_reply_error(tablecast_reply *reply, const char *cause);
char *tablecast_reply_draw(tablecast_reply *reply, const char *method, const char *arguments);
tablecast_roller *tablecast_roller_new(const tablecast_library *library, const char *seed);
void tablecast_roller_free(tablecast_roller *roller);
bool tablecast_set_library(tablecast_roller *roller, const tablecast_library *library);
bool tablecast_set_callback(tablecast_roller *roller, uint32_t kind, tablecast_callback callback, void *user_data);
bool tablecast_set_options(tablecast_roller *roller, const char *options);
char *tablecast_roll(tablecast_roller *roller, const char *target, const char *speaker);
char *tablecast_say(tablecast_roller *roller, const char *source, const char *speaker);
char *tablecast_call(tablecast_roller *roller, const char *method, const char *arguments, const char *options);
char *tablecast_save(tablecast_roller *roller);
bool tablecast_restore(tablecast_roller *roller, const char *saved);
]])

local ON_EVENT, WORLD_HAS, WORLD_ATTRIBUTE, WORLD_CONTENTS, WORLD_IS_A = 1, 2, 3, 4, 5

--- LÖVE's view of the game's files, which may be inside a .love archive.
local love_files = rawget(_G, "love") and rawget(_G, "love").filesystem

--- Looks beside this file, then beside a packed LÖVE game, and then wherever the system keeps libraries.
local function load_c_library()
  local file = ({ Windows = "tablecast_c.dll", OSX = "libtablecast_c.dylib" })[ffi.os] or "libtablecast_c.so"
  local here = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./"
  local paths = { here .. file, file }
  if love_files then
    paths = { love_files.getSource() .. "/" .. here .. file, love_files.getSourceBaseDirectory() .. "/" .. file, file }
  end
  local causes = {}
  for _, path in ipairs(paths) do
    local is_loaded, result = pcall(ffi.load, path)
    if is_loaded then return result end
    causes[#causes + 1] = result
  end
  error(("tablecast.lua needs %s beside it:\n\t%s"):format(file, table.concat(causes, "\n\t")), 0)
end

---@type any
local C = load_c_library()

-- JSON ----------------------------------------------------------------------------------------------------------------

--- No value nests deeper than this, unless it holds itself.
local MAX_DEPTH = 100

--- Lua's own order differs from run to run, which would spoil a seed.
---@param map table
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    if type(key) ~= "string" then error("a table must be a list without gaps, or have only text for keys", 0) end
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param value any
---@return boolean
local function is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if rawget(value, count) == nil then return false end
  end
  return count > 0 or getmetatable(value) == nil
end

---@param value any
---@param depth? integer
---@return string
local function encode(value, depth)
  local kind = type(value)
  depth = depth or 0
  if kind == "string" then
    return '"' .. value:gsub('[%z\1-\31"\\]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
  elseif kind == "number" then
    if value ~= value or math.abs(value) == math.huge then error("a number cannot be " .. value, 0) end
    -- A weight is read as it is written, so 0.1 must not become 0.10000000000000001.
    local short = ("%.15g"):format(value)
    return tonumber(short) == value and short or ("%.17g"):format(value)
  elseif kind == "boolean" or kind == "nil" then
    return value == nil and "null" or tostring(value)
  elseif kind ~= "table" then
    error("a value must be text, a number, a boolean or a table, not a " .. kind, 0)
  elseif depth > MAX_DEPTH then
    error("a table holds itself, or nests too deeply", 0)
  end
  local parts, has_keys = {}, not is_list(value)
  for at, item in ipairs(has_keys and sorted_keys(value) or value) do
    parts[at] = has_keys and encode(item) .. ":" .. encode(value[item], depth + 1) or encode(item, depth + 1)
  end
  return (has_keys and "{%s}" or "[%s]"):format(table.concat(parts, ","))
end

---@return string
local function encode_arguments(...)
  local parts = {}
  for at = 1, select("#", ...) do
    parts[at] = encode((select(at, ...)))
  end
  return "[" .. table.concat(parts, ",") .. "]"
end

--- Options and their parts are objects even when they are empty. `except` has the names that stay on Lua's side.
---@param options? table
---@param except? table<string, boolean>
---@return string?
local function encode_options(options, except)
  if options == nil then return nil end
  if type(options) ~= "table" then error("the options must be a table, not a " .. type(options), 0) end
  local parts = {}
  for _, name in ipairs(sorted_keys(options)) do
    if not (except and except[name]) then
      parts[#parts + 1] = encode(name) .. ":" .. encode(options[name]):gsub("^%[%]$", "{}")
    end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

--- Reads the value that starts at `at`, and returns it with the position after it. It trusts the C library's JSON,
--- which has no spaces, and escapes only ASCII.
---@param json string
---@param at integer
---@return any, integer
local function decode_at(json, at)
  local first = json:sub(at, at)
  if first == '"' then
    local parts = {}
    while true do
      local plain, stop, after = json:match('^([^"\\]*)(.)()', at + 1)
      parts[#parts + 1] = plain
      if stop == '"' then return table.concat(parts), after end
      local letter, code = json:sub(after, after), json:match("^u(%x%x%x%x)", after)
      parts[#parts + 1] = code and string.char(tonumber(code, 16)) or ESCAPES[letter] or letter
      at = code and after + 4 or after
    end
  elseif first == "[" or first == "{" then
    local result = {}
    if json:find("^[%]}]", at + 1) then return result, at + 2 end
    repeat
      local key = #result + 1
      if first == "{" then
        key, at = decode_at(json, at + 1)
      end
      result[key], at = decode_at(json, at + 1)
    until json:sub(at, at) ~= ","
    return result, at + 1
  end
  local word, after = json:match("^([^,%]}]+)()", at)
  return tonumber(word) or WORDS[word], after
end

---@param json string
---@return any
local function decode(json) return (decode_at(json, 1)) end

--- For Tablecast's own tests. It is no part of the API.
tablecast._json = { encode = encode, decode = decode }

-- Results and errors --------------------------------------------------------------------------------------------------

--- Results and errors print, and join with `..`, as their text.
local AS_TEXT = {
  __tostring = function(self) return self.text end,
  __concat = function(left, right) return tostring(left) .. tostring(right) end,
}

--- What a failed call raises.
---@class tablecast.Error: tablecast.Diagnostic
---@field text string `swamp.json:3: cause (help)`

--- Returns what a C function returned, unless it failed.
local function check(result)
  if result and result ~= nil then return result end
  local failure = decode(ffi.string(C.tablecast_error_json()))
  if not failure.error then error(failure.text, 0) end
  failure.error.text = failure.text
  error(setmetatable(failure.error, AS_TEXT), 0)
end

--- Returns the text that a C function returned, and frees it.
---@return string
local function take(pointer)
  local text = ffi.string(check(pointer))
  C.tablecast_string_free(pointer)
  return text
end

--- C would stop reading at a NUL.
---@return string
local function c_text(value, what)
  if type(value) ~= "string" then error(("%s must be a string, not %s"):format(what, type(value)), 0) end
  if value:find("%z") then error(what .. " cannot hold a NUL character", 0) end
  return value
end

-- A game's objects by name --------------------------------------------------------------------------------------------

local function is_object(value) return type(value) == "table" or type(value) == "userdata" or type(value) == "cdata" end

--- Returns a public field, or a list's item.
local function read(owner, name)
  if owner == nil or name:sub(1, 1) == "_" then return nil end
  local key = name:find("^%d+$") and is_list(owner) and tonumber(name) or name
  if type(owner) == "table" then return owner[key] end
  -- C structs and many kinds of userdata raise an error for a field that they lack.
  local has_field, value = pcall(function() return owner[key] end)
  if has_field then return value end
end

--- Returns the object of a name, or of a path such as `hero.pack.2`.
local function find(objects, path, depth)
  local found, owner, name = read(objects, path), path:match("^(.*)%.(.*)$")
  if found == nil and owner and (depth or 0) < MAX_DEPTH then
    found = read(find(objects, owner, (depth or 0) + 1), name)
  end
  return is_object(found) and found or nil
end

--- Returns a value as texts see it: an object is its name in the world, or else its path. A function is unset.
local function describe(objects, value, path, depth)
  if value == nil or type(value) == "function" or type(value) == "thread" then return nil end
  if not is_object(value) then return value end
  if depth > MAX_DEPTH then error("a list in the world holds itself, or nests too deeply", 0) end
  local first_name
  for name, object in pairs(objects) do
    if rawequal(object, value) and type(name) == "string" and (not first_name or name < first_name) then
      first_name = name
    end
  end
  -- An empty table that has a name is an object.
  if is_list(value) and (value[1] ~= nil or not first_name) then
    local items = {}
    for at, item in ipairs(value) do
      local described = describe(objects, item, path .. "." .. at, depth + 1)
      items[at] = described == nil and "" or described
    end
    return items
  end
  return first_name or path
end

--- Answers for a game's objects, by name.
---@class tablecast.World
---@field has fun(self: any, name: string): boolean
---@field attribute fun(self: any, name: string, attribute: string): any
---@field contents? fun(self: any, name: string): string[]
---@field is_a? fun(self: any, name: string, type: string): boolean

--- The same methods, for a `self` that is only a table of objects by name.
local BY_NAME = {}

function BY_NAME.has(objects, name) return find(objects, name) ~= nil end

function BY_NAME.attribute(objects, name, attribute)
  return describe(objects, read(find(objects, name), attribute), name .. "." .. attribute, 0)
end

function BY_NAME.contents(objects, name)
  local found = find(objects, name)
  local is_own_list = is_list(found) and read(found, "1") ~= nil
  local listed = is_own_list and describe(objects, found, name, 0) or BY_NAME.attribute(objects, name, "contents")
  local children = {}
  if type(listed) == "table" then
    for _, item in ipairs(listed) do
      if type(item) == "string" and item ~= "" then children[#children + 1] = item end
    end
    return children
  end
  for other in pairs(objects) do
    local parent = type(other) == "string" and read(find(objects, other), "parent")
    if parent and (parent == name or rawequal(parent, found)) then children[#children + 1] = other end
  end
  table.sort(children)
  return children
end

function BY_NAME.is_a(objects, name, kind)
  local types = BY_NAME.attribute(objects, name, "types")
  for _, own in ipairs(type(types) == "table" and types or { types }) do
    if own == kind then return true end
  end
  return false
end

-- Random numbers ------------------------------------------------------------------------------------------------------

--- A roller, its tokens and its event handler all draw from the same seeded stream.
---@class tablecast.Draws
---@field package _draw fun(self: any, method: string, ...: any): any
local Draws = {}

--- Returns true this percentage of the time.
---@param percent number
---@return boolean
function Draws:chance(percent) return self:_draw("chance", percent) end

---@param times integer
---@param out_of integer
---@return boolean
function Draws:chance_in(times, out_of) return self:_draw("chance_in", times, out_of) end

--- Returns a whole number from `min` to `max`, inclusive.
---@param min integer
---@param max integer
---@return integer
function Draws:int(min, max) return self:_draw("int", min, max) end

--- Returns a number from 0 up to but not including 1.
---@return number
function Draws:float() return self:_draw("float") end

--- Rolls dice such as `3d6+2`, and returns the total.
---@param dice string
---@return integer
function Draws:dice(dice) return self:_draw("dice", dice) end

---@generic T
---@param items T[]
---@return T?
function Draws:pick(items)
  if #items > 0 then return items[self:int(1, #items)] end
end

-- Callbacks -----------------------------------------------------------------------------------------------------------

---@class tablecast.TokenCall: tablecast.Draws
---@field args string[] `a` and `b` for `{{word:a:b}}`, expanded

---@class tablecast.Event: tablecast.Draws
---@field name string
---@field say fun(self: tablecast.Event, text: string) Adds text before the row's label.

--- Calls a token or an event handler with `argument`, which can draw random numbers until it returns.
local function with_draws(reply, callback, argument)
  argument._draw = function(_, method, ...)
    if not reply then error("this token or event is over: draw from the roller", 0) end
    return decode(take(C.tablecast_reply_draw(reply, method, encode_arguments(...))))
  end
  local succeeded, result = pcall(callback, setmetatable(argument, { __index = Draws }))
  reply = nil
  if not succeeded then error(result, 0) end
  return result
end

local QUESTIONS =
  { [WORLD_HAS] = "has", [WORLD_ATTRIBUTE] = "attribute", [WORLD_CONTENTS] = "contents", [WORLD_IS_A] = "is_a" }

--- `kind` is a callback's user data: one of the constants, or for a token, minus its index in the library.
local function answer(roller, kind, arguments, reply)
  if kind < 0 then
    local text = with_draws(reply, roller._library._tokens[-kind], { args = arguments })
    if type(text) == "string" or type(text) == "number" then return text end
    error("a token must return a string or a number, not " .. type(text), 0)
  elseif kind == ON_EVENT then
    local said = ""
    local event = { name = arguments[1], say = function(_, text) said = said .. text end }
    if roller.on_event then with_draws(reply, roller.on_event, event) end
    return said
  elseif roller.world then
    local question = QUESTIONS[kind]
    local method = (type(roller.world.attribute) == "function" and roller.world or BY_NAME)[question]
    if not method and kind == WORLD_HAS then error("a world that has the method `attribute` needs `has` too", 0) end
    local result = method and method(roller.world, unpack(arguments))
    -- In Lua, anything but nil and false is true.
    if kind == WORLD_HAS or kind == WORLD_IS_A then return not not result end
    return result
  end
end

--- The call in progress: its roller, and in `raised`, a list of what a callback raised.
local current

local function run_callback(user_data, pointers, count, reply)
  local arguments = {}
  for at = 1, tonumber(count) do
    arguments[at] = ffi.string(pointers[at - 1])
  end
  local kind = tonumber(ffi.cast("intptr_t", user_data))
  C.tablecast_reply_json(reply, encode(answer(current.roller, kind, arguments, reply)))
end

--- The one way from C back into Lua, because LuaJIT has few callback slots. No error may pass through the C library.
local entry_point = ffi.cast("tablecast_callback", function(user_data, pointers, count, reply)
  local succeeded, raised = pcall(run_callback, user_data, pointers, count, reply)
  if not succeeded then
    current.raised = current.raised or { raised }
    C.tablecast_reply_error(reply, "it raised an error")
  end
end)

--- Calls a C function that may run a roller's callbacks, and raises again what one of them raised.
---@return string
local function invoke(roller, c_function, ...)
  local outer, call = current, { roller = roller }
  current = call
  local pointer = c_function(roller._handle, ...)
  current = outer
  if call.raised then error(call.raised[1], 0) end
  return take(pointer)
end

-- LuaJIT aborts if C calls back into Lua from compiled code.
jit.off(invoke)

-- Libraries -----------------------------------------------------------------------------------------------------------

--- An immutable set of tables that are ready to roll: yours and the built-in ones.
---@class tablecast.Library
---@field package _handle ffi.cdata*
---@field package _tokens function[]
local Library = {}
Library.__index = Library

---@class tablecast.LibraryOptions
---@field tokens? table<string, fun(call: tablecast.TokenCall): string|number> Custom tokens, by their word.
---@field limits? table<string, integer> Changes `depth`, `steps`, `result_size`, `dice`, `file_size` or `odds_work`.
---@field lenient? boolean Reports a file that cannot load in `diagnostics()` instead of raising an error.

local function new_library(options, add_files)
  local builder = check(C.tablecast_builder_new(encode_options(options, { tokens = true })))
  builder = ffi.gc(builder, C.tablecast_builder_free)
  add_files(builder)
  local given, tokens = options and options.tokens or {}, {}
  for at, word in ipairs(sorted_keys(given)) do
    if type(given[word]) ~= "function" then error(("the token %s must be a function"):format(word), 0) end
    tokens[at] = given[word]
    check(C.tablecast_builder_add_token(builder, c_text(word, "a token"), entry_point, ffi.cast("void *", -at)))
  end
  local handle = ffi.gc(check(C.tablecast_builder_build(builder)), C.tablecast_library_free)
  return setmetatable({ _handle = handle, _tokens = tokens }, Library)
end

local function add_content(builder, name, content)
  if type(content) ~= "string" then
    name, content = name:gsub("%.json$", "") .. ".json", encode(content)
  end
  check(C.tablecast_builder_add(builder, c_text(name, "a file's name"), content, #content))
end

--- Makes a library of contents by file name: a string in any format, or a table, which is read as if it were JSON with
--- its keys in alphabetical order.
---@param files? table<string, string|table>
---@param options? tablecast.LibraryOptions
---@return tablecast.Library
function tablecast.library(files, options)
  files = files or {}
  if type(files) ~= "table" or files[1] then error("give contents by file name; tablecast.load takes paths", 2) end
  return new_library(options, function(builder)
    for _, name in ipairs(sorted_keys(files)) do
      add_content(builder, name, files[name])
    end
  end)
end

--- Reads a file, or a list of files. In LÖVE, it looks among the game's own files first.
---@param paths string|string[]
---@param options? tablecast.LibraryOptions
---@return tablecast.Library
function tablecast.load(paths, options)
  return new_library(options, function(builder)
    for _, path in ipairs(type(paths) == "table" and paths or { paths or false }) do
      if love_files and love_files.getInfo(c_text(path, "a path"), "file") then
        add_content(builder, path, assert(love_files.read(path)))
      else
        check(C.tablecast_builder_add_file(builder, c_text(path, "a path")))
      end
    end
  end)
end

local function call_library(library, method, ...)
  return decode(take(C.tablecast_library_call(library._handle, method, encode_arguments(...))))
end

--- Returns the problems found while loading. The tables that did load still work.
---@return tablecast.Diagnostic[]
function Library:diagnostics() return call_library(self, "diagnostics") end

--- Returns every mistake that can be found without playing.
---@return tablecast.Diagnostic[]
function Library:check() return call_library(self, "check") end

---@return tablecast.TableInfo[]
function Library:tables() return call_library(self, "tables") end

--- Returns a table's inputs, and its rows as they are written.
---@param target string
---@return tablecast.ShownTable
function Library:show(target) return call_library(self, "show", target) end

--- Returns the keys that tables refer to but that are not loaded.
---@return string[]
function Library:missing_keys() return call_library(self, "missing_keys") end

-- Rollers -------------------------------------------------------------------------------------------------------------

---@class tablecast.RollOptions
---@field strict? boolean Turns warnings into errors.
---@field explain? boolean Records the result's `steps`.
---@field each_column? boolean Each column gets a roll of its own.
---@field roll_dice? boolean Dice in the result's prose are rolled.
---@field follow? boolean What a row says to do, such as `Roll twice`, is done.
---@field this? string The object or record that `this` means.
---@field vars? table<string, any> Variables, which also answer inputs. A call's lie over the roller's.

--- The options for a roll that are given here are the defaults for every call.
---@class tablecast.RollerOptions: tablecast.RollOptions
---@field seed? string|integer It gives the same results in every language. The default is a random one.
---@field world? tablecast.World|table<string, any>
---@field on_event? fun(event: tablecast.Event)

--- Rolls on a library, and holds the state of play. A call that fails changes none of that.
---@class tablecast.Roller: tablecast.Draws
---@field world? tablecast.World|table<string, any> The game's objects by name, or an object that answers for them.
---@field on_event? fun(event: tablecast.Event) Handles a row's event, before the row's label is expanded.
---@field package _handle ffi.cdata*
---@field package _library tablecast.Library
local Roller = setmetatable({}, { __index = Draws })
Roller.__index = Roller

local function library_handle(library)
  if getmetatable(library) ~= Library then error("expected a library: make one with tablecast.load", 0) end
  return library._handle
end

---@param library tablecast.Library
---@param options? tablecast.RollerOptions
---@return tablecast.Roller
function tablecast.roller(library, options)
  local defaults = encode_options(options, { seed = true, world = true, on_event = true })
  options = options or {}
  if options.world and not is_object(options.world) then error("a world must be a table of objects by name", 2) end
  local seed = options.seed
  if type(seed) == "number" then seed = seed % 1 == 0 and ("%.0f"):format(seed) or tostring(seed) end
  local handle = check(C.tablecast_roller_new(library_handle(library), seed and c_text(seed, "a seed")))
  handle = ffi.gc(handle, C.tablecast_roller_free)
  check(C.tablecast_set_options(handle, defaults))
  for kind = ON_EVENT, WORLD_IS_A do
    check(C.tablecast_set_callback(handle, kind, entry_point, ffi.cast("void *", kind)))
  end
  local roller = { _handle = handle, _library = library, world = options.world, on_event = options.on_event }
  return setmetatable(roller, Roller)
end

local function call(roller, options, method, ...)
  return decode(invoke(roller, C.tablecast_call, method, encode_arguments(...), encode_options(options)))
end

local function call_for_text(...)
  local result = call(...)
  return result and setmetatable(result, AS_TEXT)
end

---@package
function Roller:_draw(method, ...) return call(self, nil, method, ...) end

--- Rolls dice, or `KEY[:SUBTABLE][[CONDITION]][#COLUMN][@ROLL][*COUNT]`.
---@param target string
---@param options? tablecast.RollOptions
---@return tablecast.Outcome
function Roller:roll(target, options) return call_for_text(self, options, "roll", target) end

--- Expands a text.
---@param text string
---@param options? tablecast.RollOptions
---@return tablecast.Outcome
function Roller:say(text, options) return call_for_text(self, options, "say", text) end

---@param description? string `TYPE[:GENDER[:STYLE]]`, such as `dutch:female`
---@param options? tablecast.RollOptions
---@return tablecast.Outcome
function Roller:name(description, options) return call_for_text(self, options, "name", description or "random") end

--- A quicker `roll`, for the text alone.
---@param target string
---@param speaker? string The object that `this` means.
---@return string
function Roller:roll_text(target, speaker)
  return invoke(self, C.tablecast_roll, c_text(target, "a target"), speaker and c_text(speaker, "a speaker") or nil)
end

--- A quicker `say`, for the text alone.
---@param text string
---@param speaker? string The object that `this` means.
---@return string
function Roller:say_text(text, speaker)
  return invoke(self, C.tablecast_say, c_text(text, "a text"), speaker and c_text(speaker, "a speaker") or nil)
end

--- Draws a table's next row, without running its event. Returns nil when a `once` list has ended.
---@param target string
---@param options? tablecast.RollOptions
---@return tablecast.RolledRow?
function Roller:next_row(target, options) return call(self, options, "next_row", target) end

--- For a deck, returns how many draws are left before it reshuffles, and the total.
---@param target string
---@return integer? left, integer? total
function Roller:cards_left(target)
  local cards = call(self, nil, "cards_left", target) or {}
  return cards[1], cards[2]
end

--- Returns the chance of each result that could come next. It changes no state.
---@param target string
---@param options? tablecast.RollOptions
---@return tablecast.Odds
function Roller:odds(target, options) return call(self, options, "odds", target) end

--- Picks an object directly inside another, of the given type if there is one.
---@param object string
---@param kind? string
---@return string?
function Roller:pick_child(object, kind) return call(self, nil, "pick_child", object, kind) end

---@param room string
---@return string?
function Roller:pick_exit(room) return call(self, nil, "pick_exit", room) end

---@param room string
---@return string?
function Roller:pick_unlocked_exit(room) return call(self, nil, "pick_unlocked_exit", room) end

--- Makes a record, and keeps it under `name`, or else one such as `alien1`.
---@param key string
---@param name? string
---@param options? tablecast.RollOptions
---@return tablecast.RolledRecord
function Roller:make(key, name, options) return call_for_text(self, options, "make", key, name) end

--- Rolls a field again and then those that read it, or else all that are not locked. A field may be a path.
---@param record string
---@param field? string
---@param options? tablecast.RollOptions
---@return tablecast.RolledRecord
function Roller:reroll(record, field, options) return call_for_text(self, options, "reroll", record, field) end

--- Changes a field and locks it, and then rolls again the fields that read it.
---@param record string
---@param field string
---@param value any
---@param options? tablecast.RollOptions
---@return tablecast.RolledRecord
function Roller:set_field(record, field, value, options)
  return call_for_text(self, options, "set_field", record, field, value)
end

--- Keeps a field, or else all of a record's fields, from being rolled again.
---@param record string
---@param field? string
---@return tablecast.RolledRecord
function Roller:lock(record, field) return call_for_text(self, nil, "lock", record, field) end

---@param record string
---@param field? string
---@return tablecast.RolledRecord
function Roller:unlock(record, field) return call_for_text(self, nil, "unlock", record, field) end

---@param name string
---@return tablecast.RolledRecord?
function Roller:record(name) return call_for_text(self, nil, "record", name) end

---@return string[]
function Roller:records() return call(self, nil, "records") end

--- Stores a value in the state, as `{{store:…}}` does.
---@param name string
---@param value any
function Roller:store(name, value) call(self, nil, "store", name, value) end

---@param name string
---@return any
function Roller:stored(name) return call(self, nil, "stored", name) end

---@return string[]
function Roller:stored_names() return call(self, nil, "stored_names") end

--- Forgets a table's lists, a stored value or a record. Returns whether there was one.
---@param name string
---@return boolean
function Roller:reset(name) return call(self, nil, "reset", name) end

--- Forgets every list's place, all stored values and all records. The random generator is not reset.
function Roller:reset_all() call(self, nil, "reset_all") end

--- Returns the state of play as JSON: the generator, lists' places, stored values and records.
---@return string
function Roller:save() return invoke(self, C.tablecast_save) end

--- Continues from a state that any front end saved. The library, the world and the options stay.
---@param saved string
function Roller:restore(saved) check(C.tablecast_restore(self._handle, c_text(saved, "a saved state"))) end

--- Continues with edited tables. Lists keep their places.
---@param library tablecast.Library
function Roller:set_library(library)
  check(C.tablecast_set_library(self._handle, library_handle(library)))
  self._library = library
end

return tablecast
