/// Computes formulas over a table: a column at a time, or on a long table as a `Program`.
///
/// A result has a value for each row, or one value that stands for them all.
final class Evaluator {
  private let table: Table
  let groups: Groups
  /// Set when only some rows are wanted, and says which, and who has them all.
  private let subset: (rows: [Int32], whole: Evaluator)?
  private var columnsRead: [String: Column] = [:]
  private var calendars: [String: ColumnView] = [:]
  private var usesPieces: Bool

  init(_ table: Table, groups: Groups? = nil, usesPieces: Bool = true) {
    self.table = table
    self.groups = groups ?? Groups(whole: table.rowCount)
    self.usesPieces = usesPieces && table.rowCount > 2 * Program.pieceSize
    subset = nil
  }

  private init(rows: [Int32], of whole: Evaluator) {
    (table, groups) = (whole.table, whole.groups)
    subset = (rows, whole)
    usesPieces = false
  }

  var rowCount: Int { subset?.rows.count ?? table.rowCount }

  /// A value for each row, even if all are the same.
  func column(_ formula: Formula) throws -> Column { try evaluate(formula).broadcast(to: rowCount) }

  /// The same, without copying a column of the table.
  func view(_ formula: Formula) throws -> ColumnView {
    try formula.columnName.map(table.view) ?? viewByDay(formula) ?? ColumnView(column(formula))
  }

  /// A part of a date, as a value for each day of the calendar and the day of each row.
  private func viewByDay(_ formula: Formula) throws -> ColumnView? {
    guard usesPieces, formula.primitive is any DayFunction, formula.operands[0].type == .date,
      let name = formula.operands[0].columnName,
      let days = try calendars[name] ?? table.view(named: name).byDay()
    else { return nil }
    calendars[name] = days
    return ColumnView(try Evaluator(Table([(name, days.stored)])).column(formula), rows: days.rows)
  }

  /// How a program gets a column of the table.
  func reading(_ column: Formula) throws -> Program.Instruction {
    if let index = column.columnName.flatMap(table.schema.index),
      case .stored(let stored) = table.slots[index].source, let rows = table.slots[index].rows,
      try rows.preparesToStream()
    {
      return .stream(stored, rows)
    }
    return .read(try view(column))
  }

  /// The rows where `formula` is true.
  func rows(passing formula: Formula) throws -> RowList {
    if case .partitioned = formula.node {
      return try partitioned(as: formula).rows(passing: formula.operands[0])
    }
    if let (window, most) = formula.limitOnRowNumber {
      let evaluator = try window.operands.isEmpty ? self : partitioned(as: window)
      return try evaluator.groups.leadingRows(most)
    }
    if mayBeQuickTest(formula), let test = try quickTest(formula) {
      return try RowList(passing: test)
    }
    let passing = try inPieces { program in
      let place = try program.add(formula, over: self)
      return try program.rows(passing: place, rowCount: rowCount)
    }
    return try passing ?? RowList(trueIn: column(formula).truths())
  }

  /// What `run` gives with a new program. Nil if it must be done a column at a time.
  func inPieces<Result>(_ run: (inout Program) throws -> Result) throws -> Result? {
    guard usesPieces else { return nil }
    var program = Program()
    do { return try run(&program) } catch is TableError {} catch is Program.Unsuited {}
    usesPieces = false
    return nil
  }

  /// Whether it is a literal, or a column whose rows are as they were stored.
  func isAtHand(_ formula: Formula) -> Bool {
    guard let index = formula.columnName.flatMap(table.schema.index) else {
      return formula.literal != nil
    }
    return table.slots[index].rows == nil
  }

  private func partitioned(as formula: Formula) throws -> Evaluator {
    let groups = try Groups(by: formula.operands.dropFirst().map(view), rowCount: rowCount)
    return Evaluator(table, groups: groups, usesPieces: usesPieces)
  }

