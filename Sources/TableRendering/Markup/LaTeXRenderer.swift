import TableCore
import TableViews

/// A page as a LaTeX table. Its first line is a comment that names the packages it needs.
package struct LaTeXRenderer {
  /// Longer tables break across pages.
  private static let longestFloat = 40

  private let page: Page
  /// Whether it goes into a notebook's export, whose template has no `colortbl` and hides captions.
  private var isForExport = false
  private var packages: Set = ["booktabs"]

  private var isRuled: Bool { page.style.kind == .bordered }
  private var accent: Color { page.style.accent ?? .defaultAccent }

  package static func render(_ page: Page) throws -> String {
    var renderer = LaTeXRenderer(page: page.style.compact == .always ? page.compacted() : page)
    let lines = page.columns.isEmpty ? [] : try renderer.table()
    let needs = "% \\usepackage{\(renderer.packages.sorted().joined(separator: ","))}"
    return ([needs] + lines).joined(separator: "\n")
  }

  /// For a cell's output, which nbconvert and Quarto put in their own documents.
  static func output(_ page: Page) throws -> String {
    var renderer = LaTeXRenderer(
      page: page.style.compact == .always ? page.compacted() : page.elided())
    renderer.isForExport = true
    let title = page.caption.map { ["\\noindent\\textbf{\(escape($0))}\\par\\nopagebreak"] } ?? []
    return try (title + (page.columns.isEmpty ? [] : renderer.table())).joined(separator: "\n")
  }

  private init(page: Page) { self.page = page }

  private func rule(_ name: String) -> [String] {
    page.style.kind == .plain ? [] : [isRuled ? "\\hline" : "\\\(name)rule"]
  }

  private mutating func table() throws -> [String] {
    let edge = isRuled ? "|" : ""
    let columns = edge + page.columns.map { specification(of: $0) + edge }.joined()
    let head = rule("top") + (page.style.showsHeader ? header() + rule("mid") : [])
    var body: [String] = []
    for part in [page.leadingRows, page.rows, page.trailingRows] where !part.isEmpty {
      if !body.isEmpty { body += rule("mid") }
      for (number, row) in part.enumerated() {
        try Job.checkCancellation()
        body.append(line(of: row, isStriped: page.style.stripes == .rows && number % 2 == 1))
        if let color = row.separator, !isForExport {
          body.append("\\arrayrulecolor\(paint(color))\\hline\\arrayrulecolor{black}")
        } else if page.style.insistsOnSeparators, number < part.count - 1 {
          body.append("\\hline")
        } else if number < part.count - 1, row.isRuledOff(from: part[number + 1]) {
          body += rule("mid")
        }
      }
    }
    body += rule("bottom")
    for note in page.footnotes.lines + [page.searchLine, page.necessarySummary].compactMap(\.self) {
      body.append(
        "\\multicolumn{\(page.columns.count)}{l}{\\footnotesize \(Self.escape(note))} \\\\")
    }

    let caption = isForExport ? nil : page.caption.map { "\\caption{\(Self.escape($0))}" }
    if page.rows.count > Self.longestFloat {
      packages.insert("longtable")
      let first = caption.map { [$0 + " \\\\"] + head + ["\\endfirsthead"] } ?? []
      return ["\\begin{longtable}{\(columns)}"] + first + head + ["\\endhead"] + body + [
        "\\end{longtable}"
      ]
    }
    var tabular = ["\\begin{tabular}{\(columns)}"] + head + body + ["\\end{tabular}"]
    if page.across != nil || isForExport {
      // The data decides how many columns there are, so the table shrinks if the page is too narrow.
      packages.insert("graphicx")
      let fitting = #"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"#
      tabular = [fitting] + tabular.dropLast() + ["\\end{tabular}}"]
    }
    return caption.map { ["\\begin{table}", "\\centering", $0] + tabular + ["\\end{table}"] }
      ?? tabular
  }

  private mutating func specification(of column: PageColumn) -> String {
    guard let width = column.settings.idealWidth ?? column.settings.width?.upperBound else {
      return String(column.alignment.rawValue.prefix(1))
    }
    packages.insert("array")
    let ragged: [Alignment: String] = [
      .left: "raggedright", .center: "centering", .right: "raggedleft",
    ]
    let box: [VerticalAlignment?: String] = [.middle: "m", .bottom: "b"]
    return ">{\\\(ragged[column.alignment] ?? "")\\arraybackslash}"
      + "\(box[column.settings.verticalAlignment] ?? "p"){\(HTMLCell.ems(width))}"
  }

  private func spanning(_ text: String, _ count: Int, from start: Int, _ alignment: Alignment)
    -> String
  {
    let edges = (left: isRuled && start == 0 ? "|" : "", right: isRuled ? "|" : "")
    return
      "\\multicolumn{\(count)}{\(edges.left)\(alignment.rawValue.prefix(1))\(edges.right)}{\(text)}"
  }

  private func header() -> [String] {
    page.headerWithoutRowSpans.flatMap { row -> [String] in
      let rules = row.filter { $0.role == .heading }.map { cell in
        let columns = "{\(cell.columns.lowerBound + 1)-\(cell.columns.upperBound)}"
        return (isRuled ? "\\cline" : "\\cmidrule(lr)") + columns
      }
      return [Self.line(row.map(headerCell))] + (rules.isEmpty ? [] : [rules.joined()])
    }
  }

  private func headerCell(_ cell: HeaderCell) -> String {
    let text = Self.escape(page.label(of: cell, marksFolding: false))
    let start = cell.columns.lowerBound
    switch cell.role {
    case .blank, .corner:
      return cell.columns.count == 1 ? text : spanning(text, cell.columns.count, from: start, .left)
    case .heading:
      return spanning(text, cell.columns.count, from: start, .center)
    case .title:
      let column = page.columns[start]
      return column.headerAlignment == column.alignment
        ? text : spanning(text, 1, from: start, column.headerAlignment)
    }
  }

  private static func line(_ cells: [String]) -> String { cells.joined(separator: " & ") + " \\\\" }

  /// A colour as the commands of `xcolor` take it, mixed with white if `strength` is below 1.
  private mutating func paint(_ color: Color, strength: Double = 1) -> String {
    packages.formUnion(["xcolor", "colortbl"])
    let parts = color.channels(strength: strength)
    return "[RGB]{\(parts.map(String.init).joined(separator: ","))}"
  }

  private mutating func stripe() -> String {
    packages.formUnion(["xcolor", "colortbl"])
    return "[gray]{0.95}"
  }

  private mutating func line(of row: PageRow, isStriped: Bool) -> String {
    let fill = row.isSelected ? paint(accent, strength: 0.16) : isStriped ? stripe() : nil
    let cells = row.visibleCells.map { index in
      let (text, span) = (cell(of: row, at: index), row.cells[index].span)
      return span > 1 ? spanning(text, span, from: index, .left) : text
    }
    return filling("rowcolor", fill) + Self.line(cells)
  }

  private mutating func cell(of row: PageRow, at index: Int) -> String {
    let cell = row.cells[index]
    var text = decorated(cell)
    if !text.isEmpty {
      if page.isBold(row, at: index) { text = "\\textbf{\(text)}" }
      let isAside = row.kind == .context || cell.isNull || row.isRemark(at: index)
      if cell.look.isItalic ?? isAside { text = "\\textit{\(text)}" }
      if let color = cell.look.color { text = "\\textcolor\(paint(color)){\(text)}" }
    }
    if case let marks = page.marks(of: cell), !marks.isEmpty {
      text += "\\rlap{\(Self.escape(marks))}"
    }
    if !cell.padding.isEmpty {
      text += "\\phantom{\(cell.padding.map { $0 == "\u{2007}" ? "0" : "." }.joined())}"
    }
    if index == 0, let count = page.countText(of: row) { text += " (\(count))" }
    if let detail = cell.detail {
      let lines = TerminalText.lines(of: detail).map { "{\\footnotesize \(Self.escape($0))}" }
      let side = page.columns[index].alignment.rawValue.prefix(1)
      text =
        "\\begin{tabular}[t]{@{}\(side)@{}}\(([text] + lines).joined(separator: "\\\\"))\\end{tabular}"
    }
    if index == 0, row.level > 0, !text.isEmpty {
      let depth = row.depthText.map { Self.escape($0) + " " } ?? ""
      text = "\\hspace*{\(row.guides.count)em}" + depth + text
    }

    var fill = page.style.stripes == .columns && index % 2 == 1 ? stripe() : nil
    if case .heat(let heat) = cell.decoration { fill = paint(accent, strength: 0.04 + 0.56 * heat) }
    if let color = cell.look.background { fill = paint(color, strength: color.isNamed ? 0.18 : 1) }
    return filling("cellcolor", fill) + text
  }

  private func filling(_ command: String, _ color: String?) -> String {
    isForExport ? "" : color.map { "\\\(command)\($0)" } ?? ""
  }

  private mutating func decorated(_ cell: PageCell) -> String {
    let text = Self.escape(cell.plainText.cut(toScalars: isForExport ? 200 : .max))
    switch cell.decoration {
    case .link(let address):
      packages.insert("hyperref")
      let target = address.map { "#%&".contains($0) ? "\\\($0)" : String($0) }.joined()
      return "\\href{\(target)}{\(text)}"
    case .badge(let color):
      return "\\colorbox\(paint(cell.look.color ?? color, strength: 0.2)){\(text)}"
    case .check(let isOn), .toggle(let isOn):
      packages.insert("amssymb")
      if case .toggle = cell.decoration { return isOn ? "$\\boxtimes$" : "$\\square$" }
      return isOn ? "$\\checkmark$" : "$\\cdot$"
    case .bar(let part, _):
      let (start, end) = (Int(part.lowerBound * 50), Int(part.upperBound * 50))
      let bar = "\\textcolor\(paint(accent, strength: 0.5)){\\rule{\(end - start)pt}{1.4ex}}"
      return "\(text) \\makebox[50pt][l]{\\hspace*{\(start)pt}\(bar)}"
    case .sparkline(let line):
      let width = (500 / Double(max(1, line.heights.count))).rounded() / 10
      let bars = line.heights.map { height in
        "\\rule{\(width)pt}{\(height.map { 1 + Int($0 * 7) } ?? 0)pt}"
      }
      return "\\textcolor\(paint(cell.look.color ?? accent)){\(bars.joined())}"
    case .heat, nil:
      return text
    }
  }

  private static let replacements: [Unicode.Scalar: String] = [
    "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}",
    "<": "\\textless{}", ">": "\\textgreater{}", "|": "\\textbar{}", "`": "\\textasciigrave{}",
    // After the end of a row, these would be read as its arguments.
    "[": "{[}", "]": "{]}", "*": "{*}",
    "\n": " ", "\r": " ", "\t": " ", "\u{A0}": "~", "\u{202F}": "\\,", "−": "$-$",
    "↑": "$\\uparrow$", "↓": "$\\downarrow$", "›": "/", "…": "\\ldots{}",
    "˒": "\\textsuperscript{,}",
  ]

  static func escape(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if let replacement = replacements[scalar] {
        result += replacement
      } else if let digit = Footnotes.superscripts.firstIndex(of: Character(scalar)) {
        result += "\\textsuperscript{\(digit)}"
      } else if "{}$&#%_".unicodeScalars.contains(scalar) {
        result += "\\\(scalar)"
      } else if TerminalText.visible(scalar) != scalar {
        result += "?"
      } else {
        // Doubled, these would join into a dash or a quotation mark.
        if "-',".unicodeScalars.contains(scalar), result.unicodeScalars.last == scalar {
          result += "{}"
        }
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }
}
