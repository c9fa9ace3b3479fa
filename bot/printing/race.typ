// The race, sized for a phone. Each leader ends in its name, so colour is only a help.
#let data = json(bytes(sys.inputs.data))
#let (plot-width, plot-height, gutter, row) = (112pt, 170pt, 16pt, 18pt)
#let colours = ("56b4e9", "e69f00", "2fc99a", "f0e442", "cc79a7", "ff7a45", "a69cff", "ffffff").map(rgb)

#set page(width: 250pt, height: 232pt, margin: 8pt, fill: rgb("2b2d31"))
#set text(size: 11pt, fill: rgb("dbdee1"), font: "DejaVu Sans Mono")

#let games = calc.max(1, ..data.runners.map(runner => runner.totals.len() - 1))
#let top = calc.max(1, ..data.runners.map(runner => calc.ceil(runner.totals.last())))
#let x(game) = gutter + plot-width * game / games
#let y(wins) = 22pt + plot-height * (1 - wins / top)
#let at(dx, dy, body) = place(dx: dx, dy: dy, body)
#let ticks(last) = range(0, last + 1, step: calc.ceil(last / 6))

#at(0pt, 0pt, [Wins, game by game (a draw is ½)])
#for wins in ticks(top) {
  at(gutter, y(wins), line(length: plot-width, stroke: 0.4pt + luma(90)))
  at(-6pt, y(wins) - 4pt, box(width: gutter + 2pt, align(right, text(10pt, str(wins)))))
}
#for game in ticks(games) {
  at(x(game) - 12pt, y(0) + 10pt, box(width: 24pt, align(center, text(10pt, str(game)))))
}

#let named = calc.min(data.named, data.runners.len())
// Equal records would hide one another, so each named line is nudged by its rank.
#let points(rank) = {
  let nudge = if rank < named { (rank - named / 2) * 1.3pt } else { 0pt }
  data.runners.at(rank).totals.enumerate().map(((game, wins)) => (x(game), y(wins) + nudge))
}
#for rank in range(data.runners.len()).rev() {
  let (first, ..rest) = points(rank)
  let paint = if rank < named { 1.6pt + colours.at(rank) } else { 0.8pt + luma(120) }
  place(curve(stroke: paint, curve.move(first), ..rest.map(curve.line)))
}

#let order = range(named).sorted(key: rank => points(rank).last().at(1))
#let floor = y(top) - row
#for (place-in-order, rank) in order.enumerate() {
  let (end-x, end-y) = points(rank).last()
  let label-y = calc.min(calc.max(end-y, floor + row), y(0) - (named - 1 - place-in-order) * row)
  floor = label-y
  let letters = data.runners.at(rank).name.clusters()
  let name = if letters.len() > 14 { letters.slice(0, 13).join() + "…" } else { letters.join() }
  let colour = colours.at(rank)
  let leader = (paint: colour, thickness: 0.6pt, dash: "dotted")
  place(line(start: (end-x, end-y), end: (x(games) + 12pt, label-y), stroke: leader))
  at(end-x - 2.5pt, end-y - 2.5pt, circle(radius: 2.5pt, fill: colour))
  at(x(games) + 14pt, label-y - 4pt, box(width: 200pt, text(fill: colour, name)))
}
