//! The file that holds an evaluation's weights: a list of 16-bit integers.
//!
//! | bytes | field |
//! |---|---|
//! | 8 | `QUADRIGA` |
//! | 4 | format version |
//! | 32 | [`Layout::name`], padded with zeros |
//! | 4 | number of weights |
//! | 4 | CRC-32 of the planes |
//! | 4 | 1 if the planes are one zstd frame, 0 if they are plain |
//! | rest | the planes: the low byte of every zigzag-coded weight, then every high byte |
//!
//! Numbers are little-endian.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::game::{Quoted, files};

const MAGIC: [u8; 8] = *b"QUADRIGA";
const VERSION: u32 = 1;
/// Planes up to this size stay plain: unpacking would delay the first move to save little.
const LARGEST_PLAIN: usize = 4 << 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    name: [u8; 32],
    count: u32,
    checksum: u32,
    packed: u32,
}

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// The file is of some other kind.
    #[error("not a Quadriga weights file")]
    Foreign,
    /// The file has another format version.
    #[error("weights format {0}, but this build reads format {VERSION}")]
    Version(u32),
    /// The file is for another game, or another shape of evaluation.
    #[error("{count} weights for {}, but {} for {} are needed", Quoted(name), wanted.count, Quoted(wanted.name))]
    Mismatch {
        /// The name in the file.
        name: String,
        /// The number of weights in the file.
        count: u32,
        /// What was asked for.
        wanted: Layout,
    },
    /// The file was cut short or changed.
    #[error("the weights are damaged or incomplete")]
    Damaged,
    /// The weights are too large for the arithmetic that uses them.
    #[error("the weights are out of range")]
    Range,
}

/// What an evaluation expects of its weights. The engine and the trainer share the one constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The game and a revision that changes with the meaning of the weights, in up to 32 bytes.
    pub name: &'static str,
    /// The number of weights.
    pub count: usize,
}

impl Layout {
    /// The bytes of a file that holds `weights`.
    ///
    /// # Panics
    /// If their number is not the layout's.
    pub fn encode(self, weights: &[i16]) -> Vec<u8> {
        assert_eq!(weights.len(), self.count, "the number of weights for {}", self.name);
        let zigzag = weights.iter().map(|&weight| (weight << 1 ^ weight >> 15).to_le_bytes());
        let planes: Vec<u8> = zigzag.clone().map(|z| z[0]).chain(zigzag.map(|z| z[1])).collect();
        let packed = planes.len() > LARGEST_PLAIN;
        let header = Header {
            magic: MAGIC,
            version: VERSION.to_le(),
            name: self.padded_name(),
            count: (self.count as u32).to_le(),
            checksum: crc32fast::hash(&planes).to_le(),
            packed: u32::from(packed).to_le(),
        };
        let body =
            if packed { compress_to_vec(&planes[..], CompressionLevel::Fastest) } else { planes };
        [bytemuck::bytes_of(&header), &body].concat()
    }

    /// The weights in a file's bytes.
    pub fn decode(self, file: &[u8]) -> Result<Vec<i16>, WeightsError> {
        let (header, body) =
            file.split_at_checked(size_of::<Header>()).ok_or(WeightsError::Foreign)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        self.check(&header)?;
        let planes = match header.packed {
            0 => Cow::Borrowed(body),
            _ => Cow::Owned(unpack(body, 2 * self.count).ok_or(WeightsError::Damaged)?),
        };
        if planes.len() != 2 * self.count
            || crc32fast::hash(&planes) != u32::from_le(header.checksum)
        {
            return Err(WeightsError::Damaged);
        }
        let (lows, highs) = planes.split_at(self.count);
        let zigzag = lows.iter().zip(highs).map(|(&low, &high)| u16::from_le_bytes([low, high]));
        Ok(zigzag.map(|z| (z >> 1) as i16 ^ -((z & 1) as i16)).collect())
    }

    /// The weights in a file. However large it is, no more is read than the layout could need.
    pub fn read(self, path: &Path) -> Result<Vec<i16>, WeightsError> {
        self.decode(&files::read_start(path, size_of::<Header>() + 3 * self.count)?)
    }

    fn check(self, header: &Header) -> Result<(), WeightsError> {
        let (version, count) = (u32::from_le(header.version), u32::from_le(header.count));
        if header.magic != MAGIC {
            Err(WeightsError::Foreign)
        } else if version != VERSION {
            Err(WeightsError::Version(version))
        } else if header.name != self.padded_name() || count as usize != self.count {
            let name = String::from_utf8_lossy(&header.name).trim_end_matches('\0').to_owned();
            Err(WeightsError::Mismatch { name, count, wanted: self })
        } else {
            Ok(())
        }
    }

    fn padded_name(self) -> [u8; 32] {
        let mut name = [0; 32];
        name[..self.name.len()].copy_from_slice(self.name.as_bytes());
        name
    }
}

fn unpack(frame: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut planes = Vec::with_capacity(length + 1);
    StreamingDecoder::new(frame).ok()?.take(length as u64 + 1).read_to_end(&mut planes).ok()?;
    Some(planes)
}
