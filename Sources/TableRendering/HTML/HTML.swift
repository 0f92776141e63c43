import Foundation
import TableViews

package enum HTML {
  /// Text that stays text in an element or a quoted attribute.
  package static func escape(_ text: String) -> String {
    if text.utf8.allSatisfy({ (0x20..<0x7F).contains($0) && !"&<>\"'".utf8.contains($0) }) {
      return text
    }
    var result = ""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "&": result += "&amp;"
      case "<": result += "&lt;"
      case ">": result += "&gt;"
      case "\"": result += "&quot;"
      case "'": result += "&#39;"
      case "\n", "\r", "\t": result.unicodeScalars.append(scalar)
      default: result.unicodeScalars.append(TerminalText.visible(scalar))
      }
    }
    return result
  }

  /// Its class keeps it off paper.
  static func foldMark(_ mark: String, style: [String] = []) -> String {
    element(
      "span", ["class": "rowan-fold"], style: [Ink.muted, "font-weight:normal"] + style, mark)
  }

  static func dataAddress(ofSVG svg: String) -> String {
    "data:image/svg+xml;base64," + Data(svg.utf8).base64EncodedString()
  }

  /// An element around `content`, which is HTML already. Attributes are escaped here.
  static func element(
    _ name: String, _ attributes: KeyValuePairs<String, String?> = [:], style: [String] = [],
    _ content: String
  ) -> String {
    var tag = "<" + name
    for case (let key, let value?) in attributes { tag += " \(key)=\"\(escape(value))\"" }
    if !style.isEmpty { tag += " style=\"\(style.joined(separator: ";"))\"" }
    return "\(tag)>\(content)</\(name)>"
  }
}

/// Greys that are translucent, so that one table suits light and dark themes.
enum Ink {
  static let stripe = "rgba(128,128,128,0.08)"
  static let hairline = "1px solid rgba(128,128,128,0.2)"
  static let rule = "1px solid rgba(128,128,128,0.65)"
  static let frame = "1px solid rgba(128,128,128,0.35)"
  static let muted = "opacity:0.62"
  /// Notebooks stripe rows that don't say otherwise.
  static let clear = "background-color:rgba(0,0,0,0)"
}

extension Alignment {
  /// For a cell's `align`, which outlives its style on GitHub. Nil if the cell has it anyway.
  func attribute(isHeader: Bool) -> String? {
    self == (isHeader ? .center : .left) ? nil : rawValue
  }
}

extension Color {
  func css(opacity: Double) -> String {
    "rgba(\(red),\(green),\(blue),\((opacity * 100).rounded() / 100))"
  }
}
