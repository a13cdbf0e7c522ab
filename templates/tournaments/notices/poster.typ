#import "/print.typ": data, cinnabar, qr

#set text(font: "Noto Sans SC", size: 11pt, lang: "zh", fill: rgb("#231f1a"))
#set page(width: 108mm, height: auto, margin: 9mm, fill: rgb("#f7f3ea"), background: place(top, rect(width: 100%, height: 3mm, fill: cinnabar)))

#align(center, {
  text(size: 10pt, fill: gray.darken(50%), data.above)
  par(leading: .5em, text(font: "Noto Serif SC", size: 21pt, fill: cinnabar, data.title))
})
#line(length: 100%, stroke: .6pt + cinnabar)
#for words in data.lines { par(spacing: .9em, words) }
#v(4mm)
#align(center, stack(spacing: 3mm, qr(46mm), text(size: 13pt, fill: cinnabar, data.call), text(size: 7pt, data.url)))
