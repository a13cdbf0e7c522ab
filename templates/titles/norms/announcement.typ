#import "/print.typ": data, sheet, ruled, facts, qr, cinnabar

#show: sheet

#if data.replaced != "" { text(fill: cinnabar, size: 12pt, data.replaced) }
#grid(columns: (1fr, auto), column-gutter: 6mm, align: horizon, facts(data.facts), if data.qr != "" { qr(20mm) })

#heading(level: 2, data.scores.heading)
#let counts = data.scores.rows.first().len() - 4
#ruled((auto, auto, auto, auto, ..range(counts).map(_ => 1fr)), data.scores.rows)
#text(size: 8pt, data.note)

#heading(level: 2, data.entries.heading)
#ruled((10mm, 2fr, 1fr, 2fr, 1fr), data.entries.rows)
