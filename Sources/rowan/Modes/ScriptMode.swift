import Foundation
import RowanConsole
import RowanInterpreter
import TableCore
import TableFormats
import TableRendering

/// `rowan` without a subcommand: the console, `-e`, or a script on standard input.
struct ScriptMode {
  private struct Exit: Error {}

  /// The formats that can be written to a pipe.
  static var formatNames: [String] {
    FormatRegistry.builtIn.writable.filter(\.canStream).map(\.name)
  }

  private var dataFile: String?
  private var lines: [String] = []
  private var format: RegisteredFormat?
  private var wantsVersion = false

  init(_ reader: inout ArgumentReader) throws {
    while let argument = try reader.next() {
      switch argument {
      case "-e": lines.append(try reader.value(of: argument, "some code"))
      case "--format": format = try Self.format(named: reader.value(of: argument, "a format"))
      case "-" where dataFile == nil: dataFile = argument
      case "-V", "--version": wantsVersion = true
      default:
        try ArgumentReader.takeFile(
          argument, into: &dataFile, options: ["--format", "--version", "--help"])
        try Self.checkIsData(argument)
      }
    }
  }

  func run() throws -> ExitStatus {
    if wantsVersion {
      StandardStream.output.writeLine(Program.nameAndVersion)
      return .success
    }
    let loading = dataFile.map { "load \(Value.text($0).code)" }
    let hasPipedData = dataFile == "-"
    if lines.isEmpty, format == nil, !hasPipedData, let console = Console() {
      console.run(
        greeting:
          "\(Program.nameAndVersion). `help` is the manual, Tab completes, and Ctrl-D leaves.",
        opening: loading)
      return .success
    }
    let readsInput = lines.isEmpty && !hasPipedData && (loading == nil || isatty(STDIN_FILENO) == 0)
    let code = readsInput ? try Self.standardInput() : lines.joined(separator: "\n")
    // The file is loaded apart from the code, so that errors keep their line numbers.
    let isOnlyLoading = code.allSatisfy(\.isWhitespace)
    return try run(loading.map { isOnlyLoading ? [$0] : [$0 + ";", code] } ?? [code])
  }

  private func run(_ cells: [String]) throws -> ExitStatus {
    let session = Session(environment: .init(width: TextOptions.standardOutput.width))
    let interrupter = Interrupter()
    let job = interrupter.newJob()
    let printer = Printer(session: session, stream: format == nil ? .output : .error)
    var result: Output?
    var hasExited = false
    do throws(CellError) {
      for cell in cells {
        try session.run(cell, job: job) { output in
          switch output {
          case .exit:
            hasExited = true
            throw Exit()
          case .browse: result = output
          case .table where format != nil, .value where format != nil: result = output
          default: try printer.show(output)
          }
        }
      }
    } catch {
      if !hasExited {
        Printer.show(error: error.lines)
        return error.kind == .interrupted ? .interrupted : .failure
      }
    }
    try withExtendedLifetime(interrupter) {
      try job.perform { try result.map { try finish(with: $0, of: session) } }
    }
    return .success
  }

  private func finish(with result: Output, of session: Session) throws {
    switch (result, format) {
    case (.table(let table, _, _), let format?), (.browse(let table, _), let format?):
      let written = try Job.collectingNotes {
        try format.write(table, options: SaveOptions(isRaw: true), to: StandardStream.output.write)
      }
      written.notes.forEach(Printer.show(note:))
    case (.value(let value), let format?) where [.json, .jsonl].contains(format.declaration):
      StandardStream.output.writeLine(value.jsonText)
    case (.browse(let table, _), nil):
      guard let console = Console() else { fallthrough }
      console.browse(table)
    default:
      try Printer(session: session).show(result)
    }
  }

  private static func format(named name: String) throws(UsageError) -> RegisteredFormat {
    guard let format = FormatRegistry.builtIn.writable.first(where: { $0.name == name }) else {
      throw UsageError(
        "unknown format `\(name)`: use \(Wording.list(formatNames, "or", limit: .max))")
    }
    guard format.canStream else {
      let file = "out.\(format.declaration.extensions.first ?? name)"
      throw UsageError(
        "\(name) can only be written to a file: end the code with `| save \"\(file)\"`")
    }
    return format
  }

  private static func standardInput() throws -> String {
    let bytes = (try? FileHandle.standardInput.readToEnd()) ?? Data()
    guard let code = String(validating: bytes, as: UTF8.self) else {
      throw TableError("standard input is not a script: it is not UTF-8 text")
    }
    return code
  }

  /// Catches a forgotten or mistyped subcommand.
  private static func checkIsData(_ path: String) throws(UsageError) {
    if path.hasSuffix(".ipynb") || path.hasSuffix(".rowan") {
      throw UsageError("to run it, say `rowan run \(path)`")
    }
    guard !path.contains("."), access(path, F_OK) != 0 else { return }
    if let near = Wording.nearest(to: path, among: Program.subcommands) {
      throw UsageError("there is no file `\(path)`; did you mean `rowan \(near)`?")
    }
  }
}
