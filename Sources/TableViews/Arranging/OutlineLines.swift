import TableCore

package enum RowKind: String, Sendable {
  case group
  /// A data row.
  case row
  /// The siblings that `top` folded away.
  case other
  /// An ancestor of a match in a filtered tree.
  case context
  /// The line of a `subtotal`.
  case subtotal
  /// Stands for the rows of a group that its preview leaves out.
  case more
  case total
  case fixed
}

/// One line of an outline, or a run of data rows.
struct Line: Sendable {
  var kind: RowKind
  /// For a run, its first row. For an "Other" row, its level and its number among such rows. For a
  /// subtotal, its number.
  var node: Node
  /// The entry of the line that this is under, or -1.
  var parent: Int32
  var length: Int32 = 1
  /// How many data rows are under it, or folded into it.
  var rowCount: Int32 = 0
  var isLast: Bool
  /// Nil if there is nothing to open.
  var isOpen: Bool?

  static let grandTotal = Line(
    kind: .total, node: Node(level: 0, index: 0), parent: -1, isLast: true)
}

/// The lines of an outline that are in sight, in order.
///
/// An entry is a group or a whole run of data rows, and holds no value. Any window is found by
/// bisection, and only its values are fetched. So opening a group of a million rows costs one
/// entry, and scrolling costs the window. An entry for each line would need no bisection, but
/// would cost the length of the table at every click.
struct OutlineLines: Sendable {
  /// The siblings behind an "Other" row.
  struct Fold: Sendable {
    var parent: Node
    var spans: [Range<Int>]
    var siblingCount: Int
    /// Their indices, unless they are data rows.
    var nodes: ArraySlice<Int32> = []
  }

  /// The entry itself, and its start.
  private static let bytesPerEntry = MemoryLayout<Line>.stride + MemoryLayout<Int>.stride

  let preview: Preview?
  private(set) var entries: [Line] = []
  private(set) var folds: [Fold] = []
  /// The line at which each entry starts, and then the number of lines.
  private var starts = [0]
  let foldTotals = Memo<Table>()

  var lineCount: Int { starts[entries.count] }

  init(fullyOpen nesting: any Nesting, cutoffs: Cutoffs = Cutoffs()) throws {
    try self.init(nesting, cutoffs: cutoffs, isOpen: { _ in true })
  }

  /// An open group that `isWhole` has all of its rows, whatever the preview.
  init(
    _ nesting: any Nesting, cutoffs: Cutoffs, preview: Preview? = nil,
    isWhole: (Node) -> Bool = { _ in true }, isOpen: (Node) -> Bool
  ) throws {
    self.preview = preview
    var open: [(entry: Int32, node: Node, shown: ArraySlice<Int32>, folded: ArraySlice<Int32>)] = []
    func enter(_ node: Node, _ children: Children, entry: Int32) {
      let limit = cutoffs[Int(node.level) + 1]
      switch children {
      case .nodes(let nodes):
        open.append((entry, node, nodes.prefix(limit), nodes.dropFirst(limit)))
      case .rows(let rows):
        let kept = rows.prefix(limit)
        let rest = (isWhole(node) ? nil : preview?.rest(of: kept)) ?? 0..<0
        let shown = kept.dropLast(rest.count)
        let folded = rows.dropFirst(limit)
        if !shown.isEmpty {
          let first = Node(level: node.level + 1, index: Int32(shown.lowerBound))
          append(
            Line(
              kind: .row, node: first, parent: entry, length: Int32(shown.count),
              isLast: rest.isEmpty && folded.isEmpty))
        }
        if !rest.isEmpty {
          let first = Node(level: node.level + 1, index: Int32(rest.lowerBound))
          append(
            Line(
              kind: .more, node: first, parent: entry, rowCount: Int32(rest.count),
              isLast: folded.isEmpty))
        }
        append(Fold(parent: node, spans: [folded], siblingCount: folded.count), under: entry)
      }
    }

    enter(.root, try nesting.children(of: .root), entry: -1)
    let subtotals = nesting.gridAxis?.subtotals(after: open.first?.shown ?? []) ?? [:]
    var lastAtTop: Int32?
    func appendSubtotals(after node: Int32?) throws {
      for number in subtotals[node] ?? [] {
        let rowCount = try nesting.gridAxis?.rowCount(ofSubtotal: number) ?? 0
        append(
          Line(
            kind: .subtotal, node: Node(level: 0, index: Int32(number)), parent: -1,
            rowCount: Int32(rowCount), isLast: false))
      }
    }
    while let last = open.indices.last {
      if entries.count % 4096 == 0 { try Job.checkCancellation() }
      if entries.capacity - entries.count < 4 {
        try Memory.reserve(2 * entries.capacity, each: Self.bytesPerEntry)
      }
      let parent = open[last].entry
      let level = open[last].node.level + 1
      if level == 0, let finished = lastAtTop { try appendSubtotals(after: finished) }
      guard let index = open[last].shown.popFirst() else {
        let done = open.removeLast()
        try Memory.reserve(done.folded.count, each: 3 * MemoryLayout<Range<Int>>.stride)
        let spans = try done.folded.map { try nesting.span(of: Node(level: level, index: $0)) }
        append(
          Fold(parent: done.node, spans: spans, siblingCount: spans.count, nodes: done.folded),
          under: parent)
        continue
      }
      let node = Node(level: level, index: index)
      if level == 0 { lastAtTop = index }
      let kind = nesting.kind(of: node)
      let below = try nesting.span(of: node).count - (kind == .row ? 1 : 0)
      let opens = below > 0 && nesting.canOpen(node) ? isOpen(node) : nil
      append(
        Line(
          kind: kind, node: node, parent: parent, rowCount: Int32(below),
          isLast: open[last].shown.isEmpty && open[last].folded.isEmpty, isOpen: opens))
      if opens == true {
        enter(node, try nesting.children(of: node), entry: Int32(entries.count - 1))
      }
    }
    try appendSubtotals(after: nil)
  }

  private mutating func append(_ line: Line) {
    starts.append(lineCount + Int(line.length))
    entries.append(line)
  }

  private mutating func append(_ fold: Fold, under parent: Int32) {
    guard fold.siblingCount > 0 else { return }
    append(
      Line(
        kind: .other, node: Node(level: fold.parent.level + 1, index: Int32(folds.count)),
        parent: parent, rowCount: Int32(fold.spans.reduce(0) { $0 + $1.count }), isLast: true))
    folds.append(fold)
  }

  /// The lines in `window`, which must lie within the outline, with runs taken apart.
  func lines(in window: Range<Int>) throws -> [Line] {
    var entry = starts.partitioningIndex { $0 > window.lowerBound } - 1
    // The lines, and the row numbers that are worked out from them.
    try Memory.reserve(window.count, each: MemoryLayout<Line>.stride + 48)
    var lines: [Line] = []
    lines.reserveCapacity(window.count)
    try Parallel.inOrder(window) { number in
      if starts[entry + 1] <= number { entry += 1 }
      var line = entries[entry]
      line.node.index += Int32(number - starts[entry])
      line.isLast = line.isLast && number == starts[entry + 1] - 1
      line.length = 1
      lines.append(line)
    }
    return lines
  }

  func dataRowIndices() -> [Int32] {
    entries.reduce(into: []) { indices, line in
      if line.kind == .row { indices += line.node.index..<line.node.index + line.length }
    }
  }
}
