// What questions, keys and solutions are built from. Every string is shown, never evaluated.
#import "markup.typ": rich
#import "spots.typ": *

#let faint = luma(90)
#let rule = 0.5pt + luma(60)
#let shade = luma(238)
#let small(body) = text(size: 0.85em, fill: faint, body)
#let worth(points) = points + if points == "1" { " point" } else { " points" }

#let title-line(question) = block(
  sticky: true, below: 0.7em, width: 100%, stroke: (bottom: rule), inset: (bottom: 4pt, right: 70pt),
  {
    place(bottom + right, dx: 70pt, worth(question.points))
    heading(level: 2, question.number + ".  " + question.title)
  },
)

// A table to read. Given `widths`, in which nothing wraps, it is much quicker to lay out.
#let ruled(rows, widths, ..options) = {
  set text(size: 9.7pt)
  table(
    columns: if widths == none { rows.first().len() } else { widths.map(width => width * 1pt) },
    rows: if widths == none { auto } else { 14.5pt },
    inset: (x: 5pt, y: 4pt), stroke: 0.4pt + luma(130), ..options,
    table.header(..rows.first()), ..rows.slice(1).flatten(),
  )
}

#let blocks(items, width: 1000pt) = for item in items {
  if type(item) == str { par(item) } else if "tag" in item { block(width: 100%, rich(item)) } else {
    let widths = if item.widths != none and item.widths.sum() * 1pt <= width { item.widths }
    block(breakable: item.rows.len() > 12, ruled((item.columns, ..item.rows), widths, fill: (x, y) => if y == 0 { shade }))
  }
}

// `zoom` is the size of one of the figure's pixels, if there is space for that.
#let drawing(figure, width, zoom: 0.75pt, height: 400pt) = {
  let zoom = calc.min(zoom, width / figure.width, height / figure.height)
  image(bytes(figure.svg), format: "svg", width: figure.width * zoom, alt: figure.alt)
}

// `label` is none where the answer is not read from this place.
#let in-a-row(options, label, kind, gap: 1.05em) = {
  set par(leading: 0.9em)
  let ticks = options.enumerate().map(((index, option)) => box(tick-spot(label, kind, index) + h(4pt) + option))
  ticks.join(h(gap, weak: true) + sym.zws)
}

#let written-box(label, width, height) = rect(
  width: width, height: height, stroke: rule, inset: 0pt, spot(label, "written"),
)

#let blank-cell(cell, part) = if type(cell) == str { cell } else {
  let number = text(size: 7pt, fill: faint, cell.place)
  let label = if part != none { part + "." + cell.place }
  if cell.options == () {
    let marker = spot(label, "written", inset: (2pt, 2pt, 5pt, 18pt))
    table.cell(inset: (left: 2pt, top: 2pt, right: 5pt, bottom: 18pt), align: top + left, breakable: false, marker + number)
  } else {
    table.cell(inset: (left: 12pt, right: 5pt, y: 8pt), breakable: false, {
      place(top + left, dx: -10pt, dy: -6pt, number)
      in-a-row(cell.options, label, "one", gap: 0.8em)
    })
  }
}

#let blank-table(answer, label, width) = {
  let number = calc.min(62pt, (width - 60pt) / calc.max(1, answer.widths.len() - 1))
  let sizes = (text: auto, number: number, ticked: auto, written: 1fr)
  let long-text = answer.rows.any(row => row.any(cell => type(cell) == str and cell.len() > 45))
  if long-text { sizes += (text: 1fr, written: 130pt) }
  table(
    columns: answer.widths.map(kind => sizes.at(kind)), stroke: rule, inset: 5pt,
    align: answer.widths.map(kind => horizon + if kind == "number" { center } else { left }),
    fill: (x, y) => if type(answer.rows.at(y).at(x)) == str { shade },
    ..answer.rows.flatten().map(cell => blank-cell(cell, label)),
  )
}

#let answer-place(answer, label, width) = {
  let kind = if answer.type == "choice" { "one" } else { "any" }
  if answer.type == "table" { blank-table(answer, label, width) }
  else if answer.type == "lines" { written-box(label, 100%, 6pt + answer.lines * 22pt) }
  else if answer.stacked {
    grid(
      columns: (auto, auto, 1fr), column-gutter: 5pt, row-gutter: 0.75em,
      ..answer.options.enumerate().map(((index, (option, wording))) => (
        tick-spot(label, kind, index), if wording == "" { grid.cell(colspan: 2, option) } else { (strong(option), rich(wording)) },
      )).flatten(),
    )
  } else {
    let shown = answer.options.map(((option, wording)) => {
      if wording == "" { option } else { strong(option) + h(0.5em) + rich(wording) + h(0.8em) }
    })
    in-a-row(shown, label, kind)
  }
  for hint in answer.at("hints", default: ()) { block(above: 0.5em, small(hint)) }
}

// The answers that the letters on the answer form stand for.
#let form-lists(lists) = for (labels, options) in lists {
  block(above: 0.7em, text(size: 9.5pt, {
    emph("On the form, " + labels + ":") + h(0.8em)
    options.map(((letter, answer)) => box(strong("(" + letter + ")") + " " + answer)).join(h(1.2em, weak: true) + sym.zws)
  }))
}

// A part is never split from its answer, unless it is a table too long for any page.
// A long label, such as 1234a, is made smaller so that it stays in the margin.
#let labelled(part, body, gap: 1.2em) = block(
  breakable: part.answer.at("rows", default: ()).len() > 20, above: gap, width: 100%, inset: (left: 26pt),
  place(dx: -26pt, text(size: calc.min(1, 3.5 / part.label.len()) * 1em, strong(part.label))) + body,
)

#let rubric(part) = if part.rubric != () {
  block(above: 0.7em, grid(
    columns: (auto, 1fr, auto), column-gutter: 8pt, row-gutter: 0.6em,
    ..part.rubric.map(((letter, item, points)) => (strong(letter), rich(item), small(worth(points)))).flatten(),
  ))
}

#let prompt(part) = rich(part.prompt) + small("\u{a0}[" + part.points + "]")
