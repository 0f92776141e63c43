import Foundation

extension Chart {
  /// The chart for a terminal `width` columns wide. Series differ by glyph, so it needs no colour.
  package func text(width: Int) -> String {
    let width = min(max(width, 30), 100)
    let hasHeading = [.bar, .histogram, .box].contains(kind) || facetTitle != nil
    let heading = hasHeading ? subject + (facetTitle.map { ", for each \($0)" } ?? "") : nil
    var lines = (title ?? heading).map { [$0] } ?? []
    lines += legend(kind == .bar || kind == .histogram ? Self.fills : Self.dots, width: width)
    for panel in panels {
      lines += (panel.title.map { ["", $0] } ?? []) + self.lines(of: panel, width: width)
    }
    let fitted = lines.map { TerminalText.truncated(TerminalText.safe($0), to: width) }
    return (fitted + footnotes.map(TerminalText.safe)).joined(separator: "\n")
  }

  private func lines(of panel: Panel, width: Int) -> [String] {
    let y = panel.y
    switch panel.marks {
    case .bars(let bars, let isStacked):
      return barLines(x.categories, bars, y, isStacked: isStacked, width: width)
    case .bins(let counts, let edges):
      let bars = counts.map {
        $0.map { Bar(value: Double($0), label: TickLabel.amount(Double($0))) }
      }
      return barLines(x.binLabels(edges), bars, y, isStacked: true, width: width)
    case .lines(let series): return plotLines(series, y, width: width)
    case .areas(let series, _): return plotLines(series.map { [$0] }, y, width: width)
    case .points(let series): return plotLines(series.map { $0.map { [$0] } }, y, width: width)
    case .boxes(let series): return boxLines(series, y, width: width)
    }
  }

  /// A line for each box, with its median's label at the end.
  private func boxLines(_ boxes: [[Box?]], _ y: Scale, width: Int) -> [String] {
    let labels = x.categories.map { TerminalText.truncated(TerminalText.safe($0), to: width / 3) }
    let labelWidth = labels.map { TerminalText.width(of: $0) }.max() ?? 0
    let room = max(
      5, width - labelWidth - 4 - (boxes.joined().compactMap { $0?.medianLabel.count }.max() ?? 0))
    func place(_ value: Double) -> Int { y.extent.slot(of: value, among: room) }
    return labels.indices.flatMap { category in
      boxes.enumerated().map { series, row in
        let start =
          TerminalText.fencingRightToLeft(
            Self.padding(series == 0 ? labels[category] : "", to: labelWidth)) + " │"
        guard let box = row[category] else { return start }
        var cells = [Character](repeating: " ", count: room)
        for outlier in box.outliers { cells[place(outlier)] = "·" }
        for (range, glyph) in [(box.whiskers, Character("─")), (box.quartiles, "▒")] {
          for cell in place(range.lowerBound)...place(range.upperBound) { cells[cell] = glyph }
        }
        cells[place(box.median)] = hasLegend ? Self.dots[series] : "█"
        return start + String(cells) + " " + box.medianLabel
      }
    }
  }

  private static let fills = Array("█▒░▓#=+:")
  private static let dots = Array("●○▲△■□+x")

  private func legend(_ glyphs: [Character], width: Int) -> [String] {
    guard hasLegend else { return [] }
    var entries = zip(glyphs, seriesNames).map { glyph, name in
      "\(glyph) \(TerminalText.fencingRightToLeft(name))"
    }[...]
    var lines = [
      (legendTitle.map { TerminalText.fencingRightToLeft($0) + ": " } ?? "")
        + (entries.popFirst() ?? "")
    ]
    for entry in entries {
      let longer = lines[lines.count - 1] + "  " + entry
      if TerminalText.width(of: longer) <= width {
        lines[lines.count - 1] = longer
      } else {
        lines.append(entry)
      }
    }
    return lines
  }

