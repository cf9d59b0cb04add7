local float = require("traitlens.float")
local server = require("traitlens.server")

local M = {}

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
    float.open(profile.title, float.lines(profile.content), "")
  end)
end

return M
