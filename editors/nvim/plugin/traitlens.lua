if vim.g.loaded_traitlens then
  return
end
vim.g.loaded_traitlens = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("traitlens needs Neovim 0.11 or later.", vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command("TraitLens", function(call)
  require("traitlens.command").run(call.fargs)
end, {
  desc = "Show the style and trait profile of this Java file",
  nargs = "*",
  complete = function(lead, line)
    return require("traitlens.command").complete(lead, line)
  end,
})

---@param buf integer
local function attach_if_java(buf)
  if vim.bo[buf].filetype == "java" then
    require("traitlens.server").attach(buf)
  end
end

-- A buffer without a name has no URI, so it is attached once it is named or written.
vim.api.nvim_create_autocmd({ "FileType", "BufFilePost", "BufWritePost" }, {
  group = vim.api.nvim_create_augroup("traitlens", {}),
  callback = function(event)
    attach_if_java(event.buf)
  end,
})

-- A plugin manager may load this after files were opened. The delay lets it call setup() first.
vim.schedule(function()
  vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):each(attach_if_java)
end)
