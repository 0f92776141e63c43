import TableCore

extension ColumnTyper {
  /// Nil if a value is not a date or time. Text, if they all are but do not say enough or agree.
  func dates(_ text: TextColumn) throws -> TypedColumn? {
    if wanted == nil || wanted == .time,
      let times = try integers(text, .time, syntax == .json ? ISOText.time : WrittenDate.time)
    {
      return times
    }
    if let standard = try standardDates(text) { return standard }

    let given = DateOrder(options.dates)
    guard let parsed = try text.entries({ WrittenDate($0, given: given) }) else { return nil }
    func any(_ test: (WrittenDate) -> Bool) -> Bool { parsed.contains { $0.map(test) ?? false } }
    func asText(_ assumption: String, _ example: String? = nil, remedy: String) -> TypedColumn {
      TypedColumn(text.column, note: ColumnNote(assumption, example: example, remedy: remedy))
    }
    let hasTime = any { $0.time != nil } || wanted?.isDatetime == true
    let isInstant = any(\.isInstant)
    if isInstant, any({ !$0.isInstant }) {
      return asText(
        "times with and without a time zone made the column text", remedy: keepingText
      )
    }
    func values(_ order: DateOrder.Kind) throws -> [Int64]? {
      try TextColumn.map(parsed, filler: 0) { date in
        guard let days = date.days(order) else { return nil }
        let moment = days * Microseconds.day + (date.time ?? 0)
        return !hasTime ? days : CivilDate.validMicroseconds.contains(moment) ? moment : nil
      }
    }
    let hasOpenOrder = any { $0.fixedOrder == nil }
    let orders: [DateOrder.Kind] =
      given.map { [$0.kind] } ?? (hasOpenOrder ? [.dmy, .mdy] : [.ymd])
    var readings = try orders.compactMap { order in try values(order).map { (order, $0) } }
    let remedy = "`dates: \"dmy\"` or `dates: \"mdy\"` gives the order"
    var notes: [ColumnNote] = []
    let isAmbiguous = readings.count > 1 && readings[0].1 != readings[1].1
    if isAmbiguous {
      let sample = example(try text.firstRow { WrittenDate($0) != nil })
      let known = evidence.orders.count == 1 ? evidence.orders.first : any(\.hasDots) ? .dmy : nil
      guard let known else {
        var typed = asText(
          "nothing tells day from month, so the dates stay text", sample, remedy: remedy)
        typed.wantsEvidence = true
        return typed
      }
      readings.removeAll { $0.0 != known }
      let assumption =
        "the \(known == .dmy ? "day was taken to come before the month" : "month was taken to come before the day")"
      notes.append(ColumnNote(assumption, example: sample, remedy: remedy))
    }
    guard let (order, entries) = readings.first else {
      return try invalidDates(text, orders: orders, given: given)
    }
    if any(\.hasShortYear), given == nil {
      // An order that is given changes how short years are read, so it must be their own.
      let named = parsed.first { $0?.hasShortYear == true }??.fixedOrder
      let own = hasOpenOrder ? order : named ?? order
      notes.append(
        ColumnNote(
          "two-digit years were read as 1969 to 2068",
          remedy: "`dates: \"\(own.rawValue)\"` confirms that"))
    }
    let type: DataType = !hasTime ? .date : isInstant ? .instant : .datetime(zone: nil)
    var typed = try finish(text, parsed, type, .integers(text.rows(entries)))
    typed.notes += notes
    typed.wantsEvidence = isAmbiguous
    if hasOpenOrder, !isAmbiguous, readings.count == 1 { typed.evidence.orders = [order] }
    return typed
  }

  /// The quick way, for ISO dates or datetimes of one kind.
  private func standardDates(_ text: TextColumn) throws -> TypedColumn? {
    func datetimes(areInstants: Bool) throws -> TypedColumn? {
      try integers(text, areInstants ? .instant : .datetime(zone: nil)) {
        ISOText.datetime($0).flatMap { $0.isInstant == areInstants ? $0.microseconds : nil }
      }
    }
    return try (wanted?.isDatetime == true ? nil : integers(text, .date, ISOText.date))
      ?? datetimes(areInstants: false) ?? datetimes(areInstants: true)
  }

  private func invalidDates(_ text: TextColumn, orders: [DateOrder.Kind], given: DateOrder?) throws
    -> TypedColumn?
  {
    func isDay(_ value: Bytes, in order: DateOrder.Kind) -> Bool? {
      WrittenDate(value, given: given).map { $0.days(order) != nil }
    }
    // Codes such as `12-34-5678` only look like dates.
    guard
      try text.firstRow(where: { value in orders.contains { isDay(value, in: $0) == true } }) != nil
    else { return nil }
    let misfits = try orders.compactMap { order in
      try text.firstRow { isDay($0, in: order) == false }
    }
    var note = ColumnNote(
      "a date that does not exist, or has its day and month the other way, made the column text",
      example: example(misfits.max { $0.row < $1.row }), remedy: keepingText)
    let anyOrder: [DateOrder.Kind] = [.dmy, .mdy]
    let impossible = try text.distinctValues(atMost: Self.mostListedValues) { value in
      anyOrder.allSatisfy { isDay(value, in: $0) == false }
    }
    // An order that reads every date which can be read at all.
    let fitting = try anyOrder.first { order in
      try text.firstRow { value in
        isDay(value, in: order) == false && anyOrder.contains { isDay(value, in: $0) == true }
      } == nil
    }
    if let fitting, let impossible, impossible.isEmpty {
      note.remedy = "`dates: \"\(fitting.rawValue)\"` reads them all"
    } else if let fitting, let impossible, given == nil || given?.kind == fitting {
      note.nulls = impossible + (try text.nullWords().values.map(\.text).sorted())
      note.remedy = "reads it as null"
    } else if fitting == nil {
      note.assumption = "some dates have the day first and others the month, so they stay text"
      note.remedy =
        "read each kind with `date(\(spelledName), format: …)`, and choose between them with `if`"
    }
    return TypedColumn(text.column, note: note)
  }
}
