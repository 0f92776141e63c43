import Foundation
import Signals

/// A Jupyter kernel for any `Language`.
///
/// Three threads serve it. The shell thread runs the language, one request at a time. The control
/// thread and the heartbeat answer even while a cell runs.
package enum Kernel {
  /// Listens on `connection` until a client asks for shutdown or the launcher dies. A cell may
  /// still be running when this returns, so the caller should end the process.
  ///
  /// - Parameter makeLanguage: Called on the shell thread, the only one to use its result.
  package static func serve(
    _ connection: Connection, info: KernelInfo, stackSize: Int = 8 << 20,
    makeLanguage: @escaping @Sendable () -> any Language
  ) throws(StartupError) {
    let codec = MessageCodec(
      signer: try Signer(scheme: connection.signatureScheme, key: connection.key))
    let context = SocketContext()
    let publisher = Publisher(
      socket: try Socket(serving: .iopub, of: connection, in: context), codec: codec)
    let state = KernelState(info: info, publisher: publisher)
    let control = RequestChannel(
      socket: try Socket(serving: .control, of: connection, in: context), codec: codec)
    // No cell asks for input, but clients connect to all five channels.
    let stdin = try Socket(serving: .stdin, of: connection, in: context)
    // Each of these is handed to one thread below and never touched here again.
    nonisolated(unsafe) let shell = try Socket(serving: .shell, of: connection, in: context)
    nonisolated(unsafe) let heartbeat = try Socket(serving: .heartbeat, of: connection, in: context)

    let interrupts = SignalWatch(SIGINT) { state.interrupt() }
    defer { withExtendedLifetime(interrupts) {} }
    publisher.publish("status", ["execution_state": "starting"], parent: nil)

    Thread.detachNewThread {
      while let ping = try? heartbeat.receive() { heartbeat.send(ping) }
      heartbeat.close()
    }
    let shellThread = Thread {
      Shell(
        language: makeLanguage(), state: state,
        channel: RequestChannel(socket: shell, codec: codec)
      ).serve()
      shell.close()
    }
    shellThread.stackSize = stackSize
    shellThread.start()

    try? serveControl(control, state: state)

    state.interrupt()
    control.socket.close()
    stdin.close()
    publisher.close()
    context.terminate(within: .seconds(1))
  }

  private static func serveControl(
    _ channel: RequestChannel, state: KernelState
  ) throws(Socket.Closed) {
    let parent = ParentProcess(environment: ProcessInfo.processInfo.environment)
    while !state.isStopping, parent?.isGone != true {
      let request = try channel.receive(
        timeoutMilliseconds: 500, orUntilReadable: state.publisher.eventDescriptor)
      state.publisher.welcomeSubscribers()
      guard let request else { continue }
      state.publisher.whileBusy(with: request) {
        if request.type == "interrupt_request" {
          state.interrupt()
          channel.reply(to: request, [:])
        } else {
          state.serveCommon(request, on: channel)
        }
      }
      state.finish(request)
    }
  }
}
