#import "/print.typ": data, cinnabar

#set document(title: data.title)
#set text(font: "Noto Serif SC", lang: "zh")
#set page(paper: "a4", flipped: true, margin: 0mm)

#let face(number, section) = stack(
  spacing: 6mm, text(size: 11pt, data.title), text(size: 130pt, fill: cinnabar, str(number)), text(size: 22pt, section),
)

// Two to a page. Each is cut out and folded along its middle, so that it stands and is read from both sides.
#for pair in data.items.chunks(2) {
  pagebreak(weak: true)
  grid(
    columns: (1fr, 1fr), rows: (1fr, 1fr), inset: 8mm, align: center + horizon, stroke: (dash: "dashed", paint: gray, thickness: 0.4pt),
    ..pair.enumerate().map(((x, card)) => (grid.cell(x: x, y: 0, rotate(180deg, face(..card))), grid.cell(x: x, y: 1, face(..card)))).flatten(),
  )
}
