// The race, sized for a phone. Each leader ends in its name, so colour is only a help.
#import "common.typ": fitted, sans

// The hues are in the order of the map's.
#let dark = (
  colours: ("ff7a66", "56b4e9", "4fcf7a", "f0e442", "b69cff", "e69f00", "6fe3da", "f08fc4").map(rgb),
  ink: rgb("dbdee1"), rule: luma(90), pack: luma(120),
)
#let light = (
  colours: ("c8371e", "0072b2", "1d7f35", "7a6f00", "6b4bd6", "b86400", "007f80", "b0407f").map(rgb),
  ink: black, rule: luma(200), pack: luma(170),
)

#let chart(race, theme, width: 234pt, height: 216pt) = box(width: width, height: height, {
  set text(size: 11pt, fill: theme.ink, font: sans)
  set par(justify: false)
  let everything = race.runners.map(runner => runner.totals).flatten()
  let low = calc.floor(calc.min(0, ..everything))
  let high = calc.ceil(calc.max(1, ..everything))
  let steps = calc.max(1, ..race.runners.map(runner => runner.totals.len() - 1))
  let gutter = 4pt + 6pt * calc.max(str(low).clusters().len(), str(high).len())
  let names = calc.min(width * 0.4, 140pt)
  let (plot-width, plot-height, row) = (width - gutter - names - 14pt, height - 46pt, 18pt)
  let x(step) = gutter + plot-width * step / steps
  let y(total) = 22pt + plot-height * (high - total) / (high - low)
  let at(dx, dy, body) = place(dx: dx, dy: dy, body)
  let stride(span, most) = {
    let round = range(9).map(power => (1, 2, 5).map(n => n * calc.pow(10, power))).flatten()
    round.find(n => span / n <= most)
  }

  at(0pt, 0pt, fitted(race.caption, width))
  let rise = stride(high - low, 6)
  for total in range(calc.ceil(low / rise) * rise, high + 1, step: rise) {
    at(gutter, y(total), line(length: plot-width, stroke: 0.4pt + theme.rule))
    at(-6pt, y(total) - 4pt, box(width: gutter + 2pt, align(right, text(10pt, str(total)))))
  }
  let games = if race.games == () { range(steps + 1) } else { race.games }
  let every = stride(games.last(), 4)
  for (step, played) in games.enumerate().dedup(key: ((_, played)) => calc.quo(played, every)) {
    at(x(step) - 16pt, y(low) + 10pt, box(width: 32pt, align(center, text(10pt, str(played)))))
  }
  for step in race.phase_ends {
    let dashed = (paint: theme.pack, thickness: 0.6pt, dash: "dashed")
    place(line(start: (x(step), y(high)), end: (x(step), y(low)), stroke: dashed))
  }

  let named = calc.min(theme.colours.len(), race.runners.len())
  let colour-of(rank) = theme.colours.at(race.runners.at(rank).colour)
  // Equal records would hide one another, so each named line is nudged by its rank.
  let points(rank) = {
    let nudge = if rank < named { (rank - named / 2) * 1.3pt } else { 0pt }
    race.runners.at(rank).totals.enumerate().map(((step, total)) => (x(step), y(total) + nudge))
  }
  for rank in range(race.runners.len()).rev() {
    let (first, ..rest) = points(rank)
    let paint = if rank < named { 1.6pt + colour-of(rank) } else { 0.8pt + theme.pack }
    place(curve(stroke: paint, curve.move(first), ..rest.map(curve.line)))
  }

  let order = range(named).sorted(key: rank => points(rank).last().at(1))
  let floor = y(high) - row
  for (place-in-order, rank) in order.enumerate() {
    let (end-x, end-y) = points(rank).last()
    let label-y = calc.min(calc.max(end-y, floor + row), y(low) - (named - 1 - place-in-order) * row)
    floor = label-y
    let colour = colour-of(rank)
    let leader = (paint: colour, thickness: 0.6pt, dash: "dotted")
    place(line(start: (end-x, end-y), end: (x(steps) + 12pt, label-y), stroke: leader))
    at(end-x - 2.5pt, end-y - 2.5pt, circle(radius: 2.5pt, fill: colour))
    at(x(steps) + 14pt, label-y - 4pt, text(fill: colour, fitted(race.runners.at(rank).name, names)))
  }
})
