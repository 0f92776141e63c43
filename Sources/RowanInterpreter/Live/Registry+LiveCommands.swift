extension Registry {
  static let liveCommands: [any Command.Type] = []
}
