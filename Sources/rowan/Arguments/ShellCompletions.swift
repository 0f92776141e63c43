/// `rowan completions SHELL`: one table of the command line, spelled for each shell.
struct ShellCompletions {
  private enum Shell: String, CaseIterable { case bash, zsh, fish }

  private struct Option {
    let name: String
    /// The words that may follow it. Without any, file names are offered.
    var choices: [String] = []
    var takesValue = true

    static func flag(_ name: String) -> Option { Option(name: name, takesValue: false) }
  }

  private static let installing: [Option] = [
    .flag("--user"), .flag("--sys-prefix"), Option(name: "--prefix"),
  ]
  private static let withoutSubcommand: [Option] = [
    Option(name: "-e"), Option(name: "--format", choices: ScriptMode.formatNames),
    .flag("--version"),
    .flag("--help"),
  ]
  private static let bySubcommand: KeyValuePairs<String, [Option]> = [
    "run": [
      Option(name: "--parameter"), Option(name: "--output"), Option(name: "--timeout"),
      Option(name: "--paper", choices: ["a4", "letter"]), .flag("--show-code"),
      .flag("--allow-errors"),
    ],
    "kernel": [Option(name: "-f")], "install": installing, "uninstall": installing,
    "completions": [],
  ]

  private let shell: Shell

  init(_ reader: inout ArgumentReader) throws {
    guard let shell = try reader.next().flatMap(Shell.init), try reader.next() == nil else {
      throw UsageError("`rowan completions` needs one of bash, zsh and fish")
    }
    self.shell = shell
  }

  var script: String {
    switch shell {
    case .bash:
      """
      _rowan() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}
        local first=${COMP_WORDS[1]} place=$COMP_CWORD offered= files=yes
      \(Self.choosing)
        COMPREPLY=($(compgen -W "$offered" -- "$current"))
        [[ -z $files ]] || mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$current")
      }
      complete -o filenames -F _rowan rowan
      """
    case .zsh:
      """
      #compdef rowan
      _rowan() {
        local current=$words[CURRENT] previous=$words[CURRENT-1]
        local first=$words[2] place=$((CURRENT - 1)) offered= files=yes
      \(Self.choosing)
        compadd -- ${=offered}
        [[ -z $files ]] || _files
      }
      if [[ $funcstack[1] == _rowan ]]; then _rowan "$@"; else compdef _rowan rowan; fi
      """
    case .fish: Self.fish
    }
  }

  private static func words(_ words: some Sequence<String>) -> String {
    "'\(words.joined(separator: " "))'"
  }

  private static var subcommands: String { words(bySubcommand.map(\.key)) }
  private static var shells: String { words(Shell.allCases.map(\.rawValue)) }

  /// Sets `offered` and `files`, in what bash and zsh have in common.
  private static var choosing: String {
    let options =
      bySubcommand.map { "      \($0)) offered=\(words($1.map(\.name))) ;;" }
      + ["      *) offered=\(words(withoutSubcommand.map(\.name))) ;;"]
    let choices = (withoutSubcommand + bySubcommand.flatMap(\.value)).filter { !$0.choices.isEmpty }
      .map { "    \($0.name)) offered=\(words($0.choices)) files= ;;" }
    return """
        if [[ $current == -* ]]; then
          files=
          case $first in
      \(options.joined(separator: "\n"))
          esac
        elif [[ $place == 1 ]]; then
          offered=\(subcommands)
        fi
        case $previous in
      \(choices.joined(separator: "\n"))
          completions) offered=\(shells) files= ;;
        esac
      """
  }

  private static var fish: String {
    func lines(_ options: [Option], when condition: String) -> [String] {
      options.map { option in
        let name =
          option.name.hasPrefix("--")
          ? "-l \(option.name.dropFirst(2))" : "-s \(option.name.dropFirst())"
        let value =
          !option.takesValue
          ? "" : option.choices.isEmpty ? " -r" : " -x -a \(words(option.choices))"
        return "complete -c rowan -n '\(condition)' \(name)\(value)"
      }
    }
    let seen = "__fish_seen_subcommand_from"
    let names = bySubcommand.map(\.key).joined(separator: " ")
    var all = [
      "complete -c rowan -n __fish_use_subcommand -a \(subcommands)",
      "complete -c rowan -n '\(seen) completions' -x -a \(shells)",
    ]
    all += lines(withoutSubcommand, when: "not \(seen) \(names)")
    all += bySubcommand.flatMap { lines($1, when: "\(seen) \($0)") }
    return all.joined(separator: "\n")
  }
}
