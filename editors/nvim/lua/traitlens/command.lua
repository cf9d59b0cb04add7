-- :TraitLens and its subcommands.
local notify = require("traitlens.notify")
local profile = require("traitlens.profile")
local program = require("traitlens.program")
local restyle = require("traitlens.restyle")
local server = require("traitlens.server")
local settings = require("traitlens.settings")

local M = {}

local function build()
  local started, problem = pcall(
    program.build,
    vim.schedule_wrap(function(result)
      if result.code ~= 0 then
        return notify("the build failed. It needs Go and a C compiler.\n" .. result.stderr, vim.log.levels.ERROR)
      end
      notify("the server is built.", vim.log.levels.INFO)
      server.restart()
    end)
  )
  if started then
    notify("building the server…", vim.log.levels.INFO)
  else
    notify(tostring(problem), vim.log.levels.ERROR)
  end
end

---@class traitlens.Subcommand
---@field run fun(buf: integer, argument?: string)
---@field choices? fun(buf: integer): string[]

---@type table<string, traitlens.Subcommand>
local subcommands = {
  build = { run = build },
  method = {
    run = function(buf)
      profile.show(buf, vim.fn.line(".") - 1)
    end,
  },
  project = {
    run = function(buf)
      profile.show(buf, "project")
    end,
  },
  restart = { run = server.restart },
  restyle = {
    choices = restyle.choices,
    run = function(buf, choice)
      if not choice then
        return restyle.pick(buf)
      end
      restyle.preview(buf, choice:match("^([^=]*)=?(.*)$"))
    end,
  },
  toggle = {
    choices = settings.switches,
    run = function(_, name)
      name = name or "lenses"
      if not vim.list_contains(settings.switches(), name) then
        return notify(("%q is not one of %s."):format(name, table.concat(settings.switches(), ", ")))
      end
      require("traitlens").setup({ [name] = not settings.current[name] })
    end,
  },
}

---@type string[]
local names = vim.fn.sort(vim.tbl_keys(subcommands))

---@param words string[]
function M.run(words)
  local buf = vim.api.nvim_get_current_buf()
  if not words[1] then
    profile.show(buf)
  elseif subcommands[words[1]] then
    subcommands[words[1]].run(buf, words[2])
  else
    notify(("%q is not one of %s."):format(words[1], table.concat(names, ", ")))
  end
end

---@param lead string the word being typed
---@param line string the whole command line
---@return string[]
function M.complete(lead, line)
  local choices = names
  local name = line:match("Tr%a*%s+(%S+)%s")
  if name then
    local subcommand = subcommands[name]
    choices = subcommand and subcommand.choices and subcommand.choices(vim.api.nvim_get_current_buf()) or {}
  end
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices)
end

return M
