// What questions, keys and solutions are built from. Every string is shown, never evaluated.

#let faint = luma(90)
#let rule = 0.5pt + luma(60)
#let shade = luma(238)
#let small(body) = text(size: 0.85em, fill: faint, body)
#let worth(points) = points + if points == "1" { " point" } else { " points" }

#let title-line(question) = block(sticky: true, below: 0.7em, width: 100%, stroke: (bottom: rule), inset: (bottom: 4pt), grid(
  columns: (1fr, auto), align: bottom, column-gutter: 1em,
  heading(level: 2, question.number + ".  " + question.title),
  worth(question.points),
))

#let blocks(items) = for item in items {
  if type(item) == str { par(item) } else {
    block(breakable: item.rows.len() > 12, {
      set text(size: 0.93em)
      table(
        columns: item.columns.len(), inset: (x: 6pt, y: 3.5pt), stroke: 0.4pt + luma(150),
        fill: (x, y) => if y == 0 { shade },
        table.header(..item.columns.map(strong)), ..item.rows.flatten(),
      )
    })
  }
}

// `zoom` is the size of one of the figure's pixels, if there is space for that.
#let drawing(figure, width, zoom: 0.75pt, height: 340pt) = {
  let zoom = calc.min(zoom, width / figure.width, height / figure.height)
  image(bytes(figure.svg), format: "svg", width: figure.width * zoom, alt: figure.alt)
}

#let tick-box(round) = box(
  width: 9.5pt, height: 9.5pt, baseline: 1.5pt, stroke: 0.7pt, radius: if round { 50% } else { 0pt },
)

#let in-a-row(options, round, gap: 1.3em) = {
  set par(leading: 0.9em)
  options.map(option => box(tick-box(round) + h(4pt) + option)).join(h(gap, weak: true) + sym.zws)
}

#let table-cell(cell) = if type(cell) == str { cell } else if "text" in cell {
  strong(cell.text)
} else {
  table.cell(inset: 0pt, {
    place(top + left, dx: 2pt, dy: 2pt, text(size: 7pt, fill: faint, cell.place))
    let options = if cell.options != () { in-a-row(cell.options, true, gap: 0.8em) }
    grid(columns: 2, align: horizon, box(height: 25pt), pad(left: 12pt, rest: 5pt, options))
  })
}

#let answer-table(answer, width, filled) = {
  let number = calc.min(62pt, (width - 60pt) / calc.max(1, answer.widths.len() - 1))
  let sizes = (text: auto, number: number, ticked: auto, written: 1fr)
  let long-text = answer.rows.any(row => row.any(cell => type(cell) == str and cell.len() > 45))
  if long-text { sizes += (text: 1fr, written: 130pt) }
  table(
    columns: answer.widths.map(kind => if filled { auto } else { sizes.at(kind) }),
    stroke: rule, inset: (x: 5pt, y: if filled { 3pt } else { 5pt }),
    align: (x, y) => horizon + if answer.widths.at(x) == "number" { center } else { left },
    fill: (x, y) => if type(answer.rows.at(y).at(x)) == str { shade },
    ..answer.rows.flatten().map(table-cell),
  )
}

#let answer-place(answer, width, filled: false) = {
  if answer.type == "table" { answer-table(answer, width, filled) }
  else if answer.type == "key" { strong(answer.text) }
  else if answer.type == "lines" { rect(width: 100%, height: 6pt + answer.lines * 22pt, stroke: rule) }
  else if answer.stacked {
    grid(
      columns: (auto, auto, 1fr), column-gutter: 5pt, row-gutter: 0.75em,
      ..answer.options.map(((option, wording)) => (
        tick-box(answer.type == "choice"), if wording == "" { grid.cell(colspan: 2, option) } else { (strong(option), wording) },
      )).flatten(),
    )
  } else { in-a-row(answer.options.map(array.first), answer.type == "choice") }
  for hint in answer.at("hints", default: ()) { block(above: 0.5em, small(hint)) }
}

// A part is never split from its answer, unless it is a table too long for any page.
#let labelled(part, body, gap: 1.2em) = block(
  breakable: part.answer.at("rows", default: ()).len() > 20, above: gap,
  grid(columns: (26pt, 1fr), strong(part.label), body),
)

#let prompt(part) = part.prompt + " " + box(small("[" + part.points + "]"))
