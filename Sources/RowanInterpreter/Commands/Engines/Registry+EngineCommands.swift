extension Registry {
  static let engineCommands: [any Command.Type] = [
    Scan.self, Connect.self, RunSQL.self, Collect.self, Explain.self,
  ]
}
