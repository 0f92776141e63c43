import JupyterKernel
import TableCore
import TableFormats

/// Tables to and from the host, as Arrow files.
///
/// Rowan has fewer types than Arrow. So that the host can give a column its own type back, a result
/// says which of its columns still hold the values of one that the host sent.
struct FrameExchange {
  private struct Frame {
    let origins: [Table.Origin]
    /// The places of the columns that came as string views, and so go back as them.
    let viewed: Set<Int>
  }

  private var frames: [Int: Frame] = [:]

  /// The numbers of the host's frames that some table still reads.
  mutating func framesInUse() -> JSON {
    frames = frames.filter { $0.value.origins.contains(where: \.isInUse) }
    return .array(frames.keys.map(JSON.integer))
  }

  /// `frame` has a `number`, the `addresses` and `sizes` of its Arrow file's pieces in a `process`,
  /// the places of its string `views`, and for each column its `orders`: null, or the texts that
  /// sort first. `write` has the host write that file out, and gives its path.
  mutating func receive(_ frame: JSON, write: () throws -> String) throws -> Table {
    func integers(_ name: String) -> [Int] { frame[name].array?.compactMap(\.integer) ?? [] }
    let memory = HostMemory(
      process: frame["process"].integer ?? 0, addresses: integers("addresses"),
      sizes: integers("sizes"))
    let read = try TableError.prefixing("cannot take the frame") {
      try (memory.arrowFile ?? Input(path: write())).arrowTable()
    }
    var fields = read.schema.fields
    for (index, order) in zip(fields.indices, frame["orders"].array ?? []) {
      fields[index].order = order.array?.compactMap(\.string).map(Value.text)
    }
    let table = try Relation(read).applying(.project(fields.map(NamedFormula.init))).table()
    frames[frame["number"].integer ?? 0] = Frame(
      origins: table.origins, viewed: Set(integers("views")))
    return table
  }

  /// Writes the file, and describes each column: its `order`, and its `origin` as a frame's number
  /// and a place in it.
  func send(_ table: Table, to path: String) throws -> JSON {
    var viewed: Set<String> = []
    var descriptions: [JSON] = []
    for (place, (field, origin)) in zip(table.schema.fields, table.origins).enumerated() {
      var description: JSON = ["origin": .null]
      if let source = source(of: origin, near: place) {
        description["origin"] = [.integer(source.frame), .integer(source.place)]
        if frames[source.frame]?.viewed.contains(source.place) == true { viewed.insert(field.name) }
      }
      if field.type == .text, let order = field.order {
        description["order"] = JSON(strings: order.compactMap(\.text))
      }
      descriptions.append(description)
    }
    try table.handOver(asArrowFile: path, viewing: viewed)
    return .array(descriptions)
  }

  /// Most columns are still in their `place`, which spares a search of a wide frame.
  private func source(of origin: Table.Origin, near place: Int) -> (frame: Int, place: Int)? {
    for (number, frame) in frames {
      let sent = frame.origins
      let isUnmoved = sent.indices.contains(place) && sent[place].matches(origin)
      if let found = isUnmoved ? place : sent.firstIndex(where: origin.matches) {
        return (number, found)
      }
    }
    return nil
  }
}
