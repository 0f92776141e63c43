import Foundation

// A reader that has had enough shows up as a failed write, which is handled where it happens.
signal(SIGPIPE, SIG_IGN)

let program = Thread {
  // Not `exit`, whose clean-up would pull things from under a cell that is still running.
  _exit(Program.run(CommandLine.arguments.dropFirst()).rawValue)
}
program.stackSize = Program.stackSize
program.start()
while true { pause() }
