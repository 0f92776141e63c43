import Testing

@testable import JupyterKernel

/// The parts of the protocol that only a language other than Rowan can reach.
/// Tests/Integration covers the rest with jupyter_client.
@Suite(.serialized) struct ConversationTests {
  @Test func `a cell can ask for input`() throws {
    let client = try TestClient()
    client.send("execute_request", ["code": "ask", "allow_stdin": true])
    #expect(try client.receive(.stdin).content == ["prompt": "Name? ", "password": true])
    client.send("input_reply", ["value": "Ada"], on: .stdin)
    #expect(try client.published().map(\.content) == [["name": "stdout", "text": "Ada"]])
  }

  @Test func `asking fails at once unless the client allows it`() throws {
    let client = try TestClient()
    client.send("execute_request", ["code": "ask"])
    #expect(try client.receive(.shell).content["ename"] == "StdinNotImplemented")
  }

  @Test func `waiting for input can be interrupted`() throws {
    let client = try TestClient()
    client.send("execute_request", ["code": "ask", "allow_stdin": true])
    _ = try client.receive(.stdin)
    client.send("interrupt_request", [:], on: .control)
    #expect(try client.receive(.shell).content["ename"] == "Interrupted")
  }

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

  @Test func `a comm that the kernel opens is listed until it is closed`() throws {
    let client = try TestClient()
    func listed(_ request: JSON) throws -> JSON {
      client.send("comm_info_request", request)
      _ = try client.published()
      return try client.receive(.shell).content["comms"]
    }
    client.send("execute_request", ["code": "open"])
    _ = try client.receive(.shell)
    let opening = try client.published()
    #expect(opening.map(\.type) == ["comm_open", "comm_msg"])
    let id = try #require(opening.first?.content["comm_id"].string)
    #expect(try listed([:]) == [id: ["target_name": "panel"]])
    #expect(try listed(["target_name": "other"]) == [:])
    client.send("comm_msg", ["comm_id": .string(id), "data": ["close": true]])
    #expect(try client.published().map(\.type) == ["comm_close"])
    #expect(try listed([:]) == [:])
  }
}
