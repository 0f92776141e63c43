import Foundation
import TableCore

/// Runs each query in a read-only transaction of its own, on a connection that is opened again
/// when it has been lost. The tables of one address share a client, which closes with the last.
final class PostgreSQLClient: @unchecked Sendable {  // `socket` is only reached under `lock`.
  private struct Reference {
    weak var client: PostgreSQLClient?
  }

  /// The settings that Rowan's SQL relies on. They last only for the transaction, so a pool may
  /// hand the connection on. Compiling Rowan's long expressions would take longer than running them.
  private static let beginning = """
    BEGIN READ ONLY; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; \
    SET LOCAL IntervalStyle = 'postgres'; SET LOCAL extra_float_digits = 3; \
    SET LOCAL standard_conforming_strings = on; SET LOCAL bytea_output = 'hex'; SET LOCAL jit = off
    """
  /// SQLSTATE's classes for values and features, which memory may have no trouble with.
  private static let statesThatMemoryAvoids = ["22", "0A", "54", "42883", "42P2", "42704"]
  private static let inUse = Locked<[[String]: Reference]>([:])

  private let address: String
  private let lock = NSLock()
  private var socket: PostgreSQLSocket?

  /// libpq's variables are part of an address, and a Python program may change them.
  static func shared(for address: String) -> PostgreSQLClient {
    let variables = ProcessInfo.processInfo.environment.filter { $0.key.hasPrefix("PG") }
    let key = [address] + variables.map { "\($0)=\($1)" }.sorted()
    return inUse.withLock { inUse in
      let client = inUse[key]?.client ?? PostgreSQLClient(address)
      inUse = inUse.filter { $0.value.client != nil }
      inUse[key] = Reference(client: client)
      return client
    }
  }

  private init(_ address: String) { self.address = address }

  func inTransaction<Result>(_ work: (PostgreSQLSocket) throws -> Result) throws -> Result {
    while !lock.lock(before: Date(timeIntervalSinceNow: 0.02)) { try Job.checkCancellation() }
    defer { lock.unlock() }
    do {
      let socket = try begin()
      let result = try work(socket)
      try socket.run("ROLLBACK")
      return result
    } catch let refusal as PostgreSQLSocket.Refusal {
      if (try? socket?.run("ROLLBACK")) == nil { socket = nil }
      throw Self.error(for: refusal)
    } catch let dropped as PostgreSQLSocket.Dropped {
      socket = nil
      throw TableError(
        "the connection to PostgreSQL was lost: \(dropped.reason)",
        hint: "the next statement connects again")
    } catch {
      socket?.cancel()
      socket = nil
      throw error
    }
  }

  private func begin() throws -> PostgreSQLSocket {
    if let socket {
      do {
        try socket.run(Self.beginning)
        return socket
      } catch is PostgreSQLSocket.Dropped {
        self.socket = nil
        Job.note("the connection to PostgreSQL was lost while idle, so Rowan connects again")
      }
    }
    let opened = try PostgreSQLSocket.open(address)
    socket = opened
    try opened.run(Self.beginning)
    return opened
  }

  private static func error(for refusal: PostgreSQLSocket.Refusal) -> TableError {
    let dialect = PostgreSQLDialect()
    if let own = PostgreSQLDialect.failureMessage(in: refusal.message) {
      return TableError(reportedBy: dialect, own)
    }
    let isAvoidable = statesThatMemoryAvoids.contains(where: refusal.state.hasPrefix)
    return TableError(
      reportedBy: dialect, refusal.message, hint: isAvoidable ? Wording.collectHint : refusal.hint)
  }
}
