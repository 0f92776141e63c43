import JupyterKernel

/// What a reader is shown of an executed notebook, once its cell tags have had their say.
/// The tags are those of Jupyter Book and nbconvert, spelt with `-` or `_`.
struct ReportOutline {
  indirect enum Part {
    case prose(String, attachments: JSON)
    /// Text shown as it is.
    case listing(String, Role)
    case display(MIMEBundle)
    /// Closed until the reader opens it.
    case folded(summary: String, [Part])
  }

  enum Role: String {
    case code, stdout, stderr, error
  }

  let parts: [Part]

  init(_ cells: some Sequence<NotebookCell>, showsCode: Bool) {
    parts = cells.flatMap { Self.parts(of: $0, showsCode: showsCode) }
  }

  private static func parts(of cell: NotebookCell, showsCode: Bool) -> [Part] {
    let tags = Set(cell.tags.map { $0.replacing("_", with: "-") })
    func tagged(_ name: String, _ summary: String, _ parts: [Part]) -> [Part] {
      if parts.isEmpty || tags.contains("remove-\(name)") { return [] }
      return tags.contains("hide-\(name)") ? [.folded(summary: summary, parts)] : parts
    }
    let content: [Part]
    switch cell.kind {
    case .raw:
      content = []
    case .markdown:
      content = tagged("input", "Text", [.prose(cell.source, attachments: cell.attachments)])
    case .code:
      let code: [Part] =
        showsCode && !cell.source.trimmed.isEmpty ? [.listing(cell.source, .code)] : []
      let outputs = cell.outputs.compactMap(part).filter {
        guard case .listing(_, let role) = $0 else { return true }
        return !tags.contains("remove-\(role)")
      }
      content = tagged("input", "Code", code) + tagged("output", "Output", outputs)
    }
    return tagged("cell", "Details", content)
  }

  private static func part(_ output: NotebookOutput) -> Part? {
    switch output {
    case .error(let error):
      .listing(error.traceback.joined(separator: "\n"), .error)
    case .shown(.stream(let stream, let text)):
      .listing(text, stream == .stdout ? .stdout : .stderr)
    case .shown(.result(let bundle)), .shown(.display(let bundle, _)):
      .display(bundle)
    case .shown:
      nil
    }
  }
}
