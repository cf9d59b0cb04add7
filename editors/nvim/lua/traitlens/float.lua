local api = vim.api

local M = {}

local widest = 100

local look = {
  wrap = true,
  linebreak = true,
  breakindent = true,
  breakindentopt = "list:2",
  conceallevel = 2,
  concealcursor = "nc",
  foldenable = false,
  spell = false,
  statuscolumn = " ",
}

---'breakat' would split a figure at its sign or its point. It has no value for one window, so it is put back.
---@param win integer
local function break_only_at_spaces(win)
  local before = vim.o.breakat
  if before ~= " " then
    vim.o.breakat = " "
    api.nvim_create_autocmd("WinClosed", {
      pattern = tostring(win),
      once = true,
      callback = function()
        vim.o.breakat = before
      end,
    })
  end
end

local escapes = api.nvim_create_namespace("traitlens.escapes")

---Neovim would show the name `days_late` as Markdown has it, with a backslash.
---@param buf integer
local function hide_escapes(buf)
  api.nvim_buf_clear_namespace(buf, escapes, 0, -1)
  local query = vim.treesitter.query.parse("markdown_inline", "(backslash_escape) @escape")
  local parser = assert(vim.treesitter.get_parser(buf, "markdown"))
  parser:parse(true)
  parser:for_each_tree(function(tree, language)
    if language:lang() == "markdown_inline" then
      for _, escape in query:iter_captures(tree:root(), buf) do
        local row, column = escape:start()
        api.nvim_buf_set_extmark(buf, escapes, row, column, { end_col = column + 1, conceal = "" })
      end
    end
  end)
end

---@class traitlens.Float
---@field buf integer
---@field close fun()
---@field replace fun(lines: string[])

---Opens Markdown in a window in the middle of the screen, and moves into it.
---@param title string
---@param lines string[]
---@param keys string the keys to list at the bottom, besides the one that closes it
---@return traitlens.Float
function M.open(title, lines, keys)
  local buf = api.nvim_create_buf(false, true)
  ---@param text string[]
  local function replace(text)
    if api.nvim_buf_is_valid(buf) then
      vim.bo[buf].modifiable = true
      api.nvim_buf_set_lines(buf, 0, -1, true, text)
      vim.bo[buf].modifiable = false
      hide_escapes(buf)
    end
  end
  replace(lines)
  vim.bo[buf].bufhidden = "wipe"

  local width = math.max(1, math.min(widest, vim.o.columns - 4))
  local tallest = math.max(1, vim.o.lines - vim.o.cmdheight - 4)
  local place = { relative = "editor", width = width, height = tallest, row = 1, col = (vim.o.columns - width) / 2 - 1 }
  local win = api.nvim_open_win(
    buf,
    true,
    vim.tbl_extend("force", place, {
      style = "minimal",
      border = "rounded",
      title = " " .. title .. " ",
      footer = " " .. keys .. "q close ",
      footer_pos = "right",
    })
  )
  vim.bo[buf].filetype = "markdown"
  vim.bo[buf].formatlistpat = "^ *- "
  vim.treesitter.start(buf)
  for option, value in pairs(look) do
    vim.wo[win][0][option] = value
  end
  break_only_at_spaces(win)
  vim.fn.matchadd("Conceal", "^#\\+ ", 10, -1, { conceal = "" })
  place.height = math.min(tallest, api.nvim_win_text_height(win, {}).all)
  place.row = 1 + math.floor((tallest - place.height) / 2)
  api.nvim_win_set_config(win, place)

  local function close()
    if api.nvim_win_is_valid(win) then
      api.nvim_win_close(win, true)
    end
  end
  vim.keymap.set("n", "q", close, { buffer = buf, nowait = true })
  vim.keymap.set("n", "<Esc>", close, { buffer = buf, nowait = true })
  api.nvim_create_autocmd("WinLeave", { buffer = buf, once = true, callback = vim.schedule_wrap(close) })
  return { buf = buf, close = close, replace = replace }
end

---@param text string
---@return string[] lines without a leading title, which the window's border shows
function M.lines(text)
  return vim.split(text:gsub("^# [^\n]*\n", ""), "\r?\n", { trimempty = true })
end

return M
