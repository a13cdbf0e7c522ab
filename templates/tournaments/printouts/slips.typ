#import "/print.typ": data

#set document(title: data.title)
#set text(font: "Noto Sans SC", size: 9.5pt, lang: "zh")
#set page(paper: "a4", margin: 8mm)

// Ten to a page, to be cut along the dashes.
#grid(
  columns: (1fr, 1fr), rows: 56mm, inset: 4mm, stroke: (dash: "dashed", paint: gray, thickness: 0.4pt),
  ..data.items.map(slip => block(breakable: false, {
    set par(spacing: 2.2mm)
    set block(spacing: 2.6mm)
    align(center, text(size: 8pt, data.title + "  " + box(data.heading)))
    align(center, text(size: 11pt, slip.where))
    table(
      columns: (auto, auto, 1fr, 11mm, 11mm, 22mm), rows: (auto, 9mm, 9mm), align: center + horizon, inset: 3.5pt, stroke: 0.4pt,
      ..data.head, ..slip.sides.map(side => side.map(str) + ("", "", "")).flatten(),
    )
    v(1.5mm)
    data.arbiter + "："
  })),
)
