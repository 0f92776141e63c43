import JSONText

extension Formula {
  /// For `json(column)["name"]`: the column and the name.
  var fieldOfJSONText: (text: Formula, name: String)? {
    guard primitive is Scalar.Element, operands[0].primitive is Scalar.ReadJSON,
      operands[0].operands[0].columnName != nil, let name = operands[1].literal?.text
    else { return nil }
    return (operands[0].operands[0], name)
  }
}

extension Column {
  private struct NotPlain: Error {}

  /// What parsing these texts and taking one field gives, without writing the records out again.
  ///
  /// Nil unless all are records in standard JSON, and the field is a scalar that needs no
  /// respelling. The long way then gives the answer, or the error.
  func plainJSONFields(named name: String) throws -> Column? {
    do {
      return try Array(name.utf8).withUnsafeBufferPointer { name in
        try onDistinctTexts { try $0.fields(named: name) }
      }
    } catch is NotPlain, is JSONError {
      return nil
    }
  }

  private func fields(named name: JSONTokenizer.Bytes) throws -> Column {
    try withTexts { texts in
      try Operands([self]).mapToText(as: .json) { row, bytes in
        guard let field = try Self.field(named: name, in: texts[row]) else { return false }
        try bytes.makeRoom(for: field.count)
        bytes += field
        return true
      }
    }
  }

  /// The last of that name. Nil if there is none, or it is null.
  @inline(__always)
  private static func field(named name: JSONTokenizer.Bytes, in text: JSONTokenizer.Bytes) throws
    -> JSONTokenizer.Bytes?
  {
    var json = JSONTokenizer(text)
    guard json.peek() == UInt8(ascii: "{") else { throw NotPlain() }
    var found: JSONToken?
    try json.object(depth: 0) { key, json in
      let value = try json.value(depth: 1)
      if try json.isKey(key, named: name) { found = value }
    }
    try json.expectEnd()
    // Only reading an escape shows whether it is one.
    if text.contains(UInt8(ascii: "\\")), Value(json: text) == nil { throw NotPlain() }
    guard let found, found.kind != .null else { return nil }
    guard let spelling = json.plainSpelling(of: found) else { throw NotPlain() }
    return spelling
  }
}
