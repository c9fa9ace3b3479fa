// The map, on a board as wide as a phone shows a picture. Each side has a pattern and initials, so
// its colour is only a help.
#import "common.typ": fitted, sans

#let colours = (
  "f2a08f", "8fc4ec", "9fd6a4", "f2d974", "cfaee6", "f5b877", "86d9d2", "f0a9cf", "c3cc7a", "b7b3ad",
  "a9b0f2",
).map(rgb)
#let unheld = luma(246)

#let colour(side) = if side == none { unheld } else { colours.at(calc.rem(side.number, colours.len())) }

// Drawn over the colour and not with it, since PDF readers leave seams between tiles.
#let pattern(side) = {
  if side == none { return none }
  let ink = colour(side).darken(42%)
  let rule(x1, y1, x2, y2) = place(line(start: (x1, y1), end: (x2, y2), stroke: 0.9pt + ink))
  let (rising, falling) = (rule(0%, 100%, 100%, 0%), rule(0%, 0%, 100%, 100%))
  let (level, upright) = (rule(0%, 50%, 100%, 50%), rule(50%, 0%, 50%, 100%))
  let patterns = (
    rising,
    place(center + horizon, circle(radius: 1.1pt, fill: ink)),
    level,
    rising + falling,
    upright,
    place(rect(width: 50%, height: 50%, fill: ink.lighten(25%))),
    falling,
    level + upright,
  )
  let tile = patterns.at(calc.rem(side.number, patterns.len()))
  tiling(size: (6pt, 6pt), box(width: 6pt, height: 6pt, tile))
}

#let plate(body, fill: white, ..rest) = box(
  fill: fill, inset: (x: 0.12em, y: 0.16em), radius: 0.18em, ..rest, body,
)

// A side's initials and its figure. The holder's are white on black.
#let badge(side, holds: true) = box(stroke: 0.5pt, radius: 0.18em, fill: white, {
  let (paper, ink) = if holds { (black, white) } else { (luma(222), black) }
  let figure = if "figure" in side { (plate(str(side.figure)),) }
  set text(weight: "bold")
  stack(dir: ltr, plate(fill: paper, text(fill: ink, side.initials)), ..figure)
})

#let badges(site, counter) = {
  let counted = site.figures.at(counter, default: ())
  let holds(side) = site.holder != none and side.number == site.holder.number
  let holder = if counted.any(holds) or site.holder == none { counted.filter(holds) } else { (site.holder,) }
  holder.map(badge) + counted.filter(side => not holds(side)).map(badge.with(holds: false))
}

#let outline-of(site, inset: 0pt, ..style) = {
  let (w, h) = (site.width * 1pt - 2.3 * inset, site.height * 1pt - 2 * inset)
  if site.shape == "box" { return rect(width: w, height: h, radius: h / 9, ..style) }
  polygon(..style, (0pt, h / 2), (w / 4, 0pt), (0.75 * w, 0pt), (w, h / 2), (0.75 * w, h), (w / 4, h))
}

#let over(site, body) = place(
  dx: (site.x - site.width / 2) * 1pt,
  dy: (site.y - site.height / 2) * 1pt,
  box(width: site.width * 1pt, height: site.height * 1pt, align(center + horizon, body)),
)

#let shrunk(body, width) = context {
  let ratio = calc.min(1, width / calc.max(0.1pt, measure(body).width))
  scale(ratio * 100%, box(width: measure(body).width + 0.1pt, body))
}

#let face(site, counter) = context {
  let is-hex = site.shape == "hex"
  let named = site.label != site.name and site.height >= 38 and site.width >= (if is-hex { 60 } else { 50 })
  let room = site.width * (if not is-hex { 0.88pt } else if named { 0.68pt } else { 0.8pt })
  let size = 1pt * if named { calc.clamp(site.width * (if is-hex { 0.11 } else { 0.13 }), 9, 12) } else {
    calc.min(15, site.height * (if is-hex { 0.29 } else { 0.41 }))
  }
  set text(size)
  let label = plate(site.sign + text(weight: "bold", site.label))
  let in-a-row(all) = stack(dir: ltr, spacing: 1pt, ..all)
  // As many as can still be read. The list of places has them all.
  let shown = badges(site, counter)
  while shown.len() > 1 and measure(text(size, in-a-row(shown))).width * 0.8 > room { _ = shown.pop() }
  let name(lines) = {
    set par(leading: 0.3em)
    let widest = calc.max(1pt, ..site.name.split(" ").map(word => measure(text(size, word)).width))
    set text(calc.max(7pt, size * calc.min(1, (room - 4pt) / widest)))
    plate(fitted(site.name, room - 3pt, lines: lines))
  }
  let row(..all) = shrunk(in-a-row(all.pos()), room)
  let lines = if site.height >= 54 { 3 } else { 2 }
  // Beside figures, its number would be taken for one of them.
  let rows = if not named { (row(label),) + if shown != () { (row(..shown),) } } else if counter in site.figures {
    (row(label), name(lines - 1), row(..shown))
  } else { (name(lines), row(label, ..shown)) }
  stack(spacing: size * 0.16, ..rows)
}

