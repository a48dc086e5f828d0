-- A pandoc filter for papers, keys and Moodle's pages: what plain Markdown cannot say.

local NEW_PAGE = {
  latex = pandoc.RawBlock("latex", "\\newpage"),
  typst = pandoc.RawBlock("typst", "#pagebreak()"),
  -- Unlike a break that is a character, this leaves no blank page after a full one.
  docx = pandoc.RawBlock("openxml", '<w:p><w:pPr><w:pStyle w:val="Small"/><w:pageBreakBefore/></w:pPr></w:p>'),
}

-- What looks like HTML is text: x1<x2 and x2>40.
local function as_text(raw)
  return pandoc.Inlines(raw.text)
end

-- Stars after a Latin letter or a digit, and before another, multiply: 2*3*4.
local function products(inlines)
  for k = #inlines, 2, -1 do
    local stars = ({ Emph = "*", Strong = "**" })[inlines[k].t]
    if stars and pandoc.utils.stringify(inlines[k - 1]):match("[0-9A-Za-z)]$") then
      inlines[k] = pandoc.Span({ pandoc.Str(stars) } .. inlines[k].content .. { pandoc.Str(stars) })
    end
  end
  return inlines
end

-- Typst and Word would take the comma of 0{,}5 for one in a list, and put a space after it.
local function decimal_commas(formula)
  if FORMAT == "typst" or FORMAT == "docx" then
    local tex = formula.text:gsub("\\text%a*%b{}", function(words) return (words:gsub("{,}", ",")) end)
    formula.text = tex:gsub("(%d){,}%f[%d]", "%1\1"):gsub("%d+\1[%d\1]+", "\\text{%0}"):gsub("\1", ",")
  end
  return formula
end

-- A picture's title holds its width.
local function sized(image)
  image.attributes.width, image.title = image.title, ""
  return image
end

-- LibreOffice cuts off formulas unless the columns have widths. Share the page by their contents.
local function for_word(grid, small)
  local widths, total = {}, 0
  for _, row in ipairs(grid.head.rows .. grid.bodies[1].body) do
    for k, cell in ipairs(row.cells) do
      local printed = pandoc.utils.stringify(cell.contents):gsub("}{[^}]*", ""):gsub("\\%a+", "")
      widths[k] = math.max(widths[k] or 0, utf8.len((printed:gsub("[{}^_]", ""))) + 3)
      if small then
        local words = pandoc.Para(pandoc.utils.blocks_to_inlines(cell.contents) .. { pandoc.Str("\u{a0}") })
        cell.contents = { pandoc.Div(words, { ["custom-style"] = "Small" }) }
      end
    end
  end
  for _, width in ipairs(widths) do total = total + width end
  for k, width in ipairs(widths) do
    grid.colspecs[k] = { grid.colspecs[k][1], width / math.max(total, 80) }
  end
  return grid
end

-- A block runs from right to left if its first letter is Hebrew or Arabic (by its first byte).
local function directed(block)
  local leftwards = pandoc.utils.stringify(block):match("^[^A-Za-z\195-\225\227-\244]*[\214-\221]")
  if not leftwards or FORMAT == "latex" then
    return { block }
  elseif FORMAT == "typst" then
    return { pandoc.RawBlock("typst", "#[#set text(dir: rtl)"), block, pandoc.RawBlock("typst", "]") }
  end
  return { pandoc.Div(block, { dir = "rtl" }) }
end

-- The title and the first question share a page. Each later question starts one.
local function pages(document)
  local blocks, headings = pandoc.Blocks({}), 0
  for _, block in ipairs(document.blocks) do
    if block.t == "Header" and block.level == 1 then
      headings = headings + 1
      if headings > 2 and NEW_PAGE[FORMAT] then blocks:insert(NEW_PAGE[FORMAT]) end
    elseif block.t == "Table" and FORMAT == "docx" then
      block = for_word(block, document.meta.small)
    end
    blocks:extend(directed(block))
  end
  document.blocks = blocks
  return document
end

return {
  { RawInline = as_text, RawBlock = function(raw) return pandoc.Para(as_text(raw)) end },
  { Inlines = products, Math = decimal_commas, Image = sized, Pandoc = pages },
}
