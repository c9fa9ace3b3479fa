// Sheets on A4: boxed cards in two columns, or chapters in one.
// A part of a longer document leaves its pages for bound.typ to number.
#let data = json(bytes(sys.inputs.data))

#set document(title: data.head.title)
#set page(
  paper: "a4",
  margin: if data.cards { 12mm } else { 22mm },
  columns: if data.cards { 2 } else { 1 },
  numbering: if data.whole { "1 / 1" },
)
#set columns(gutter: 5mm)
#set text(size: if data.cards { 9.5pt } else { 11pt })
#set par(leading: 0.5em, spacing: 0.55em)
// A long unbroken name may wrap anywhere, or it would run off its card.
#show regex("[^\s\u{200b}]{24,}"): word => word.text.clusters().join(sym.zws)

#let lines(all) = for line in all { par(line) }

#let passage(part) = block(above: if part.section { 1.6em } else { 0.95em }, {
  if part.heading != "" {
    let size = if part.section { 1.15em } else { 1em }
    block(sticky: true, below: 0.55em, text(size, weight: "bold", part.heading))
  }
  lines(part.lines)
  if part.small != "" { par(text(0.85em, fill: luma(90), part.small)) }
})

#context [#metadata(counter(page).final().first()) <pages>]

#if data.first {
  place(top, float: true, scope: "parent", clearance: 1.2em, block(width: 100%, {
    block(below: 0.9em, text(20pt, weight: "bold", data.head.title))
    lines(data.head.lines)
  }))
}

#for sheet in data.sheets {
  let body = {
    if sheet.title != "" {
      block(sticky: true, text(if data.cards { 12pt } else { 16pt }, weight: "bold", sheet.title))
    }
    lines(sheet.lines)
    for part in sheet.blocks { passage(part) }
  }
  if data.cards {
    // A card is kept whole unless it is taller than its column.
    layout(area => block(
      width: 100%,
      inset: 3mm,
      radius: 1.5mm,
      stroke: 0.6pt,
      breakable: measure(body, width: area.width - 6mm).height > 230mm,
      body,
    ))
    v(2mm)
  } else {
    block(above: 2.2em, body)
  }
}
