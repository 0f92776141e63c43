import TableCore

/// The texts of one part of a column. It looks for repeats until they prove to be rare.
final class TextCollector {
  /// How many texts are seen before their repeats are judged.
  static let trialLength = 1 << 14
  private static let batchSize = 128

  private var texts = TextInterner()
  private(set) var isInterning = true
  private var seen = 0

  var count: Int { texts.count }

  /// Whether `distinct` texts among `seen` are too many to be worth a dictionary.
  static func areNearlyUnique(_ distinct: Int, among seen: Int) -> Bool {
    seen >= trialLength && distinct > seen / 4 * 3
  }

  func stopInterning() {
    isInterning = false
    texts.close()
  }

  /// Gives a code to each text that `next` returns. The texts must lie in a `Buffer`, and be shorter
  /// than 2 GB.
  @inline(__always)
  func collect(into codes: UnsafeMutableBufferPointer<UInt32>, _ next: () throws -> Bytes) throws {
    var done = 0
    while isInterning, done < codes.count {
      let batch = codes.extracting(done..<min(codes.count, done + Self.trialLength))
      try intern(into: batch, next)
      done += batch.count
      seen += batch.count
      if Self.areNearlyUnique(count, among: seen) { stopInterning() }
    }
    try texts.store(into: codes.extracting(done...), next)
  }

  @inline(__always)
  private func intern(into codes: UnsafeMutableBufferPointer<UInt32>, _ next: () throws -> Bytes)
    throws
  {
    try Job.checkCancellation()
    let packed = UnsafeMutableBufferPointer<PackedText>.allocate(capacity: Self.batchSize)
    defer { packed.deallocate() }
    // What an empty text points at, if it points nowhere.
    let blank = Buffer<UInt8>()
    for start in stride(from: 0, to: codes.count, by: Self.batchSize) {
      let batch = packed.extracting(..<min(Self.batchSize, codes.count - start))
      let prefetcher = texts.prefetcher
      var size = 0
      for index in batch.indices {
        let text = try next()
        batch[index] = PackedText(text, in: blank.base)
        prefetcher.prefetchSlot(of: batch[index])
        size &+= text.count
      }
      try texts.encode(batch, size: size, into: codes.extracting(start...))
    }
    withExtendedLifetime(blank) {}
  }

  /// Whether a sample suggests that the collectors hold each text many times over, although each
  /// of them alone met few repeats. Of n texts drawn from d, about n² / 2d come twice.
  static func seemToRepeat(_ collectors: [TextCollector]) -> Bool {
    let (sampleSize, starts) = (4096, collectors.map(\.count).runStarts)
    let stride = starts[collectors.count] / sampleSize
    guard stride > 0 else { return false }
    var (met, repeated, part) = (Set<UInt64>(), Set<UInt64>(), 0)
    for draw in 0..<sampleSize {
      let place = draw * stride + Int(mix(mix(UInt64(draw + 1))) % UInt64(stride))
      while starts[part + 1] <= place { part += 1 }
      let offset = collectors[part].texts.offsets.base + (place - starts[part])
      let hash = TextDictionaryBuilder.hash(
        Bytes(start: collectors[part].texts.bytes.base + offset[0], count: offset[1] - offset[0]))
      if !met.insert(hash).inserted { repeated.insert(hash) }
    }
    return repeated.count * stride >= 8 * sampleSize
  }

  /// One dictionary without repeats, and the code in it of each collector's texts. Nil if it would
  /// have more than `most` texts.
  static func merging(_ collectors: [TextCollector], most: Int) throws
    -> (dictionary: TextDictionary, newCodes: [[UInt32]])?
  {
    let isLong = collectors.reduce(0) { $0 + $1.count } > 1 << 20
    let shareCount = isLong ? min(Parallel.coreCount, collectors.count) : 1
    let shares = try Parallel.map(shareCount) { share in
      let own = collectors.count * share / shareCount..<collectors.count * (share + 1) / shareCount
      return try merged(collectors[own], most: most)
    }
    .compactMap(\.self)
    guard shares.count == shareCount else { return nil }
    if shareCount == 1 {
      return (try concatenating([shares[0].texts], isDistinct: true), shares[0].newCodes)
    }
    guard let all = try merged(shares.map(\.texts)[...], most: most) else { return nil }
    let newCodes = try zip(shares, all.newCodes).flatMap { share, finalCodes in
      try share.newCodes.map(finalCodes.gathered)
    }
    return (try concatenating([all.texts], isDistinct: true), newCodes)
  }

  private static func merged(_ collectors: ArraySlice<TextCollector>, most: Int) throws
    -> (texts: TextCollector, newCodes: [[UInt32]])?
  {
    let merged = TextCollector()
    var newCodes: [[UInt32]] = []
    for collector in collectors {
      try Headroom.take(collector.count * MemoryLayout<UInt32>.stride)
      let codes = try [UInt32](unsafeUninitializedCapacity: collector.count) { codes, initialized in
        let bytes = collector.texts.bytes.base
        var offset = collector.texts.offsets.base
        try merged.intern(into: codes.extracting(..<collector.count)) {
          defer { offset += 1 }
          return Bytes(start: bytes + offset[0], count: offset[1] &- offset[0])
        }
        initialized = collector.count
      }
      guard merged.count <= most else { return nil }
      newCodes.append(codes)
    }
    return (merged, newCodes)
  }

  /// Every collector's texts, end to end.
  static func concatenating(_ collectors: [TextCollector], isDistinct: Bool = false) throws
    -> TextDictionary
  {
    let byteParts = collectors.map { $0.texts.bytes.count }.runStarts
    let size = byteParts[collectors.count]
    try Headroom.take(size)
    let bytes = try [UInt8](unsafeUninitializedCapacity: size) { buffer, initialized in
      let all = buffer
      try Parallel.forEach(collectors.count) { part in
        let output = all.extracting(byteParts[part]..<byteParts[part + 1])
        Memory.claim(UnsafeRawBufferPointer(output))
        _ = output.initialize(fromContentsOf: collectors[part].texts.bytes.elements)
      }
      initialized = size
    }
    // A last part of one element has the end of the last text.
    let offsetParts = try ColumnParts(rowCounts: collectors.map(\.count) + [1])
    let (offsets, _) = try offsetParts.values { (part, output: UnsafeMutableBufferPointer<Int>) in
      let start = byteParts[part]
      output[0] = start
      guard part < collectors.count else { return nil }
      let own = collectors[part].texts.offsets.base
      for index in output.indices { output[index] = start &+ own[index] }
      return nil
    }
    return TextDictionary(bytes: bytes, offsets: offsets, isDistinct: isDistinct)
  }
}
