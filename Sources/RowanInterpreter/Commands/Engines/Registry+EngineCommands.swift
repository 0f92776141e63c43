extension Registry {
  static let engineCommands: [any Command.Type] = []
}
