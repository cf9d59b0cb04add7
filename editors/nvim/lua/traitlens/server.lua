-- Starts and stops the language server, and asks it things.
local lenses = require("traitlens.lenses")
local notify = require("traitlens.notify")
local program = require("traitlens.program")
local settings = require("traitlens.settings")

local M = {}

---Why the server is not running. While this is set nothing is started, so a fault is told once and cannot loop.
---@type string?
M.fault = nil

local project_markers = {
  ".traitlens.toml",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "package.bluej",
  ".project",
  ".git",
}

---@param advice string
local function fail(advice)
  if not M.fault then
    M.fault = advice
    vim.schedule(function()
      notify(advice)
    end)
  end
end

---@param buf? integer
---@return vim.lsp.Client[]
function M.clients(buf)
  return vim.lsp.get_clients({ name = "traitlens", bufnr = buf })
end

---@param buf integer
---@return string? folder the nearest folder that looks like a project, below the home folder if the file is in it
local function project_of(buf)
  local from = vim.fs.dirname(vim.api.nvim_buf_get_name(buf))
  local home = vim.fs.normalize("~")
  local marker = vim.fs.find(project_markers, { path = from, upward = true, stop = home })[1]
  return marker and from ~= home and vim.fs.dirname(marker) or nil
end

---The server takes a CR from Neovim for a character within a line. With 'fileformat' mac, it stands for a line's end.
---@param method string
---@param params table
local function end_lines_with_lf(method, params)
  local texts = method == "textDocument/didOpen" and { params.textDocument }
    or method == "textDocument/didChange" and params.contentChanges
  if texts and vim.bo[vim.uri_to_bufnr(params.textDocument.uri)].fileformat == "mac" then
    for _, sent in ipairs(texts) do
      sent.text = sent.text:gsub("\r", "\n")
    end
  end
end

---@param path string
---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
local function spawn(path, dispatchers)
  local terminated = 15 -- on Windows it comes with the exit code 1
  local rpc = vim.lsp.rpc.start(
    { path, "lsp" },
    vim.tbl_extend("force", dispatchers, {
      on_exit = function(code, signal)
        if signal ~= terminated and (code ~= 0 or signal ~= 0) then
          fail("the server stopped. Run :TraitLens restart, or see :checkhealth traitlens.")
        end
        dispatchers.on_exit(0, 0) -- keeps Neovim from adding a second message
      end,
    })
  )
  local send = rpc.notify
  rpc.notify = function(method, params)
    end_lines_with_lf(method, params)
    return send(method, params)
  end
  return rpc
end

---@param buf integer
---@param client vim.lsp.Client
local function show_inlay_hints(buf, client)
  if settings.current.inlayHints and client.attached_buffers[buf] then
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
end

---@param path string
---@param root string?
---@return vim.lsp.ClientConfig
local function configuration(path, root)
  return {
    name = "traitlens",
    cmd = function(dispatchers)
      return spawn(path, dispatchers)
    end,
    root_dir = root,
    init_options = settings.for_server(),
    capabilities = { experimental = { traitlens = { commands = true } } },
    flags = { debounce_text_changes = 20 },
    on_attach = function(client, buf)
      lenses.attach(client, buf)
      -- Findings come and go as one types, and a sign column would push the text to and fro.
      vim.diagnostic.config({ signs = false }, vim.lsp.diagnostic.get_namespace(client.id))
      show_inlay_hints(buf, client)
    end,
    -- Settings may have changed while the server was starting.
    on_init = function(client)
      if not vim.deep_equal(client.config.init_options, settings.for_server()) then
        vim.schedule(M.send_settings)
      end
    end,
    handlers = {
      ["traitlens/changed"] = function(_, document, context)
        lenses.refresh(vim.lsp.get_client_by_id(context.client_id), document.uri)
        require("traitlens.profile").refresh()
      end,
    },
    commands = {
      ["traitlens.showProfile"] = function(command, context)
        local detail = command.arguments[2] --[[@as integer|"project"|nil]]
        require("traitlens.profile").show(context.bufnr, detail)
      end,
      ["traitlens.restyle"] = function(command, context)
        local arguments = command.arguments --[[@as string[] ]]
        require("traitlens.restyle").preview(context.bufnr, arguments[2], arguments[3])
      end,
    },
  }
end

---@param buf integer a Java buffer
function M.attach(buf)
  local name = vim.api.nvim_buf_get_name(buf)
  local is_file = vim.bo[buf].buftype == "" and name ~= "" and not name:find("^%a[%w+.-]+://")
  if M.fault or not is_file or M.clients(buf)[1] then
    return
  end
  local path, advice = program.find(settings.current.serverPath)
  if not path then
    return fail(assert(advice))
  end
  if not vim.lsp.start(configuration(path, project_of(buf)), { bufnr = buf, silent = true }) then
    fail(path .. " does not start. See :checkhealth traitlens.")
  end
end

function M.restart()
  for _, client in ipairs(M.clients()) do
    for buf in pairs(client.attached_buffers) do
      vim.lsp.buf_detach_client(buf, client.id)
    end
    client:stop(true)
  end
  M.fault = nil
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == "java" then
      M.attach(buf)
    end
  end
end

function M.send_settings()
  for _, client in ipairs(M.clients()) do
    client:notify("workspace/didChangeConfiguration", { settings = { traitlens = settings.for_server() } })
    for buf in pairs(client.attached_buffers) do
      show_inlay_hints(buf, client)
    end
  end
end

-- On Linux, Neovim watches no files for a server, which is told instead when it should look.
local group = vim.api.nvim_create_augroup("traitlens.server", {})
vim.api.nvim_create_autocmd({ "FocusGained", "ShellCmdPost", "TermLeave" }, {
  group = group,
  callback = function()
    for _, client in ipairs(M.clients()) do
      client:notify("workspace/didChangeWatchedFiles", { changes = {} })
    end
  end,
})
vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  pattern = ".traitlens.toml",
  callback = function(event)
    for _, client in ipairs(M.clients()) do
      client:notify("textDocument/didSave", { textDocument = { uri = vim.uri_from_bufnr(event.buf) } })
    end
  end,
})

---Sends one of the server's own requests about a buffer. A failure is told to the user and not to `on_answer`.
---@param buf integer
---@param method string
---@param fields table
---@param on_answer fun(answer: any, client: vim.lsp.Client)
function M.ask(buf, method, fields, on_answer)
  local client = M.clients(buf)[1]
  if not client then
    return notify(M.fault or "this needs a Java file with a name.")
  end
  fields.textDocument = vim.lsp.util.make_text_document_params(buf)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request(method, fields, function(problem, answer)
    if problem then
      notify(problem.message)
    elseif answer then
      on_answer(answer, client)
    end
  end, buf)
end

return M
