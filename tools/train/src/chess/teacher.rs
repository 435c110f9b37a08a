//! Reads and evaluates the network that Stockfish 15.1 writes with `export_net`.
//!
//! Each side has an accumulator of 1,024 values, over the pieces and its own king's square. The
//! two halves of each are multiplied together, and feed one of eight stacks of three dense layers.
//! A material term goes round the stack.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};
use fearless_simd_macros::simd;
use quadriga::eval::network::Row;
use quadriga::eval::{Difference, Placements};
use quadriga::game::{Bits, Player};
use quadriga::games::chess::Position;

/// The first two words of the file: its format, and a hash of the network's shape.
const SIGNATURE: [u32; 2] = [0x7af3_2f20, 0x1c10_2ef2];
const WIDTH: usize = 1024;
/// Both kings share one plane of squares.
const PLACEMENTS: usize = 11 * 64;
const INPUTS: usize = 32 * PLACEMENTS;
const STACKS: usize = 8;

/// The teacher's weights.
pub struct Teacher {
    bias: Row<WIDTH>,
    rows: Vec<Row<WIDTH>>,
    material: Vec<[i32; STACKS]>,
    stacks: Vec<Stack>,
}

struct Stack {
    first: Dense<16>,
    second: Dense<32>,
    last_bias: i32,
    last: [i8; 32],
}

/// A layer whose weights are grouped by pairs of inputs, so that pairs of zeros cost nothing.
struct Dense<const OUTPUTS: usize> {
    biases: Vec<i32>,
    pairs: Vec<Pair<OUTPUTS>>,
}

#[repr(align(64))]
struct Pair<const OUTPUTS: usize>([[i16; 2]; OUTPUTS]);

fn take<T: Pod>(file: &mut impl Read, count: usize) -> Result<Vec<T>> {
    let mut values = vec![T::zeroed(); count];
    file.read_exact(bytemuck::cast_slice_mut(&mut values)).context("it ends too soon")?;
    Ok(values)
}

impl Teacher {
    /// Reads the exported file.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&mut BufReader::new(File::open(path)?));
        read().with_context(|| format!("cannot read the teacher {}", path.display()))
    }

    fn parse(file: &mut impl Read) -> Result<Self> {
        const FOREIGN: &str = "it is not a network that Stockfish 15.1 has exported";
        let header: Vec<u32> = take(file, 3).context(FOREIGN)?;
        ensure!(header[..2] == SIGNATURE && header[2] < 1 << 16, FOREIGN);
        // A description follows, and a hash comes before each part.
        take::<u8>(file, header[2] as usize + 4)?;
        let bias = Row::split(&take(file, WIDTH)?)[0];
        let rows = Row::split(&take(file, INPUTS * WIDTH)?);
        let material = take(file, INPUTS)?;
        let stack = |_| {
            take::<u32>(file, 1)?;
            let (first, second) = (Dense::parse(file, WIDTH)?, Dense::parse(file, 32)?);
            Ok(Stack { first, second, last_bias: take(file, 1)?[0], last: take(file, 1)?[0] })
        };
        let stacks = (0..STACKS).map(stack).collect::<Result<_>>()?;
        ensure!(file.read(&mut [0])? == 0, FOREIGN);
        Ok(Self { bias, rows, material, stacks })
    }

    /// An evaluator for one thread.
    pub fn judge(&self) -> Judge<'_> {
        let empty = Side { sum: self.bias, material: [0; STACKS], position: Position::NONE };
        Judge { teacher: self, sides: vec![empty; 2 * 64], difference: Difference::default() }
    }
}

impl<const OUTPUTS: usize> Dense<OUTPUTS> {
    fn parse(file: &mut impl Read, inputs: usize) -> Result<Self> {
        let (biases, weights) = (take(file, OUTPUTS)?, take::<i8>(file, OUTPUTS * inputs)?);
        let pair = |first: usize| {
            Pair(std::array::from_fn(|out| {
                [0, 1].map(|i| weights[out * inputs + first + i].into())
            }))
        };
        Ok(Self { biases, pairs: (0..inputs).step_by(2).map(pair).collect() })
    }

