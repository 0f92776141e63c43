import Foundation
import JupyterKernel
import RowanConsole
import RowanReports
import TableCore

enum ExitStatus: Int32 {
  case success = 0
  case failure = 1
  case wrongCall = 2
  case interrupted = 130
}

/// Chooses what to do from the command line.
enum Program {
  /// For the interpreter's thread, since the main thread's stack is not ours to size.
  static let stackSize = 128 << 20
  static let subcommands = ["run", "kernel", "install", "uninstall", "completions"]
  static let nameAndVersion = "rowan \(KernelInfo.rowan.version)"

  static let usage = """
    Rowan: a language for tables, in a notebook, at a console and in reports.

    Usage:
      rowan [DATA]                 the console, with a data file loaded if one is given;
                                   with piped input, runs that as a script
      rowan [DATA] -e CODE         run some code
      rowan - [-e CODE]            read the data from standard input
      rowan run FILE               run a notebook (.ipynb) or a script (.rowan)
      rowan install                register the kernel with Jupyter
      rowan uninstall              remove it again
      rowan kernel -f FILE         serve a Jupyter connection file
      rowan completions SHELL      write completions for bash, zsh or fish
      rowan --help | --version

    For -e and piped input:
      --format FORMAT              print only the last result, whole, as one of
                                   \(ScriptMode.formatNames.joined(separator: ", "))

    For run:
      -p, --parameter NAME VALUE   override a parameter; can be repeated
      -o, --output FILE            write an .ipynb, .html, .pdf or .md file; can be repeated
      --paper SIZE                 print on a4, which is the default, or letter
      --show-code                  include the code in HTML and Markdown
      --allow-errors               go on after a cell fails
      --timeout SECONDS            stop at a cell that takes longer

    For install and uninstall:
      --user                       for this user (the default)
      --sys-prefix                 in the active Python environment
      --prefix DIR                 under DIR/share/jupyter

    The exit status is 0, 1 when the code failed, and 2 for a wrong call.
    For the language, type `help` at the console.
    """

  static func run(_ arguments: ArraySlice<String>) -> ExitStatus {
    do {
      return try dispatch(arguments)
    } catch is HelpRequest {
      StandardStream.output.writeLine(usage)
      return .success
    } catch let error as UsageError {
      Printer.show(error: ["error: \(error.message)", "  `rowan --help` says how to call it"])
      return .wrongCall
    } catch let error as Refusal {
      Printer.show(error: ["error: \(error.message)"])
      return .wrongCall
    } catch is Interrupted {
      return .interrupted
    } catch let error as TableError {
      Printer.show(error: ["error: \(error.fullMessage)"] + (error.hint.map { ["  \($0)"] } ?? []))
      return .failure
    } catch {
      Printer.show(error: ["error: \(error)"])
      return .failure
    }
  }

  private static func dispatch(_ arguments: ArraySlice<String>) throws -> ExitStatus {
    var reader = ArgumentReader(arguments.dropFirst())
    switch arguments.first {
    case "help":
      throw HelpRequest()
    case "run":
      return try ReportMode(&reader).run()
    case "kernel":
      return try KernelMode(&reader).run()
    case "serve" where arguments.count == 1:
      ServeMode().run()
    case "completions":
      StandardStream.output.writeLine(try ShellCompletions(&reader).script)
      return .success
    case "install", "uninstall":
      let installation = try Installation(&reader, environment: ProcessInfo.processInfo.environment)
      let lines =
        try arguments.first == "install" ? installation.install() : installation.uninstall()
      lines.forEach(StandardStream.output.writeLine)
      return .success
    default:
      reader = ArgumentReader(arguments)
      return try ScriptMode(&reader).run()
    }
  }
}
