#import "/print.typ": data, cinnabar

#set document(title: data.title)
#set text(font: "Noto Sans SC", size: 9.5pt, lang: "zh")
#set page(paper: "a4", margin: 8mm)

// Typst reads a data URL only inside an SVG.
#let portrait(url) = if url == "" { () } else {
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 30 40'><image width='30' height='40' href='" + url + "'/></svg>"
  (image(bytes(svg), format: "svg", height: 27mm),)
}

// Six to a page, to be cut along the dashes.
#grid(
  columns: (1fr, 1fr), rows: 93mm, inset: 5mm, align: center + horizon, stroke: (dash: "dashed", paint: gray, thickness: 0.4pt),
  ..data.items.map(pass => block(breakable: false, stack(
    spacing: 3.2mm,
    text(font: "Noto Serif SC", size: if data.title.clusters().len() > 40 { 7pt } else { 10.5pt }, data.title),
    text(font: "Noto Serif SC", size: 17pt, fill: cinnabar, tracking: 4pt, data.heading),
    text(font: "Noto Serif SC", size: if pass.name.clusters().len() > 9 { 13pt } else { 24pt }, pass.name),
    text(size: 11pt, pass.section + "  " + pass.of),
    stack(dir: ltr, spacing: 5mm, ..portrait(pass.portrait), image(bytes(pass.qr), format: "svg", width: 27mm)),
    pass.number + "  " + text(size: 8pt, data.hint),
    text(size: 8pt, data.facts),
  ))),
)
