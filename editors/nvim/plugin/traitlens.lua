if vim.g.loaded_traitlens then
  return
end
vim.g.loaded_traitlens = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("traitlens needs Neovim 0.11 or later.", vim.log.levels.WARN)
  return
end

local folder = vim.fs.normalize(vim.fs.abspath(debug.getinfo(1, "S").source:sub(2)) .. "/../..")

---Lets this file be sourced by itself. It runs before each use, as lazy.nvim resets 'runtimepath' when it starts.
local function join_runtimepath()
  if not vim.api.nvim_get_runtime_file("lua/traitlens/init.lua", false)[1] then
    vim.o.runtimepath = vim.o.runtimepath .. "," .. vim.fn.escape(folder, ",")
  end
end
join_runtimepath()

vim.api.nvim_create_user_command("TraitLens", function(call)
  join_runtimepath()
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
    join_runtimepath()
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
  join_runtimepath()
  vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):each(attach_if_java)
end)
