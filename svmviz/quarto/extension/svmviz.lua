-- Turns `scene` and `points` blocks into figures. The command `svmviz quarto --render` makes them.

local STILLS = { latex = "pdf", typst = "png", docx = "png", pptx = "png", odt = "png" }
local NOTATION = { "objective", "margin", "width", "symbols" }
local TICKS = { ["☐"] = "- [ ] ", ["☒"] = "- [x] " }
-- A browser runs no module in a page that is opened from disk.
local FROM_DISK = [[<script>
if (location.protocol === "file:") addEventListener("DOMContentLoaded", () => {
  for (const figure of document.querySelectorAll("svm-figure")) {
    const note = figure.appendChild(document.createElement("small"));
    note.textContent = "This is a still, as the page was opened from disk. It is live on a web host, or with quarto preview.";
  }
});
</script>
<style>
svm-figure { display: block; }
svm-figure:not(:defined) > img { max-width: 100%; }
.reveal svm-figure:not(:defined) > img { max-height: 400px; }
svm-figure > small { display: block; font-size: 13px; opacity: 0.7; }
@media print { svm-figure > small { display: none; } }
</style>]]

local function kind_of(block)
  if not block or block.t ~= "CodeBlock" then return nil end
  for _, kind in ipairs({ "scene", "points" }) do
    if block.classes:includes(kind) then return kind end
  end
end

local function fail(message)
  io.stderr:write("svmviz: " .. message .. "\n")
  os.exit(1)
end

local function markdown(blocks)
  -- Pandoc takes \val{…} for raw TeX, and would write it between backticks.
  local document = pandoc.Pandoc(blocks):walk({
    RawInline = function(raw) return raw.format == "tex" and pandoc.RawInline("markdown", raw.text) or nil end,
    RawBlock = function(raw) return raw.format == "tex" and pandoc.RawBlock("markdown", raw.text) or nil end,
  })
  return pandoc.write(document, "markdown-smart-simple_tables-multiline_tables-grid_tables", { wrap_text = "none" })
end

local function tick_of(item)
  local first = item[1] and item[1].content and item[1].content[1]
  return first and first.t == "Str" and TICKS[first.text]
end

-- A list of choices as a deck writes it, and as it is printed: with no answer ticked.
local function choices_in(block)
  if not block or block.t ~= "BulletList" or not tick_of(block.content[1]) then return nil end
  local lines, printed = {}, {}
  for k, item in ipairs(block.content) do
    local words = pandoc.Inlines(item[1].content):clone()
    if tick_of(item) then words:remove(1) end
    printed[k] = { pandoc.Plain(words) }
    lines[k] = (tick_of(item) or "- [ ] ") .. markdown(printed[k])
  end
  return table.concat(lines), pandoc.OrderedList(printed, pandoc.ListAttributes(1, "UpperAlpha"))
end

