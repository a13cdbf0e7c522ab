#import "/print.typ": data, sheet, ruled, facts, cinnabar

#show: sheet

#facts(data.facts)

#heading(level: 2, data.evidence.heading)
#data.route
#let others = data.evidence.rows.first().len() - 1
#ruled((1fr, ..range(others).map(_ => auto)), data.evidence.rows)

#grid(
  columns: (auto, 1fr), column-gutter: 6pt, row-gutter: 11pt,
  ..data.checklist.map(((met, words)) => (if met [✓] else { text(fill: cinnabar)[×] }, words)).flatten(),
)

#heading(level: 2, data.remarks.at(0))
#data.remarks.at(1)

#block(breakable: false, above: 28mm, grid(
  columns: (1fr, 1fr, 1fr), column-gutter: 12mm,
  ..data.signatures.map(role => [#line(length: 100%, stroke: 0.5pt) #role]),
))
