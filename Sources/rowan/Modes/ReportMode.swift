import RowanConsole
import RowanReports
import TableRendering

/// `rowan run`.
struct ReportMode {
  private let path: String
  private var options = ReportRun.Options()

  init(_ reader: inout ArgumentReader) throws {
    var path: String?
    while let argument = try reader.next() {
      switch argument {
      case "-p", "--parameter":
        let name = try reader.value(of: argument, "a name and a value")
        let text = try reader.value(of: argument, "a value for `\(name)`")
        options.parameters.append(Parameter(name: name, text: text))
      case "-o", "--output":
        options.destinations.append(try Destination(path: try reader.value(of: argument, "a file")))
      case "--timeout":
        let text = try reader.value(of: argument, "a number of seconds")
        guard let seconds = Double(text), seconds > 0, seconds < 1e9 else {
          throw UsageError("`--timeout` needs a number of seconds above zero, not `\(text)`")
        }
        options.timeout = seconds
      case "--paper":
        let name = try reader.value(of: argument, "a4 or letter")
        guard let paper = Paper(rawValue: name.lowercased()) else {
          throw UsageError("`--paper` takes a4 or letter, not `\(name)`")
        }
        options.paper = paper
      case "--show-code": options.showsCode = true
      case "--allow-errors": options.allowsErrors = true
      default:
        try ArgumentReader.takeFile(
          argument, into: &path,
          options: [
            "--parameter", "--output", "--timeout", "--paper", "--show-code", "--allow-errors",
          ])
      }
    }
    guard let path else { throw UsageError("`rowan run` needs a notebook or a script") }
    self.path = path
  }

  /// With no output file, everything is printed. With one, only `print`, notes and errors are.
  func run() throws -> ExitStatus {
    let run = try ReportRun(try Report(path: path), options: options)
    let session = run.session
    let printsAll = options.destinations.isEmpty
    if printsAll { session.environment.width = TextOptions.standardOutput.width }

    let printer = Printer(session: session, stream: printsAll ? .output : .log)
    let interrupter = Interrupter()
    defer { withExtendedLifetime(interrupter) {} }
    let ending = try run.run(newJob: interrupter.newJob) { event in
      switch event {
      case .failure(let error, let place): Printer.show(error: error.traceback + ["  in \(place)"])
      case .output(let output):
        switch output {
        case .text, .note: try printer.show(output)
        default: if printsAll { try printer.show(output) }
        }
      }
    }
    try interrupter.newJob().perform { try run.write(warn: Printer.show(note:)) }
    return ending == .finished ? .success : ending == .failed ? .failure : .interrupted
  }
}
