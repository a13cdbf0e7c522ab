#import "/print.typ": data, cinnabar, qr

#set document(title: data.title)
#set text(font: "Noto Serif SC", size: 11pt, lang: "zh")
#set par(spacing: 0pt)
#set page(paper: "a4", flipped: true, margin: (x: 24mm, y: 21mm), background: {
  place(center + horizon, rect(width: 100% - 20mm, height: 100% - 20mm, stroke: 2.4pt + cinnabar))
  place(center + horizon, rect(width: 100% - 24mm, height: 100% - 24mm, stroke: 0.6pt + cinnabar))
})
#let small(body) = text(font: "Noto Sans SC", size: 8.5pt, fill: gray.darken(45%), body)
#let fitted(size, room, body) = text(size: size * calc.min(1, calc.max(0.35, room / calc.max(body.clusters().len(), 1))), body)

#block(width: 100%, height: 100% - 28mm, align(center + horizon, stack(
  fitted(16pt, 40, data.federation),
  9mm,
  text(size: 34pt, fill: cinnabar, tracking: 6pt, data.heading.at(0)),
  5mm,
  text(size: 14pt, fill: cinnabar, data.heading.at(1)),
  15mm,
  fitted(32pt, 20, data.name),
  ..if data.pinyin != "" { (5mm, text(size: 14pt, data.pinyin)) },
  10mm,
  data.says.join("  ·  "),
  7mm,
  text(size: 22pt, data.awarded.join("  ")),
  ..if data.event != "" { (8mm, fitted(13pt, 50, data.event)) },
  11mm,
  grid(
    columns: data.facts.len(), column-gutter: 11mm, row-gutter: 3mm,
    ..data.facts.map(pair => small(pair.at(0))), ..data.facts.map(pair => pair.at(1)),
  ),
)))

#place(bottom, grid(
  columns: (auto, 1fr, 70mm), column-gutter: 5mm, align: bottom,
  if data.qr != "" { qr(25mm) },
  stack(
    spacing: 2.6mm,
    [#small(data.number.at(0)) #data.number.at(1)], [#small(data.issued.at(0)) #data.issued.at(1)],
    ..if data.qr != "" { (small(data.scan), small(data.url)) },
  ),
  align(center, stack(spacing: 2.6mm, line(length: 100%, stroke: 0.5pt), small(data.seal))),
))
