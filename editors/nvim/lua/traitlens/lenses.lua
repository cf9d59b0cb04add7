-- Draws the server's lenses above their lines. Neovim's own drawing joins a line's lenses into one row and cuts it off
-- at the window's edge, which hides most of a profile; 0.11 also blanks a lens while its line is edited.
local api = vim.api

local M = {}

local namespace = api.nvim_create_namespace("traitlens.lenses")
local group = api.nvim_create_augroup("traitlens.lenses", {})
local separator = " · "

---What each mark shows, by buffer and mark.
---@type table<integer, table<integer, string>>
local contents = {}

---Breaks a title into rows, between its parts where it can and else between words.
---@param title string
---@param width integer
---@return string[]
local function wrap(title, width)
  local rows = {} ---@type string[]
  ---@param text string
  ---@param joint string
  local function put(text, joint)
    local joined = rows[1] and rows[#rows] .. joint .. text
    if joined and api.nvim_strwidth(joined) <= width then
      rows[#rows] = joined
    else
      rows[#rows + 1] = (joined and "  " or "") .. text
    end
  end
  for part in vim.gsplit(title, separator, { plain = true }) do
    local pieces = api.nvim_strwidth(part) + 2 <= width and { part } or vim.split(part, " ", { plain = true })
    for i, piece in ipairs(pieces) do
      put(piece, i == 1 and separator or " ")
    end
  end
  return rows
end

---@param buf integer
---@return integer columns the room for text in the buffer's narrowest window
local function text_width(buf)
  local width = vim.o.columns
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    local info = vim.fn.getwininfo(win)[1]
    width = math.min(width, info.width - info.textoff)
  end
  return width
end

---Rows above line 1 lie outside a window until it is scrolled up to them.
---@param win integer
local function reveal_first_line(win)
  local marks = api.nvim_buf_get_extmarks(api.nvim_win_get_buf(win), namespace, 0, { 0, -1 }, { details = true })
  if marks[1] and vim.fn.line("w0", win) == 1 then
    api.nvim_win_call(win, function()
      vim.fn.winrestview({ topfill = #marks[1][4].virt_lines })
    end)
  end
end

---@param buf integer
---@param line integer
---@param titles string[]
---@param indent string
---@param width integer
---@return integer mark
local function draw_line(buf, line, titles, indent, width)
  indent = indent:gsub("\t", (" "):rep(vim.bo[buf].tabstop))
  local rows = {} ---@type [string, string?][][]
  for _, title in ipairs(titles) do
    for _, row in ipairs(wrap(title, width - #indent)) do
      table.insert(rows, { { indent }, { row, "LspCodeLens" } })
    end
  end
  return api.nvim_buf_set_extmark(
    buf,
    namespace,
    line,
    0,
    { virt_lines = rows, virt_lines_above = true, strict = false }
  )
end

---Marks move with the text, so a keystroke draws again only the few whose content is new.
---@param buf integer
---@param lenses lsp.CodeLens[]
local function draw(buf, lenses)
  local titles_by_line = {} ---@type table<integer, string[]>
  for _, lens in ipairs(lenses) do
    local line = lens.range.start.line
    titles_by_line[line] = titles_by_line[line] or {}
    table.insert(titles_by_line[line], lens.command.title)
  end
  local marks = api.nvim_buf_get_extmarks(buf, namespace, 0, -1, {})
  local mark_by_line = {} ---@type table<integer, integer>
  for _, mark in ipairs(marks) do
    mark_by_line[mark[2]] = mark[1]
  end

  local width, before, now = text_width(buf), contents[buf] or {}, {}
  for line, titles in pairs(titles_by_line) do
    local indent = (api.nvim_buf_get_lines(buf, line, line + 1, false)[1] or ""):match("^%s*")
    local content = width .. indent .. table.concat(titles, "\n")
    local mark = mark_by_line[line]
    now[before[mark] == content and mark or draw_line(buf, line, titles, indent, width)] = content
  end
  for _, mark in ipairs(marks) do
    if not now[mark[1]] then
      api.nvim_buf_del_extmark(buf, namespace, mark[1])
    end
  end
  contents[buf] = now
  vim.iter(vim.fn.win_findbuf(buf)):each(reveal_first_line)
end

---@param client vim.lsp.Client
---@param buf integer
local function request(client, buf)
  local tick = vim.b[buf].changedtick
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  client:request("textDocument/codeLens", params, function(problem, lenses)
    -- After another edit the lines are wrong, and that edit asks again.
    if problem or not client.attached_buffers[buf] or not api.nvim_buf_is_loaded(buf) then
      return
    elseif vim.b[buf].changedtick == tick then
      draw(buf, lenses or {})
      if not vim.lsp.codelens.enable then -- 0.11 runs only the lenses that it has stored
        vim.lsp.codelens.save(lenses, buf, client.id) ---@diagnostic disable-line: deprecated
      end
    end
  end, buf)
end

---@param client? vim.lsp.Client
---@param uri string
function M.refresh(client, uri)
  for buf in pairs(client and client.attached_buffers or {}) do
    if api.nvim_buf_is_loaded(buf) and vim.uri_from_bufnr(buf) == uri then
      request(assert(client), buf)
    end
  end
end

---Keeps Neovim from drawing this server's lenses a second time, when it is set to draw another server's.
---@param client vim.lsp.Client
local function hide_built_in_lenses(client)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(false, { client_id = client.id })
  end
  -- 0.11 has no such switch, and 0.12 overlooks it when lenses are later enabled for all.
  local built_in = api.nvim_create_namespace("nvim.lsp.codelens:" .. client.id)
  api.nvim_set_decoration_provider(built_in, {
    on_win = function(_, _, buf)
      api.nvim_buf_clear_namespace(buf, built_in, 0, -1)
      return false
    end,
  })
end

---@param client vim.lsp.Client
---@param buf integer
function M.attach(client, buf)
  hide_built_in_lenses(client)
  api.nvim_clear_autocmds({ group = group, buffer = buf })
  api.nvim_create_autocmd({ "TextChanged", "TextChangedI", "TextChangedP", "BufWinEnter" }, {
    group = group,
    buffer = buf,
    callback = function()
      request(client, buf)
    end,
  })
  api.nvim_create_autocmd("LspDetach", {
    group = group,
    buffer = buf,
    callback = function(event)
      if event.data.client_id == client.id then
        api.nvim_clear_autocmds({ group = group, buffer = buf })
        api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
        contents[buf] = nil
      end
    end,
  })
  request(client, buf)
end

api.nvim_create_autocmd("WinScrolled", {
  group = group,
  callback = function()
    for id, change in pairs(vim.v.event) do
      local win = tonumber(id) --[[@as integer?]]
      if win and api.nvim_win_is_valid(win) then
        local buf = api.nvim_win_get_buf(win)
        local client = vim.lsp.get_clients({ name = "traitlens", bufnr = buf })[1]
        if client and change.width ~= 0 then
          request(client, buf)
        elseif client and change.topline < 0 then
          reveal_first_line(win)
        end
      end
    end
  end,
})

return M
