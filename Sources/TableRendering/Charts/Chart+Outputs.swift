import TableCore

extension Chart {
  package enum FileKind: String { case svg, png, pdf }

  /// For a notebook. An untrusted one shows no `svg`, but it does show SVG in an `img`. Where scripts
  /// run, the picture itself takes the place of that, since only then has it tooltips and the page's colours.
  package func html(of svg: String, isInteractive: Bool) -> String {
    let image = #"<img src="\#(HTML.dataAddress(ofSVG: svg))" alt="\#(HTML.escape(summary))""#
    guard isInteractive else { return image + ">" }
    let name = "rowan-chart-\(svg.digest)"
    let inline = Self.inheritingColor(svg).replacing(
      "<svg ", with: #"<svg style="max-width:100%;height:auto" "#, maxReplacements: 1)
    let quoted = Value.text(inline).jsonText.replacing("</", with: #"<\/"#)
    return
      #"\#(image) class="\#(name)"><script>for(const i of document.querySelectorAll("img.\#(name)"))i.outerHTML=\#(quoted)</script>"#
  }

  package func file(_ kind: FileKind) throws -> [UInt8] {
    let picture = Self.inheritingColor(svg)
    switch kind {
    case .svg: return Array(picture.utf8)
    case .png: return try HTMLPrinter.png(of: HTML.picture(picture))
    case .pdf:
      // The page is as large as the picture and its padding.
      let size = picture.matches(of: /(?:width|height)="([\d.]+)"/).prefix(2).map {
        "\((Double($0.1) ?? 0) + 26)px"
      }
      let page = "@page { size: \(size.joined(separator: " ")); margin: 0; }"
      return try HTMLPrinter.pdf(of: HTML.picture(picture, style: page))
    }
  }
}
