#import "/print.typ": data, facts, first_page, sheet, ruled

#show: sheet.with(flipped: data.rounds > 7)

#if first_page == 1 { facts(data.facts) }

// A long event is printed a few rounds at a time.
#for rounds in range(calc.max(data.rounds, 1)).chunks(15) {
  let cells(row) = rounds.map(round => row.cells.at(round, default: ""))
  set text(size: if rounds.len() > 11 { 7pt } else { 8.5pt })
  ruled(
    (auto, auto, auto, auto, ..rounds.map(_ => 1fr), auto, auto),
    ((..data.head, ..rounds.map(round => round + 1), ..data.tail), ..data.rows.map(row => row.head + cells(row) + row.tail)),
  )
}
#text(size: 8pt, data.legend)

#if data.is_last [
#if data.teams.len() > 0 { ruled((auto, auto, 1fr, auto, auto), data.teams) }

#heading(level: 2, data.remarks.at(0))
#data.remarks.at(1)

#block(breakable: false, above: 18mm, grid(
  columns: (1fr, 1fr, 1fr), column-gutter: 12mm,
  ..data.signatures.map(((role, signed)) => [#line(length: 100%, stroke: 0.5pt) #role #h(1fr) #text(size: 8pt, signed)]),
))
]
