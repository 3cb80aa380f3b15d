// A paper, its key or its solutions. All content arrives as JSON, from content.py.
#import "form.typ": form-entries, form-instructions, id-grid
#import "pieces.typ": *

#let booklet = json(bytes(sys.inputs.booklet))
#let codes = json(bytes(sys.inputs.codes))
#let (page-width, page-height) = if booklet.size == "letter" { (8.5in, 11in) } else { (210mm, 297mm) }
#let margin = 19mm
#let (width, height) = (page-width - 2 * margin, page-height - 2 * margin)
#let is-exam = booklet.code != ""
#let whose = (booklet.student, if booklet.version != "" { "Version " + booklet.version }).filter(
  text => text not in ("", none),
).join(" · ", default: "")

#set document(title: booklet.title, date: none)
#set text(font: "Libertinus Serif", size: 11pt, lang: "en", hyphenate: false)
#set par(spacing: 0.8em, leading: 0.55em)
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 12pt)
#set page(width: page-width, height: page-height, margin: margin, background: corner-codes(codes), footer: pad(x: 8pt, {
  set text(size: 9pt, fill: faint)
  grid(
    columns: (1fr, auto, 1fr), align: (left, center, right), column-gutter: 1em,
    whose + if codes.copy > 0 [ · Copy #codes.copy],
    if is-exam [Code #text(font: "DejaVu Sans Mono", size: 8pt, booklet.code)],
    context [Page #counter(page).display() of #counter(page).final().first()],
  )
}))

#let masthead(suffix) = block(below: 1.3em, {
  grid(
    columns: (1fr, auto), align: bottom, column-gutter: 1em,
    heading(level: 1, booklet.title + suffix), text(size: 13pt, whose),
  )
  if booklet.subtitle != "" { par(booklet.subtitle) }
})

// The student's name and ID, above `body`. The grid for the ID stands beside both.
#let identified(body, with-grid) = {
  let line(value) = box(width: 100%, height: 22pt, stroke: (bottom: rule), inset: (bottom: 3pt), align(bottom, value))
  if with-grid and booklet.student == "" and booklet.id_digits > 0 {
    grid(columns: (1fr, auto), column-gutter: 16pt, {
      grid(columns: (auto, 1fr), column-gutter: 8pt, align: bottom, [Name], line(booklet.name))
      par[Write the digits of your ID in the grid, from the left, and fill the circle below each.]
      body
    }, id-grid(booklet.id_digits))
  } else {
    grid(
      columns: (auto, 2fr, auto, calc.max(1, booklet.student.len() / 14) * 1fr),
      column-gutter: 8pt, align: bottom,
      [Name], line(booklet.name), [Student ID], line(booklet.student),
    )
    v(0.6em)
    body
  }
}

#let cover = {
  identified({
    if booklet.instructions != "" { par(booklet.instructions) }
    par[
      #if booklet.form [
        *Give your answers on the answer form at the end.* Where the form has a
        question, its boxes on these pages are only for working.
      ] else [Only what is in the answer boxes is marked; use the space around them for working.]
      Tick one #tick-box(true) circle, or every #tick-box(false) square that applies: wrong ticks
      count against right ones. Give a number as a fraction or to two decimal places (below 0.1, two
      significant figures), unless the question says otherwise.
      Write _none_ for an empty list. Each part's points are in brackets.
    ]
  }, not booklet.form)
  let columns = booklet.questions + (("Total", booklet.total),)
  for row in columns.chunks(calc.ceil(columns.len() / calc.ceil(columns.len() / 18))) {
    table(
      columns: (50pt, ..row.map(((name, _)) => if name == "Total" { 1.4fr } else { 1fr })),
      align: center + horizon, stroke: rule,
      rows: (15pt, 15pt, 20pt), fill: (x, y) => if y == 0 { shade }, inset: 0pt,
      [Question], ..row.map(array.first), [Points], ..row.map(array.last), [Mark],
    )
  }
}

// A tall, narrow figure stands beside the statement, and any other below it.
#let setting(question, zoom) = {
  let figure = question.figure
  if figure == none { blocks(question.statement) } else if figure.beside {
    let taken = figure.width * zoom
    let statement = blocks(question.statement, width: width - taken - 14pt)
    grid(columns: (1fr, taken), column-gutter: 14pt, statement, drawing(figure, width, zoom: zoom))
  } else {
    blocks(question.statement)
    align(center, drawing(figure, width, zoom: zoom))
  }
}

