import TableFormats
import TableViews

extension FileFormat {
  package static let html = FileFormat(name: "html", title: "HTML", extensions: ["html", "htm"])
}

extension ViewWriter {
  package static let html = rendering { view in
    try DocumentTable(whole: view).document(titled: view.presentation.caption, on: .a4)
  }
}
