import TableCore

/// The conditional formats that draw a sheet's data bars.
struct DataBarRules {
  /// Excel reads no longer list of ranges.
  private static let mostRanges = 8000
  private static let extensions = "http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"

  /// For each scale, its runs of rows, counted from 1.
  private var runs: [Int: [ClosedRange<Int>]] = [:]

  mutating func add(row: Int, toScale scale: Int) {
    if let last = runs[scale]?.last, last.upperBound == row - 1 {
      runs[scale]?.removeLast()
      runs[scale]?.append(last.lowerBound...row)
    } else {
      runs[scale, default: []].append(row...row)
    }
  }

  /// Each rule is written twice, as Excel does. Only the later form has solid bars that start at zero.
  func xml(for bars: [Sheet.DataBars]) -> (rules: String, extension: String) {
    var (rules, later) = ([String](), "")
    for bar in bars {
      for (_, runs) in runs.sorted(by: { $0.key < $1.key }) {
        guard runs.count * bar.columns.count <= Self.mostRanges else {
          Job.note(
            "left out data bars that would lie in more than \(Wording.count(Self.mostRanges, "range"))"
          )
          continue
        }
        let ranges = bar.columns.map(CellRange.letters).flatMap { letters in
          runs.map { "\(letters)\($0.lowerBound):\(letters)\($0.upperBound)" }
        }.joined(separator: " ")
        let id = "{00000000-0000-4000-8000-\(ISOText.padded(rules.count + 1, 12))}"
        rules.append(
          """
          <conditionalFormatting sqref="\(ranges)"><cfRule type="dataBar" priority="\(rules.count + 1)">\
          <dataBar><cfvo type="min"/><cfvo type="max"/><color rgb="FF\(bar.color)"/></dataBar><extLst>\
          <ext uri="{B025F937-C7B1-47D3-B67F-A62EFF666E3E}" xmlns:x14="\(Self.extensions)"><x14:id>\(id)</x14:id></ext>\
          </extLst></cfRule></conditionalFormatting>
          """)
        later += """
          <x14:conditionalFormatting xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main">\
          <x14:cfRule type="dataBar" id="\(id)"><x14:dataBar minLength="0" maxLength="100" gradient="0">\
          <x14:cfvo type="autoMin"/><x14:cfvo type="autoMax"/><x14:negativeFillColor rgb="FFF3B2B2"/>\
          <x14:axisColor rgb="FF808080"/></x14:dataBar></x14:cfRule><xm:sqref>\(ranges)</xm:sqref>\
          </x14:conditionalFormatting>
          """
      }
    }
    let wrapped = """
      <extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}" xmlns:x14="\(Self.extensions)">\
      <x14:conditionalFormattings>\(later)</x14:conditionalFormattings></ext></extLst>
      """
    return (rules.joined(), later.isEmpty ? "" : wrapped)
  }
}
