import TableViews

// Stands in for TableRendering until it exists.
enum TerminalText {
  static func safe(_ text: String) -> String { text }
  static func width(of text: String) -> Int { text.count }
}
struct TextOptions { var width: Int }
enum TextRenderer { static func render(_ page: Page, _ options: TextOptions) -> String { "" } }
