/// Something that a running cell shows, or asks of its client.
package enum CellOutput: Sendable {
  package enum Stream: String, Sendable {
    case stdout, stderr
  }

  case stream(Stream, String)
  /// The cell's result, shown beside its execution count.
  case result(MIMEBundle)
  /// With an `id`, it can be updated later.
  case display(MIMEBundle, id: String? = nil)
  /// Replaces every display with this id, in any cell. Consoles ignore it.
  case update(MIMEBundle, id: String)
  /// With `wait`, the old output stays until there is new output.
  case clear(wait: Bool)
  /// Text for the client's pager.
  case page(MIMEBundle)
  /// Code to offer as the next cell, or in place of this one.
  case nextInput(String, replace: Bool)
  /// Asks a console to leave.
  case exit

  /// The type and content of the IOPub message, which a notebook stores in nearly the same form.
  /// Nil for the outputs that travel in the reply.
  func message(executionCount: Int) -> (type: String, content: JSON)? {
    func content(_ bundle: MIMEBundle, id: String? = nil) -> JSON {
      var content: JSON = ["data": .object(bundle), "metadata": [:]]
      if let id { content["transient"] = ["display_id": .string(id)] }
      return content
    }
    switch self {
    case .stream(let stream, let text):
      return ("stream", ["name": .string(stream.rawValue), "text": .string(text)])
    case .result(let bundle):
      var result = content(bundle)
      result["execution_count"] = .integer(executionCount)
      return ("execute_result", result)
    case .display(let bundle, let id): return ("display_data", content(bundle, id: id))
    case .update(let bundle, let id): return ("update_display_data", content(bundle, id: id))
    case .clear(let wait): return ("clear_output", ["wait": .bool(wait)])
    case .page, .nextInput, .exit: return nil
    }
  }

  var payload: JSON? {
    switch self {
    case .page(let bundle): ["source": "page", "data": .object(bundle), "start": 0]
    case .nextInput(let code, let replace):
      ["source": "set_next_input", "text": .string(code), "replace": .bool(replace)]
    case .exit: ["source": "ask_exit", "keepkernel": false]
    default: nil
    }
  }
}
