-- The what-if: pick a restyle, see its effect and its diff, and apply it.
local float = require("traitlens.float")
local notify = require("traitlens.notify")
local server = require("traitlens.server")

local M = {}

---@class traitlens.Restyle
---@field habit string
---@field way string
---@field title string

---@class traitlens.Preview
---@field title string
---@field markdown string
---@field diff string
---@field edit lsp.WorkspaceEdit|vim.NIL|nil

local namespace = vim.api.nvim_create_namespace("traitlens.restyle")
local diff_highlights = { ["+"] = "Added", ["-"] = "Removed", ["@"] = "Comment" }

---@param preview traitlens.Preview
---@return traitlens.Float
local function open_with_diff(preview)
  local lines = float.lines(preview.markdown)
  -- Each line of a diff starts with a sign or a space, so only a longer run of backticks could end the fence.
  local fence = "```"
  while preview.diff:find(fence, 1, true) do
    fence = fence .. "`"
  end
  vim.list_extend(lines, { "", fence })
  local diff_start = #lines
  vim.list_extend(lines, float.lines(preview.diff:match("@@.*") or ""))
  table.insert(lines, fence)

  local window = float.open(preview.title, lines, "Enter apply · ")
  -- A tab and spaces would look alike.
  vim.wo[0][0].list, vim.wo[0][0].listchars = true, "tab:→ "
  for row = diff_start, #lines - 2 do
    local highlight = diff_highlights[lines[row + 1]:sub(1, 1)] or "NormalFloat"
    vim.api.nvim_buf_set_extmark(window.buf, namespace, row, 0, { end_row = row + 1, hl_group = highlight })
  end
  return window
end

---@param buf integer
---@param habit string
---@param way string
function M.preview(buf, habit, way)
  local tick = vim.b[buf].changedtick
  ---@param preview traitlens.Preview
  ---@param client vim.lsp.Client
  server.ask(buf, "traitlens/previewRestyle", { habit = habit, way = way }, function(preview, client)
    local edit = preview.edit --[[@as lsp.WorkspaceEdit]]
    if type(edit) ~= "table" then
      float.open(preview.title, float.lines(preview.markdown), "")
      return
    end
    local window = open_with_diff(preview)
    vim.keymap.set("n", "<CR>", function()
      window.close()
      if vim.api.nvim_buf_is_loaded(buf) and vim.b[buf].changedtick == tick then
        vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
      else
        notify("the file has changed since this preview, so nothing was applied.")
      end
    end, { buffer = window.buf })
  end)
end

---@param buf integer
function M.pick(buf)
  ---@param restyles traitlens.Restyle[]
  server.ask(buf, "traitlens/restyles", {}, function(restyles)
    vim.ui.select(restyles, {
      prompt = "Preview a restyle",
      format_item = function(restyle)
        return restyle.title
      end,
    }, function(restyle)
      if restyle then
        M.preview(buf, restyle.habit, restyle.way)
      end
    end)
  end)
end

---@param buf integer
---@return string[] choices each as HABIT=WAY
function M.choices(buf)
  local client = server.clients(buf)[1]
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  ---@diagnostic disable-next-line: param-type-mismatch
  local answer = client and client:request_sync("traitlens/restyles", params, 1000, buf)
  return vim.tbl_map(function(restyle)
    return restyle.habit .. "=" .. restyle.way
  end, answer and answer.result or {})
end

return M
