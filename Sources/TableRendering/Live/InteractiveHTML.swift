/// The static table, followed by its snapshot and the script that draws over it.
package enum InteractiveHTML {
  /// The extension finds the snapshot by its tag, so that it need not be stored twice.
  static func wrapping(_ table: String, snapshot: [UInt8]) -> String {
    var inert: [UInt8] = []
    for (index, run) in snapshot.split(
      separator: UInt8(ascii: "<"), omittingEmptySubsequences: false
    ).enumerated() {
      if index > 0 { inert += #"\u003c"#.utf8 }
      inert += run
    }
    return """
      <div class="rowan-table mathjax_ignore tex2jax_ignore">\(table)\
      <script type="application/json">\(String(decoding: inert, as: UTF8.self))</script>\
      <script>\(BrowserCode.inlineScript)</script></div>
      """
  }
}
