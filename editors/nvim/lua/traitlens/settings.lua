---@class traitlens.Options
---@field traits? boolean show trait estimates
---@field lenses? boolean show lenses
---@field methodLenses? boolean show a lens on each method
---@field findings? boolean mark the findings, and offer their fixes
---@field inlayHints? boolean send the text of the lenses as inlay hints too
---@field model? string a model file; "" is the built-in model
---@field serverPath? string the traitlens program; "" looks for it

local M = {}

---@type traitlens.Options
M.current = {
  traits = true,
  lenses = true,
  methodLenses = true,
  findings = true,
  inlayHints = false,
  model = "",
  serverPath = "",
}

---@param options traitlens.Options
function M.change(options)
  for name, value in pairs(options) do
    local present = M.current[name]
    if present == nil then
      local known = table.concat(vim.fn.sort(vim.tbl_keys(M.current)), ", ")
      error(("traitlens has no setting %q. It has %s."):format(name, known), 0)
    end
    vim.validate(name, value, type(present))
  end
  M.current = vim.tbl_extend("force", M.current, options)
end

---@return string[] names the settings that are on or off
function M.switches()
  return vim.fn.sort(vim.tbl_filter(function(name)
    return type(M.current[name]) == "boolean"
  end, vim.tbl_keys(M.current)))
end

---@return lsp.LSPObject
function M.for_server()
  local settings = vim.deepcopy(M.current)
  settings.serverPath = nil
  if settings.model ~= "" then
    settings.model = vim.fs.abspath(settings.model)
  end
  return settings --[[@as lsp.LSPObject]]
end

return M
