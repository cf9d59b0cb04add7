-- The build step, for `:Lazy build traitlens` or `nvim -l build.lua`.
local plugin = vim.fs.dirname(debug.getinfo(1, "S").source:sub(2))
local result = dofile(plugin .. "/lua/traitlens/program.lua").build():wait()
assert(result.code == 0, result.stderr)
