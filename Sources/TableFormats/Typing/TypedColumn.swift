import TableCore

/// What a file's columns have shown about how it was written.
struct Evidence {
  var marks: Set<DecimalMark> = []
  var orders: Set<DateOrder.Kind> = []
  /// Words that stand for null among numbers or dates.
  var nullWords: Set<NullWord> = []

  mutating func merge(_ other: Evidence) {
    marks.formUnion(other.marks)
    orders.formUnion(other.orders)
    nullWords.formUnion(other.nullWords)
  }
}

struct TypedColumn {
  var column: Column
  var hint: DisplayHint?
  var notes: [ColumnNote] = []
  var evidence = Evidence()
  /// Whether the file's other columns might change how this one is read.
  var wantsEvidence = false

  init(_ column: Column, note: ColumnNote? = nil) {
    self.column = column
    notes = note.map { [$0] } ?? []
  }
}

/// Something assumed about a column. Columns that share an assumption share one sentence.
struct ColumnNote {
  var assumption: String
  var example: String?
  var remedy: String

  init(_ assumption: String, example: String? = nil, remedy: String) {
    (self.assumption, self.example, self.remedy) = (assumption, example, remedy)
  }

  static func sentences(_ columns: [TypedColumn], names: [String]) -> [String] {
    var groups: [(note: ColumnNote, names: [String])] = []
    for (column, name) in zip(columns, names) {
      for note in column.notes {
        if let index = groups.firstIndex(where: { $0.note.assumption == note.assumption }) {
          groups[index].names.append(name)
        } else {
          groups.append((note, [name]))
        }
      }
    }
    return groups.map { note, names in
      let example = note.example.map { names.count > 1 ? " (`\(names[0])` has \($0))" : " (\($0))" }
      return "in \(Wording.names(names)), \(note.assumption)\(example ?? ""); \(note.remedy)"
    }
  }
}
