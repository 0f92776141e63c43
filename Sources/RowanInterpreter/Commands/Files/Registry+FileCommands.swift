extension Registry {
  static let fileCommands: [any Command.Type] = [Load.self, Files.self, Save.self]
}
