import Foundation
import TableCore

/// The parsers that are fuzzed. libFuzzer and the replay of kept inputs both come through `run`.
enum FuzzTarget: String, CaseIterable {
  case language, csv, json, xlsx, xls, ods, parquet, arrow, copy, wire, comm, notebook, markdown

  /// Refusing the input is no fault. This throws only when a promise is broken.
  func run(_ bytes: [UInt8]) throws {
    switch self {
    case .language: try LanguageTarget.run(bytes)
    case .csv: try FileTarget.readDelimited(bytes)
    case .json: try FileTarget.readJSON(bytes)
    case .xlsx, .ods: try FileTarget.readWorkbook(bytes)
    case .xls: try FileTarget.readOldWorkbook(bytes)
    case .copy: try FileTarget.readCopy(bytes)
    case .parquet: try FileTarget.readParquet(bytes)
    case .arrow: try FileTarget.readArrow(bytes)
    case .wire: try MessageTarget.serveRequests(bytes)
    case .comm: try MessageTarget.serveClicks(bytes)
    case .notebook: try ReportTarget.readNotebook(bytes)
    case .markdown: try ReportTarget.renderMarkdown(bytes)
    }
  }
}

struct BrokenPromise: Error, CustomStringConvertible {
  let description: String
}

func promise(_ isKept: Bool, _ what: @autoclosure () -> String) throws {
  if !isKept { throw BrokenPromise(description: "broken promise: \(what())") }
}

/// An input may rightly ask for hours of work, so it is interrupted as a user would interrupt it.
/// Work that then goes on is what libFuzzer reports as a time-out.
func withPatience(then interrupt: @escaping @Sendable () -> Void, _ work: () throws -> Void)
  rethrows
{
  let timer = DispatchSource.makeTimerSource(queue: patienceQueue)
  timer.schedule(deadline: .now() + 2, repeating: .milliseconds(20))
  timer.setEventHandler(handler: interrupt)
  timer.resume()
  defer { timer.cancel() }
  try work()
}

private let patienceQueue = DispatchQueue(label: "patience")

extension Array {
  /// The element that `number` comes to, counting round and round.
  subscript(wrapping number: Int) -> Element { self[number % count] }
}
