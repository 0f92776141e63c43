import JupyterKernel
import RowanInterpreter
import TableCore

/// A cell's outputs, with a line of progress after them while long work runs.
///
/// The protocol can't remove one output, so the line goes by clearing the cell and sending its other
/// outputs again. That leaves nothing in the notebook, where an update to nothing would.
final class ProgressOutput: Sendable {
  private struct State {
    var sent: [CellOutput] = []
    var isShowing = false
  }

  private let sink: OutputSink
  private let id: String
  private let state = Locked(State())

  /// `id` must be no other display's.
  init(_ sink: OutputSink, id: String) {
    self.sink = sink
    self.id = id
  }

  func show(progress line: String) {
    let bundle: MIMEBundle = ["text/plain": .string(line)]
    state.withLock { state in
      sink.send(state.isShowing ? .update(bundle, id: id) : .display(bundle, id: id))
      state.isShowing = true
    }
  }

  func send(_ output: CellOutput) {
    removeProgress()
    state.withLock { state in
      switch output {
      case .clear: state.sent = []
      case .stream, .result, .display: state.sent.append(output)
      default: break
      }
      sink.send(output)
    }
  }

  func removeProgress() {
    state.withLock { state in
      guard state.isShowing else { return }
      state.isShowing = false
      for output in [.clear(wait: !state.sent.isEmpty)] + state.sent { sink.send(output) }
    }
  }
}
