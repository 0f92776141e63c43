import TableCore

/// How data commands change a view's rows, and what of the view survives them.
extension TableView {
  /// Keeps the rows where `test` is true. In a tree, their ancestors stay as context.
  package mutating func filter(_ test: Formula) throws {
    try cut(to: rows.filtering(test))
  }

  /// Takes fewer or reordered rows of `relation`, with all of its columns.
  package mutating func keepRows(_ kept: Relation) throws {
    try cut(to: SortedRows(kept))
  }

  /// Runs a step in which rows keep their identity. A projection lists users' columns only.
  package mutating func transform(_ step: Step, renames: [String: String] = [:]) throws {
    switch step {
    case .project(let columns): try project(columns, renames: renames)
    case .filter(let test): try filter(test)
    case .sort(let keys): try sort(by: keys)
    case .limit: try keepRows(relation.applying(step))
    case .aggregate, .join, .union, .unnest:
      try replaceRows(with: relation.applying(step), renames: renames)
    }
  }

  /// Adds these columns at the end, or replaces those of the same name where they stand.
  package mutating func derive(_ columns: [NamedFormula]) throws {
    let existing = schema
    let all = existing.fields.map { field in
      columns.last { $0.name == field.name } ?? NamedFormula(field)
    }
    try project(all + columns.filter { existing[$0.name] == nil }, renames: [:])
  }

  /// Takes new rows. Only the look of the table, and of the columns that survive, is kept.
  package mutating func replaceRows(
    with newRows: Relation, renames: [String: String] = [:],
    adopting other: (view: TableView, renames: [String: String])? = nil
  ) throws {
    var view = try TableView(newRows, defaults: defaults)
    (view.style, view.locale, view.rowLimit, view.caption) = (style, locale, rowLimit, caption)
    view.layoutFile = layoutFile
    if let other { view.adoptColumnLooks(of: other.view, renames: other.renames) }
    view.adoptColumnLooks(of: self, renames: renames)
    self = view
  }

  private mutating func adoptColumnLooks(of source: TableView, renames: [String: String]) {
    var source = source
    source.rewriteLooks(renames: renames) { $0.renamingColumns(renames) }
    let schema = schema
    for (name, column) in source.settings where schema[name] != nil { settings[name] = column }
    // A test that was settled for the old rows means nothing for the new.
    highlights += source.highlights.filter { !$0.test.inputs.contains(where: \.isInternal) }
    fixedRows = source.fixedRows.filter { !$0.isTotal }
  }

  private mutating func cut(to kept: SortedRows) throws {
    if let tree = try hierarchy?.isTree == true ? nesting() as? TreeNesting : nil {
      let places = try kept.unsorted.column(.column(Self.place)).integers
      context = try tree.shape.ancestors(ofPlaces: Set(places)).map(Relation.init)
    }
    rows = kept
  }

  private mutating func project(_ listed: [NamedFormula], renames: [String: String]) throws {
    let old = relation.schema
    var columns = listed.filter { !$0.field.isInternal }
    let new = Schema(columns.map(\.field))
    try checkNeededColumns(survive: new, renames: renames)

    // A link, a detail or a highlight goes on working when a column that it reads is dropped.
    var renames = renames
    var carried = old.fields.filter(\.isInternal).map(NamedFormula.init)
    for name in Set(lookFormulas.flatMap(\.columnNames)).sorted() {
      guard let field = old[name], !field.isInternal, new[renames[name] ?? name] == nil
      else { continue }
      let kept = Schema.freeName(Field.internalName("kept " + name)) { old[$0] != nil }
      renames[name] = kept
      carried.append(NamedFormula(kept, .column(field)))
    }
    columns += carried

    var unchanged = Set(totalOnlyNames)
    for column in columns {
      guard let name = column.formula.columnName, column.name == renames[name] ?? name,
        column.formula.order == old[name]?.order
      else { continue }
      unchanged.insert(name)
    }

    var view = self
    view.rows = SortedRows(try relation.applying(.project(columns)))
    view.context = try context.map { try Self.project(columns, context: $0) }
    view.sorting = sorting.prefix { $0.key.formula.columnNames.isSubset(of: unchanged) }
      .map { $0 }
    view.follow(renames, from: old)
    view.noteLooksThatNoLongerFit(since: old)
    if let key, !unchanged.contains(key) { try view.setKey(view.key) }
    if let hierarchy, hierarchy.isTree, !hierarchy.columnNames.isSubset(of: unchanged) {
      _ = try view.nesting()
    }
    self = view
  }

