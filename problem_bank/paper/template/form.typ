// The grid for a student's ID, and the answer form.
#import "spots.typ": *

#let pitch = 13pt
#let tiny(body) = text(size: 7pt, body)
#let digits = range(10)

#let id-grid(count) = grid(
  columns: (9pt,) + (pitch,) * count, rows: (11pt, 20pt) + (pitch,) * 10, align: center + horizon,
  [], grid.cell(colspan: count, align: left + top, box(width: 60pt, text(size: 9pt)[Student ID])),
  [], ..range(count).map(_ => align(top, rect(width: pitch, height: 16pt, stroke: 0.4pt))),
  ..digits.map(digit => (
    tiny(str(digit)), ..range(count).map(column => tick-spot("ID", "digit", digit, digit-place: column)),
  )).flatten(),
)

#let place-name(power) = if power >= 0 { "1" + "0" * power } else { "0." + "0" * (-power - 1) + "1" }

#let digit-grid(label, places) = grid(
  columns: (30pt,) + (pitch,) * 10, rows: (8pt,) + (pitch,) * places.len(), align: center + horizon,
  [], ..digits.map(digit => tiny(str(digit))),
  ..places.map(power => (
    align(right, text(size: if calc.abs(power) > 3 { 5pt } else { 7pt }, "×" + place-name(power)) + h(3pt)),
    ..digits.map(digit => tick-spot(label, "digit", digit, digit-place: power)),
  )).flatten(),
)

#let named(label, kind, names, steps) = names.enumerate().map(((index, name)) => box(grid(
  columns: calc.max(pitch, steps.at(index) * 1pt), rows: (8pt, pitch), align: center + horizon, tiny(name), tick-spot(label, kind, index),
))).join()

#let entry(answer) = block(breakable: false, above: 0pt, below: 0pt, width: 100%, inset: (y: 2.5pt), stroke: (top: 0.3pt + luma(150)), {
  set par(leading: 2pt)
  let label = pad(top: 10pt, text(size: 9pt, strong(answer.label)))
  if answer.kind == "digit" {
    grid(
      columns: (34pt, 2 * pitch, auto),
      label, named(answer.label, "sign", ("−", "∞"), (0, 0)), digit-grid(answer.label, answer.places),
    )
  } else {
    grid(columns: (34pt, 1fr), label, named(answer.label, answer.kind, answer.names, answer.steps))
  }
})

#let bubble(filled) = box(circle(radius: 4pt, stroke: 0.7pt, fill: if filled { black }), baseline: 1pt)

#let form-instructions = text(size: 9.5pt)[
  Fill bubbles completely, like this: #bubble(true). Fill one circle in a row, or every square that
  applies. For a number, fill one digit in each row: 7 is 0 in the row ×10, and 7 in the row ×1.
  Fill − as well if it is negative, and ∞ in place of digits if it is infinite. To take a bubble
  back, draw a large cross over it.
]

#let form-entries(answers) = columns(2, gutter: 16pt, answers.map(entry).join())
