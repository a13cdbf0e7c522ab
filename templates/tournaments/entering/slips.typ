#import "/print.typ": data, cinnabar

#set document(title: data.title)
#set text(font: "Noto Sans SC", size: 8.5pt, lang: "zh")
#set page(paper: "a4", margin: 8mm)

// Ten to a page, to be cut along the dashes.
#grid(
  columns: (1fr, 1fr), rows: 56mm, inset: 5mm, align: horizon, stroke: (dash: "dashed", paint: gray, thickness: 0.4pt),
  ..data.items.map(slip => grid(
    columns: (1fr, auto), gutter: 3mm,
    stack(
      spacing: 2.6mm,
      text(fill: cinnabar, data.title) + "  " + slip.club,
      text(font: "Noto Serif SC", size: if slip.name.clusters().len() > 9 { 9pt } else { 16pt }, slip.name),
      text(size: 14pt, slip.code),
      data.hint, slip.page, slip.until,
    ),
    if slip.qr != "" { image(bytes(slip.qr), format: "svg", width: 26mm) },
  )),
)