#let road(a, b) = place(line(
  start: (a.x * 1pt, a.y * 1pt),
  end: (b.x * 1pt, b.y * 1pt),
  stroke: calc.min(2, a.width / 16) * 1pt + luma(70),
))

#let under-attack(thick) = (paint: black, thickness: thick, dash: (thick * 1.4, thick))

#let board(map) = box(width: map.width * 1pt, height: map.height * 1pt, {
  for (a, b) in map.links { road(a, b) }
  for site in map.sites {
    over(site, outline-of(site, fill: colour(site.holder), stroke: none))
    over(site, outline-of(site, fill: pattern(site.holder), stroke: 0.6pt + luma(90)))
  }
  for site in map.sites.filter(site => site.news != "") {
    let thick = calc.min(3, site.width / 14) * 1pt
    over(site, outline-of(site, inset: thick / 2, stroke: thick + black))
  }
  for site in map.sites.filter(site => site.attacked) {
    let thick = calc.min(3.5, site.width / 12) * 1pt
    over(site, outline-of(site, inset: thick / 2, stroke: thick + white))
    over(site, outline-of(site, inset: thick / 2, stroke: under-attack(thick)))
  }
  for site in map.sites { over(site, face(site, map.counter)) }
})

#let swatch(side, changed: false, body) = box(radius: 3pt, fill: colour(side), box(
  width: 34pt, height: 20pt, radius: 3pt, fill: pattern(side),
  stroke: if changed { 2.5pt } else { 0.6pt + luma(90) },
  align(center + horizon, body),
))

#let key(map) = layout(area => {
  let columns = if map.sides.all(side => side.name.len() <= 10) or map.sides.len() > 3 { 2 } else { 1 }
  let room = area.width / columns - 48pt
  let entry(sign, words, after: none) = grid(
    columns: (34pt, 1fr), gutter: 5pt, align: left + horizon, sign, fitted(words, room, lines: 2, after: after),
  )
  let entries = map.sides.map(side => {
    let held = if side.held > 0 { text(weight: "bold", " (" + str(side.held) + ")") }
    entry(swatch(if side.held > 0 { side }, badge(side, holds: side.held > 0)), side.name, after: held)
  })
  grid(columns: (1fr,) * columns, row-gutter: 4pt, ..entries)
  if map.as_table { return }
  let notes = map.signs.pairs().map(((kind, sign)) => sign + " " + fitted(kind, 150pt))
  if map.sites.any(site => site.news != "") {
    notes.push(box(width: 14pt, height: 9pt, stroke: 2.2pt) + " changed hands")
  }
  if map.sites.any(site => site.attacked) {
    notes.push(box(width: 14pt, height: 9pt, stroke: under-attack(2pt)) + " under attack")
  }
  let counted = map.sites.map(site => site.figures.at(map.counter, default: ())).flatten()
  if counted != () { notes.push(badge(counted.first(), holds: false) + " " + fitted(map.counter, 280pt)) }
  block(above: 8pt, notes.map(box).join(h(1.2em, weak: true) + sym.zws))
})

// A row for each of these places, with every counter.
#let register(sites) = for site in sites {
  let holder = site.holder
  let about = (site.kind, if site.news != "" { site.news } else if holder != none { holder.name } else { "Held by nobody" })
  if site.attacked { about.push("Under attack") }
  block(breakable: false, above: 0pt, below: 0pt, inset: (y: 5pt), stroke: (bottom: 0.4pt + luma(180)), grid(
    columns: (34pt, 1fr), gutter: 6pt,
    swatch(holder, changed: site.news != "", if holder != none { badge(holder) }),
    {
      set par(spacing: 0.5em)
      par(text(weight: "bold", site.title))
      par(about.filter(words => words != "").join(" · "))
      for (counter, sides) in site.figures {
        grid(
          columns: (1fr, 1fr), gutter: 4pt, align: horizon,
          counter, sides.map(badge.with(holds: false)).join(" "),
        )
      }
    },
  ))
}

// The names behind a big map's numbers, and the figures that it has no room for.
#let index(map) = {
  let crowded(site) = site.figures.pairs().any(((counter, sides)) => counter != map.counter or sides.len() > 1)
  let entry(site) = block(breakable: false, {
    site.title
    for (counter, sides) in if crowded(site) { site.figures } else { (:) } {
      linebreak() + text(fill: luma(90), counter) + " " + sides.map(badge.with(holds: false)).join(" ")
    }
  })
  let listed = map.sites.filter(site => site.label != site.name or crowded(site))
  grid(columns: (1fr,) * 4, gutter: 6pt, ..listed.map(entry))
}

#let lettered(body) = {
  set text(font: sans, size: 12pt)
  set par(justify: false, leading: 0.45em)
  set block(spacing: 0.5em)
  body
}

#let drawn(map) = lettered(block(width: map.width * 1pt, {
  if map.as_table { register(map.sites) } else { board(map) }
  block(above: 10pt, key(map))
}))
