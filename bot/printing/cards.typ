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

#let to-tick(label, boxes) = box({
  label + h(1.5mm)
  let square = box(width: 3.6mm, height: 3.6mm, baseline: 0.8mm, stroke: 0.5pt)
  if boxes == 0 { box(width: 14mm, height: 3.6mm, baseline: 0.8mm, stroke: (bottom: 0.5pt)) }
  range(boxes).map(_ => square).join(h(0.8mm))
})

#let card(item) = {
  let body = {
    grid(
      columns: (1fr, auto),
      gutter: if item.photo == none { 0mm } else { 3mm },
      {
        block(text(12pt, weight: "bold", item.title))
        lines(item.lines)
      },
      if item.photo != none { photo(item.photo, 34mm, 34mm) },
    )
    if item.story != "" { block(above: 0.95em, emph(item.story)) }
    for part in item.blocks { passage(part) }
    if item.boxes != () {
      block(above: 0.95em, width: 100%, breakable: false, inset: (top: 2mm), stroke: (top: 0.3pt), {
        set par(leading: 0.8em)
        item.boxes.map(row => to-tick(..row)).join(h(4mm, weak: true) + sym.zws)
      })
    }
  }
  // A card is kept whole unless it is taller than its column.
  layout(area => block(
    width: 100%,
    inset: 3mm,
    radius: 1.5mm,
    stroke: 0.6pt,
    breakable: measure(body, width: area.width - 6mm).height > 220mm,
    body,
  ))
  v(2mm)
}

#for item in data.items { (Heading: head, Card: card).at(item.type)(item) }
