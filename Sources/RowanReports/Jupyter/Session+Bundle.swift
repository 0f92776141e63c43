import JupyterKernel
import RowanInterpreter
import TableRendering
import TableViews

extension Session {
  /// What a stamp has for its `process`. The first release put a random id there, so its outputs
  /// are never taken for a live table's.
  package static let stampedProcess = "rowan"

  /// A table in every form that a notebook stores. The width of the text is unknown to a kernel,
  /// so it is that of a roomy terminal unless `set width:` says otherwise.
  package func bundle(for table: TableView) throws -> MIMEBundle {
    let output = try TableOutput(
      table, text: TextOptions(width: defaults.width ?? 100), isInteractive: defaults.isInteractive)
    var bundle: MIMEBundle = [
      "text/plain": .string(output.text), "text/html": .string(output.html),
    ]
    bundle["text/latex"] = output.latex.map(JSON.string)
    // With an empty stamp, the extension draws the snapshot.
    if defaults.isInteractive { bundle[Payload.mimeType] = [:] }
    return bundle
  }

  /// For the table that `code` is displaying, with the stamp by which a browser asks for more of it.
  package func liveBundle(for table: TableView, madeBy code: String) throws -> MIMEBundle {
    guard let display = displays.latest else { return try bundle(for: table) }
    var bundle = try bundle(for: display.view)
    guard defaults.isInteractive else { return bundle }
    let digest = (code + (bundle["text/html"]?.string ?? "")).digest
    let key = displays.issueKey(for: display, digest: digest)
    bundle[Payload.mimeType] = ["process": .string(Self.stampedProcess), "display": .string(key)]
    return bundle
  }
}
