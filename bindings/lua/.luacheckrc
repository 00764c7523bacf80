std = "luajit"
-- The generated types have a comment on the same line as each field.
files["**/tablecast.d.lua"] = { max_line_length = false }
