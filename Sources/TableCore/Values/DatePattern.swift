/// A layout for dates and times, such as `d MMM y` or `%d/%m/%Y`, with English names.
///
/// Foundation's formatters are too slow for a column, and forgive dates that do not exist.
package struct DatePattern: Sendable {
  private enum Part: Equatable, Sendable {
    case literal(UInt8)
    /// A Unicode pattern letter, and how often it is repeated.
    case field(Unicode.Scalar, width: Int)
  }

  private let parts: [Part]

  /// The words that a pattern writes. Weeks start on Monday.
  package struct Names: Sendable {
    package var months: [String]
    package var shortMonths: [String]
    package var weekdays: [String]
    package var shortWeekdays: [String]
    package var halvesOfDay: [String]

    package static let english = Names(
      months: DatePattern.months.map(String.init),
      shortMonths: DatePattern.months.map { String($0.prefix(3)) },
      weekdays: DatePattern.weekdays.map(String.init),
      shortWeekdays: DatePattern.weekdays.map { String($0.prefix(3)) }, halvesOfDay: ["AM", "PM"])
  }

  private static let months =
    "January February March April May June July August September October November December".split(
      separator: " ")
  private static let weekdays = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(
    separator: " ")
  private static let percentCodes: [Character: String] = [
    "Y": "yyyy", "y": "yy", "m": "MM", "d": "dd", "e": "d", "b": "MMM", "h": "MMM", "B": "MMMM",
    "a": "EEE", "A": "EEEE", "H": "HH", "I": "hh", "M": "mm", "S": "ss", "f": "SSSSSS", "p": "a",
    "z": "Z", "F": "yyyy-MM-dd", "D": "MM/dd/yy", "T": "HH:mm:ss", "R": "HH:mm", "%": "%",
  ]
  /// The ISO week's year, the week, the weekday's number and the day of the year. Their Unicode
  /// letters are too easily typed for `y` and `d`, so only their `%` codes are taken.
  private static let percentOnlyCodes: [Character: Part] = [
    "G": .field("Y", width: 4), "g": .field("Y", width: 2), "V": .field("w", width: 2),
    "u": .field("e", width: 1), "j": .field("D", width: 3),
  ]

  package init(_ source: String) throws {
    parts = try source.contains("%") ? Self.parts(ofPercentPattern: source) : Self.parts(of: source)
    if has("m"), has("d"), !has("M"), !has("H"), !has("h") {
      throw TableError(
        "`m` in a date pattern means minutes",
        hint: "months are `M`: \"\(source.replacing("m", with: "M"))\"")
    }
  }

  package var hasOffset: Bool { has("Z") || has("X") }

  /// The same layout in Unicode's letters.
  package var unicodePattern: String {
    let quote = UInt8(ascii: "'")
    var bytes: [UInt8] = []
    var isQuoted = false
    func setQuoted(_ wanted: Bool) {
      if wanted != isQuoted { bytes.append(quote) }
      isQuoted = wanted
    }
    for part in parts {
      switch part {
      case .field(let letter, let width):
        setQuoted(false)
        bytes += repeatElement(UInt8(ascii: letter), count: width)
      case .literal(quote): bytes += [quote, quote]
      case .literal(let byte):
        setQuoted(Character(Unicode.Scalar(byte)).isLetter && byte < 0x80)
        bytes.append(byte)
      }
    }
    setQuoted(false)
    return String(decoding: bytes, as: UTF8.self)
  }

  private func has(_ letter: Unicode.Scalar) -> Bool {
    parts.contains { if case .field(letter, _) = $0 { true } else { false } }
  }

  private static func parts(ofPercentPattern source: String) throws -> [Part] {
    var (parts, rest) = ([Part](), source[...])
    while let character = rest.popFirst() {
      guard character == "%" else {
        parts += character.utf8.map(Part.literal)
        continue
      }
      let isUnpadded = rest.first == "-"
      if isUnpadded { rest.removeFirst() }
      let code = rest.popFirst() ?? " "
      let meaning =
        try percentOnlyCodes[code].map { [$0] } ?? percentCodes[code].map(Self.parts(of:))
      guard let meaning else { throw unknown("%\(isUnpadded ? "-" : "")\(code)") }
      if isUnpadded, "mdjVHIMS".contains(code), case .field(let letter, _) = meaning[0] {
        parts.append(.field(letter, width: 1))
      } else {
        parts += meaning
      }
    }
    return parts
  }

  private static func parts(of source: String) throws -> [Part] {
    var (parts, isQuoted) = ([Part](), false)
    var rest = source.utf8[...]
    while let byte = rest.popFirst() {
      let letter = Unicode.Scalar(byte)
      if letter == "'", rest.first == byte {
        // Two apostrophes stand for one, as in `MMM ''yy`.
        parts.append(.literal(rest.removeFirst()))
      } else if letter == "'" {
        isQuoted.toggle()
      } else if isQuoted || (byte | 32) &- 97 >= 26 || letter == "T" {
        parts.append(.literal(byte))
      } else if case .field(letter, let width) = parts.last {
        parts[parts.count - 1] = .field(letter, width: width + 1)
      } else if "yMdEHhmsSaZXQ".unicodeScalars.contains(letter) {
        parts.append(.field(letter, width: 1))
      } else {
        throw unknown(String(letter))
      }
    }
    return parts
  }

  private static func unknown(_ code: String) -> TableError {
    TableError(
      "`\(code)` means nothing in a date pattern",
      hint: "patterns look like \"dd/MM/yyyy HH:mm\" or \"%d/%m/%Y %H:%M\"")
  }

  /// Microseconds since 1970: on the wall clock, or in UTC if the pattern has an offset.
  package func read(_ text: UnsafeBufferPointer<UInt8>) -> Int64? {
    var rest = text[...]
    var (year, month, day, hour, minute, second) = (1970, 1, 1, 0, 0, 0)
    var (extra, isAfternoon): (Int64, Bool?) = (0, nil)
    var (weekYear, week, weekday, dayOfYear): (Int?, Int?, Int?, Int?)
    func number(digits: ClosedRange<Int>) -> Int? {
      let run = rest.prefix(digits.upperBound).prefix { $0.isDigit }
      rest = rest.dropFirst(run.count)
      return run.count < digits.lowerBound ? nil : run.reduce(0) { $0 * 10 + Int($1 - 48) }
    }
    func name(among names: [Substring]) -> Int? {
      for length in ["Wednesday".count, 3] {
        for (index, name) in names.enumerated()
        where rest.starts(with: name.utf8.prefix(length), by: { $0 | 32 == $1 | 32 }) {
          rest = rest.dropFirst(min(length, name.utf8.count))
          return index + 1
        }
      }
      return nil
    }
    for part in parts {
      guard case .field(let letter, let width) = part else {
        guard let byte = rest.popFirst(), part == .literal(byte) else { return nil }
        continue
      }
      let before = rest.count
      let found: Int? =
        switch letter {
        case "D": number(digits: 1...3)
        case "e": number(digits: 1...1)
        case "y", "Y":
          width == 2
            ? number(digits: 2...2).map { $0 + ($0 < 69 ? 2000 : 1900) } : number(digits: 4...4)
        case "M" where width > 2: name(among: Self.months)
        case "E": name(among: Self.weekdays)
        case "a": name(among: ["AM", "PM"])
        case "S": number(digits: 1...6)
        case "Z", "X": ISOText.offset(.init(rebasing: rest)).map(Int.init)
        default: number(digits: 1...2)
        }
      guard let found else { return nil }
      switch letter {
      case "y": year = found
      case "Y": weekYear = found
      case "w": week = found
      case "e", "E": weekday = found
      case "D": dayOfYear = found
      case "M": month = found
      case "Q": month = found * 3 - 2
      case "d": day = found
      case "H", "h": hour = found
      case "m": minute = found
      case "s": second = found
      case "S": extra += Int64(found) * Int64(ExactDecimal.powersOfTen[6 - (before - rest.count)])
      case "a": isAfternoon = found == 2
      case "Z", "X": (extra, rest) = (extra - Int64(found), rest.suffix(0))
      default: break
      }
    }
    if let isAfternoon {
      guard (1...12).contains(hour) else { return nil }
      hour = hour % 12 + (isAfternoon ? 12 : 0)
    }
    var date = CivilDate(year: year, month: month, day: day)
    if let week, !has("d") {
      date = CivilDate(isoYear: weekYear ?? year, week: week, weekday: weekday ?? 1)
    } else if weekYear != nil, !has("y") {
      // A week's year says nothing certain about a day of a month.
      return nil
    } else if let dayOfYear, !has("d") {
      date = CivilDate(year: year, dayOfYear: dayOfYear)
    }
    guard rest.isEmpty, hour < 24, minute < 60, second < 60, let date else { return nil }
    let moment =
      date.days * Microseconds.day + Int64((hour * 60 + minute) * 60 + second) * Microseconds.second
      + extra
    return CivilDate.validMicroseconds.contains(moment) ? moment : nil
  }

  /// Appends a wall-clock reading that is `offset` microseconds ahead of UTC.
  package func write(_ wall: Int64, offset: Int64, names: Names = .english, to bytes: inout [UInt8])
  {
    let (days, time) = wall.flooredDivision(by: Microseconds.day)
    let (date, hour) = (CivilDate(days: days), time / Microseconds.hour)
    for part in parts {
      switch part {
      case .literal(let byte): bytes.append(byte)
      case .field(let letter, let width):
        let minutesAhead = abs(offset) / Microseconds.minute
        let text: String =
          switch letter {
          case "y": ISOText.padded(width == 2 ? date.year % 100 : date.year, width)
          case "Y":
            ISOText.padded(
              CivilDate.isoWeek(ofDays: days).year % (width == 2 ? 100 : 100_000), width)
          case "w": ISOText.padded(CivilDate.isoWeek(ofDays: days).week, width)
          case "e": String(CivilDate.weekday(ofDays: days))
          case "D": ISOText.padded(date.dayOfYear, width)
          case "M" where width > 2: (width > 3 ? names.months : names.shortMonths)[date.month - 1]
          case "M": ISOText.padded(date.month, width)
          case "Q": String((date.month + 2) / 3)
          case "d": ISOText.padded(date.day, width)
          case "E":
            (width > 3 ? names.weekdays : names.shortWeekdays)[
              Int(CivilDate.weekday(ofDays: days)) - 1]
          case "H": ISOText.padded(hour, width)
          case "h": ISOText.padded((hour + 11) % 12 + 1, width)
          case "m": ISOText.padded(time / Microseconds.minute % 60, width)
          case "s": ISOText.padded(time / Microseconds.second % 60, width)
          case "S": String(ISOText.padded(time % Microseconds.second, 6).prefix(width))
          case "a": names.halvesOfDay[hour < 12 ? 0 : 1]
          default:
            "\(offset < 0 ? "-" : "+")\(ISOText.padded(minutesAhead / 60, 2)):\(ISOText.padded(minutesAhead % 60, 2))"
          }
        bytes += text.utf8
      }
    }
  }
}
