extension Registry {
  static let viewCommands: [any Command.Type] = []
}
