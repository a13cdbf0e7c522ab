#import "/print.typ": data, ruled, sheet
#show: sheet

#for paragraph in data.paragraphs { par(paragraph) }

#for (name, rows) in data.tables [
  = #name
  #ruled((auto, auto, 1fr, 1fr, auto, auto, auto), rows)
]

#v(8mm)
#align(right, data.signature.join(linebreak()))
