//! All that differs between Linux, macOS and Windows.

use std::process::{Command, ExitStatus};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The processes that descend from coach, or from a program that has already exited.
pub struct Descendants {
    pub program: u32,
}

impl Descendants {
    /// Returns how many there are: none where the system will not list its processes.
    fn visit(&self, visit: impl FnMut(&Process)) -> usize {
        let Ok(mut system) = System::new() else { return 0 };
        let memory_only = ProcessRefreshKind::nothing().with_memory().without_tasks();
        let _ = system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory_only);
        let all = system.processes();
        let [coach, program] = [std::process::id(), self.program].map(Pid::from_u32);
        let born = all.get(&coach).map_or(0, Process::start_time);
        let descends = |process: &&Process| {
            let ancestors = std::iter::successors(process.parent(), |pid| all.get(pid)?.parent());
            // Windows reuses the id of a dead parent, which can fake an ancestor or close a circle.
            process.start_time() >= born
                && ancestors.take(64).any(|pid| pid == coach || pid == program)
        };
        let found: Vec<&Process> = all.values().filter(descends).collect();
        found.iter().copied().for_each(visit);
        found.len()
    }

    pub fn resident_bytes(&self) -> u64 {
        let mut bytes = 0;
        self.visit(|process| bytes += process.memory());
        bytes
    }

    fn kill_each(&self) -> usize {
        self.visit(|process| {
            let _ = process.kill();
        })
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use rustix::process::{self, Signal, WaitOptions};
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    /// Makes the program lead a group, so that one signal reaches its children too.
    pub fn isolate(command: &mut Command) {
        // Setting the group id makes std fork. Its usual vfork would count coach's own peak
        // memory as the program's.
        command.process_group(0).gid(process::getegid().as_raw());
        // Children that leave the group and lose their parent then become coach's own.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// A hard cap on any file, wherever it is, and no core dumps. It fails only if the program
    /// has ended already.
    #[cfg(target_os = "linux")]
    pub fn cap_files(program: u32, bytes: u64) {
        for (resource, limit) in [(process::Resource::Fsize, bytes), (process::Resource::Core, 0)] {
            let limit = process::Rlimit { current: Some(limit), maximum: Some(limit) };
            let _ = process::prlimit(process::Pid::from_raw(program as i32), resource, limit);
        }
    }

    impl Descendants {
        /// Ends a program that is still running.
        pub fn kill(&self) {
            self.kill_each();
            self.kill_group();
        }

        /// Ends whatever a finished program has left behind.
        pub fn sweep(&self) {
            self.kill_group();
            // With no child left, which is usual, `wait` fails at once.
            while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
                if reaped.is_none() && self.kill_each() == 0 {
                    break;
                }
            }
        }

        fn kill_group(&self) {
            if let Some(group) = process::Pid::from_raw(self.program as i32) {
                let _ = process::kill_process_group(group, Signal::KILL);
            }
        }
    }

    pub fn hit_file_cap(status: ExitStatus) -> bool {
        status.signal() == Some(Signal::XFSZ.as_raw())
    }
}

#[cfg(not(unix))]
mod other {
    use super::*;

    pub fn isolate(_command: &mut Command) {}

    impl Descendants {
        pub fn kill(&self) {
            self.kill_each();
        }

        pub fn sweep(&self) {
            self.kill_each();
        }
    }

    pub fn hit_file_cap(_status: ExitStatus) -> bool {
        false
    }
}

/// Elsewhere, only the watch on the scratch folder limits files.
#[cfg(not(target_os = "linux"))]
pub fn cap_files(_program: u32, _bytes: u64) {}

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;
