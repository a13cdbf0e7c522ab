// A page for each certificate. With `text_only`, the stock already has the frame, the heading, the logo and the seal.
#import "/print.typ": data, cinnabar

#set document(title: data.heading)
#set text(font: "Noto Serif SC", size: 13pt, lang: "zh")
#set page(paper: "a4", flipped: not data.upright, margin: 26mm, background: if not data.text_only {
  place(center + horizon, rect(width: 100% - 20mm, height: 100% - 20mm, stroke: 2.4pt + cinnabar))
  place(center + horizon, rect(width: 100% - 24mm, height: 100% - 24mm, stroke: 0.6pt + cinnabar))
})
#let picture(source, width) = if source != () and not data.text_only { image(bytes(source), format: "png", width: width) }
#let logo = picture(data.logo, 24mm)
#let seal = picture(data.seal, 42mm)
#let small(body) = text(font: "Noto Sans SC", size: 9.5pt, body)
#let fitted(size, room, length) = size * calc.min(1, room / calc.max(length, 1))
#let at(where, dx: 0mm, dy: 0mm, body) = place(where, dx: dx + data.shift.at(0) * 1mm, dy: dy + data.shift.at(1) * 1mm, body)

#for (index, each) in data.pages.enumerate() {
  if index > 0 { pagebreak() }
  place(top + center, dy: -4mm, logo)
  if not data.text_only {
    let size = fitted(38pt, if data.upright { 9 } else { 14 }, data.heading.clusters().len())
    place(top + center, dy: 26mm, text(size: size, fill: cinnabar, tracking: 6pt, data.heading))
  }
  let length = each.wording.map(part => part.at(0).clusters().len()).sum()
  at(horizon + center, dy: 2mm, block(width: 100%, {
    set par(leading: 1.1em, spacing: 2em)
    show regex("[^，。\\n]{1,6}[，。]"): box // a line doesn't end inside a short phrase
    par(text(size: 21pt * calc.sqrt(fitted(1, 70, length)), for (words, is_filled) in each.wording {
      if is_filled {
        let shown = text(size: 1.3em, words)
        if words.clusters().len() > 15 { shown } else { box(inset: (x: 5pt), shown) }
      } else { words }
    }))
    // A long line breaks before the section's name, not inside it.
    let event = each.event.split(" · ").map(part => if part.clusters().len() <= 12 { box(part) } else { part }).join(" · ")
    if each.event != "" { par(text(size: fitted(13pt, 100, each.event.clusters().len()), event)) }
  }))
  at(bottom + left, grid(
    columns: 2, column-gutter: 5mm, align: bottom + left,
    if each.qr != "" { image(bytes(each.qr), format: "svg", width: 24mm) },
    stack(spacing: 3mm, small("证书编号"), small(each.number), ..if each.qr != "" { (small("扫码查验"),) }),
  ))
  place(bottom + right, dx: -14mm, dy: 6mm, seal)
  at(bottom + right, dy: -8mm, block(width: 70mm, align(center, stack(spacing: 5mm, text(size: 14pt, data.issuer), each.day))))
}
