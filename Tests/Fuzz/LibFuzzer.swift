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
