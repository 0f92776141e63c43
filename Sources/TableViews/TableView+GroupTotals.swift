import TableCore

extension TableView {
  /// A plain table of these keys and totals, with a row for each group or cell, in display order.
  /// With no key among them, the groups are those at the top.
  ///
  /// Nil unless the names are a total and the outermost keys of each axis, or more totals.
  package func groupTotals(named names: [String]) throws -> TableView? {
    let keyNames = [outline.groupKeys, outline.across.groupKeys].map { $0.map(\.name) }
    var depths = keyNames.map { $0.prefix(while: names.contains).count }
    let keys = zip(keyNames, depths).flatMap { $0.prefix($1) }
    let totals = names.filter { !keys.contains($0) }
    guard !totals.isEmpty, totals.allSatisfy({ outline.totals[$0] != nil }),
      !outline.totals.areImplied,
      outline.down.tree == nil
    else { return nil }
    if keys.isEmpty { depths[0] = 1 }
    let (down, across) = (depths[0], depths[1])
    guard down <= keyNames[0].count, down > 0 || outline.hasTotalLine,
      across > 0 || !outline.isCrossTab || outline.crossing.hasRowTotals
    else { return nil }

    var view = self
    if !outline.isCrossTab { try view.outline.down.expand(toDepth: down - 1) }
    try view.flatten(onlyInSight: true)
    // The columns that `flatten` adds have pushed any of the same name aside.
    guard Set(names).isDisjoint(with: ["level", "kind", "across_level", "across_kind"]) else {
      return nil
    }
    func column(_ name: String) -> Formula { view.schema[name].map(Formula.column) ?? .null(.text) }
    func has(_ name: String, _ values: Value...) throws -> Formula {
      try column(name).isAmong(values)
    }
    var wanted =
      try down == 0
      ? has("kind", .text("total"))
      : .binary(
        .and, has("kind", .text("group"), .text("other")), has("level", .integer(Int64(down - 1))))
    if outline.isCrossTab {
      let inColumn =
        try across == 0
        ? column("across_level").isNull : has("across_level", .integer(Int64(across - 1)))
      let isEmpty = try totals.map { column($0).isNull }.reduce(Formula.literal(.boolean(true))) {
        try .binary(.and, $0, $1)
      }
      wanted = try .binary(.and, wanted, .binary(.and, inColumn, .not(isEmpty)))
    }
    try view.filter(wanted)

    for (axis, kind) in ["kind", "across_kind"].enumerated()
    where depths[axis] > 0 && view.schema[kind] != nil {
      let (key, isOther) = (keyNames[axis][depths[axis] - 1], try has(kind, .text("other")))
      guard try view.relation.applying(.filter(isOther)).rowCount() > 0 else { continue }
      let label = try view[column: key].format.text(of: column(key), locale: presentation.locale)
      try view.derive([
        NamedFormula(key, .choice([(isOther, .literal(.text("Other")))], otherwise: label))
      ])
    }
    return view
  }
}
