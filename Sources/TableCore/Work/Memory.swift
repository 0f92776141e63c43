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

  /// Touching fresh memory a 4 KB page at a time can take longer than the work done in it.
  @usableFromInline static func preferHugePages(for buffer: UnsafeMutableRawBufferPointer) {
    #if os(Linux)
      guard buffer.count >= 4 << 20, let start = buffer.baseAddress else { return }
      let aligned = start + (-Int(bitPattern: start) & 4095)
      madvise(aligned, (buffer.count - (aligned - start)) & ~4095, MADV_HUGEPAGE)
    #endif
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
