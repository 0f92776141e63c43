import JupyterKernel
import RowanInterpreter
import TableRendering
import TableViews

extension Session {
  /// A table in every form that a notebook stores. The width of the text is unknown to a kernel,
  /// so it is that of a roomy terminal unless `set width:` says otherwise.
  /// The extension reaches a live table by `stamp`, and draws the snapshot without one.
  package func bundle(for table: TableView, stamp: JSON = [:]) throws -> MIMEBundle {
    let output = try TableOutput(table, text: TextOptions(width: defaults.width ?? 100))
    return [
      "text/plain": .string(output.text), "text/html": .string(output.html),
      Payload.mimeType: stamp,
    ]
  }
}
