fn main() -> std::process::ExitCode {
    coach::main()
}
