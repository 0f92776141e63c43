import TableCore

/// Writes the cells of a cross-tab beside the row headings of a page.
struct CrossTabWriter {
  let view: TableView
  let columns: CrossTabColumns

  /// `rows` have only their headings so far, and there is one for each of `lines`.
  func write(into rows: inout [PageRow], lines: [Line], of outline: OutlineLines) throws {
    let empty = Array(repeating: PageCell(), count: columns.columns.count)
    for index in rows.indices { rows[index].cells += empty }
    let cells = try CrossTabCells(
      view.arrangement, lines: lines, of: outline, slots: columns.slots, of: columns.layout)
    let totalNames = cells.down.grid.plan.names
    let blocks = cells.patches.map { patch in
      Block(
        positions: Array(0..<patch.values.rowCount), values: patch.values, totalNames: totalNames,
        peers: cells.peers(of: patch), format: patch.rows.subtotal?.subtotal.format)
    }
    let digits = try view.digitsOfTotals(in: blocks)

    for (patch, block) in zip(cells.patches, blocks) {
      let maker = CellMaker(view: view, block: block, totalDigits: digits)
      let places = patch.places
      let highlights = try view.presentation.highlights.compactMap { highlight in
        try highlight.matches(in: block).map { (highlight, $0) }
      }
      for (offset, name) in columns.across.totals.compactMap(\.name).enumerated() {
        try Job.checkCancellation()
        var written = try maker.cells(of: name) ?? []
        for (highlight, matches) in highlights where highlight.columns?.contains(name) != false {
          var look = highlight.look
          if highlight.columns == nil { look.icon = nil }
          for cell in written.indices where matches[cell] { written[cell].look.overlay(look) }
        }
        for (place, cell) in zip(places, written) {
          guard let column = columns.indices[place.slot][offset] else { continue }
          rows[place.line].cells[1 + column] = cell
        }
      }
    }
  }
}
