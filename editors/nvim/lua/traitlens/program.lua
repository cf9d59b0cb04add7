-- Finds and builds the traitlens program.
local M = {}

-- The plugin is editors/nvim in a clone or a release archive, and may be reached through a link.
local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
local top = vim.fs.normalize(this_file .. "/../../../../..")
local own = top .. "/traitlens" .. (vim.fn.has("win32") == 1 and ".exe" or "")

---@param chosen string the serverPath setting
---@return string? path
---@return string? advice what to do, if there is no program
function M.find(chosen)
  if chosen ~= "" then
    local path = vim.fn.exepath(vim.fs.normalize(chosen))
    if path == "" then
      return nil, ("%s is not a program. Correct the serverPath setting, then run :TraitLens restart."):format(chosen)
    end
    return path
  end
  for _, name in ipairs({ own, "traitlens" }) do
    local path = vim.fn.exepath(name)
    if path ~= "" then
      return path
    end
  end
  return nil, "the server is not installed. Run :TraitLens build, or put traitlens on PATH."
end

---@param on_exit? fun(result: vim.SystemCompleted)
---@return vim.SystemObj
function M.build(on_exit)
  if vim.fn.executable("go") == 0 or not vim.uv.fs_stat(top .. "/go.mod") then
    error("building the server needs Go, a C compiler and a clone of traitlens.", 0)
  end
  local command = { "go", "build", "-o", own, "./server/cmd/traitlens" }
  return vim.system(command, { cwd = top, env = { CGO_ENABLED = "1" }, text = true }, on_exit)
end

return M
