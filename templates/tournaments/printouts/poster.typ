#import "/print.typ": data, paper, qr

#show: paper
#align(center + horizon, stack(
  spacing: 10mm,
  text(font: "Noto Serif SC", size: 28pt, data.title), qr(140mm), text(size: 22pt, data.subtitle), text(size: 12pt, data.url),
))
