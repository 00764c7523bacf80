-- Edits a folder of tables in Neovim, set up with the lines in docs/editors.md. `editors/test` runs it.

local editors = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))
local folder = vim.fn.tempname() .. "/my tables"

--- The editor is a second Neovim, so that keys go through its main loop as a person's do.
local editor = vim.fn.jobstart({ vim.v.progpath, "--clean", "--embed", "--headless", "-n" }, { rpc = true })

---@param code string
---@return any
local function run(code)
  return vim.rpcrequest(editor, "nvim_exec_lua", code, {})
end

---@param keys string
local function press(keys)
  vim.rpcrequest(editor, "nvim_input", keys)
end

--- Waits until an expression has a value in the editor.
---@param what string
---@param expression string
---@param expected any
local function expect(what, expression, expected)
  local found
  local has_come = vim.wait(60000, function()
    found = run("return " .. expression)
    return vim.deep_equal(found, expected)
  end, 50)
  assert(has_come, ("%s: expected %s, found %s"):format(what, vim.inspect(expected), vim.inspect(found)))
  io.write("ok: ", what, "\n")
end

---@param name string
---@param text string
local function write(name, text)
  vim.fn.mkdir(folder, "p")
  vim.fn.writefile(vim.split(text, "\n"), folder .. "/" .. name, "b")
end

write(".tablecastignore", "")
write("gems.md", "\239\187\191## Gems\r\n\r\n| d4 | Gem |\r\n|---|---|\r\n| 1-3 | jet |\r\n| 4 | opal |\r\n")
write("loot [old].md", "## Loot ($list)\n\n- é🐉 {table:gem_s}\n")
write("traps.json", '["{roll:2d}"]')
write("diary.md", "# Diary\n\nWe met {table:nobody}.\n\n- {roll:2d}\n")

local guide = table.concat(vim.fn.readfile(editors .. "/../docs/editors.md"), "\n")
run((assert(guide:match("```lua\n(.-)```"))))
run(("vim.cmd.edit(vim.fn.fnameescape(%q))"):format(folder .. "/loot [old].md"))

local findings = [[vim.fn.sort(vim.tbl_map(function(it)
  local marked = vim.fn.getbufoneline(it.bufnr, it.lnum + 1):sub(it.col + 1, it.end_col)
  return vim.trim(vim.fs.basename(vim.fn.bufname(it.bufnr)) .. " " .. it.code .. " " .. marked)
end, vim.diagnostic.get()))]]
local line = "vim.api.nvim_get_current_line()"

expect("the folder's findings", findings, { "loot [old].md unknown-table {table:gem_s}", "traps.json bad-dice" })

press("Gf{C{")
expect("directives after a brace", "vim.tbl_get(vim.fn.complete_info(), 'items', 1, 'abbr')", "table")
press("table:ge")
expect("tables after the colon", "vim.tbl_get(vim.fn.complete_info(), 'items', 1, 'abbr')", "gems")
press("<C-n><C-y>}<Esc>")
expect("the completed text", line, "- é🐉 {table:gems}")
expect("the finding goes before the file is saved", findings, { "traps.json bad-dice" })

press(":set hidden<CR>hh<C-]>")
expect("going to the table", line, "## Gems")

expect("the server follows into that file", "#vim.lsp.get_clients({ bufnr = 0 })", 1)
press("GK")
local floating =
  [[vim.b.lsp_floating_preview and vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, "$")]]
expect("a row's hover", floating, { "Gems", "Chance: 25.00% (1/4), for 4 on d4.", "", "For example: opal" })

press("gggrr")
local listed = "vim.tbl_map(function(it) return it.text:sub(it.col, it.end_col - 1) end, vim.fn.getqflist())"
expect("the table's uses", listed, { "## Gems", "gems" })

vim.fn.jobstop(editor)