  /// Whether it tests columns at hand against literals, joined by `and` and `or`. Such a test skips
  /// rows that are already decided, so it must not be one that can fail.
  private func mayBeQuickTest(_ formula: Formula) -> Bool {
    switch formula.node {
    case .call(is Scalar.IsTrue), .logic: formula.operands.allSatisfy(mayBeQuickTest)
    case .call(let function): !function.canFail && formula.operands.allSatisfy(isAtHand)
    default: false
    }
  }

  /// Nil if one of its functions has no short cut for these columns.
  private func quickTest(_ formula: Formula) throws -> RowTest? {
    let operands = formula.operands
    switch formula.node {
    case .call(is Scalar.IsTrue):
      return try quickTest(operands[0])
    case .call(let function):
      return try function.test(columns(of: operands, for: function, evaluate))
    case .logic(let isAnd):
      guard let left = try quickTest(operands[0]), let right = try quickTest(operands[1])
      else { return nil }
      return left.combined(with: right, isAnd: isAnd)
    default:
      return nil
    }
  }

  /// One value for each group.
  func aggregate(_ function: any AggregateFunction, _ operands: [Formula]) throws -> Column {
    try function.run(columns(of: operands, for: function, column), in: groups)
  }

  /// The values of a function's operands, with a note if it is about to misorder them.
  private func columns(
    of operands: [Formula], for function: any Primitive, _ compute: (Formula) throws -> Column
  ) throws -> [Column] {
    let columns = try operands.map(compute)
    if function.ordersOperands {
      for (operand, values) in zip(operands, columns) { operand.noteIfNumbersOrderAsText(values) }
    }
    return columns
  }

  func evaluate(_ formula: Formula) throws -> Column {
    // One operation on stored columns has nothing to keep in the cache.
    guard usesPieces, formula.isPiecewise || formula.onlyTextColumn != nil,
      !formula.operands.allSatisfy(isAtHand)
    else { return try evaluateByColumns(formula) }
    let column = try inPieces { program in
      let place = try program.add(formula, over: self)
      if case .read(let view) = program.instructions[place] { return try view.whole() }
      return try program.column(at: place, of: formula.type, rowCount: rowCount)
    }
    return try column ?? evaluateByColumns(formula)
  }

  /// Does the outermost operation on whole columns.
  func evaluateByColumns(_ formula: Formula) throws -> Column {
    switch formula.node {
    case .literal(let value):
      return Column([value], as: formula.type) ?? Column([value])
    case .call(let function):
      if subset == nil, let known = ProbedJSON.values(of: formula, in: table) { return known }
      if let (floats, scale) = formula.roundingOfFloats,
        let decimals = try evaluate(floats).roundedToDecimals(scale: scale)
      {
        return decimals
      }
      if let (text, name) = formula.fieldOfJSONText,
        let fields = try evaluate(text).plainJSONFields(named: name)
      {
        return fields
      }
      let operands = try columns(of: formula.operands, for: function, evaluate)
      do {
        guard formula.type == .text || formula.type == .json || operands.contains(where: \.isJSON)
        else { return try function.run(operands, for: formula) }
        for operand in operands { try operand.reserveRoomForLongestText() }
        let result = try function.run(operands, for: formula)
        try result.reserveRoomForLongestText()
        return result
      } catch var error as TableError {
        // A constant fails in no row in particular.
        error.row = formula.isConstant ? nil : error.row.map { Int(subset?.rows[$0] ?? Int32($0)) }
        throw error
      }
    case .choice:
      return try choose(formula)
    case .logic(let isAnd):
      let left = try evaluate(formula.operands[0])
      let right = try evaluate(formula.operands[1]) {
        let left = try left.broadcast(to: rowCount)
        let (values, nulls) = (left.booleans, left.nulls)
        return try .generate(rowCount) { values[$0] == isAnd || nulls?[$0] == true }
      }
      return try Logic.combine(left, right, isAnd: isAnd)
    default:
      guard let (rows, whole) = subset else { return try evaluateOverWholeTable(formula) }
      return try whole.column(formula).taking(rows)
    }
  }

