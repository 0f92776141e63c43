import CProcessMemory
import TableCore

/// A file that was never written: its pieces lie in the memory of the program that started this one.
///
/// Reading them there spares a copy of a whole frame, which takes longer than decoding it.
package struct HostMemory: Sendable {
  private let process: Int32
  private let addresses: [UInt]
  /// Where each piece starts in the file, and then where the last one ends.
  private let starts: [Int]

  var size: Int { starts[addresses.count] }

  /// The host must keep the pieces where they are until they have been read.
  package init(process: Int, addresses: [Int], sizes: [Int]) {
    self.process = Int32(truncatingIfNeeded: process)
    self.addresses = addresses.prefix(sizes.count).map(UInt.init(bitPattern:))
    starts = sizes.prefix(addresses.count).runStarts
  }

  /// Nil if the system doesn't let this process read the host's memory, as some sandboxes don't.
  package var arrowFile: Input? {
    let input = Input(self)
    return (try? input.stored().next(Arrow.mark.count)) == Arrow.mark ? input : nil
  }

  final class Source: ByteSource {
    private let memory: HostMemory
    private let range: Range<Int>
    private(set) var consumed = 0

    init(_ memory: HostMemory, range: Range<Int>) {
      self.memory = memory
      self.range = range
    }

    /// Stops at the end of a piece.
    func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) throws -> Int {
      let position = range.lowerBound + consumed
      guard position < range.upperBound else { return 0 }
      let piece = memory.starts.partitioningIndex { $0 > position } - 1
      let done = read_process_memory(
        memory.process, memory.addresses[piece] &+ UInt(position - memory.starts[piece]), buffer,
        min(count, min(range.upperBound, memory.starts[piece + 1]) - position))
      guard done >= 0 else { throw TableError.system() }
      consumed += done
      return done
    }
  }
}
