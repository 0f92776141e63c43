import JupyterKernel
import RowanInterpreter
import RowanReports
import TableRendering

extension Installation.Folder {
  /// A prebuilt extension, which JupyterLab 4 and Notebook 7 load without a build of their own.
  static var labExtension: Self {
    let name = "rowan-tables"
    let code = BrowserCode.labExtension(
      named: name, commands: Session.commandNames,
      extensions: FormatRegistry.builtIn.readableExtensions)
    // Browsers may keep the script for good, so its name changes with its contents.
    let script = "static/remoteEntry.\(code.digest).js"
    let build: JSON = ["load": .string(script), "extension": "./extension"]
    let manifest: JSON = [
      "name": .string(name), "version": .string(KernelInfo.rowan.version),
      "description": "Live tables and highlighting for the Rowan kernel",
      "jupyterlab": ["extension": true, "_build": build],
    ]
    return Self(
      path: "labextensions/\(name)",
      files: ["package.json": manifest.bytes(indented: true) + "\n".utf8, script: Array(code.utf8)])
  }
}
