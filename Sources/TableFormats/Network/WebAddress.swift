import Foundation
import TableCore

/// An `https://` or `http://` address. Its user, password, query and fragment may be secret.
struct WebAddress {
  /// What is asked for.
  let text: String
  let usesTLS: Bool
  /// The scheme, host and port.
  let origin: String
  /// What messages and `source:` call it.
  let withoutSecrets: String
  let host: String

  static func isOne(_ path: String) -> Bool {
    ["https://", "http://"].contains(where: path.prefix(8).lowercased().hasPrefix)
  }

  /// libcurl is given the address as Foundation has read it, so that the two agree on its host.
  init(_ typed: String) throws {
    guard Self.isOne(typed),
      let parts = URLComponents(string: typed.trimmingCharacters(in: .whitespacesAndNewlines)),
      let host = parts.encodedHost, !host.isEmpty, let text = parts.string
    else {
      throw TableError(
        "this is not an address that can be read", hint: #"write "https://host/path""#)
    }
    self.text = text
    self.host = host
    usesTLS = parts.scheme?.lowercased() == "https"
    let start = "\(usesTLS ? "https" : "http")://\(host.lowercased())"
    origin = "\(start):\(parts.port ?? (usesTLS ? 443 : 80))"
    withoutSecrets = (parts.port == nil ? start : origin) + parts.path
  }
}
