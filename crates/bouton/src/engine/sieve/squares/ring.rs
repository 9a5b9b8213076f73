//! How threads share a box. They stand in a ring and take turns at the swaths. Each follows the
//! thread before it through the box, and takes over each band as that thread leaves it. One thread
//! alone is a ring too, which hands the bands to itself.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::super::band::{Band, Point};
use super::pending::PendingBand;

/// A message costs little beside this much work.
const WORK_PER_MESSAGE: u64 = 1 << 12;

/// A band, with all that later swaths need to know of it.
pub(super) struct Parcel {
    pub(super) band: Band,
    pub(super) pending: PendingBand,
    /// Its P-positions in the latest swaths, swath by swath.
    pub(super) recent: Vec<Point>,
}

/// `None` ends a swath.
type Message = Vec<Option<Parcel>>;

/// A neighbour has left the ring: the box is done, or that thread has an error to report.
pub(super) struct Broken;

/// One thread's place in the ring.
pub(super) struct Ring {
    from: Receiver<Message>,
    to: Sender<Message>,
    incoming: <Message as IntoIterator>::IntoIter,
    outgoing: Message,
    /// The work that was done on `outgoing`.
    work: u64,
}

impl Ring {
    pub(super) fn places(threads: usize) -> impl Iterator<Item = Self> {
        let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..threads).map(|_| channel()).unzip();
        senders.rotate_left(1);
        receivers.into_iter().zip(senders).map(|(from, to)| Self {
            from,
            to,
            incoming: Default::default(),
            outgoing: Vec::new(),
            work: 0,
        })
    }

    /// The next band of the swath, if there is one.
    pub(super) fn next(&mut self) -> Result<Option<Parcel>, Broken> {
        loop {
            if let Some(parcel) = self.incoming.next() {
                return Ok(parcel);
            }
            let message = self.from.try_recv().or_else(|_| {
                self.send()?;
                self.from.recv().map_err(|_| Broken)
            });
            self.incoming = message?.into_iter();
        }
    }

    pub(super) fn pass_on(&mut self, parcel: Parcel, work: u64) -> Result<(), Broken> {
        self.outgoing.push(Some(parcel));
        self.work += work;
        match self.work >= WORK_PER_MESSAGE {
            true => self.send(),
            false => Ok(()),
        }
    }

    pub(super) fn end_swath(&mut self) -> Result<(), Broken> {
        self.outgoing.push(None);
        self.send()
    }

    fn send(&mut self) -> Result<(), Broken> {
        if self.outgoing.is_empty() {
            return Ok(());
        }
        self.work = 0;
        (self.to.send(std::mem::take(&mut self.outgoing))).map_err(|_| Broken)
    }
}
