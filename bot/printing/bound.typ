// The parts of a long document as one, with its pages numbered.
#import "common.typ": data

#set document(title: data.title)
#set page(paper: "a4", margin: 12mm, numbering: "1 / 1")

#for (at, part) in data.parts.enumerate() {
  for number in range(1, part.pages + 1) {
    let is-cover = data.cover and at == 0 and number == 1
    page(background: image(part.file, page: number), ..if is-cover { (numbering: none) })[]
  }
}
