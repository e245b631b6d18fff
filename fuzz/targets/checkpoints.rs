//! Real checkpoints, patched by the input and with their checksum made right.
#![no_main]

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use quod::game::Sequence;
use quod::place::Problem;
use quod::{Budget, Checkpoint};

fn run(job: usize, budget: &Budget) {
    let place =
        |piece: &str, board: &str| Problem::new(piece.parse().unwrap(), board.parse().unwrap());
    let heaps = |rule: &str| Sequence::new(rule.parse().unwrap()).unwrap();
    let dominate = |method: &str| {
        let kings = quod::dominate::Problem::new("king".parse().unwrap(), "4".parse().unwrap());
        kings.method(method).unwrap()
    };
    match job {
        0 => drop(place("queen", "7").method("rows").unwrap().count(7, budget)),
        1 => drop(place("king", "3").method("search").unwrap().counts(budget)),
        2 => drop(place("knight", "4").method("sweep").unwrap().total(budget)),
        3 => drop(heaps("0.6").summary(600, budget)),
        4 => drop(dominate("sweep").counts(budget)),
        5 => drop(dominate("frontier").min(budget)),
        6 => drop(dominate("exclusion").total(budget)),
        _ => drop(heaps("take:squares").summary(600, budget)),
    }
}

/// Each job with states that it saved.
static SAVES: LazyLock<Vec<(usize, Vec<u8>)>> = LazyLock::new(|| {
    let saves = Arc::new(Mutex::new(Vec::new()));
    for job in 0..8 {
        let saves = Arc::clone(&saves);
        let store = move |pieces: &[&[u8]]| {
            saves.lock().unwrap().push((job, pieces.concat()));
            Ok(())
        };
        run(
            job,
            &Budget::new().with_checkpoint(Checkpoint::new(None, Duration::ZERO, store).unwrap()),
        );
    }
    saves.lock().unwrap().clone()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let open = |saved| Checkpoint::new(Some(saved), Duration::MAX, |_| Ok(()));
    let _ = open(bytes.to_vec());
    let &[choice, from_end, cut, ref patch @ ..] = bytes else { return };
    let (job, saved) = &SAVES[usize::from(choice) % SAVES.len()];
    let mut body = saved[..saved.len() - 4].to_vec();
    let start = body.len() - body.len() * usize::from(from_end) / 255;
    body.splice(start..body.len().min(start + usize::from(cut)), patch.iter().copied());
    body.extend(crc32fast::hash(&body).to_le_bytes());
    if let Ok(checkpoint) = open(body) {
        run(*job, &quod_fuzz::budget().with_checkpoint(checkpoint));
    }
});
