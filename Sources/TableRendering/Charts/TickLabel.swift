import Foundation
import TableCore

/// Short labels for places on an axis, with just the digits that tell neighbours apart.
enum TickLabel {
  static let day = 86_400.0

  /// `size` is the largest magnitude on the axis, so that all its labels are alike.
  static func number(_ value: Double, step: Double, size: Double) -> String {
    guard value != 0 else { return "0" }
    func decimals(_ step: Double) -> Int { max(0, -Int((log10(step) + 1e-9).rounded(.down))) }
    if size >= 1e15 || size < 1e-5 {
      return String(format: "%.\(min(16, decimals(step / size) + 1))g", value)
    }
    let suffixes = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")]
    if size >= 1e4,
      let (unit, suffix) = suffixes.first(where: {
        size >= $0.0 && step >= $0.0 / 100 && step >= 1e3
      })
    {
      return fixed(value / unit, decimals: decimals(step / unit)) + suffix
    }
    let couldBeYear = (1_500...2_200).contains(size) && step <= 100
    return fixed(value, decimals: decimals(step), grouped: !couldBeYear)
  }

  /// Ten to the power of `exponent`, which is the logarithm of a round number.
  static func power(_ exponent: Double) -> String {
    let whole = (exponent + 1e-9).rounded(.down)
    let factor = pow(10, exponent - whole).rounded()
    guard (-4..<15).contains(whole) else { return "\(Int(factor))e\(Int(whole))" }
    let step = pow(10, whole)
    return number(factor * step, step: step, size: factor * step)
  }

  /// A bar's value. A whole one has decimals too if its neighbours need them.
  static func amount(_ value: Double, amongFractions: Bool = false) -> String {
    if !amongFractions, value == value.rounded(), abs(value) < 1e15 {
      return fixed(value, decimals: 0)
    }
    return (1..<1e15).contains(abs(value))
      ? fixed(value, decimals: 2) : String(format: "%.3g", value)
  }

  static func clock(_ seconds: Double, step: Double) -> String {
    if step < 1 { return number(seconds, step: step, size: max(abs(seconds), step)) + "s" }
    if step >= day || abs(seconds) > 1e15 { return amount(seconds / day) + "d" }
    let whole = Int(abs(seconds).rounded())
    let parts = [whole / 60 % 60] + (step < 60 ? [whole % 60] : [])
    return (seconds < 0 ? "-" : "") + "\(whole / 3_600)"
      + parts.map { ":" + ISOText.padded($0, 2) }.joined()
  }

  static func calendar(_ seconds: Double, step: Double) -> String {
    let time = seconds - (seconds / day).rounded(.down) * day
    guard time == 0 else { return clock(time, step: step) }
    let date = date(at: seconds)
    return "\(date.day) \(name(ofMonth: date.month))"
  }

  static func date(at seconds: Double) -> CivilDate {
    let days = Int64((seconds / day).rounded(.down))
    return CivilDate(
      days: min(max(days, CivilDate.validDays.lowerBound), CivilDate.validDays.upperBound))
  }

  static func name(ofMonth month: Int) -> String {
    String("JanFebMarAprMayJunJulAugSepOctNovDec".dropFirst(month * 3 - 3).prefix(3))
  }

  private static func fixed(_ value: Double, decimals: Int, grouped: Bool = true) -> String {
    let text = String(format: "%.\(decimals)f", abs(value))
    let whole = text.prefix { $0 != "." }
    let digits = grouped ? Int(whole).map(Wording.grouped) : nil
    return (value < 0 ? "-" : "") + (digits ?? String(whole)) + text[whole.endIndex...]
  }
}

extension Scale {
  /// The title, and what the ticks leave unsaid: the years of days, or that steps are ratios.
  func caption(for axis: Axis) -> String {
    if case .logarithm = unit { return "\(title) (log scale)" }
    guard case .calendar = unit, let label = axis.ticks.first?.label else { return title }
    let (first, last) = (
      TickLabel.date(at: extent.lowerBound), TickLabel.date(at: extent.upperBound)
    )
    if label.suffix(4).allSatisfy(\.isNumber) { return title }
    if first == last { return "\(title) (\(ISOText.text(date: first.days)))" }
    return "\(title) (\(first.year)\(first.year == last.year ? "" : "–\(last.year)"))"
  }

  func binLabels(_ edges: [Double]) -> [String] {
    let width = extent.span / Double(edges.count - 1)
    let labels = edges.map { label(edge: $0, binWidth: width) }
    if case .integer = unit, width == 1, edges[0] == edges[0].rounded() { return labels.dropLast() }
    return zip(labels, labels.dropFirst()).map { "\($0) – \($1)" }
  }

  private func label(edge: Double, binWidth: Double) -> String {
    switch unit {
    case .calendar:
      let date = TickLabel.date(at: edge)
      let time = TickLabel.clock(edge - Double(date.days) * TickLabel.day, step: max(1, binWidth))
      return ISOText.text(date: date.days) + (binWidth < TickLabel.day ? " " + time : "")
    case .clock:
      return TickLabel.clock(edge, step: binWidth)
    case .number, .integer, .logarithm, .category:
      // A chosen number of bins gives edges that are not round, and need another digit or two.
      let power = pow(10, log10(binWidth * 1.000_001).rounded(.down))
      let first = extent.lowerBound / power
      let isRound = [binWidth / power, first].allSatisfy { abs($0 - $0.rounded()) < 1e-6 }
      return TickLabel.number(
        edge, step: isRound ? power : power / 100,
        size: max(abs(extent.lowerBound), abs(extent.upperBound)))
    }
  }
}
