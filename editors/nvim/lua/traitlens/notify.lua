---@param message string
---@param level? integer one of vim.log.levels; a warning by default
return function(message, level)
  vim.notify("traitlens: " .. message, level or vim.log.levels.WARN)
end
