import Foundation

/// Converts between instants and a time zone's wall clock. Each thread needs its own copy.
package struct ZoneClock {
  private let zone: TimeZone?
  /// Foundation is too slow to ask for each row, and most days have one offset throughout.
  private var offsetsByDay: [Int64: Int64] = [:]

  /// The clock of the named zone. With no name, or an unknown one, instants read as UTC.
  package init(_ name: String?) {
    zone = name == "UTC" ? nil : name.flatMap(TimeZone.init(identifier:))
  }

  package static func isKnown(_ name: String) -> Bool { TimeZone(identifier: name) != nil }

  package static var knownNames: [String] { TimeZone.knownTimeZoneIdentifiers }

  /// Microseconds ahead of UTC at `instant`.
  package mutating func offset(at instant: Int64) -> Int64 {
    guard let zone else { return 0 }
    let day = instant.flooredDivision(by: Microseconds.day).quotient
    if let offset = offsetsByDay[day] { return offset }
    func ask(_ instant: Int64) -> Int64 {
      let seconds = instant.flooredDivision(by: Microseconds.second).quotient
      let date = Date(timeIntervalSince1970: Double(seconds))
      return Int64(zone.secondsFromGMT(for: date)) * Microseconds.second
    }
    let early = ask(day * Microseconds.day)
    guard early == ask((day + 1) * Microseconds.day - 1) else { return ask(instant) }
    offsetsByDay[day] = early
    return early
  }

  package mutating func wallClock(at instant: Int64) -> Int64 { instant + offset(at: instant) }

  /// A repeated hour means its first pass, and a skipped one moves forward.
  package mutating func instant(atWallClock wall: Int64) -> Int64 {
    let before = offset(at: wall - Microseconds.day)
    let after = offset(at: wall + Microseconds.day)
    if before == after || offset(at: wall - before) == before { return wall - before }
    return offset(at: wall - after) == after ? wall - after : wall - before
  }
}
