/// What a language implements to become a kernel. Every call comes on the same thread.
/// Cursor positions count Unicode scalars, and are within the code.
package protocol Language: AnyObject {
  /// Runs a cell. `cellID` is the client's name for it, if it gave one.
  func execute(_ code: String, cellID: String?, frontend: Frontend) throws(ExecutionError)

  /// Evaluates one of a request's `user_expressions`.
  func evaluate(_ expression: String, interruption: Interruption) throws(ExecutionError)
    -> MIMEBundle

  func complete(_ code: String, cursor: Int) -> CompletionList

  func inspect(_ code: String, cursor: Int, interruption: Interruption) -> MIMEBundle?

  func completeness(of code: String) -> CodeCompleteness

  /// A cell as the history may keep it, which every client can read.
  func withoutSecrets(_ code: String) -> String

  /// Takes a comm that a client opened, or returns nil if its target is unknown.
  func accept(_ comm: Comm, opening message: CommMessage) -> (any CommHandler)?
}

extension Language {
  package func withoutSecrets(_ code: String) -> String { code }
}

/// Representations of one value, by MIME type. There is always a `text/plain` one.
package typealias MIMEBundle = [String: JSON]

package struct ExecutionError: Error, Equatable {
  package var name: String
  package var message: String
  /// Must contain the message, because consoles print nothing else.
  package var traceback: [String]

  package init(name: String, message: String, traceback: [String]) {
    self.name = name
    self.message = message
    self.traceback = traceback
  }

  init(name: String, message: String) {
    self.init(name: name, message: message, traceback: ["\(name): \(message)"])
  }

  var fields: JSON {
    ["ename": .string(name), "evalue": .string(message), "traceback": JSON(strings: traceback)]
  }

  var reply: JSON {
    var reply = fields
    reply["status"] = "error"
    return reply
  }
}

package struct CompletionList {
  /// `type` is the label that clients show beside a match, such as `function`.
  package var matches: [(text: String, type: String)]
  package var replacing: Range<Int>

  package init(matches: [(text: String, type: String)], replacing: Range<Int>) {
    self.matches = matches
    self.replacing = replacing
  }

  var reply: JSON {
    let start = JSON.integer(replacing.lowerBound)
    let end = JSON.integer(replacing.upperBound)
    let types: [JSON] = matches.map {
      ["text": .string($0.text), "type": .string($0.type), "start": start, "end": end]
    }
    return [
      "matches": JSON(strings: matches.map(\.text)), "cursor_start": start, "cursor_end": end,
      "metadata": ["_jupyter_types_experimental": .array(types)],
    ]
  }
}

package enum CodeCompleteness {
  case complete
  case incomplete(indent: String)
  case invalid

  var reply: JSON {
    switch self {
    case .complete: ["status": "complete"]
    case .incomplete(let indent): ["status": "incomplete", "indent": .string(indent)]
    case .invalid: ["status": "invalid"]
    }
  }
}
