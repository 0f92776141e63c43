import TableCore
import TableViews

/// A table that has been displayed, and what its reader has done to it since.
package final class Display {
  package let id: Int
  /// As it was displayed, with its layout file applied.
  package let view: TableView
  package let name: String?
  /// Whether it was its cell's result, and not the work of `show`.
  let isResult: Bool
  fileprivate let cellID: String?
  fileprivate let run: Int
  fileprivate let footprint: [UInt: Int]

  /// What its output calls it.
  fileprivate var key: String?

  /// The reader's clicks.
  package internal(set) var commands: [String] = []
  /// The same clicks in the browser's own form, which it asks for after a reload.
  package internal(set) var browserState: String?

  fileprivate init(
    id: Int, view: TableView, name: String?, isResult: Bool, cellID: String?, run: Int
  ) {
    self.id = id
    self.view = view
    self.name = name
    self.isResult = isResult
    self.cellID = cellID
    self.run = run
    footprint = view.footprint
  }

  /// The memory that it keeps alive, but for the blocks in `held`.
  fileprivate func bytes(outside held: Set<UInt>) -> Int {
    footprint.reduce(0) { total, block in total + (held.contains(block.key) ? 0 : block.value) }
  }
}

/// The tables that have been displayed. The latest, overall and under each name, is always kept.
/// The others are kept while they hold little memory of their own, those used last first.
package final class DisplayHistory {
  static let mostDisplays = 500
  /// Each may hold a sorted order or an edited column.
  private static let mostClickedViews = 12

  /// Less memory than this is not worth a live table, or the time that handing it back takes.
  private static let notableBytes = 4 << 20

  /// Whether much memory has been let go of, since this was last cleared.
  var hasReleasedMemory = false
  var spareBytes = 256 << 20
  /// What `shown` last gave, which a cell that is run again will ask for again.
  var lastRead: Display?
  var histograms = HistogramCache()

  /// From the least recently used.
  private var displays: [Display] = []
  private var clicked: [(id: Int, commands: [String], view: TableView)] = []
  private var lastID = 0
  /// The hashes of all the keys that were ever given out.
  private var issuedKeys: Set<Int> = []
  private var cell: (id: String?, run: Int) = (nil, 0)

  package var latest: Display? { displays.max { $0.id < $1.id } }

  var names: [String] { Set(displays.compactMap(\.name)).sorted() }

  /// Nil once it has been released.
  package func display(id: Int) -> Display? {
    guard let index = displays.firstIndex(where: { $0.id == id }) else { return nil }
    displays.append(displays.remove(at: index))
    return displays.last
  }

  /// Gives a display the name that its output will carry. A notebook that is run again unchanged
  /// must save the same outputs, so the name comes from a digest of the output, and a number that
  /// tells equal outputs apart.
  package func issueKey(for display: Display, digest: String) -> String {
    let taken = Set(displays.filter { !isSuperseded($0) }.compactMap(\.key))
    let key = (1...).lazy.map { "\(digest)-\($0)" }.first { !taken.contains($0) } ?? digest
    for earlier in displays where earlier.key == key { earlier.key = nil }
    display.key = key
    issuedKeys.insert(key.hashValue)
    return key
  }

  package func display(key: String) -> Display? {
    displays.first { $0.key == key }.flatMap { display(id: $0.id) }
  }

  package func hasIssued(_ key: String) -> Bool { issuedKeys.contains(key.hashValue) }

  /// With no name, the latest of all. What the running cell showed in an earlier run comes last.
  func latest(named name: String?) -> Display? {
    let named = displays.filter { name == nil || $0.name == name }.sorted { $0.id < $1.id }
    return named.last { !isSuperseded($0) } ?? named.last
  }

  func beginCell(_ id: String?) { cell = (id, cell.run + 1) }

  private func isSuperseded(_ display: Display) -> Bool {
    display.cellID != nil && display.cellID == cell.id && display.run != cell.run
  }

  /// Records a table, which is `latest` while `show` runs and is dropped again if that fails.
  /// The memory of the tables in `named` costs nothing, as they hold it anyway.
  func record(
    _ view: TableView, name: String?, isResult: Bool, named: [TableView], show: () throws -> Void
  ) throws {
    lastID += 1
    let display = Display(
      id: lastID, view: view, name: name, isResult: isResult, cellID: cell.id, run: cell.run)
    displays.append(display)
    do { try show() } catch {
      displays.removeAll { $0 === display }
      throw error
    }
    trim(sharingWith: named)
  }

  /// Releases what was displayed under a name.
  func forget(_ name: String) {
    keep { $0.name != name }
  }

  /// Releases the displays that hold much memory which none of the `remaining` tables does. The
  /// latest one under each name stays.
  func releaseSpareMemory(sharingWith remaining: [TableView]) {
    let held = Set(remaining.flatMap(\.relation.plan.source.footprint.keys))
    let latestByName = Set(names.compactMap { latest(named: $0)?.id })
    keep { latestByName.contains($0.id) || $0.bytes(outside: held) < Self.notableBytes }
    hasReleasedMemory = true
  }

  private func trim(sharingWith named: [TableView]) {
    var latestByName: [String: Int] = [:]
    for display in displays {
      if let name = display.name { latestByName[name] = max(latestByName[name] ?? 0, display.id) }
    }
    var kept = Set(latestByName.values).union([lastID, lastRead?.id ?? lastID])
    var held = Set(named.flatMap(\.footprint.keys))
    for display in displays where kept.contains(display.id) {
      held.formUnion(display.footprint.keys)
    }
    var spare = spareBytes
    for display in displays.reversed() where !kept.contains(display.id) && !isSuperseded(display) {
      let cost = display.bytes(outside: held)
      guard cost <= spare, kept.count < Self.mostDisplays else { continue }
      spare -= cost
      held.formUnion(display.footprint.keys)
      kept.insert(display.id)
    }
    let dropped = displays.filter { !kept.contains($0.id) }
    if dropped.contains(where: { $0.bytes(outside: held) >= Self.notableBytes }) {
      hasReleasedMemory = true
    }
    keep { kept.contains($0.id) }
  }

  private func keep(where isKept: (Display) -> Bool) {
    displays = displays.filter(isKept)
    let ids = Set(displays.map(\.id))
    clicked.removeAll { !ids.contains($0.id) }
    histograms.keep(displays: ids)
    if let lastRead, !ids.contains(lastRead.id) { self.lastRead = nil }
  }

  /// The display after `commands`. Only those past the longest start that is remembered are run.
  func view(
    of display: Display, after commands: [String],
    applying apply: (String, TableView) throws -> TableView
  ) rethrows -> TableView {
    let starts = clicked.indices.filter {
      clicked[$0].id == display.id && commands.starts(with: clicked[$0].commands)
    }
    var done = 0
    var view = display.view
    if let longest = starts.max(by: { clicked[$0].commands.count < clicked[$1].commands.count }) {
      done = clicked[longest].commands.count
      view = clicked[longest].view
      clicked.append(clicked.remove(at: longest))
    }
    for index in done..<commands.count {
      view = try apply(commands[index], view)
      clicked.append((display.id, Array(commands[...index]), view))
      if clicked.count > Self.mostClickedViews { clicked.removeFirst() }
    }
    return view
  }
}