  private func barLines(
    _ labels: [String], _ bars: [[Bar?]], _ y: Scale, isStacked: Bool, width: Int
  )
    -> [String]
  {
    // A range that is cut short loses its end, whereas a name can still be recognised.
    let widest = kind == .histogram ? width * 2 / 3 : width / 3
    let labels = labels.map { TerminalText.truncated(TerminalText.safe($0), to: widest) }
    let labelWidth = labels.map { TerminalText.width(of: $0) }.max() ?? 0
    let spans = Self.spans(of: bars.map { $0.map { $0?.value } }, isStacked: isStacked)
    // A line for each category when stacked, and for each of its series when not.
    let groups = isStacked ? [Array(bars.indices)] : bars.indices.map { [$0] }
    func amount(_ group: [Int], _ category: Int) -> String {
      let present = group.compactMap { bars[$0][category] }
      guard present.count > 1 else { return TerminalText.safe(present.first?.label ?? "") }
      return TickLabel.amount(present.reduce(0) { $0 + $1.value })
    }
    let amounts = labels.indices.map { category in groups.map { amount($0, category) } }
    let amountWidth = amounts.joined().map { TerminalText.width(of: $0) }.max() ?? 0
    let room = max(5, width - labelWidth - amountWidth - 3)
    func place(_ value: Double) -> Double {
      y.extent.span > 0 ? min(1, max(0, y.extent.fraction(of: value))) * Double(room) : 0
    }

    return labels.indices.flatMap { category in
      groups.enumerated().map { lane, group in
        var cells = [Character](repeating: " ", count: room)
        for series in group {
          guard let span = spans[series][category], span.span > 0 else { continue }
          let (start, end) = (Int(place(span.lowerBound).rounded()), place(span.upperBound))
          let isFine = bars.count == 1 && span.lowerBound >= 0
          let whole = max(start, Int(isFine ? end : end.rounded()))
          for cell in start..<whole { cells[cell] = Self.fills[series] }
          let eighths = isFine ? Int((end - Double(whole)) * 8) : 0
          if whole < room, eighths > 0 || (whole == start && cells[whole] == " ") {
            cells[whole] = Array("▏▏▎▍▌▋▊▉")[max(0, eighths)]
          }
        }
        while cells.last == " " { cells.removeLast() }
        let label = Self.padding(lane == 0 ? labels[category] : "", to: labelWidth)
        let text = amounts[category][lane]
        return TerminalText.fencingRightToLeft(label) + " │" + String(cells)
          + (text.isEmpty ? "" : " " + text)
      }
    }
  }

  private func plotLines(_ series: [[[Point]]], _ y: Scale, width: Int) -> [String] {
    let yAxis = Axis(y, count: 4)
    let rowCount = max(1, yAxis.ticks.count - 1) * (yAxis.ticks.count > 5 ? 2 : 4) + 1
    let margin = yAxis.ticks.map(\.label.count).max() ?? 0
    let columnCount = max(10, width - margin - 2)
    let xAxis = Axis(x, count: columnCount / 14, rounded: kind == .scatter)
    var plot = DotPlot(columns: columnCount, rows: rowCount)
    for (index, runs) in series.enumerated() {
      for run in runs {
        plot.draw(
          run.map { (xAxis.domain.fraction(of: $0.x), yAxis.domain.fraction(of: $0.y)) },
          glyph: series.count > 1 ? Self.dots[index] : nil)
      }
    }

    var labels = [String](repeating: "", count: rowCount)
    for tick in yAxis.ticks {
      labels[plot.row(at: yAxis.domain.fraction(of: tick.value))] = tick.label
    }
    var rule = [Character](repeating: "─", count: columnCount)
    var tickLine = ""
    for tick in xAxis.ticks {
      let column = plot.column(at: xAxis.domain.fraction(of: tick.value))
      rule[column] = "┬"
      let label = TerminalText.truncated(TerminalText.safe(tick.label), to: 13)
      let size = TerminalText.width(of: label)
      let gap = min(margin + 2 + column - size / 2, width - size) - TerminalText.width(of: tickLine)
      if gap > 0 { tickLine += String(repeating: " ", count: gap) + label }
    }
    let rows = zip(labels, plot.lines).map {
      Self.padding($0, to: margin) + ($0.isEmpty ? " │" : " ┤") + $1
    }
    let caption = TerminalText.safe(x.caption(for: xAxis))
    return [y.caption(for: yAxis)] + rows + [
      Self.padding("└", to: margin + 2) + String(rule), tickLine,
      Self.padding(caption, to: (width + margin + TerminalText.width(of: caption)) / 2),
    ]
  }

  private static func padding(_ text: String, to width: Int) -> String {
    String(repeating: " ", count: max(0, width - TerminalText.width(of: text))) + text
  }
}
