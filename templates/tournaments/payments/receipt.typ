#import "/print.typ": data, sheet

#show: sheet
#set text(size: 11pt)

#table(
  columns: (auto, 1fr), align: horizon, inset: 8pt, stroke: 0.4pt + gray,
  fill: (column, _) => if column == 0 { luma(240) },
  ..data.facts.flatten(),
)
