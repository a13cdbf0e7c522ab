#import "/print.typ": data, cinnabar

#set document(title: data.title)
#set text(font: "Noto Serif SC", size: 18pt, lang: "zh")
#set page(paper: "a4", flipped: true, margin: (x: 36mm, y: 30mm), background: {
  place(center + horizon, rect(width: 100% - 20mm, height: 100% - 20mm, stroke: 2.4pt + cinnabar))
  place(center + horizon, rect(width: 100% - 24mm, height: 100% - 24mm, stroke: 0.6pt + cinnabar))
})

#for award in data.items {
  pagebreak(weak: true)
  set par(spacing: 15mm)
  align(center, text(size: 42pt, fill: cinnabar, tracking: 12pt, data.heading))
  v(4mm)
  par(text(size: 28pt, award.name) + h(5mm) + text(size: 14pt, award.of))
  par(h(2em) + award.says)
  align(center, text(size: 40pt, fill: cinnabar, award.rank))
  par(h(2em) + data.closing)
  place(bottom + right, align(center, text(size: 14pt, stack(spacing: 4mm, data.issuer, data.day))))
}
