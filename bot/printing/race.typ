// The race, sized for a phone. Each leader ends in its name, so colour is only a help.
#import "common.typ": fitted, sans

#let dark = (
  colours: ("56b4e9", "e69f00", "2fc99a", "f0e442", "cc79a7", "ff7a45", "a69cff", "ffffff").map(rgb),
  ink: rgb("dbdee1"), rule: luma(90), pack: luma(120),
)
#let light = (
  colours: ("0072b2", "b87400", "00835f", "7a6f00", "b0407f", "d04a00", "5b4bd6", "000000").map(rgb),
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
  for step in range(0, steps + 1, step: stride(steps, 4)).dedup(key: step => games.at(step)) {
    at(x(step) - 16pt, y(low) + 10pt, box(width: 32pt, align(center, text(10pt, str(games.at(step))))))
  }
  for step in race.phase_ends {
    let dashed = (paint: theme.pack, thickness: 0.6pt, dash: "dashed")
    place(line(start: (x(step), y(high)), end: (x(step), y(low)), stroke: dashed))
  }

  let named = calc.min(theme.colours.len(), race.runners.len())
  // Equal records would hide one another, so each named line is nudged by its rank.
  let points(rank) = {
    let nudge = if rank < named { (rank - named / 2) * 1.3pt } else { 0pt }
    race.runners.at(rank).totals.enumerate().map(((step, total)) => (x(step), y(total) + nudge))
  }
  for rank in range(race.runners.len()).rev() {
    let (first, ..rest) = points(rank)
    let paint = if rank < named { 1.6pt + theme.colours.at(rank) } else { 0.8pt + theme.pack }
    place(curve(stroke: paint, curve.move(first), ..rest.map(curve.line)))
  }

  let order = range(named).sorted(key: rank => points(rank).last().at(1))
  let floor = y(high) - row
  for (place-in-order, rank) in order.enumerate() {
    let (end-x, end-y) = points(rank).last()
    let label-y = calc.min(calc.max(end-y, floor + row), y(low) - (named - 1 - place-in-order) * row)
    floor = label-y
    let colour = theme.colours.at(rank)
    let leader = (paint: colour, thickness: 0.6pt, dash: "dotted")
    place(line(start: (end-x, end-y), end: (x(steps) + 12pt, label-y), stroke: leader))
    at(end-x - 2.5pt, end-y - 2.5pt, circle(radius: 2.5pt, fill: colour))
    at(x(steps) + 14pt, label-y - 4pt, text(fill: colour, fitted(race.runners.at(rank).name, names)))
  }
})
