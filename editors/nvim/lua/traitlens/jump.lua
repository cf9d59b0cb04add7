-- The links in a profile, and going to the lines that they name.
local M = {}

---@class traitlens.Place
---@field path string empty in the buffer that the profile is of
---@field line integer from 1
---@field last integer

---@class traitlens.Link: traitlens.Place
---@field column integer where its label ends, in bytes

local link = "%[(`[^`]*`)%]%(([^%s()]*)#L(%d+)%-L(%d+)%)"

---Leaves only the label of each link, as a concealed target would still take room when its line is wrapped.
---@param lines string[] changed in place
---@return table<integer, traitlens.Link[]> links by row, from 1
function M.take_links(lines)
  local links = {} ---@type table<integer, traitlens.Link[]>
  for row, text in ipairs(lines) do
    local from, to, label, path, line, last = text:find(link)
    while from do
      text = text:sub(1, from - 1) .. label .. text:sub(to + 1)
      links[row] = links[row] or {}
      table.insert(
        links[row],
        { column = from - 1 + #label, path = vim.uri_decode(path), line = tonumber(line), last = tonumber(last) }
      )
      from, to, label, path, line, last = text:find(link, from + #label)
    end
    lines[row] = text
  end
  return links
end

---@param links table<integer, traitlens.Link[]>
---@return traitlens.Link? link the one at or after the cursor in its row, or else the row's last
function M.at_cursor(links)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local in_row = links[row] or {}
  return vim.iter(in_row):find(function(found)
    return found.column > column
  end) or in_row[#in_row]
end

---Shows a place in the current window, and flashes its lines. CTRL-O leads back.
---@param place traitlens.Place
---@param shown integer the buffer that the profile is of
function M.go(place, shown)
  local buf = place.path == "" and shown or vim.fn.bufadd(place.path)
  vim.cmd("normal! m'")
  vim.bo[buf].buflisted = true
  vim.api.nvim_win_set_buf(0, buf)
  vim.fn.cursor(place.line, 1)
  vim.cmd("normal! ^zvzz")
  local namespace = vim.api.nvim_create_namespace("traitlens.jump")
  vim.hl.range(buf, namespace, "Visual", { place.line - 1, 0 }, { place.last - 1, 0 }, { regtype = "V", timeout = 800 })
end

return M
