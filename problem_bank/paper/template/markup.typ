// Markdown, as the tree that markup.py makes of it. Every string is shown, never evaluated.

#let rich(node) = if type(node) == str { node } else {
  let tag = node.tag
  let inside(node) = node.children.map(rich).join()
  let drawn(width) = image(bytes(node.svg), format: "svg", width: width, alt: node.text)
  // A drawing that is wider than the line is made smaller.
  let fitted(width) = layout(size => drawn(calc.min(width.to-absolute(), size.width)))
  if tag == "text" { node.text }
  else if tag == "math" {
    if node.width > 30 { box(fitted(node.width * 1em)) }
    else { box(baseline: node.depth * 1em, inset: (x: -0.04em, top: -0.25em), drawn(node.width * 1em)) }
  }
  else if tag == "display" { block(width: 100%, align(center, fitted(node.width * 1em))) }
  else if tag == "img" { box(fitted(node.width * 0.75pt)) }
  else if tag == "code" { raw(node.text) }
  else if tag == "pre" {
    let lines = node.text.trim("\n").split("\n")
    // A long or wide listing is set smaller.
    let large = lines.len() > 15 or lines.any(line => line.clusters().len() > 85)
    show raw: set text(size: 7.5pt) if large
    show raw: set par(leading: 0.45em) if large
    pad(left: 1em, raw(lines.join("\n", default: ""), block: true))
  }
  else if tag == "br" { linebreak() }
  else if tag == "hr" { line(length: 100%, stroke: 0.4pt) }
  else if tag == "ul" { list(..node.children.map(inside)) }
  else if tag == "ol" { enum(start: if node.target == "" { 1 } else { int(node.target) }, ..node.children.map(inside)) }
  else if tag == "table" {
    let rows = node.children.map(group => group.children).flatten()
    table(
      columns: rows.first().children.len(), stroke: 0.4pt + luma(130), align: horizon,
      fill: (x, y) => if y == 0 { luma(238) }, ..rows.map(row => row.children.map(inside)).flatten(),
    )
  }
  else if tag == "p" { parbreak() + inside(node) + parbreak() }
  else if tag == "h4" { block(sticky: true, strong(inside(node))) }
  else if tag == "blockquote" { pad(x: 1.5em, inside(node)) }
  else if tag == "strong" { strong(inside(node)) }
  else if tag == "em" { emph(inside(node)) }
  else if tag == "s" { strike(inside(node)) }
  else if tag == "a" and node.children.all(child => child.text != node.target) { inside(node) + " (" + node.target + ")" }
  else { inside(node) }
}
