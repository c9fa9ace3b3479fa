// Unit cards on A4, in two columns.
#import "common.typ": *

#set document(title: data.title)
#set page(paper: "a4", margin: 12mm, columns: 2, numbering: if data.whole { "1 / 1" })
#set columns(gutter: 5mm)
#set text(size: 9.5pt)
#set par(leading: 0.5em, spacing: 0.55em)
#show: wrapping
#page-count

#let head(item) = place(top, float: true, scope: "parent", clearance: 1.2em, grid(
  columns: (1fr, auto),
  gutter: 5mm,
  {
    block(below: 0.9em, text(20pt, weight: "bold", item.title))
    lines(item.lines)
  },
  if item.photo != none { photo(item.photo, 60mm, 36mm) },
))

#let blanks(all) = block(above: 0.95em, width: 100%, breakable: false, inset: (top: 2.5mm), stroke: (top: 0.3pt), {
  set text(8.5pt)
  set par(leading: 0.9em, spacing: 1em)
  let space = box.with(height: 3.4mm, baseline: 0.8mm)
  let square = space(width: 3.4mm, stroke: 0.5pt)
  let rule(width) = space(width: width, stroke: (bottom: 0.4pt))
  let ticks = all.filter(blank => blank.boxes == 1).map(blank => box(square + h(1.2mm) + blank.label))
  if ticks != () { par(ticks.join(h(4mm, weak: true) + sym.zws)) }
  let tallies = all.filter(blank => blank.boxes > 1).map(blank => (blank.label, square * blank.boxes))
  if tallies != () {
    grid(columns: 4, align: horizon, column-gutter: (1.5mm, 3mm, 1.5mm), row-gutter: 1em, ..tallies.flatten())
  }
  for blank in all.filter(blank => blank.boxes == 0) { par(blank.label + " " + rule(25mm) + sym.wj + rule(1fr)) }
})

#let card(item) = layout(area => {
  let top = grid(
    columns: (1fr, auto),
    gutter: if item.photo == none { 0mm } else { 3mm },
    {
      block(text(12pt, weight: "bold", item.title))
      lines(item.lines)
      if item.story != "" { block(above: 0.95em, emph(item.story)) }
    },
    if item.photo != none { photo(item.photo, 34mm, 34mm) },
  )
  let rules = item.blocks.map(passage).join()
  let to-mark = if item.blanks != () { blanks(item.blanks) }
  // One that may not fit its column is split, and then its blanks stay with its name.
  let long = measure(top + rules + to-mark, width: area.width - 6mm).height > 220mm
  let body = if long { top + to-mark + rules } else { top + rules + to-mark }
  block(width: 100%, inset: 3mm, radius: 1.5mm, stroke: 0.6pt, breakable: long, body)
}) + v(2mm)

#for item in data.items { (Heading: head, Card: card).at(item.type)(item) }