#let asked(question, zoom) = {
  title-line(question)
  setting(question, zoom)
  for part in question.parts {
    labelled(part, (if part.answer.type == "number" {
      place(right, dy: -7pt, written-box(part.spot, 90pt, 25pt))
      pad(right: 102pt, bottom: 11pt, prompt(part))
    } else {
      block(sticky: true, below: 0.7em, prompt(part))
      answer-place(part.answer, part.spot, width - 26pt)
    }) + form-lists(part.lists))
  }
}

// The question with its figure as large as leaves it on one page, and the height that is left over.
#let fitted(question) = {
  // With no cover to fill the first page, the first question must fit under the title.
  let height = height - if question.number == str(booklet.first_number) and not is-exam { 50pt } else { 0pt }
  let spare = height - question.at-most * 1pt
  if spare > question.room * 1cm + 1pt { return (asked(question, 0.75pt), spare) }
  for zoom in if question.figure == none { (0.75pt,) } else { (0.75pt, 0.66pt, 0.58pt, 0.5pt) } {
    let body = asked(question, zoom)
    spare = height - measure(body, width: width).height
    if spare > 1pt { return (body, spare) }
  }
  (asked(question, 0.75pt), 0pt)
}

// A question that fits on a page stays on one. A longer one starts a page and breaks between parts.
#let questions(items) = {
  masthead("")
  if is-exam { cover }
  for question in items {
    v(1.4em, weak: true)
    context {
      let (body, spare) = fitted(question)
      if spare > 1pt {
        block(breakable: false, width: 100%, inset: (bottom: calc.min(question.room * 1cm, spare - 1pt)), body)
      } else {
        if question.number != str(booklet.first_number) or is-exam { colbreak(weak: true) }
        body
      }
    }
    v(1fr)
  }
  if is-exam { place(bottom + center, dy: 11pt, small(if booklet.form [End of the questions] else [End of the paper])) }
}

#let key(items) = {
  masthead(": key")
  set text(size: 10pt)
  show heading.where(level: 2): set text(size: 10.5pt)
  for question in items {
    block(breakable: question.parts.len() > 20, above: 1.2em, {
      title-line(question)
      if question.source != "" { par(small(question.source)) }
      for part in question.parts {
        let keys = part.answer.keys
        if part.answer.numbered {
          keys = keys.enumerate(start: 1).map(((place, key)) => "(" + str(place) + ")\u{a0}" + key)
        }
        labelled(part, gap: 0.65em, keys.join("\u{2003} ") + h(1fr) + small("\u{2003}[" + part.points + "]") + rubric(part))
      }
      if question.solution != () { pad(left: 26pt, blocks(question.solution)) }
    })
  }
}

#let swatch(look) = box({
  let dash = if look.dashes != "none" { "densely-dashed" }
  let stroke = (paint: rgb(look.stroke), thickness: look.width * 0.4pt, dash: dash)
  box(width: 7pt, height: 7pt, baseline: 0.5pt, fill: rgb(look.fill), stroke: stroke)
  h(3pt) + look.text
})

#let gallery(figures) = if figures != () {
  let across = if figures.len() > 1 and figures.all(figure => figure.width <= 560) { 2 } else { 1 }
  for row in figures.chunks(across) {
    block(breakable: false, grid(columns: (1fr,) * row.len(), align: center + bottom, column-gutter: 10pt, ..row.map(figure => {
      drawing(figure, (width - 10pt) / across, zoom: 0.62pt)
      if figure.caption != "" {
        block(above: 0.4em, small((figure.caption, ..figure.legend.map(swatch)).join(h(0.8em) + sym.zws)))
      }
    })))
  }
}

#let solutions(items) = {
  masthead(": solutions")
  set text(size: 10pt)
  for question in items {
    v(2em, weak: true)
    let long = question.at-most * 1pt > height / 2
    block(breakable: long, sticky: not long, title-line(question) + blocks(question.statement))
    gallery(question.figures)
    for part in question.parts {
      labelled(part, gap: 0.8em, if part.answer.type == "key" {
        prompt(part) + h(0.6em) + strong(part.answer.text)
        for (option, wording) in part.worded { block(above: 0.5em, small(option + ": " + rich(wording))) }
        rubric(part)
      } else {
        block(sticky: true, below: 0.6em, prompt(part))
        ruled(part.answer.rows, part.answer.widths, fill: (x, y) => if part.answer.given.at(y).at(x) { shade })
      })
    }
    if question.solution != () { block(sticky: true, above: 1em, emph[Working]) }
    blocks(question.solution)
  }
}

#for section in booklet.sections {
  pagebreak(weak: true)
  (questions: questions, key: key, solutions: solutions).at(section.type)(section.questions)
}

#if booklet.form_answers != () {
  pagebreak(to: "odd")
  masthead(": answer form")
  identified(par(form-instructions), true)
  form-entries(booklet.form_answers)
}
#place[#metadata(none)<end>]
