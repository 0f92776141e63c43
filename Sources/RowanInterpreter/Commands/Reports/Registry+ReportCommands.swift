extension Registry {
  static let reportCommands: [any Command.Type] = [DrawChart.self, Prose.self, Browse.self]
}
