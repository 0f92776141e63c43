import Foundation

/// The latest cells that this kernel process has run, which are its one session.
struct History {
  private struct Entry {
    let line: Int
    let input: String
    let output: String?
  }

  private static let session = 1
  private static let capacity = 10_000
  private var entries: [Entry] = []

  mutating func record(_ input: String, line: Int, output: String?) {
    if entries.count == Self.capacity { entries.removeFirst(Self.capacity / 10) }
    entries.append(Entry(line: line, input: input, output: output))
  }

  func reply(to request: JSON) -> JSON {
    let rows: [JSON] = select(request).map { entry in
      let input = JSON.string(entry.input)
      let both: JSON = [input, entry.output.map(JSON.string) ?? .null]
      return [
        .integer(Self.session), .integer(entry.line), request["output"] == true ? both : input,
      ]
    }
    return ["history": .array(rows)]
  }

  private func select(_ request: JSON) -> [Entry] {
    let limit = max(0, request["n"].integer ?? entries.count)
    switch request["hist_access_type"].string {
    case "range":
      // Session 0 means the current one, and negative ones count back from it.
      guard [0, Self.session].contains(request["session"].integer ?? 0) else { return [] }
      let start = request["start"].integer ?? 0
      let stop = request["stop"].integer ?? .max
      return entries.filter { $0.line >= start && $0.line < stop }
    case "search":
      let pattern = request["pattern"].string ?? "*"
      var found = entries.filter { fnmatch(pattern, $0.input, FNM_NOESCAPE) == 0 }
      if request["unique"] == true {
        var seen: Set<String> = []
        found = found.reversed().filter { seen.insert($0.input).inserted }.reversed()
      }
      return found.suffix(limit)
    default:
      return entries.suffix(limit)
    }
  }
}
