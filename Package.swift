// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

func module(_ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: strict)
}

func tests(of name: String, _ others: [Target.Dependency] = []) -> Target {
  .testTarget(
    name: "\(name)Tests", dependencies: [.target(name: name)] + others, swiftSettings: strict)
}

func systemLibrary(_ name: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig)
}

// Every target lists all the modules under it, even those that it reaches through another. SwiftPM
// rebuilds it only when a listed one changes, and code built for an older struct crashes.
let underInterpreter: [Target.Dependency] = [
  "JSONText", "TableCore", "TableFormats", "TableEngines", "TableViews", "TableRendering",
  "RowanSyntax",
]
let interpreter = underInterpreter + ["RowanInterpreter"]
let programDependencies =
  interpreter + ["Signals", "JupyterKernel", "RowanConsole", "RowanReports"]

let programAndTests: [Target] = [
  .executableTarget(name: "rowan", dependencies: programDependencies, swiftSettings: strict),
  tests(of: "JSONText", ["TableCore", "TableFormats", "Signals", "JupyterKernel"]),
  tests(of: "TableCore", ["JSONText"]),
  tests(of: "TableFormats", ["JSONText", "TableCore"]),
  tests(of: "TableEngines", ["JSONText", "TableCore", "TableFormats"]),
  tests(of: "TableViews", ["JSONText", "TableCore"]),
  tests(of: "TableRendering", ["JSONText", "TableCore", "TableFormats", "TableViews"]),
  tests(of: "RowanSyntax"),
  tests(of: "RowanInterpreter", underInterpreter),
  tests(of: "RowanConsole", interpreter + ["Signals"]),
  tests(of: "RowanReports", interpreter + ["Signals", "JupyterKernel"]),
  tests(of: "JupyterKernel", ["JSONText", "Signals"]),
  .testTarget(
    name: "FuzzTests", dependencies: programDependencies + ["rowan"], path: "Tests/Fuzz",
    exclude: ["LibFuzzer", "Kept", "Seeds", "Runner"], swiftSettings: strict),
]

// `make fuzz` links the program's code, less its entry point, to libFuzzer's. See docs/testing.md.
let isFuzzing = Context.environment["ROWAN_BUILD_FUZZER"] != nil
let fuzzer: [Target] = [
  .target(name: "rowan", dependencies: programDependencies, exclude: ["main.swift"]),
  .executableTarget(
    name: "fuzzer", dependencies: programDependencies + ["rowan"], path: "Tests/Fuzz",
    exclude: ["ReplayTests.swift", "Kept", "Seeds", "Runner"], swiftSettings: strict),
]

let package = Package(
  name: "Rowan",
  platforms: [.macOS(.v26)],
  products: isFuzzing ? [] : [.executable(name: "rowan", targets: ["rowan"])],
  targets: [
    systemLibrary("CZeroMQ"),
    systemLibrary("CSodium"),
    systemLibrary("CZlib"),
    systemLibrary("CSQLite"),
    systemLibrary("CLibXML2", pkgConfig: "libxml-2.0"),
    systemLibrary("CByteScan"),
    systemLibrary("CCurlCalls"),
    systemLibrary("CStreams"),
    systemLibrary("CProcessMemory"),
    systemLibrary("CCollation"),
    systemLibrary("CRegex"),
    .target(name: "CResources"),
    .target(
      name: "CBrowserAssets", path: "Sources/TableRendering/Browser", exclude: ["Table", "Lab"]),

    module("JSONText"),
    module("TableCore", ["JSONText", "CByteScan", "CCollation", "CRegex"]),
    module(
      "TableFormats",
      [
        "JSONText", "TableCore", "CByteScan", "CZlib", "CSQLite", "CLibXML2", "CCurlCalls",
        "CStreams", "CProcessMemory",
      ]),
    module("TableEngines", ["JSONText", "TableCore", "TableFormats"]),
    module("TableViews", ["JSONText", "TableCore"]),
    .target(
      name: "TableRendering",
      dependencies: [
        "JSONText", "TableCore", "TableFormats", "TableViews", "CBrowserAssets", "CZlib",
      ],
      exclude: ["Browser"], swiftSettings: strict),
    module("RowanSyntax"),
    module("RowanInterpreter", underInterpreter),
    module("Signals"),
    module("JupyterKernel", ["JSONText", "CZeroMQ", "CSodium", "Signals"]),
    module("RowanConsole", interpreter + ["Signals"]),
    .target(
      name: "RowanReports", dependencies: interpreter + ["Signals", "JupyterKernel", "CResources"],
      exclude: ["Writing/report.css"], swiftSettings: strict),
  ] + (isFuzzing ? fuzzer : programAndTests),
  swiftLanguageModes: [.v6],
  cLanguageStandard: .c2x
)