-- Puts a numbered Div in the place of each figure's blocks, and notes them in `figures`.
local function gathered(blocks, figures)
  local kept, k = pandoc.Blocks({}), 1
  while k <= #blocks do
    if kind_of(blocks[k]) then
      local figure = { id = "", attributes = {}, parts = {} }
      figure.parts.choices, figure.choices = choices_in(kept[#kept])
      if figure.choices then kept:remove() end
      -- Points belong to the scene before them, and so does a scene after points that have none.
      while kind_of(blocks[k]) and not figure.parts[kind_of(blocks[k])] do
        figure.parts[kind_of(blocks[k])] = blocks[k].text
        figure.id = figure.id ~= "" and figure.id or blocks[k].identifier
        for name, value in pairs(blocks[k].attributes) do figure.attributes[name] = value end
        k = k + 1
      end
      if blocks[k] and blocks[k].t == "Div" and blocks[k].classes:includes("solution") then
        figure.parts.solution = markdown(blocks[k].content)
        k = k + 1
      end
      figure.parts.id = figure.id
      figures:insert(figure)
      kept:insert(pandoc.Div({}, pandoc.Attr("", { "svmviz-figure" }, { number = tostring(#figures) })))
    else
      kept:insert(blocks[k])
      k = k + 1
    end
  end
  return kept
end

local function figure_in(div, figures)
  return div.classes:includes("svmviz-figure") and figures[tonumber(div.attributes.number)] or nil
end

local function rendered(request)
  local python = os.getenv("QUARTO_PYTHON")
  local command, arguments = "svmviz", { "quarto", "--render" }
  if python then command, arguments = python, { "-m", "svmviz", "quarto", "--render" } end
  local ran, output = pcall(pandoc.pipe, command, arguments, quarto.json.encode(request))
  local reply = ran and quarto.json.decode(output)
    or { error = "The command cannot be run. Put svmviz on the PATH, or set QUARTO_PYTHON to its Python." }
  if reply.error then fail(reply.error) end
  return reply
end

-- The document's own words stay as they are when a figure turns to another problem.
local function refuse_value(element)
  local value = element.text:match("\\val%b{}")
  if value then fail(value .. " works only in a “::: solution” right after a figure's blocks.") end
end

local function figure_blocks(figure, made, live)
  local attributes = figure.attributes
  local caption = attributes["fig-cap"] and pandoc.read(attributes["fig-cap"]).blocks or {}
  pandoc.mediabag.insert(made.name, made.type, quarto.base64.decode(made.still))
  local size = { ["fig-alt"] = attributes["fig-alt"] or made.alt, width = attributes.width }
  local blocks = pandoc.Blocks({})
  if live then
    local height = tonumber(attributes.height)
    blocks:insert(pandoc.Plain({
      pandoc.RawInline("html", height and ('<svm-figure style="height: %dpx">'):format(height // 1) or "<svm-figure>"),
      pandoc.Image({}, made.name, "", pandoc.Attr("", { "nostretch", "nolightbox" }, size)),
      pandoc.RawInline("html", made.script .. "</svm-figure>"),
    }))
  else
    if not (size.width or quarto.doc.is_format("pptx")) then size.width = "85%" end
    blocks:insert(pandoc.Para({ pandoc.Image({}, made.name, "", pandoc.Attr("", {}, size)) }))
  end
  if #caption > 0 and not live then
    -- Only this form is a figure with a caption in every format.
    local image = blocks[1].content[1]
    image.caption = caption[1].content
    local whole = { long = { pandoc.Plain(caption[1].content) } }
    blocks = pandoc.Blocks({ pandoc.Figure({ pandoc.Plain({ image }) }, whole, pandoc.Attr(figure.id)) })
  elseif #caption > 0 or figure.id ~= "" then
    blocks = pandoc.Blocks({ pandoc.Div(blocks .. caption, pandoc.Attr(figure.id)) })
  end
  if figure.choices then
    blocks:insert(1, live and pandoc.Div({ figure.choices }, pandoc.Attr("", { "svm-still-only" })) or figure.choices)
  end
  return blocks
end

function Pandoc(document)
  local found, figures = pandoc.List(), pandoc.List()
  document = document:walk({ Blocks = function(blocks) return gathered(blocks, found) end })
  if #found == 0 then return nil end
  document:walk({ RawInline = refuse_value, RawBlock = refuse_value, Math = refuse_value })
  -- A scene keeps the one before it, so they are needed in the order of the text.
  document:walk({
    Div = function(div)
      if figure_in(div, found) then figures:insert(figure_in(div, found)) end
    end,
  })

  local options, live = document.meta.svmviz or {}, quarto.doc.is_format("html:js")
  local site = options.site and pandoc.utils.stringify(options.site):gsub("/*$", "/", 1)
  local request = { still = "svg", notation = {}, files = live and not site, folder = pandoc.path.directory(quarto.doc.input_file) }
  request.figures = figures:map(function(figure) return figure.parts end)
  for format, kind in pairs(STILLS) do
    if quarto.doc.is_format(format) then request.still = kind end
  end
  for _, name in ipairs(NOTATION) do
    request.notation[name] = options[name] and pandoc.utils.stringify(options[name]) or ""
  end
  local reply = rendered(request)
  for k, figure in ipairs(figures) do figure.made = reply.figures[k] end

  if site and live then
    local address = site:gsub('[&"<]', { ["&"] = "&amp;", ['"'] = "&quot;", ["<"] = "&lt;" })
    quarto.doc.include_text("in-header", '<script type="module" src="' .. address .. 'svmviz.js"></script>')
  elseif live then
    local script = { path = reply.script, attribs = { type = "module" } }
    quarto.doc.add_html_dependency({ name = "svmviz", version = "1.0.0", scripts = { script }, resources = reply.resources })
  end
  if live then
    quarto.doc.include_text("in-header", FROM_DISK)
    quarto.doc.include_text("in-header", "<style>@media screen { .svm-still-only:has(+ svm-figure[live], + * svm-figure[live]) { display: none; } }</style>")
  end
  return document:walk({
    Div = function(div)
      local figure = figure_in(div, found)
      return figure and figure_blocks(figure, figure.made, live)
    end,
  })
end
