// The parts of a long document as one, with its pages numbered.
#let data = json(bytes(sys.inputs.data))

#set document(title: data.title)
#set page(paper: "a4", margin: 12mm, numbering: "1 / 1")

#for part in data.parts {
  for number in range(1, part.pages + 1) {
    page(background: image(part.file, page: number))[]
  }
}
