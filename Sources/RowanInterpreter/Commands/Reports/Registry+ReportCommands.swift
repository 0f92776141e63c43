extension Registry {
  static let reportCommands: [any Command.Type] = []
}
