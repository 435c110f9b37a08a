//! The log: a timed transcript of the protocol. It is off until it is given somewhere to go.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tracing_subscriber::filter::dynamic_filter_fn;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

type Destination = Option<Box<dyn Write + Send>>;

static DESTINATION: Mutex<Destination> = Mutex::new(None);

/// Appends the log to the file at `path`. `-` stands for standard error, and nothing turns it off.
pub fn direct_to(path: &str) -> io::Result<()> {
    static SUBSCRIBE: Once = Once::new();
    *destination() = match path {
        "" => None,
        "-" => Some(Box::new(io::stderr())),
        _ => Some(Box::new(OpenOptions::new().create(true).append(true).open(path)?)),
    };
    SUBSCRIBE.call_once(|| {
        let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(|| Writer);
        let enabled = dynamic_filter_fn(|_, _| destination().is_some());
        // A program that embeds the library may have its own subscriber, which then gets the log.
        let _ = tracing_subscriber::registry().with(enabled).with(lines).try_init();
    });
    Ok(())
}

fn destination() -> MutexGuard<'static, Destination> {
    DESTINATION.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Writer;

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        destination().as_mut().map_or(Ok(bytes.len()), |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
