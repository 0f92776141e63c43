/// Dates, times and durations as unambiguous text, and back.
package enum ISOText {
  package typealias Bytes = UnsafeBufferPointer<UInt8>

  // MARK: Reading

  /// `2024-01-31`, in days.
  package static func date(_ bytes: Bytes) -> Int64? {
    guard bytes.count == 10, bytes[4] == UInt8(ascii: "-"), bytes[7] == UInt8(ascii: "-"),
      let year = number(bytes, 0..<4), let month = number(bytes, 5..<7),
      let day = number(bytes, 8..<10)
    else { return nil }
    return CivilDate(year: year, month: month, day: day)?.days
  }

  /// `09:30`, `09:30:15` or `09:30:15.25`. Nil if it is finer than a microsecond.
  package static func time(_ bytes: Bytes) -> Int64? {
    guard let (microseconds, end) = clock(bytes, from: 0), end == bytes.count else { return nil }
    return microseconds
  }

  /// A date, then `T` or a space, then a time. With `Z` or an offset it is an instant, given in UTC.
  package static func datetime(_ bytes: Bytes) -> (microseconds: Int64, isInstant: Bool)? {
    guard bytes.count >= 16, bytes[10] | 32 == UInt8(ascii: "t") || bytes[10] == UInt8(ascii: " "),
      let days = date(Bytes(rebasing: bytes[..<10])), let (time, end) = clock(bytes, from: 11)
    else { return nil }
    let wall = days * Microseconds.day + time
    if end == bytes.count { return (wall, false) }
    let start = bytes[end] == UInt8(ascii: " ") ? end + 1 : end
    guard let offset = offset(Bytes(rebasing: bytes[start...])),
      CivilDate.validMicroseconds.contains(wall - offset)
    else { return nil }
    return (wall - offset, true)
  }

  /// `Z`, `UTC`, `+01`, `+0100` or `+01:00`, in microseconds.
  package static func offset(_ bytes: Bytes) -> Int64? {
    if bytes.count == 1, bytes[0] | 32 == UInt8(ascii: "z") { return 0 }
    if bytes.elementsEqual("UTC".utf8) { return 0 }
    guard
      bytes.count == 3 || bytes.count == 5 || (bytes.count == 6 && bytes[3] == UInt8(ascii: ":")),
      bytes[0] == UInt8(ascii: "+") || bytes[0] == UInt8(ascii: "-"),
      let hours = number(bytes, 1..<3), hours < 24,
      let minutes = bytes.count == 3 ? 0 : number(bytes, bytes.count - 2..<bytes.count),
      minutes < 60
    else { return nil }
    return Int64(hours * 60 + minutes) * Microseconds.minute
      * (bytes[0] == UInt8(ascii: "-") ? -1 : 1)
  }

  /// What `text(duration:)` writes: `3d 4h 5m 6.5s`, with any parts left out. Or a stopwatch's
  /// reading that can mean only one thing: `37:30:00` or `3:45.2`, but not `3:45`.
  package static func duration(_ bytes: Bytes) -> Int64? {
    if bytes.contains(UInt8(ascii: ":")) {
      return elapsedTime(bytes).flatMap { $0.isAmbiguous ? nil : $0.microseconds }
    }
    let isNegative = bytes.first == UInt8(ascii: "-")
    let parts = bytes.dropFirst(isNegative ? 1 : 0).split(separator: UInt8(ascii: " "))
    var total: Int128 = 0
    for part in parts {
      guard let unit = durationUnits.first(where: { $0.letter.asciiValue == part.last }),
        let amount = ExactDecimal(part.dropLast()), (0..<1 << 64).contains(amount.units),
        let length = ExactDecimal.rescale(amount.units * Int128(unit.length), by: -amount.scale),
        total < 1 << 64
      else { return nil }
      total += length
    }
    return parts.isEmpty ? nil : Int64(exactly: isNegative ? -total : total)
  }

  /// Hours, minutes and seconds; or minutes and seconds with a fraction. Two whole numbers could
  /// be either, and are taken for hours and minutes.
  package static func elapsedTime(_ bytes: Bytes) -> (microseconds: Int64, isAmbiguous: Bool)? {
    let isNegative = bytes.first == UInt8(ascii: "-")
    let (start, colon) = (isNegative ? 1 : 0, UInt8(ascii: ":"))
    let partCount = 1 + bytes.count { $0 == colon }
    // Nine digits of hours still fit 64 bits of microseconds.
    guard (2...3).contains(partCount), let end = bytes.firstIndex(of: colon),
      (1...9).contains(end - start), let leading = number(bytes, start..<end)
    else { return nil }
    let hasFraction = bytes.contains(UInt8(ascii: "."))
    let startsWithMinutes = partCount == 2 && hasFraction
    // What follows the first number is read as the end of a time of day.
    let zeros = (startsWithMinutes ? "00:00" : "00").utf8
    let length = zeros.count + bytes.count - end
    let rest = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: length) { text in
      _ = text.extracting(text.initialize(fromContentsOf: zeros)...)
        .initialize(fromContentsOf: bytes.extracting(end...))
      return time(Bytes(text.extracting(..<length)))
    }
    guard let rest else { return nil }
    let unit = startsWithMinutes ? Microseconds.minute : Microseconds.hour
    let total = Int64(leading) * unit + rest
    return (isNegative ? -total : total, partCount == 2 && !hasFraction)
  }

  private static func clock(_ bytes: Bytes, from start: Int) -> (microseconds: Int64, end: Int)? {
    guard let hour = number(bytes, start..<start + 2), hour < 24,
      let minute = number(bytes, start + 3..<start + 5), minute < 60,
      bytes[start + 2] == UInt8(ascii: ":")
    else { return nil }
    var total = Int64(hour * 60 + minute) * Microseconds.minute
    var end = start + 5
    guard end < bytes.count, bytes[end] == UInt8(ascii: ":") else { return (total, end) }
    guard let second = number(bytes, end + 1..<end + 3), second < 60 else { return nil }
    total += Int64(second) * Microseconds.second
    end += 3
    guard end + 1 < bytes.count, bytes[end] == UInt8(ascii: "."), bytes[end + 1].isDigit
    else { return (total, end) }
    end += 1
    var place = Microseconds.second / 10
    while end < bytes.count, case let digit = bytes[end] &- 48, digit < 10 {
      if place == 0, digit != 0 { return nil }
      total += Int64(digit) * place
      place /= 10
      end += 1
    }
    return (total, end)
  }

  private static func number(_ bytes: Bytes, _ range: Range<Int>) -> Int? {
    guard range.upperBound <= bytes.count else { return nil }
    var value = 0
    for index in range {
      guard case let digit = bytes[index] &- 48, digit < 10 else { return nil }
      value = value * 10 + Int(digit)
    }
    return value
  }

  // MARK: Writing

  package static func text(date days: Int64) -> String {
    let date = CivilDate(days: days)
    return "\(padded(date.year, 4))-\(padded(date.month, 2))-\(padded(date.day, 2))"
  }

  package static func text(time microseconds: Int64) -> String {
    let seconds = microseconds / Microseconds.second
    return "\(padded(seconds / 3600, 2)):\(padded(seconds / 60 % 60, 2)):\(padded(seconds % 60, 2))"
      + fraction(microseconds % Microseconds.second)
  }

  package static func text(datetime microseconds: Int64, zone: String?, separator: String = "T")
    -> String
  {
    var clock = ZoneClock(zone)
    // An offset is written in whole minutes, so the clock reading must agree with that.
    let minutes = clock.offset(at: microseconds) / Microseconds.minute
    let wall = microseconds + minutes * Microseconds.minute
    let (days, time) = wall.flooredDivision(by: Microseconds.day)
    let local = text(date: days) + separator + text(time: time)
    guard let zone else { return local }
    if zone == "UTC" { return local + "Z" }
    return
      "\(local)\(minutes < 0 ? "-" : "+")\(padded(abs(minutes) / 60, 2)):\(padded(abs(minutes) % 60, 2))"
  }

  package static func text(duration microseconds: Int64) -> String {
    var rest = microseconds.magnitude
    var parts: [String] = []
    for unit in durationUnits {
      let amount = rest / unit.length.magnitude
      rest %= unit.length.magnitude
      let decimals = unit.letter == "s" ? fraction(Int64(rest)) : ""
      if amount > 0 || !decimals.isEmpty { parts.append("\(amount)\(decimals)\(unit.letter)") }
    }
    return (microseconds < 0 ? "-" : "") + (parts.isEmpty ? "0s" : parts.joined(separator: " "))
  }

  private static let durationUnits: [(letter: Character, length: Int64)] = [
    ("d", Microseconds.day), ("h", Microseconds.hour), ("m", Microseconds.minute),
    ("s", Microseconds.second),
  ]

  private static func fraction(_ microseconds: Int64) -> String {
    if microseconds == 0 { return "" }
    return "."
      + (microseconds % 1000 == 0 ? padded(microseconds / 1000, 3) : padded(microseconds, 6))
  }

  package static func padded(_ number: some BinaryInteger, _ width: Int) -> String {
    String(digitsOf: UInt64(clamping: number.magnitude), width: width, isNegative: number < 0)
  }
}
