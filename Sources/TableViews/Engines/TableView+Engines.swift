import TableCore

/// Views of rows that an engine holds.
extension TableView {
  /// Brings the rows into memory. The view stays as it is.
  package mutating func collect() throws {
    if relation.isInMemory { return }
    rows = try SortedRows(rows.unsorted.collected()).sorting(by: rows.keys)
  }

  func requireMemory(for command: String) throws {
    if relation.isInMemory { return }
    throw TableError(
      "`\(command)` needs every row, and an engine holds these", hint: SQLDialect.collectHint)
  }

  /// An engine's rows have no places that are cheap to find, so they are chosen by their key.
  func byKey(_ choice: RowChoice) throws -> RowChoice {
    func identity() throws -> Formula {
      if let field = key.flatMap({ schema[$0] }) { return .column(field) }
      throw TableError(
        "an engine's rows can only be selected by a key or a test",
        hint: "say which column identifies rows first, as in `key id`, or use `select where`")
    }
    switch choice {
    case .identities(let values):
      _ = try rows(whose: identity(), isAmong: values)
      return .matching(try identity().isAmong(values))
    case .positions(let ranges):
      let (identity, nesting) = (try identity(), try nesting())
      try Self.check(ranges, within: nesting.span(of: .root).count)
      let runs = try Outline(nesting, cutoffs: Cutoffs()) { _ in true }.entries.filter {
        $0.kind == .row
      }
      let values = try ranges.flatMap { range -> [Value] in
        var (indices, start) = ([Int32](), 0)
        for run in runs {
          let part = range.clamped(to: start..<start + Int(run.length))
          try Memory.reserve(indices.count + part.count, each: 64)
          indices += part.map { run.node.index + Int32($0 - start) }
          start += Int(run.length)
        }
        return try nesting.dataRows(at: indices).evaluate(identity)?.values ?? []
      }
      return .matching(try identity.isAmong(values))
    case .none, .all, .matching: return choice
    }
  }
}
