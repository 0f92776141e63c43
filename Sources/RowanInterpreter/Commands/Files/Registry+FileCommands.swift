extension Registry {
  static let fileCommands: [any Command.Type] = []
}
