local float = require("traitlens.float")
local jump = require("traitlens.jump")
local server = require("traitlens.server")

local M = {}

---@type fun()? brings the open profile up to date
local refresh

---@param buf integer
---@param detail? integer|"project" the line of a method, from 0, or the whole project; else the file
function M.show(buf, detail)
  local fields = {
    format = "markdown",
    line = type(detail) == "number" and detail or nil,
    project = detail == "project" or nil,
  }
  ---@param profile {title: string, content: string}
  server.ask(buf, "traitlens/profile", fields, function(profile)
    local lines = float.lines(profile.content)
    local links = jump.take_links(lines)
    local window = float.open(profile.title, lines, next(links) and "Enter go to the line · " or "")
    vim.keymap.set("n", "<CR>", function()
      local link = jump.at_cursor(links)
      if link then
        window.close()
        jump.go(link, buf)
      end
    end, { buffer = window.buf })
    refresh = function()
      if vim.api.nvim_buf_is_valid(window.buf) then
        server.ask(buf, "traitlens/profile", fields, function(newer)
          lines = float.lines(newer.content)
          links = jump.take_links(lines)
          window.replace(lines)
        end)
      end
    end
  end)
end

---A project's history arrives after its profile has opened.
function M.refresh()
  if refresh then
    refresh()
  end
end

return M
