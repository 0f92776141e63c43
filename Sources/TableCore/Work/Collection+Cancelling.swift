extension Collection {
  /// `map`, for work that takes microseconds an element, such as laying out a row.
  @inlinable
  package func mapUntilCancelled<Result>(_ transform: (Element) throws -> Result) throws -> [Result]
  {
    try map {
      try Job.checkCancellation()
      return try transform($0)
    }
  }
}