    /// The outputs, given which pairs of `inputs` may be other than zero.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, inputs: &[i16], live: &[u64]) -> [i32; OUTPUTS] {
        let inputs: &[[i16; 2]] = inputs.as_chunks().0;
        let mut sums = [i32x8::splat(simd, 0); 4];
        for (word, &bits) in live.iter().enumerate() {
            for pair in Bits(bits).map(|bit| 64 * word + bit) {
                let both: i16x16<S> = i32x8::splat(simd, bytemuck::cast(inputs[pair])).bitcast();
                let weights = &self.pairs[pair].0;
                for part in 0..OUTPUTS / 8 {
                    let weights =
                        i16x16::from_slice(simd, bytemuck::cast_slice(&weights[8 * part..][..8]));
                    sums[part] += both.pairwise_dot_product(weights);
                }
            }
        }
        let mut outputs = [0; OUTPUTS];
        for (index, &sum) in sums[..OUTPUTS / 8].iter().enumerate() {
            let biases = i32x8::from_slice(simd, &self.biases[8 * index..][..8]);
            (sum + biases).store_slice(&mut outputs[8 * index..][..8]);
        }
        outputs
    }
}

/// One side's accumulator for the last position seen with its king on some square.
#[derive(Clone)]
struct Side {
    sum: Row<WIDTH>,
    material: [i32; STACKS],
    position: Position,
}

/// Evaluates positions, fastest when each is much like the last.
pub struct Judge<'a> {
    teacher: &'a Teacher,
    sides: Vec<Side>,
    difference: Difference,
}

impl Judge<'_> {
    /// The value for the mover in the teacher's own unit, of a position with up to 32 pieces.
    #[simd]
    pub fn value<S: Simd>(&mut self, simd: S, position: &Position, mover: Player) -> i32 {
        let bucket = (position.occupied().count_ones() as usize - 1) / 4;
        let (mut products, mut live, mut material) = ([0; WIDTH], [0; WIDTH / 128], [0; 2]);
        for (half, player) in [mover, !mover].into_iter().enumerate() {
            let side = self.follow(simd, position, player);
            material[half] = side.material[bucket];
            for word in 0..WIDTH / 256 {
                let mut bits = 0;
                for vector in 0..8 {
                    let start = 128 * word + 16 * vector;
                    let left = i16x16::from_slice(simd, &side.sum.0[start..][..16]);
                    let right = i16x16::from_slice(simd, &side.sum.0[WIDTH / 2 + start..][..16]);
                    let product = (left.max(0).min(127) * right.max(0).min(127)) >> 7;
                    product.store_slice(&mut products[half * WIDTH / 2 + start..][..16]);
                    bits |= product.bitcast::<i32x8<S>>().simd_gt(0).to_bitmask() << (8 * vector);
                }
                live[half * WIDTH / 256 + word] = bits;
            }
        }
        let positional = self.teacher.stacks[bucket].apply(simd, &products, &live);
        ((material[0] - material[1]) / 2 + positional) / 16
    }

    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, position: &Position, player: Player) -> &Side {
        let king = position.king_of(player);
        // The board is seen as by White with its king on the king's side.
        let flip = player.index() * (64 + 56) + if king % 8 < 4 { 7 } else { 0 };
        let from_corner = 63 - (king ^ flip) % 64;
        let base = (from_corner / 8 * 4 + from_corner % 8) * PLACEMENTS;
        let input = |placement: u16| {
            let seen = usize::from(placement) ^ flip;
            (base + if seen < PLACEMENTS { seen } else { seen - 64 }) as u16
        };
        let side = &mut self.sides[64 * player.index() + king];
        let change = self.difference.between(simd, [&side.position, position], input);
        side.sum.update(simd, None, &self.teacher.rows, change);
        for (inputs, sign) in [(change.added, 1), (change.removed, -1)] {
            for &input in inputs {
                let terms = self.teacher.material[usize::from(input)];
                for (stack, sum) in side.material.iter_mut().enumerate() {
                    *sum += sign * terms[stack];
                }
            }
        }
        side.position = *position;
        side
    }
}

impl Stack {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, products: &[i16], live: &[u64]) -> i32 {
        let clip = |sum: i32| (sum >> 6).clamp(0, 127);
        let first = self.first.apply(simd, products, live);
        // Fifteen outputs go on both squared and plain. The last skips the other layers.
        let mut hidden = [0; 32];
        for (index, &sum) in first[..15].iter().enumerate() {
            hidden[index] = (sum.abs().min(1 << 13).pow(2) >> 19).min(127) as i16;
            hidden[15 + index] = clip(sum) as i16;
        }
        let second = self.second.apply(simd, &hidden, &[0x7fff]);
        let last = (0..32).map(|index| clip(second[index]) * i32::from(self.last[index]));
        self.last_bias + last.sum::<i32>() + first[15] * (600 * 16) / (127 * 64)
    }
}
