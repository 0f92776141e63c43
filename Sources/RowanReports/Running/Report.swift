import Foundation
import JupyterKernel
import RowanInterpreter
import TableCore

/// Why a report can't be run as asked. No output has been written.
package struct Refusal: Error {
  package let message: String

  init(_ message: String) { self.message = message }
}

/// A notebook or a script, read and checked. A script is a notebook of one cell.
package struct Report {
  let file: URL
  let isScript: Bool
  private(set) var notebook: Notebook

  package init(path: String) throws(Refusal) {
    file = URL(filePath: path).absoluteURL
    isScript = file.pathExtension.lowercased() != "ipynb"
    var isFolder: ObjCBool = false
    guard FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) else {
      throw Refusal("there is no file \(path)")
    }
    guard !isFolder.boolValue,
      let bytes = try? FileHandle(forReadingFrom: file).readToEnd() ?? Data()
    else { throw Refusal("can't read \(path)") }

    if isScript {
      guard let code = String(validating: bytes, as: UTF8.self) else {
        throw Refusal("\(path) is not a script: it is not UTF-8 text")
      }
      notebook = Notebook(cells: [NotebookCell(code: code)])
    } else {
      do { notebook = try Notebook(parsing: bytes) } catch { throw Refusal("\(path) \(error)") }
      if let other = notebook.kernelName(ifOtherThan: .rowan) {
        throw Refusal("\(path) is for the kernel `\(other)`, not for Rowan")
      }
    }
    notebook.stamp(with: .rowan)
  }

  /// The cell whose assignments `-p` can override.
  var parameterCell: Int? {
    isScript ? 0 : notebook.cells.firstIndex { $0.kind == .code && $0.tags.contains("parameters") }
  }

  func check(_ parameters: [Parameter]) throws(Refusal) {
    guard !parameters.isEmpty else { return }
    guard let code = parameterCell.map({ notebook.cells[$0].source }) else {
      throw Refusal(
        "\(file.lastPathComponent) has no cell tagged `parameters` for `-p` to override")
    }
    // A syntax error hides the names, and is better reported by running the cell.
    let session = Session()
    guard session.completeness(of: code) == .complete else { return }
    let names = session.assignedNames(in: code)
    for parameter in parameters where !names.contains(parameter.name) {
      let hint =
        Wording.nearest(to: parameter.name, among: names).map { "did you mean `\($0)`?" }
        ?? (names.isEmpty ? "it has none" : "it has \(Wording.names(Set(names).sorted()))")
      throw Refusal("\(file.lastPathComponent) has no parameter named `\(parameter.name)`; \(hint)")
    }
  }
}