  private func evaluateOverWholeTable(_ formula: Formula) throws -> Column {
    switch formula.node {
    case .column(let name):
      let column = try columnsRead[name] ?? table.column(named: name)
      columnsRead[name] = column
      return column
    case .position:
      return Column(integers: try .filling(rowCount) { for row in $0 { $1[row] = Int64(row) } })
    case .aggregate(let function):
      return try groups.spread(aggregate(function, formula.operands))
    case .window(let function, let direction):
      var operands = try formula.operands.map(function.acceptsConstants ? evaluate : column)
      if let direction, let key = operands.last {
        formula.operands.last?.noteIfNumbersOrderAsText(key, direction.collation)
      }
      let key = try direction.map { direction in
        RowSorting.Key(
          column: try operands.removeLast().broadcast(to: rowCount), direction: direction,
          order: formula.operands.last?.order)
      }
      return try function.run(operands, in: WindowFrame(groups: groups, orderedBy: key))
    case .partitioned:
      return try partitioned(as: formula).evaluate(formula.operands[0])
    default:
      let relative = formula.relative ?? .share(of: .parent)
      throw TableError(relative.misplacement, hint: relative.adviceForRows)
    }
  }

  /// Evaluates `formula`, which may fail in rows where its value is not needed.
  private func evaluate(_ formula: Formula, neededIn isNeeded: () throws -> [Bool]) throws -> Column
  {
    // Computing every row is fastest, and seldom fails.
    if subset == nil {
      do { return try evaluate(formula) } catch is TableError {}
    }
    let needed = try isNeeded().trueRows()
    if needed.isEmpty { return Column(nulls: 1, type: formula.type) }
    let rows = subset.map { subset in needed.map { subset.rows[Int($0)] } } ?? needed
    let values = try Evaluator(rows: rows, of: subset?.whole ?? self).column(formula)
    var places = try [Int32].repeating(-1, count: rowCount)
    for (place, row) in needed.enumerated() { places[Int(row)] = Int32(place) }
    return try values.taking(places)
  }

  private func choose(_ formula: Formula) throws -> Column {
    let operands = formula.operands
    if operands.count == 3 {
      let holds = try column(operands[0]).truths()
      let result = try evaluate(operands[1]) { holds }
      return try result.chosen(where: holds, else: evaluate(operands[2]) { try holds.negated() })
    }
    let otherwise = Int32(operands.count / 2)
    var branches = try [Int32].repeating(otherwise, count: rowCount)
    func rows(taking branch: Int32) throws -> [Bool] {
      try .generate(rowCount) { branches[$0] == branch }
    }
    for branch in 0..<otherwise {
      let test = try evaluate(operands[2 * Int(branch)]) { try rows(taking: otherwise) }
      let holds = Broadcast(try test.truths())
      branches = try .filling(rowCount) { [branches] rows, output in
        for row in rows { output[row] = min(branches[row], holds[row] ? branch : otherwise) }
      }
    }
    let results = try (0...otherwise).map { branch in
      try evaluate(operands[min(2 * Int(branch) + 1, operands.count - 1)]) {
        try rows(taking: branch)
      }
    }
    return try Column.picking(from: results, branches: branches, type: formula.type)
  }
}

extension Formula {
  /// For the test that `head … by` and `distinct` make: the `row_number()`, with its partition, and
  /// how many rows of each group pass.
  fileprivate var limitOnRowNumber: (window: Formula, most: Int)? {
    guard let compare = primitive as? Scalar.Compare, let most = operands[1].literal?.integer,
      compare.symbol == .lessOrEqual || compare.symbol == .equal && most == 1
    else { return nil }
    var window = operands[0]
    if case .partitioned = window.node { window = window.operands[0] }
    guard case .window(is Window.RowNumber, nil) = window.node else { return nil }
    return (operands[0], most)
  }
}
