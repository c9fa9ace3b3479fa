// What the templates share.
#let data = json(bytes(sys.inputs.data))

// The one such font that comes with Typst, so that it is the same on every host.
#let sans = "DejaVu Sans Mono"
#let quiet = luma(90)

// A long unbroken name may wrap anywhere, or it would run off its page.
#let wrapping(body) = {
  show regex("[^\s\u{200b}]{24,}"): word => word.text.clusters().join(sym.zws)
  body
}

// Words in so many lines of a width, ending in an ellipsis if there is no room for them all.
#let fitted(words, width, lines: 1, after: none) = context {
  let letters = words.clusters()
  let cut(n) = {
    let kept = letters.slice(0, n).join(default: "").trim()
    // A word that is wider than the line has to break somewhere.
    let parts = kept.split(" ").map(word => {
      if measure(word).width > width { word.clusters().join(sym.zws) } else { word }
    })
    parts.join(" ") + if n < letters.len() { "…" } + after
  }
  if measure(cut(letters.len())).width <= width { return cut(letters.len()) }
  let tallest = measure(range(lines).map(_ => [X]).join(linebreak())).height + 0.3em.to-absolute()
  let (fits, too-many) = (0, letters.len() + 1)
  while too-many - fits > 1 {
    let n = calc.quo(fits + too-many, 2)
    if measure(cut(n), width: width).height <= tallest { fits = n } else { too-many = n }
  }
  box(width: width, cut(fits))
}

#let lines(all) = for line in all { par(line) }

#let passage(part) = block(above: if part.section { 1.6em } else { 0.95em }, {
  if part.heading != "" {
    let size = if part.section { 1.15em } else { 1em }
    block(sticky: part.section or part.lines != (), below: 0.55em, text(size, weight: "bold", part.heading))
  }
  lines(part.lines)
  if part.small != "" { par(text(0.85em, fill: quiet, part.small)) }
})

// As large as fits, and never cropped.
#let photo(picture, width, height) = {
  let ratio = calc.min(width / picture.width, height / picture.height)
  image(picture.file, width: picture.width * ratio, height: picture.height * ratio)
}

// For bound.typ, which numbers the pages of a document that was set in parts.
#let page-count = context [#metadata(counter(page).final().first()) <pages>]
