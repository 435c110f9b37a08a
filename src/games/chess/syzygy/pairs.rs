//! The compression: frequent pairs of values become symbols, recursively, and the symbols are
//! Huffman-coded in blocks.

/// Reads a file from front to back. Every method fails at the end of the file.
pub(super) struct Reader<'a> {
    pub file: &'a [u8],
    pub at: usize,
}

impl Reader<'_> {
    /// A little-endian number of `bytes`.
    pub fn number(&mut self, bytes: usize) -> Option<usize> {
        let start = self.skip(bytes)?;
        number(self.file, start, bytes)
    }

    /// Passes over `bytes`, and returns where they start.
    pub fn skip(&mut self, bytes: usize) -> Option<usize> {
        let end = self.at.checked_add(bytes).filter(|&end| end <= self.file.len())?;
        Some(std::mem::replace(&mut self.at, end))
    }

    pub fn align(&mut self, bytes: usize) {
        self.at = self.at.next_multiple_of(bytes);
    }
}

/// The little-endian number of `bytes` at an offset.
pub(super) fn number(file: &[u8], at: usize, bytes: usize) -> Option<usize> {
    let digits = file.get(at..at.checked_add(bytes)?)?;
    Some(digits.iter().rev().fold(0, |number, &digit| number << 8 | usize::from(digit)))
}

/// A flag: every position has the same value.
const CONSTANT: u8 = 128;
/// The second half of a symbol that is a plain value.
const NO_SYMBOL: usize = 0xfff;

/// One compressed array of values. Fields named `_at` are offsets in the file.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    pub flags: u8,
    constant: usize,
    /// A checkpoint gives the block and offset of the middle value of each span this long.
    span: u64,
    checkpoints: usize,
    checkpoints_at: usize,
    /// Each block's number of values, less one.
    lengths: usize,
    lengths_at: usize,
    blocks: usize,
    block_bytes: usize,
    blocks_at: usize,
    /// For each code length, shortest first: its bits, least code (left-aligned) and first symbol.
    codes: Vec<(u32, u64, usize)>,
    symbols_at: usize,
    /// How many values each symbol stands for.
    widths: Vec<u16>,
}

impl Pairs {
    /// Reads the header of an array of `size` values. The three `place_` methods come next.
    pub fn read(reader: &mut Reader, size: u64) -> Option<Self> {
        let mut pairs = Self { flags: reader.number(1)? as u8, ..Self::default() };
        if pairs.flags & CONSTANT != 0 {
            return Some(Self { constant: reader.number(1)?, ..pairs });
        }
        pairs.block_bytes = 1 << reader.number(1).filter(|&bits| bits <= 16)?;
        pairs.span = 1 << reader.number(1).filter(|&bits| bits <= 32)?;
        pairs.checkpoints = size.div_ceil(pairs.span).try_into().ok()?;
        let padding = reader.number(1)?;
        pairs.blocks = reader.number(4)?;
        pairs.lengths = pairs.blocks.checked_add(padding)?;

        let longest = reader.number(1).filter(|&bits| bits <= 32)? as u32;
        let shortest = reader.number(1).filter(|&bits| bits > 0)? as u32;
        for bits in shortest..=longest {
            pairs.codes.push((bits, 0, reader.number(2)?));
        }
        // The code is canonical, with the longest codes lowest.
        let (mut least, mut longer_first) = (0u64, pairs.codes.last()?.2);
        for (bits, code, first) in pairs.codes.iter_mut().rev() {
            least = (least + first.checked_sub(longer_first)? as u64) / 2;
            (*code, longer_first) = (least << (64 - *bits), *first);
        }

        let symbols = reader.number(2).filter(|&symbols| symbols <= NO_SYMBOL)?;
        pairs.symbols_at = reader.skip(3 * symbols + symbols % 2)?;
        pairs.widths = vec![0; symbols];
        (0..symbols).try_for_each(|symbol| pairs.measure(reader.file, symbol, 0).map(drop))?;
        Some(pairs)
    }

    pub fn place_checkpoints(&mut self, reader: &mut Reader) -> Option<()> {
        reader.skip(self.checkpoints.checked_mul(6)?).map(|at| self.checkpoints_at = at)
    }

    pub fn place_lengths(&mut self, reader: &mut Reader) -> Option<()> {
        reader.skip(self.lengths.checked_mul(2)?).map(|at| self.lengths_at = at)
    }

    pub fn place_blocks(&mut self, reader: &mut Reader) -> Option<()> {
        reader.align(64);
        reader.skip(self.blocks.checked_mul(self.block_bytes)?).map(|at| self.blocks_at = at)
    }

    /// The value at `index`.
    pub fn get(&self, file: &[u8], index: u64) -> Option<usize> {
        if self.flags & CONSTANT != 0 {
            return Some(self.constant);
        }
        let (block, mut offset) = self.locate(file, index)?;
        let width = |symbol: usize| self.widths.get(symbol).map(|&width| usize::from(width));
        let (bytes, mut bit) = (file.get(self.blocks_at + block * self.block_bytes..)?, 0);
        let mut symbol = loop {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let &(bits, least, first) = self.codes.iter().find(|code| window >= code.1)?;
            let symbol = first + ((window - least) >> (64 - bits)) as usize;
            let Some(rest) = offset.checked_sub(width(symbol)?) else { break symbol };
            (offset, bit) = (rest, bit + bits as usize);
        };
        while width(symbol)? > 1 {
            let (left, right) = self.halves(file, symbol)?;
            (symbol, offset) =
                offset.checked_sub(width(left)?).map_or((left, offset), |rest| (right, rest));
        }
        Some(self.halves(file, symbol)?.0)
    }

    /// The block that holds `index`, and the offset in it.
    fn locate(&self, file: &[u8], index: u64) -> Option<(usize, usize)> {
        let checkpoint = self.checkpoints_at + 6 * usize::try_from(index / self.span).ok()?;
        let mut block = number(file, checkpoint, 4)?;
        let from_middle = (index % self.span) as i64 - (self.span / 2) as i64;
        let mut offset = number(file, checkpoint + 4, 2)? as i64 + from_middle;
        let length = |block: usize| {
            let at = (block < self.lengths).then(|| self.lengths_at + 2 * block)?;
            Some(number(file, at, 2)? as i64 + 1)
        };
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += length(block)?;
        }
        while offset >= length(block)? {
            offset -= length(block)?;
            block += 1;
        }
        Some((block, offset as usize))
    }

    fn halves(&self, file: &[u8], symbol: usize) -> Option<(usize, usize)> {
        number(file, self.symbols_at + 3 * symbol, 3).map(|both| (both & 0xfff, both >> 12))
    }

    /// A symbol stands for at most 256 values, so deeper nesting can only be a cycle.
    fn measure(&mut self, file: &[u8], symbol: usize, nesting: u32) -> Option<u16> {
        if *self.widths.get(symbol).filter(|_| nesting <= 256)? == 0 {
            self.widths[symbol] = match self.halves(file, symbol)? {
                (_, NO_SYMBOL) => 1,
                (left, right) => {
                    let left = self.measure(file, left, nesting + 1)?;
                    left.checked_add(self.measure(file, right, nesting + 1)?)?
                }
            };
        }
        Some(self.widths[symbol])
    }
}
