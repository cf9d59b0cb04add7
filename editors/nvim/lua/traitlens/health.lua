local M = {}

---@param path string
local function check_program(path)
  local started, process = pcall(vim.system, { path, "--version" }, { text = true })
  local result = started and process:wait(10000) or { code = 1, stderr = tostring(process) }
  if result.code == 0 then
    vim.health.ok(("%s (%s)"):format(vim.trim(result.stdout or ""), path))
  else
    vim.health.error(("%s does not run. %s"):format(path, result.stderr), "Run :TraitLens build.")
  end
end

function M.check()
  vim.health.start("traitlens")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("It needs Neovim 0.11 or later.")
  end

  local path, advice = require("traitlens.program").find(require("traitlens.settings").current.serverPath)
  if not path then
    return vim.health.error(assert(advice))
  end
  check_program(path)

  local server = require("traitlens.server")
  for _, client in ipairs(server.clients()) do
    vim.health.ok("Running for " .. (client.root_dir or "files outside a project"))
  end
  if server.fault then
    vim.health.warn(server.fault, "What the server wrote is in " .. vim.lsp.log.get_filename())
  elseif not server.clients()[1] then
    vim.health.info("The server starts when a Java file is opened.")
  end
end

return M
