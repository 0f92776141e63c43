import JupyterKernel

extension KernelInfo {
  /// The wheel takes its version from here too. Of the languages that every client can colour,
  /// MySQL is the nearest, `#` comments included.
  package static let rowan = KernelInfo(
    name: "rowan", displayName: "Rowan", version: "0.1.0",
    banner: "Rowan, a language for tables. Type `help` to begin.", fileExtension: ".rowan",
    mimeType: "text/x-mysql", pygmentsLexer: "mysql")
}
