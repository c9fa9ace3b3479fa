// The chronicle, as a book on A4.
#import "common.typ": *
#import "map.typ"
#import "race.typ"

#let measure-of-page = 166mm
#let accent = rgb(data.colour).darken(25%)

#set document(title: data.title)
#set page(paper: "a4", margin: 22mm, numbering: if data.whole { "1 / 1" })
#set text(size: 11pt)
#set par(leading: 0.55em, spacing: 0.6em)
#show: wrapping
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(26pt)
#show heading.where(level: 2): set text(15pt)
#page-count

#let told(story) = {
  set par(justify: true, spacing: 0.9em)
  lines(story.split("\n").filter(line => line.trim() != ""))
}

#let cover(item) = page(numbering: none, margin: 16mm, block(
  width: 100%,
  height: 100%,
  inset: 10mm,
  stroke: 1.5pt + accent,
  align(center + horizon, {
    let size = if item.title.clusters().len() > 40 { 26pt } else { 36pt }
    text(13pt, tracking: 0.25em, fill: quiet)[THE CHRONICLE OF]
    block(above: 9mm, below: 9mm, text(size, weight: "bold", fill: accent, item.title))
    if item.photo != none { photo(item.photo, 150mm, 105mm) } else { line(length: 30%, stroke: accent) }
    if item.story != "" { block(above: 9mm, width: 135mm, text(12pt, emph(item.story))) }
    set text(14pt)
    set par(spacing: 0.9em)
    block(above: 9mm, lines(item.lines))
  }),
))

#let chapter(item) = {
  pagebreak(weak: true)
  heading(level: 1, item.title)
  block(sticky: true, above: 0.7em, below: 1em, line(length: 100%, stroke: 1pt + accent))
  lines(item.lines)
}

#let article(item) = {
  // A heading stays with its photo, and with the start of what follows.
  let leads-on = item.photo == none and (item.story != "" or item.blocks != ())
  block(above: 2em, below: 1.2em, breakable: false, sticky: leads-on, {
    if item.title != "" { heading(level: 2, item.title) }
    lines(item.lines)
    if item.small != "" { par(text(0.85em, fill: quiet, item.small)) }
    if item.photo != none {
      block(above: 1em, width: 100%, align(center, photo(item.photo, 140mm, 85mm)))
    }
  })
  told(item.story)
  if item.blocks == () { return }
  // The record stands apart from the story, and a short list stays on one page.
  block(above: 1.2em, inset: (left: 3mm, y: 1mm), stroke: (left: 1.5pt + accent.lighten(60%)), {
    set text(10pt)
    for part in item.blocks { block(above: 0.95em, breakable: part.lines.len() > 8, passage(part)) }
  })
}

// These are set like words, so those in a row make a gallery three wide.
#let framed(item) = box(width: 33%, inset: (x: 1.5mm, top: 4mm), align(center, {
  box(height: 42mm, align(bottom, photo(item.photo, 51mm, 42mm)))
  block(above: 0.7em, text(10pt, strong(item.title) + " " + text(fill: quiet, item.small)))
})) + sym.zws

#let portrait(item) = block(above: 1.3em, breakable: item.story.len() > 1200, grid(
  columns: (auto, 1fr),
  gutter: if item.photo == none { 0mm } else { 5mm },
  if item.photo != none { photo(item.photo, 55mm, 50mm) },
  {
    block(below: 0.6em, sticky: true, strong(item.title))
    if item.small != "" { block(below: 0.8em, text(0.85em, fill: quiet, item.small)) }
    told(item.story)
  },
))

#let league-table(item) = block(above: 2em, breakable: item.rows.len() > 12, {
  if item.title != "" { heading(level: 2, item.title) }
  table(
    columns: (auto, 1fr) + (auto,) * (item.columns.len() - 2),
    align: (x, _) => if x == 1 { left } else { right },
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + accent } else { 0.3pt + luma(190) }),
    table.header(..item.columns.map(strong)),
    ..item.rows.flatten(),
  )
})

#let the-map(item) = {
  let drawing = item.map
  // The largest that leaves room on the page for its key.
  let ratio = calc.min(measure-of-page / (drawing.width * 1pt), 150mm / (drawing.height * 1pt))
  block(above: 2em, breakable: drawing.as_table or drawing.sides.len() > 12, {
    heading(level: 2, item.title)
    map.lettered({
      if not drawing.as_table {
        block(above: 1em, width: 100%, align(center, scale(ratio * 100%, reflow: true, map.board(drawing))))
      }
      set text(9pt)
      if drawing.as_table { map.register(drawing.sites) }
      block(above: 1em, map.key(drawing))
    })
  })
  if drawing.as_table { return }
  block(above: 1.2em, map.lettered(text(8pt, map.index(drawing))))
}

#let the-race(item) = block(above: 2em, race.chart(item.race, race.light, width: measure-of-page, height: 85mm))

#let drawers = (
  Cover: cover, Chapter: chapter, Article: article, Portrait: portrait, Table: league-table,
  MapPage: the-map, RacePage: the-race,
)
#for item in data.items {
  let photo-alone = item.type == "Portrait" and item.story == "" and item.photo != none
  if photo-alone { framed(item) } else { drawers.at(item.type)(item) }
}
