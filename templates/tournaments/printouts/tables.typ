#import "/print.typ": data, cinnabar, first_page, ruled, paper

#show: paper
#let grey(body) = text(size: 9pt, fill: gray.darken(40%), body)

#if data.cover != none and first_page == 1 {
  page(footer: none, align(center + horizon, {
    text(font: "Noto Serif SC", size: 24pt, data.title)
    v(12mm)
    text(font: "Noto Serif SC", size: 44pt, fill: cinnabar, tracking: 10pt, data.cover.heading)
    v(2mm)
    text(size: 12pt, data.cover.status)
    v(45mm)
    set text(size: 12pt)
    grid(columns: 2, gutter: 4mm, align: (right, left), ..data.cover.facts.flatten())
  }))
  set text(size: 11pt)
  for (title, body) in data.cover.texts {
    align(center, text(font: "Noto Serif SC", size: 18pt, title))
    par(leading: 1em, body)
    v(8mm)
  }
}

#for sheet in data.tables {
  page(flipped: sheet.flipped, {
    align(center, text(font: "Noto Serif SC", size: 13pt, data.title) + v(-2mm) + text(font: "Noto Serif SC", size: 18pt, sheet.title))
    ruled(range(sheet.rows.first().len()).map(column => if column in sheet.wide { 1fr } else { auto }), sheet.rows)
    grey(sheet.note)
    if data.cover == none { block(above: 8mm, grid(columns: (1fr, 1fr), ..data.signatures.map(role => role + "："))) }
  })
}
