import TableCore

extension SQLRule {
  /// Finds a time with an offset from UTC.
  static let offsetPattern = #"[0-9]:[0-9:.]+ ?([Zz]|UTC|[+-][0-9:]+)\s*$"#
  /// Its first group is the digits after a number's point.
  static let decimalsPattern = #"^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$"#

  /// Changes of type. The engines' casts round and guess, so values are checked first.
  static let conversions: [SQLRule] = [
    SQLRule(Scalar.Widen.self) { _, call in
      let value = call.typed(call.operand)
      guard call.operandType == .date else { return value }
      return try call.dialect.instant(atWallClock: value, call.formula.type)
    },
    SQLRule(Scalar.OneOrZero.self) { _, call in call.typed(call.operand) },
    SQLRule(Scalar.Rescale.self) { _, call in call.typed(call.operand) },
    SQLRule(Scalar.WholeNumber.self) { whole, call in
      let value = call.wide(0)
      let integer = try call.dialect.tryCast(value, from: call.operandType, to: .integer)
      return call.converted(
        "CASE WHEN \(value) = floor(\(value)) THEN \(integer) END", whole.conversion)
    },
    SQLRule(Scalar.WriteText.self) { _, call in
      try call.dialect.plainText(call.operand, call.operandType)
    },
    SQLRule(Scalar.WriteJSON.self) { _, call in
      try call.dialect.jsonText(call.operand, call.operandType)
    },
    SQLRule(Scalar.ReadText.self) { read, call in try call.readFromText(read.conversion) },
    .refusing(Scalar.ReadInLayout.self, to: "read text in a `format:`"),
    .refusing(Scalar.WriteInLayout.self, to: "write text in a `format:`"),
    SQLRule(Scalar.DecimalCount.self) { _, call in
      "coalesce(length(regexp_extract(\(call.operand), \(text: decimalsPattern), 1)), 0)"
    },
    SQLRule(Scalar.OffsetCount.self) { _, call in
      call.typed(
        try call.dialect.matches(call.operand, offsetPattern))
    },
    SQLRule(Scalar.DateFromParts.self) { parts, call in
      try call.dateFromParts(givesNull: parts.givesNullOnError)
    },
    SQLRule(Scalar.EpochTime.self) { epoch, call in try call.epochTime(epoch) },
  ]
}

extension SQLCall {
  /// The operand without spaces and control characters at its ends.
  func withoutOuterSpace() throws -> SQL {
    try dialect.replacingMatches(in: operand, of: #"\A[\x00- ]+|[\x00- ]+\z"#, with: "")
  }

  /// What a value that doesn't convert becomes.
  func unconverted(_ value: SQL, givesNull: Bool) -> SQL {
    if givesNull { return typed("NULL") }
    let reason = "\" is not \(formula.type.phrase); `errors: null` turns such values into null"
    return dialect.failing("'\"' || CAST(\(value) AS VARCHAR) || \(text: reason)", as: formula.type)
  }

  /// `result`, which is null where the operand doesn't convert.
  fileprivate func converted(_ result: SQL, _ conversion: Conversion) -> SQL {
    let failure = unconverted(operand, givesNull: conversion.givesNullOnError)
    return "CASE WHEN \(operand) IS NOT NULL THEN coalesce(\(result), \(failure)) END"
  }

  /// The usual spellings are read. A rare one that Rowan might read too is refused.
  fileprivate func readFromText(_ conversion: Conversion) throws -> SQL {
    guard conversion.format == nil else { throw dialect.refusal("read text in a `format:`") }
    let text = try withoutOuterSpace()
    let day = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    let clock = #"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?"#
    let number = #"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"#
    var value = text
    let spellings: (usual: String, rare: String)
    switch formula.type {
    case .boolean:
      let cases = Conversion.booleanWords.sorted { $0.key < $1.key }.map { word, truth -> SQL in
        "WHEN \(text: word) THEN \(dialect.literal(.boolean(truth), as: .boolean))"
      }
      return converted(
        "CASE \(dialect.lowercasing(ascii: text)) \(cases, separator: " ") END", conversion)
    case .integer: spellings = ("[+-]?[0-9]+", number)
    case .decimal: spellings = (#"[+-]?[0-9]{1,19}(\.[0-9]{1,19})?"#, number)
    case .float: spellings = (number, "[+-]?(0[xX]|[iI][nN][fF]|[sS]?[nN][aA][nN]).*")
    case .date:
      spellings = ("\(day)([T ]\(clock))?", day + ".+")
      value = "substr(\(text), 1, 10)"
    case .datetime(nil):
      spellings = ("\(day)([T ]\(clock))?", day + ".+")
      value = "replace(\(text), 'T', ' ')"
    default: throw dialect.refusal("read \(formula.type.phrase) from text")
    }
    let isUsual = try dialect.matches(text, #"\A(?:\#(spellings.usual))\z"#)
    let other = try dialect.refusing(
      text, matching: #"\A(?:\#(spellings.rare))\z"#,
      to: "read one of the texts as \(formula.type.phrase)", else: typed("NULL"))
    let cast = try dialect.tryCast(value, from: .text, to: formula.type)
    return converted("CASE WHEN \(isUsual) THEN \(cast) ELSE \(other) END", conversion)
  }

  fileprivate func dateFromParts(givesNull: Bool) throws -> SQL {
    let (year, month, day) = (operands[0], operands[1], operands[2])
    let written: SQL = "(\(operands.map { dialect.cast($0, to: .text) }, separator: " || '-' || "))"
    let isInRange: SQL = "\(year) BETWEEN 1 AND 9999 AND \(month) > 0 AND \(day) > 0"
    let date: SQL =
      "CASE WHEN \(isInRange) THEN \(try dialect.date(ofParts: operands, written: written)) END"
    let failure = unconverted(written, givesNull: givesNull)
    return "CASE WHEN \(written) IS NOT NULL THEN coalesce(\(date), \(failure)) END"
  }

  fileprivate func epochTime(_ epoch: Scalar.EpochTime) throws -> SQL {
    let unit = ExactDecimal(
      units: ExactDecimal.powersOfTen[max(0, epoch.exponent)], scale: max(0, -epoch.exponent))
    let number = dialect.cast(operand, to: .decimal(scale: operandType.exactScale ?? 0))
    let count: SQL =
      "round(\(number) * \(dialect.literal(.decimal(unit), as: .decimal(scale: unit.scale))))"
    let valid = CivilDate.validMicroseconds
    let moment = try dialect.value(ofNumber: count, formula.type)
    return converted(
      "CASE WHEN \(count) BETWEEN \(valid.lowerBound) AND \(valid.upperBound) THEN \(moment) END",
      epoch.conversion)
  }
}
