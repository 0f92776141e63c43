import Foundation

// A reader that has had enough, or a limit on the size of files, shows up as a failed write, which
// is handled where it happens.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)

let program = Thread {
  // Not `exit`, whose clean-up would pull things from under a cell that is still running.
  _exit(Program.run(CommandLine.arguments.dropFirst()).rawValue)
}
program.stackSize = Program.stackSize
program.start()
while true { pause() }
