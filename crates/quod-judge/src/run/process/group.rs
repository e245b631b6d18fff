//! A running program together with its children, which all end when it does.
//!
//! On Unix the program leads a process group. On Windows its children end if it is cut short.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub(super) struct Group {
    leader: Child,
    status: Option<ExitStatus>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: system::spawn(command)?, status: None })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        system::has_exited(&mut self.leader)
    }

    /// Ends whatever still runs, and returns how the leader ended.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        system::kill(&mut self.leader);
        Ok(*self.status.insert(self.leader.wait()?))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // An error is already on its way to the user.
        let _ = self.end();
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    /// Leaders that are not yet reaped, so that no other process can have their ids.
    fn leaders() -> MutexGuard<'static, Vec<Pid>> {
        static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
        LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shared by those who start a program, and taken for good by an interruption.
    static STARTING: RwLock<()> = RwLock::new(());

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        static WATCH: Once = Once::new();
        WATCH.call_once(end_groups_on_interrupt);
        let _starting = STARTING.read();
        let child = command.process_group(0).spawn()?;
        leaders().push(Pid::from_child(&child));
        Ok(child)
    }

    /// Ctrl-C reaches only the terminal's own group, so a hanging program would outlive us.
    fn end_groups_on_interrupt() {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else {
            return;
        };
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // The locks stay held, so that nothing starts between here and the end.
                let _starting = STARTING.write();
                let leaders = leaders();
                for &leader in leaders.iter() {
                    let _ = kill_process_group(leader, Signal::KILL);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }

    pub fn has_exited(leader: &mut Child) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(leader)), peek)?.is_some())
    }

    /// Either call fails only when nothing is left for it to end.
    pub fn kill(leader: &mut Child) {
        let id = Pid::from_child(leader);
        let mut leaders = leaders();
        let _ = kill_process_group(id, Signal::KILL);
        // The leader may have moved to another group.
        let _ = leader.kill();
        leaders.retain(|&other| other != id);
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command};

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn has_exited(leader: &mut Child) -> io::Result<bool> {
        Ok(leader.try_wait()?.is_some())
    }

    /// Either call fails only when the program has ended already.
    pub fn kill(leader: &mut Child) {
        if matches!(leader.try_wait(), Ok(None)) {
            let _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &leader.id().to_string()])
                .output();
        }
        let _ = leader.kill();
    }
}
