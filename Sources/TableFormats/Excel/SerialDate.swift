import TableCore

/// Excel counts days from 1900, which it takes for a leap year, or on old Macs from 1904.
enum SerialDate {
  /// The serial number of 1970-01-01.
  static func epoch(is1904: Bool) -> Int64 { is1904 ? 24_107 : 25_569 }

  /// ISO text, to the millisecond that Excel keeps. Nil if there is no such date.
  static func text(_ serial: Double, as meaning: NumberMeaning, is1904: Bool) -> String? {
    guard abs(serial) < 3_000_000 else { return nil }
    let length = Int64((serial * 86_400_000).rounded()) * 1000
    let (days, time) = length.flooredDivision(by: Microseconds.day)
    if meaning == .time, days == 0 { return ISOText.text(time: time) }
    if meaning == .duration || (meaning == .time && days < 366) {
      return ISOText.text(duration: length)
    }
    let day = days - epoch(is1904: is1904) + (!is1904 && (1..<60).contains(days) ? 1 : 0)
    guard CivilDate.validDays.contains(day), is1904 || days != 60 else { return nil }
    if meaning == .date, time == 0 { return ISOText.text(date: day) }
    return ISOText.text(
      datetime: day * Microseconds.day + time, zone: meaning == .datetime(isUTC: true) ? "UTC" : nil
    )
  }
}