  /// Context rows are not data, so what can't be computed for them is null and never an error.
  private static func project(_ columns: [NamedFormula], context: Relation) throws -> Relation {
    let safe = try columns.map { column -> NamedFormula in
      if column.formula.columnName != nil { return column }
      do {
        if !column.formula.readsOtherRows {
          _ = try context.column(column.formula)
          return column
        }
      } catch is TableError {}
      var null = Formula.null(column.formula.type)
      null.order = column.formula.order
      return NamedFormula(column.name, null)
    }
    return try context.applying(.project(safe))
  }

  private func checkNeededColumns(survive new: Schema, renames: [String: String]) throws {
    let old = schema
    func require(_ formulas: [Formula], for owner: String, remedy: String) throws {
      for field in formulas.flatMap(\.inputs) where old[field.name] != nil {
        guard new[renames[field.name] ?? field.name] == nil else { continue }
        throw TableError(
          "\(owner) needs the column `\(field.name)`",
          hint: "`hide` takes a column out of sight, and \(remedy)")
      }
      for formula in formulas.map({ $0.renamingColumns(renames) }) {
        let changed = formula.inputs.filter { new[$0.name]?.type ?? $0.type != $0.type }
        guard let field = changed.first,
          formula.retyped(for: Schema(changed.compactMap { new[$0.name] })) == nil
        else { continue }
        throw TableError(
          "\(owner) needs `\(field.name)` to stay \(field.type.phrase)",
          hint: "change the column in an earlier step; \(remedy)")
      }
    }
    func columns(_ names: Set<String>) -> [Formula] {
      names.sorted().compactMap { old[$0].map(Formula.column) }
    }
    for total in totals {
      try require(
        [total.formula], for: "the total `\(total.name)`", remedy: "`total none` removes the totals"
      )
    }
    if let hierarchy {
      try require(
        hierarchy.isTree ? columns(hierarchy.columnNames) : groupKeys.map(\.formula),
        for: "the hierarchy", remedy: "`group none` undoes the hierarchy")
    }
    if let key { try require(columns([key]), for: "the key", remedy: "`key none` removes the key") }
  }

  /// Brings every mention of a column up to date with the rows' new schema.
  private mutating func follow(_ renames: [String: String], from old: Schema) {
    let schema = relation.schema
    let retyped = Schema(
      old.fields.compactMap { field in
        schema[renames[field.name] ?? field.name].flatMap { $0.type == field.type ? nil : $0 }
      })
    func update(_ formula: Formula) -> Formula {
      let renamed = formula.renamingColumns(renames)
      return (renamed.retyped(for: retyped) ?? renamed).replacing { part in
        guard let field = part.columnName.flatMap({ schema[$0] }), field.type == part.type
        else { return nil }
        return .column(field)
      }
    }
    func rename(_ name: String) -> String { renames[name] ?? name }

    key = key.map(rename)
    hierarchy = hierarchy?.rewritten(rename: rename, update)
    let renamedTotals = totals.map {
      Total(name: rename($0.name), formula: update($0.formula), before: $0.before.map(rename))
    }
    // A column renamed onto a total's name takes its own total there.
    totals = renamedTotals.uniqued(by: \.name)
    sorting = sorting.map {
      Sorting(
        key: SortKey(update($0.key.formula), $0.key.direction), column: $0.column.map(rename))
    }
    expansion.rules = expansion.rules.map { (update($0.test), $0.opens) }
    rewriteLooks(renames: renames, update)
    let names = viewSchema
    settings = settings.filter { names[$0.key] != nil }
  }

  private var lookFormulas: [Formula] {
    var formulas: [Formula] = []
    var copy = self
    copy.rewriteLooks(renames: [:]) {
      formulas.append($0)
      return $0
    }
    return formulas + expansion.rules.map(\.test)
  }

  private mutating func rewriteLooks(renames: [String: String], _ update: (Formula) -> Formula) {
    let taken = Set(renames.values)
    var renamed: [String: ColumnSettings] = [:]
    for (name, column) in settings where renames[name] != nil || !taken.contains(name) {
      renamed[renames[name] ?? name] = column.rewritten(update)
    }
    settings = renamed
    for index in highlights.indices {
      highlights[index].test = update(highlights[index].test)
      highlights[index].columns = highlights[index].columns?.map { renames[$0] ?? $0 }
    }
    for index in fixedRows.indices {
      fixedRows[index].values = fixedRows[index].values.map {
        Value.Entry(renames[$0.key] ?? $0.key, $0.value)
      }
    }
  }

  private func noteLooksThatNoLongerFit(since old: Schema) {
    for input in lookFormulas.flatMap(\.inputs) {
      guard let type = relation.schema[input.name]?.type, type != old[input.name]?.type,
        type.common(with: input.type) != input.type
      else { continue }
      Job.note(
        "`\(input.name)` is now \(type.phrase), so the formats and highlights that read it no "
          + "longer apply; put them after this step")
    }
  }
}
