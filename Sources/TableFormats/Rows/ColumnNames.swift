import TableCore

/// Unique names for a file's columns: `column_3` for a blank one, `yield_2` for a repeat.
struct ColumnNames {
  private(set) var all: [String] = []
  private var taken: Set<String> = []
  private var repeats: [String: Int] = [:]

  mutating func extend(to count: Int, given: [String]) {
    guard count > all.count else { return }
    // A name that the file uses is never handed to another column.
    let reserved = Set(given.dropFirst(all.count))
    for index in all.count..<count {
      var base = index < given.count ? given[index] : ""
      if Field(base, .null).isInternal { base = "_" + base }
      var name = base.isEmpty ? "column_\(index + 1)" : base
      let stem = name
      while taken.contains(name) || (name != base && reserved.contains(name)) {
        repeats[stem, default: 1] += 1
        name = "\(stem)_\(repeats[stem, default: 1])"
      }
      taken.insert(name)
      all.append(name)
    }
  }
}
