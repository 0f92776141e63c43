/// How a kernel introduces itself and its language, which share a name and a version.
package struct KernelInfo: Sendable {
  package let name: String
  package let displayName: String
  package let version: String
  private let banner: String
  private let fileExtension: String
  private let mimeType: String
  private let pygmentsLexer: String

  package init(
    name: String, displayName: String, version: String, banner: String, fileExtension: String,
    mimeType: String, pygmentsLexer: String
  ) {
    self.name = name
    self.displayName = displayName
    self.version = version
    self.banner = banner
    self.fileExtension = fileExtension
    self.mimeType = mimeType
    self.pygmentsLexer = pygmentsLexer
  }

  var languageInfo: JSON {
    [
      "name": .string(name), "version": .string(version), "mimetype": .string(mimeType),
      "file_extension": .string(fileExtension), "pygments_lexer": .string(pygmentsLexer),
    ]
  }

  var reply: JSON {
    [
      "protocol_version": .string(MessageCodec.protocolVersion), "implementation": .string(name),
      "implementation_version": .string(version), "banner": .string(banner),
      "language_info": languageInfo, "help_links": [], "supported_features": [],
    ]
  }
}
