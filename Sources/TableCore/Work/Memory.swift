import Foundation

/// Refuses what will not fit, because a failed allocation would end the process.
@usableFromInline package enum Memory {
  /// Smaller requests are not worth reading the system's figures for.
  private static let smallestCheckedRequest = 32 << 20

  /// Throws unless `count` items of `size` bytes fit in the memory that is free now.
  @usableFromInline package static func reserve(
    _ count: Int, each size: Int = 1, for subject: String = "the result"
  ) throws {
    let (product, overflowed) = count.multipliedReportingOverflow(by: size)
    let needed = overflowed ? Int.max : product
    guard needed >= smallestCheckedRequest, case let free = available, needed > free / 10 * 9
    else { return }
    throw TableError(
      "\(subject) needs \(describe(needed)) of memory, and \(describe(free)) is free",
      hint: "keep fewer rows or columns, or release a table with `forget`")
  }

  /// Lends `body` memory that holds nothing in particular.
  static func withScratch<Element: BitwiseCopyable, Result>(
    of type: Element.Type, count: Int,
    _ body: (UnsafeMutableBufferPointer<Element>) throws -> Result
  ) throws -> Result {
    try reserve(count, each: MemoryLayout<Element>.stride)
    let scratch = UnsafeMutableBufferPointer<Element>.allocate(capacity: count)
    defer { scratch.deallocate() }
    try claimOnAllCores(UnsafeRawBufferPointer(scratch))
    return try body(scratch)
  }

  /// How much `claim` is best given at a time.
  package static var claimSize: Int { 1 << 18 }

  /// Has the system hand over memory that is about to be written, which costs less than a fault for
  /// each page. Huge pages would cost less still, but take several times as long in a virtual
  /// machine that gives its free memory back to the host.
  package static func claim(_ bytes: UnsafeRawBufferPointer) {
    #if os(Linux)
      guard bytes.count >= claimSize / 4, let start = bytes.baseAddress else { return }
      let page = UnsafeMutableRawPointer(mutating: start - (Int(bitPattern: start) & 4095))
      // MADV_POPULATE_WRITE, which older headers lack and older kernels refuse, to no harm.
      madvise(page, bytes.count, 23)
    #endif
  }

  @usableFromInline static func claimOnAllCores(_ bytes: UnsafeRawBufferPointer) throws {
    guard bytes.count > 4 * claimSize else { return }
    // Cores that claim neighbouring pages wait for one another.
    try Parallel.forEachChunk(of: bytes.count, size: min(bytes.count / 2 + 1, 16 << 20)) {
      claim(UnsafeRawBufferPointer(rebasing: bytes[$0]))
    }
  }

  /// Bytes that can still be allocated: the least that the machine, the container and `ulimit` allow.
  package static var available: Int {
    var limits = [Int(clamping: ProcessInfo.processInfo.physicalMemory)]
    #if os(Linux)
      if let free = figure("MemAvailable:", in: "/proc/meminfo") { limits.append(free * 1024) }
      if let cap = figure("", in: "/sys/fs/cgroup/memory.max"),
        let used = figure("anon ", in: "/sys/fs/cgroup/memory.stat")
      {
        limits.append(cap - used)
      }
      for (resource, usage) in [(RLIMIT_AS, "VmSize:"), (RLIMIT_DATA, "VmData:")] {
        var limit = rlimit()
        if getrlimit(__rlimit_resource_t(resource.rawValue), &limit) == 0,
          let cap = Int(exactly: limit.rlim_cur), let used = figure(usage, in: "/proc/self/status")
        {
          limits.append(cap - used * 1024)
        }
      }
    #endif
    return max(0, limits.min() ?? 0)
  }

  private static func figure(_ label: String, in path: String) -> Int? {
    guard let file = fopen(path, "r") else { return nil }
    defer { fclose(file) }
    var line = [UInt8](repeating: 0, count: 256)
    while fgets(&line, Int32(line.count), file) != nil {
      guard line.starts(with: label.utf8) else { continue }
      let text = String(
        decoding: line.dropFirst(label.utf8.count).prefix { $0 != 0 }, as: UTF8.self)
      return text.split(whereSeparator: \.isWhitespace).first.flatMap { Int($0) }
    }
    return nil
  }

  private static func describe(_ bytes: Int) -> String {
    bytes >= 1_000_000_000
      ? String(format: "%.1f GB", Double(bytes) / 1e9) : "\(bytes / 1_000_000) MB"
  }
}
