import Testing

@testable import RowanConsole

@Suite struct EditBufferTests {
  @Test func itMovesByWhatAReaderSeesAndCountsInScalars() {
    var buffer = EditBuffer("e\u{301}👩‍👩‍👧")
    buffer.moveBackward(1)
    #expect(buffer.cursor == 2)
    #expect(buffer.deleteForward(1) == "👩‍👩‍👧")
  }

  @Test func movingBetweenLinesKeepsTheColumnWhereItCan() {
    var buffer = EditBuffer("first line\nab\nthird")
    let moves = [buffer.moveUp(), buffer.moveUp(), buffer.moveUp()]
    #expect(moves == [true, true, false])
    #expect(buffer.before == "fi")
    _ = buffer.moveDown()
    #expect(buffer.after == "\nthird")
  }

  @Test func aWordIncludesTheGapBeforeIt() {
    var buffer = EditBuffer("sort unit_price | ")
    #expect(buffer.deleteBackward(buffer.toWordStart) == "unit_price | ")
  }
}
