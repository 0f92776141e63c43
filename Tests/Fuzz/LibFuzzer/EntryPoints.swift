import Foundation

private let target: FuzzTarget = {
  let name = ProcessInfo.processInfo.environment["ROWAN_FUZZ_TARGET"] ?? ""
  guard let target = FuzzTarget(rawValue: name) else {
    print("set ROWAN_FUZZ_TARGET to one of", FuzzTarget.allCases.map(\.rawValue))
    exit(2)
  }
  return target
}()

/// libFuzzer calls this with each input, and takes the end of the process as a finding.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  do {
    try target.run(Array(UnsafeBufferPointer(start: start, count: count)))
  } catch {
    fatalError("\(error)")
  }
  return 0
}

@_silgen_name("LLVMFuzzerMutate")
private func mutateBytes(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ limit: Int) -> Int

/// Changes an input in place, and gives its new length.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutate(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ limit: Int, _ seed: UInt32)
  -> Int
{
  var mutator = TokenMutator(seed: seed, isCode: target == .language || target == .comm)
  let buffer = UnsafeMutableBufferPointer(start: start, count: limit)
  guard let changed = mutator.mutated(Array(buffer.prefix(count))), changed.count <= limit else {
    return mutateBytes(start, count, limit)
  }
  return buffer.update(fromContentsOf: changed)
}
