extension Registry {
  static let viewCommands: [any Command.Type] = [
    SortRows.self, SortNone.self, Hide.self, ShowTable.self, ShowColumns.self, ShowDefault.self,
    MoveColumns.self, MoveRows.self, SelectRows.self, SelectIdentities.self, SelectWhere.self,
    SelectNone.self, Selected.self, KeyColumn.self, GroupRows.self, TreeRows.self, TotalRows.self,
    Expand.self, ExpandWhere.self, Collapse.self, CollapseWhere.self, Top.self, Flatten.self,
    Across.self, ExpandAcross.self, ExpandAcrossWhere.self, CollapseAcross.self,
    CollapseAcrossWhere.self, TopAcross.self, AddSubtotal.self, SubtotalNone.self, Drill.self,
    SearchRows.self, FormatColumns.self, HighlightRows.self, ConfigureColumns.self, AddRow.self,
    StyleTable.self, Caption.self, Footnote.self, Layout.self,
  ]
}
