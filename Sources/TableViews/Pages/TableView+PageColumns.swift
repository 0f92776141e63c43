import TableCore

extension TableView {
  /// The visible columns, pinned ones first. In front of them goes a column for the keys of groups,
  /// or for the words "Total" and "Other" when the first column holds a total itself.
  var pageColumns: [PageColumn] {
    let known = viewSchema
    let totalNames = Set(totals.map(\.name))
    let keyNames = Set(groupKeys.filter { $0.formula.columnName == $0.name }.map(\.name))
    let visible = known.fields.filter {
      !self[column: $0.name].isHidden
        && (!keyNames.contains($0.name) || totalNames.contains($0.name))
    }.map(pageColumn)
    var columns = visible.filter(\.settings.isPinned) + visible.filter { !$0.settings.isPinned }

    let needsLabels = hasTotals && columns.first?.name.map(totalNames.contains) ?? true
    if !groupKeys.isEmpty || needsLabels {
      let levels = groupKeys.map { pageColumn($0.field) }
      var settings = ColumnSettings()
      settings.isLocked = true
      settings.isPinned = true
      settings.width = levels.first?.settings.width
      let labels = PageColumn(
        title: levels.map(\.title).joined(separator: " › "), alignment: .left, settings: settings,
        levels: levels)
      columns.insert(labels, at: 0)
    } else if hasHierarchy, !columns.isEmpty {
      columns[0].alignment = .left
    }
    return columns
  }

  private func pageColumn(_ field: Field) -> PageColumn {
    let settings = self[column: field.name]
    let sorted = sortedColumns
    let sort = sorted.firstIndex { $0.name == field.name }.map {
      PageColumn.Sort(
        isDescending: sorted[$0].direction.isDescending, rank: sorted.count > 1 ? $0 + 1 : nil)
    }
    let type = relation.schema[field.name]?.type ?? field.type
    let natural: Alignment =
      switch settings.format.decoration {
      case .check, .toggle: .center
      case .badge: .left
      default: type.isNumber || type == .duration || type == .months ? .right : .left
      }
    return PageColumn(
      name: field.name, title: settings.title ?? field.name, type: type,
      alignment: settings.alignment ?? natural, sort: sort, settings: settings)
  }
}
