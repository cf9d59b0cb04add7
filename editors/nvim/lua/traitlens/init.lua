local M = {}

---Changes settings, at any time. The plugin works without a call to it.
---@param options? traitlens.Options
function M.setup(options)
  require("traitlens.settings").change(options or {})
  if package.loaded["traitlens.server"] then
    require("traitlens.server").send_settings()
  end
end

return M
