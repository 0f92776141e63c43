import Testing

@testable import JupyterKernel

/// The parts of the protocol that only a language other than Rowan can reach.
/// Tests/Integration covers the rest with jupyter_client.
@Suite(.serialized) struct ConversationTests {
  @Test func `a display is updated by its id`() throws {
    let client = try TestClient()
    client.send("execute_request", ["code": "progress"])
    let messages = try client.published()
    #expect(messages.map(\.type) == ["display_data", "update_display_data"])
    #expect(messages.map { $0.content["transient"]["display_id"] } == ["bar", "bar"])
  }

  @Test func `the next input travels in the reply`() throws {
    let client = try TestClient()
    client.send("execute_request", ["code": ""])
    let payload = try client.receive(.shell).content["payload"]
    #expect(payload == [["source": "set_next_input", "text": "", "replace": true]])
  }

  @Test func `a comm that the client opens carries data and buffers until it is closed`() throws {
    let client = try TestClient()
    client.send("comm_open", ["comm_id": "a", "target_name": "echo", "data": [:]])
    #expect(try client.published().isEmpty)
    client.send("comm_msg", ["comm_id": "a", "data": ["n": 1]], buffers: [[0, 255]])
    let echo = try #require(try client.published().first)
    #expect(echo.content == ["comm_id": "a", "data": ["n": 1]] && echo.buffers == [[0, 255]])
    client.send("comm_close", ["comm_id": "a"])
    client.send("comm_msg", ["comm_id": "a", "data": [:]])
    #expect(try (client.published() + client.published()).isEmpty)
  }

  @Test func `a comm is listed until the kernel closes it`() throws {
    let client = try TestClient()
    func listed(_ request: JSON) throws -> JSON {
      client.send("comm_info_request", request)
      _ = try client.published()
      return try client.receive(.shell).content["comms"]
    }
    client.send("comm_open", ["comm_id": "a", "target_name": "echo", "data": [:]])
    _ = try client.published()
    #expect(try listed([:]) == ["a": ["target_name": "echo"]])
    #expect(try listed(["target_name": "other"]) == [:])
    client.send("comm_msg", ["comm_id": "a", "data": ["close": true]])
    #expect(try client.published().map(\.type) == ["comm_close"])
    #expect(try listed([:]) == [:])
  }
}
