// What every PDF shares. All text arrives in `data`, already translated.
#let data = json(bytes(sys.inputs.data))
// A long document is set in parts, and none of them knows how many pages there are.
#let is_a_part = "first_page" in data
#let first_page = data.at("first_page", default: 1)
#let cinnabar = rgb("#a8271d")

#let paper(body, flipped: false) = {
  set document(title: data.title)
  set text(font: "Noto Sans SC", size: 9.5pt, lang: "zh")
  set page(paper: "a4", flipped: flipped, margin: 16mm, footer: context text(size: 8pt, fill: gray.darken(40%))[
    #data.footer #h(1fr) #if is_a_part { here().page() + first_page - 1 } else { counter(page).display("1 / 1", both: true) }
  ])
  show heading: set text(font: "Noto Serif SC", size: 12pt)
  body
}

#let sheet(body, flipped: false) = {
  show: paper.with(flipped: flipped)
  if first_page == 1 {
    align(center, text(font: "Noto Serif SC", size: 18pt, data.title) + v(-2mm) + text(size: 10.5pt, data.subtitle))
    line(length: 100%, stroke: 1.2pt + cinnabar)
  }
  body
}

// The first row is the header.
#let ruled(columns, rows) = table(
  columns: columns, align: center + horizon, inset: (x: 3pt, y: 4.5pt), stroke: 0.4pt + gray,
  fill: (_, row) => if row == 0 { luma(240) },
  table.header(..rows.first().map(str)),
  ..rows.slice(1).flatten().map(str),
)

// Pairs of a label and its value, two pairs to a line.
#let facts(pairs) = grid(
  columns: (auto, 1fr, auto, 1fr), column-gutter: 8pt, row-gutter: 9pt,
  ..pairs.map(((name, value)) => (text(fill: gray.darken(40%), name), value)).flatten(),
)

#let qr(width) = image(bytes(data.qr), format: "svg", width: width)
