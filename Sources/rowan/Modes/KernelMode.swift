import Foundation
import JupyterKernel
import RowanReports

/// `rowan kernel -f CONNECTION_FILE`.
struct KernelMode {
  private let connectionFile: String

  init(_ reader: inout ArgumentReader) throws {
    // What follows the file is not read: clients may append arguments of their own.
    while let argument = try reader.next() {
      guard argument == "-f" || argument == "--f" else { continue }
      connectionFile = try reader.value(of: argument, "a connection file")
      return
    }
    throw UsageError("`rowan kernel` needs `-f CONNECTION_FILE`; Jupyter starts it for you")
  }

  func run() throws -> ExitStatus {
    // Standard output is the launcher's, which may be piping a notebook through it.
    dup2(STDERR_FILENO, STDOUT_FILENO)
    try Kernel.serve(
      try Connection(contentsOfFile: connectionFile), info: .rowan, stackSize: Program.stackSize
    ) { RowanLanguage() }
    return .success
  }
}
