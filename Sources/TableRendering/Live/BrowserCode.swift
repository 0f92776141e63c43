import CBrowserAssets
import CZlib
import Foundation
import TableCore

/// The modules in Browser/, joined into plain scripts.
package enum BrowserCode {
  /// The digits of base 85, which takes a sixteenth less room than base 64. None of them needs
  /// escaping in JSON or a script, or starts a tag of a site generator's templates.
  private static let digits = (UInt8(ascii: "!")...UInt8(ascii: "~")).filter { byte in
    !#""\<&'`${}"#.utf8.contains(byte)
  }

  /// What follows the snapshot in every HTML output. It must stay under 30 KB.
  static let inlineScript: String = {
    let style = Minifier.style(lines(of: browser_table_style))
    let modules = lines(of: browser_table_script) + lines(of: browser_inline_script)
    // It gets only the templates that it names, since most clicks need a kernel.
    let tokens = Set(ScriptToken.all(in: modules))
    let spelling = Spelling.payload { name in
      tokens.contains(ScriptToken(stringLiteral: "\"\(name)\""))
    }
    // Outputs of several releases can share a page, so the code's name depends on the code.
    let content = Array((modules + style + spelling.jsonText).utf8)
    let name = "rowan-table-\(crc32(0, content, UInt32(content.count)))"
    let code = script(
      modules, settings: .object(["name": name, "css": style, "spelling": spelling]))
    let bytes = compressed(Array(Minifier.script(code).utf8))
    let settings = Value.object([
      "name": name, "size": bytes.count, "digits": String(decoding: digits, as: UTF8.self),
      "packed": inBase85(bytes),
    ])
    return Minifier.script(script(lines(of: browser_loader_script), settings: settings))
  }()

  /// The JupyterLab extension, which highlights `commands` and offers to open files that have one
  /// of `extensions`.
  package static func labExtension(named name: String, commands: [String], extensions: [String])
    -> String
  {
    script(
      liveModules + lines(of: browser_plugin_script),
      settings: .object([
        "name": name, "mimeType": Payload.mimeType, "css": liveStyle,
        "spelling": Spelling.payload(),
        "extensions": extensions,
        "words": Value.object([
          "commands": commands, "constants": Keywords.constants, "links": Keywords.links,
        ]),
      ]))
  }

  /// The module that anywidget loads.
  package static var widget: String {
    let settings = Value.object(["css": liveStyle, "spelling": Spelling.payload()])
    return liveModules + lines(of: browser_widget_script)
      + "export default start(\(settings.jsonText));"
  }

  private static var liveModules: String {
    lines(of: browser_table_script) + lines(of: browser_lab_script)
  }
  private static var liveStyle: String {
    lines(of: browser_table_style) + lines(of: browser_lab_style)
  }

  /// The last module exports `start`.
  private static func script(_ modules: String, settings: Value) -> String {
    "(() => {\n\"use strict\";\n\(modules)start(\(settings.jsonText));\n})();"
  }

  /// The source without its imports, indentation and whole-line comments. The modules then share
  /// one scope, so their top-level names must differ.
  private static func lines(of source: UnsafePointer<UInt8>) -> String {
    var kept: [UInt8] = []
    // What ends the comment or the import that is being passed over.
    var ending: String?
    let bytes = UnsafeBufferPointer(start: source, count: strlen(source))
    for indented in bytes.split(separator: UInt8(ascii: "\n")) {
      let line = String(decoding: indented.drop { $0 == UInt8(ascii: " ") }, as: UTF8.self)
      if line.hasPrefix("import ") { ending = ";" }
      if line.hasPrefix("/*") { ending = "*/" }
      if let end = ending {
        if line.hasSuffix(end) { ending = nil }
      } else if !line.hasPrefix("//") {
        kept += line.trimmingPrefix("export ").utf8
        kept.append(UInt8(ascii: "\n"))
      }
    }
    return String(decoding: kept, as: UTF8.self)
  }

  /// Five digits for every four bytes, the least significant of each first.
  private static func inBase85(_ bytes: [UInt8]) -> String {
    var text: [UInt8] = []
    for start in stride(from: 0, to: bytes.count, by: 4) {
      var number = bytes[start...].prefix(4).reversed().reduce(0) { sum, byte in
        sum << 8 | Int(byte)
      }
      for _ in 0..<5 {
        text.append(digits[number % digits.count])
        number /= digits.count
      }
    }
    return String(decoding: text, as: UTF8.self)
  }

  private static func compressed(_ bytes: [UInt8]) -> [UInt8] {
    var size = compressBound(uLong(bytes.count))
    var packed = [UInt8](repeating: 0, count: Int(size))
    compress2(&packed, &size, bytes, uLong(bytes.count), Z_BEST_COMPRESSION)
    return Array(packed.prefix(Int(size)))
  }
}
