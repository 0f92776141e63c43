extension Table {
  /// Says, without reading a value, that some columns are the very ones that were met before.
  ///
  /// It keeps none of them alive. Equal values that were computed twice have different identities.
  package struct Identity: Sendable {
    private struct Part: @unchecked Sendable {  // The references are only ever compared.
      weak var storage: AnyObject?
      weak var rows: RowList?
      let isInStoredOrder: Bool
    }

    private let rowCount: Int
    private let parts: [Part]

    fileprivate init(rowCount: Int, slots: [Slot]) {
      self.rowCount = rowCount
      parts = slots.map { slot in
        Part(storage: slot.bounds.owner, rows: slot.rows, isInStoredOrder: slot.rows == nil)
      }
    }

    /// `other` must be of a table that still exists.
    package func matches(_ other: Identity) -> Bool {
      rowCount == other.rowCount
        && parts.elementsEqual(other.parts) { ours, theirs in
          ours.storage === theirs.storage && ours.rows === theirs.rows
            && ours.isInStoredOrder == theirs.isInStoredOrder
        }
    }
  }

  /// The stored values that a column reads. Filters, sorts, joins and renames keep it.
  package struct Origin: @unchecked Sendable {  // The reference is only ever compared.
    fileprivate weak var storage: AnyObject?

    /// Whether any table still has these values.
    package var isInUse: Bool { storage != nil }

    package func matches(_ other: Origin) -> Bool { isInUse && storage === other.storage }
  }

  /// One for each column.
  package var origins: [Origin] { slots.map { Origin(storage: $0.bounds.owner) } }

  package var identity: Identity { Identity(rowCount: rowCount, slots: slots) }

  func identity(ofColumns names: Set<String>) -> Identity {
    Identity(rowCount: rowCount, slots: names.sorted().compactMap(schema.index).map { slots[$0] })
  }
}
