import TableViews

/// One cell of a table's body or foot.
struct HTMLCell {
  /// The width of an average character. The sanitizer in Jupyter doesn't know the `ch` unit.
  private static let emsPerCharacter = 0.6
  private static let lineHeight = 1.4

  let page: Page
  let row: PageRow
  let index: Int
  /// Longer text is cut, so that one huge value can't swell a notebook.
  let longestText: Int?

  private var cell: PageCell { row.cells[index] }
  private var column: PageColumn { page.columns[index] }
  private var accent: Color { page.style.accent ?? .defaultAccent }
  private var isInOutline: Bool { index == 0 && page.structure != .flat && row.isInOutline }

  static func ems(_ count: Int, each size: Double = emsPerCharacter, plus extra: Double = 0)
    -> String
  {
    "\(((Double(count) * size + extra) * 100).rounded() / 100)em"
  }

  /// `borders` are the styles that the cell gets from its place in the table.
  func html(borders: [String]) -> String {
    let isHeader = index == 0 && !cell.text.isEmpty && (isInOutline || row.kind != .row)
    let isLabel = !cell.hasContent && column.settings.alignment == nil
    let alignment = isLabel ? .left : column.alignment
    var style = ["padding:5px 10px", "text-align:" + alignment.rawValue]
    if isInOutline {
      style[0] += " 5px " + Self.ems(row.guides.count, each: 1.3, plus: page.isFinal ? 0.77 : 0.5)
    }
    let vertical = column.settings.verticalAlignment?.rawValue ?? "baseline"
    style.append("vertical-align:\(vertical)")
    if isBold || isHeader { style.append("font-weight:\(isBold ? "bold" : "normal")") }
    if cell.look.isItalic == true { style.append("font-style:italic") }
    if column.markWidth > 1 {
      style.append("padding-right:\(Self.ems(column.markWidth, each: 0.45, plus: 0.3))")
    }
    if !wraps { style.append("white-space:nowrap") }
    return HTML.element(
      isHeader ? "th" : "td",
      [
        "scope": isHeader ? "row" : nil, "colspan": cell.span > 1 ? String(cell.span) : nil,
        "align": alignment.attribute(isHeader: isHeader),
      ], style: style + borders + colors, plainIndent + content)
  }

  /// Shows only where styles are stripped, and the padding with them.
  private var plainIndent: String {
    guard isInOutline, !row.guides.isEmpty, !cell.text.isEmpty else { return "" }
    let spaces = String(repeating: "&emsp;", count: row.guides.count)
    return HTML.element("span", style: ["display:none"], spaces)
  }

  /// Outside a cross-tab, a closed group is set as the ordinary line that it then is.
  private var isBold: Bool {
    let isClosedGroup = page.across == nil && row.kind == .group && row.isOpen != true
    return isClosedGroup ? cell.look.isBold == true : page.isBold(row, at: index)
  }

  /// Short values stay on one line, so that a wide table scrolls and is not crushed.
  private var wraps: Bool {
    if case .sparkline = cell.decoration { return false }
    if let lines = column.settings.lines { return lines > 1 }
    return cell.value?.type.isNumber != true
      && (cell.text.utf8.count > 40 || column.settings.width != nil && column.type == .text)
  }

  private var colors: [String] {
    var style: [String] = []
    if case .heat(let heat) = cell.decoration {
      style = ["background-color:\(accent.css(opacity: 0.04 + 0.56 * heat))"]
    }
    var ink = cell.look.color?.hex
    if case .badge = cell.decoration { return style }
    if let background = cell.look.background {
      style = [
        "background-color:\(background.isNamed ? background.css(opacity: 0.18) : background.hex)"
      ]
      if !background.isNamed { ink = ink ?? (background.isLight ? "#111111" : "#ffffff") }
    }
    return style + (ink.map { ["color:\($0)"] } ?? [])
  }

  private func muted(_ html: String, _ more: [String] = []) -> String {
    HTML.element("span", style: [Ink.muted, "font-weight:normal"] + more, html)
  }

  private func escaped(_ text: String) -> String {
    let text = text.cut(toScalars: longestText ?? .max)
    guard text.utf8.contains(UInt8(ascii: "\n")) else { return HTML.escape(text) }
    return TerminalText.lines(of: text).map(HTML.escape).joined(separator: "<br>")
  }

