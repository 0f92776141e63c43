import TableCore

extension ColumnTyper {
  /// `37:30:00` is no time of day, so a column with such values stays text.
  func noteOnElapsedTimes(_ text: TextColumn) throws -> ColumnNote? {
    func isElapsed(_ value: Bytes) -> Bool { ISOText.elapsedTime(value)?.isAmbiguous == false }
    guard
      let row = text.sampleRows.first(where: { text.column.withText(at: $0, isElapsed) == true }),
      try text.firstRow(where: { !$0.isEmpty && text.rule.word($0) == nil && !isElapsed($0) })
        == nil
    else { return nil }
    return ColumnNote(
      "what look like lengths of time were kept as text",
      example: example((row, text.column[row].plainText)),
      remedy: "`types: {\(spelledName): duration}` converts them")
  }

  /// For a column that the user said holds durations. `3:45` is read as hours, with a note.
  func durations(_ text: TextColumn) throws -> TypedColumn? {
    let parsed = try integers(text, .duration) { value in
      ISOText.duration(value) ?? ISOText.elapsedTime(value)?.microseconds ?? WrittenDate.time(value)
    }
    guard var typed = parsed else { return nil }
    guard let short = try text.firstRow(where: { ISOText.elapsedTime($0)?.isAmbiguous == true })
    else { return typed }

    let isMixed = try text.firstRow { ISOText.duration($0) != nil } != nil
    let remedy =
      isMixed
      ? "for minutes and seconds, load it as text and put \"0:\" before such values"
      : "for minutes and seconds, `derive \(spelledName) = \(spelledName) / 60`"
    typed.notes.append(
      ColumnNote(
        "values with two parts were read as hours and minutes", example: example(short),
        remedy: remedy))
    return typed
  }
}
