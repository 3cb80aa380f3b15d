// Places to answer, with markers from which layout.py learns where they came to be printed.

// Goes inside a box. `inset` is that box's padding: left, top, right and bottom.
#let spot(box, kind, index: 0, digit-place: 0, inset: (0pt,) * 4) = if box != none {
  let marker = [#metadata((box: box, kind: kind, index: index, place: digit-place))<spot>]
  place(top + left, dx: -inset.at(0), dy: -inset.at(1), marker)
  place(bottom + right, dx: inset.at(2), dy: inset.at(3), marker)
}

#let tick-box(round, ..marker) = box(
  width: 9.5pt, height: 9.5pt, baseline: 1.5pt, stroke: 0.7pt, radius: if round { 50% } else { 0pt },
  ..marker,
)

#let tick-spot(label, kind, index, digit-place: 0) = tick-box(
  kind in ("one", "digit"), spot(label, kind, index: index, digit-place: digit-place),
)

#let corner-codes(codes) = context if here().page() <= codes.pages.len() {
  let corners = ((left, top), (right, top), (left, bottom), (right, bottom))
  for ((x, y), svg) in corners.zip(codes.pages.at(here().page() - 1)) {
    let inward(side) = codes.edge * if side in (left, top) { 1pt } else { -1pt }
    place(x + y, dx: inward(x), dy: inward(y), image(bytes(svg), format: "svg", width: codes.side * 1pt))
  }
}
