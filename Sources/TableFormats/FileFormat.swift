import Foundation

/// The formats that hold data, as opposed to a view of it.
package enum FileFormat: String, CaseIterable, Sendable {
  case csv, tsv, json, jsonl, xlsx, sqlite

  /// The format that a path's extension stands for, in any case and under a `.gz`.
  package init?(path: String) {
    switch Self.fileExtension(of: path) {
    case "csv": self = .csv
    case "tsv", "tab": self = .tsv
    case "json", "geojson": self = .json
    case "jsonl", "ndjson": self = .jsonl
    case "xlsx", "xlsm": self = .xlsx
    case "sqlite", "sqlite3", "db": self = .sqlite
    default: return nil
    }
  }

  /// In lower case, without the dot, and looking past `.gz`.
  package static func fileExtension(of path: String) -> String {
    let name = path.split(separator: "/").last ?? ""
    var parts = name.lowercased().split(separator: ".", omittingEmptySubsequences: false)
    if parts.last == "gz" { parts.removeLast() }
    return parts.count > 1 ? String(parts[parts.count - 1]) : ""
  }
}