  private var content: String {
    var html = decorated + marks + bar
    if let icon = cell.look.icon { html = HTML.escape(icon) + "&nbsp;" + html }
    if row.kind == .context || row.isRemark(at: index) && !html.isEmpty { html = muted(html) }
    if index == 0, let count = page.countText(of: row) { html += " " + muted("(\(count))") }
    var detailStyle = [Ink.muted, "font-size:0.88em", "font-weight:normal"]
    if isInOutline, !cell.text.isEmpty {
      let foldMark = page.disclosureMark(of: row) ?? ""
      let mark =
        page.isFinal ? "" : HTML.foldMark(foldMark, style: ["display:inline-block", "width:1.3em"])
      html = (row.depthText.map { muted($0 + " ") } ?? "") + mark + html
      if !page.isFinal { detailStyle.append("padding-left:1.48em") }
    }
    html = sized(html)
    return html + (cell.detail.map { HTML.element("div", style: detailStyle, escaped($0)) } ?? "")
  }

  /// After a number they hang in the padding, so that the digits stay in line.
  private var marks: String {
    let marks = page.marks(of: cell)
    guard column.alignment == .right, !marks.isEmpty else { return marks }
    return HTML.element("span", style: ["display:inline-block", "width:0"], marks)
  }

  private var decorated: String {
    let text = escaped(cell.text)
    switch cell.decoration {
    case .link(let address):
      return HTML.element(
        "a", ["href": address, "rel": "noopener noreferrer"],
        style: ["color:\((cell.look.color ?? accent).hex)"], text)
    case .badge(let natural):
      let color = cell.look.background ?? cell.look.color ?? natural
      return HTML.element(
        "span",
        style: [
          "padding:1px 8px", "border-radius:10px", "font-size:0.9em", "white-space:nowrap",
          "background-color:\(color.css(opacity: 0.2))",
          "border:1px solid \(color.css(opacity: 0.55))",
        ], text)
    case .check(let isOn), .toggle(let isOn):
      var mark = cell
      mark.look.icon = nil
      let style =
        isOn ? ["color:\((cell.look.color ?? accent).hex)", "font-weight:bold"] : [Ink.muted]
      return HTML.element("span", ["title": cell.text], style: style, mark.plainText)
    case .sparkline(let line):
      // Jupyter's sanitizer drops an `svg`, but keeps one in an `img`.
      let source = HTML.dataAddress(ofSVG: line.svg(color: cell.look.color ?? accent))
      return #"<img src="\#(source)" alt="\#(text)" style="vertical-align:middle;max-width:none">"#
    case .bar, .heat, nil:
      return cell.isNull ? muted(text, ["font-style:italic"]) : text + cell.padding
    }
  }

  /// A bar after the number. A value without one gets its space, so that the numbers line up.
  private var bar: String {
    guard case .bar = column.settings.format.decoration, cell.value != nil else { return "" }
    var style = ["display:inline-block", "width:6em", "height:0.75em", "margin-left:0.6em"]
    if case .bar(let part, let isNegative) = cell.decoration {
      let fill = isNegative ? "rgba(224,62,62,0.7)" : accent.css(opacity: 0.7)
      let (start, end) = (Int(part.lowerBound * 100), Int((part.upperBound * 100).rounded(.up)))
      let track = Ink.stripe
      let stops = "\(track) \(start)%,\(fill) \(start)%,\(fill) \(end)%,\(track) \(end)%"
      style.append("background-image:linear-gradient(to right,\(stops))")
    }
    return HTML.element("span", style: style, "")
  }

  /// The content within the width and the lines that its column allows.
  private func sized(_ html: String) -> String {
    let settings = column.settings
    var style: [String] = []
    if cell.span > 1 || html.isEmpty { return html }
    if let ideal = settings.idealWidth ?? settings.width.flatMap({ $0.count == 1 ? $0.first : nil })
    {
      style = ["width:\(Self.ems(ideal))"]
    } else if let width = settings.width {
      style = [
        "min-width:\(Self.ems(width.lowerBound))", "max-width:\(Self.ems(width.upperBound))",
      ]
    } else if cell.text.utf8.count > 40, column.settings.format.decoration?.isSparkline != true {
      style = ["min-width:16em", "max-width:36em"]
    }
    if let lines = settings.lines {
      style.append("max-height:\(Self.ems(lines, each: Self.lineHeight))")
    }
    if style.isEmpty { return html }
    style += ["line-height:\(Self.lineHeight)", "overflow-wrap:anywhere"]
    style += ["overflow:hidden", "text-overflow:ellipsis"]
    if column.alignment != .left { style.append("margin-left:auto") }
    if column.alignment == .center { style.append("margin-right:auto") }
    return HTML.element("div", style: style, html)
  }
}
