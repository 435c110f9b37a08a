//! Betza's notation for how a piece moves, in the dialect of `variants.ini`.

use std::iter::Peekable;
use std::str::Chars;

use super::squares::SIDE;
use crate::game::Quoted;

/// The longest Betza string that is read, in characters.
pub const LONGEST_BETZA: usize = 64;
/// A range that no board limits.
const UNLIMITED: u8 = SIDE as u8;

/// Files to the right and ranks forward.
pub type Leap = (i8, i8);

/// How other pieces affect a stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Manner {
    /// Repeats its leap until it meets a piece.
    Ride,
    /// Lands anywhere behind the first piece in its way, as far as the second.
    Hop,
    /// Lands just behind the first piece in its way.
    Grasshop,
    /// Walks straight and then diagonally, and any piece in its way stops it.
    Lame,
}

/// Movement in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stride {
    /// How other pieces affect it.
    pub manner: Manner,
    /// One leap.
    pub leap: Leap,
    /// The most leaps in one move.
    pub range: u8,
}

/// All that a Betza string says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    /// Strides that end on an enemy.
    pub captures: Vec<Stride>,
    /// Strides that end on an empty square.
    pub moves: Vec<Stride>,
    /// Further such strides, from the double-step region only.
    pub first_moves: Vec<Stride>,
    /// Whether the piece captures en passant.
    pub en_passant: bool,
}

impl Movement {
    /// Reads a Betza string. The empty one is a piece that never moves.
    pub fn read(text: &str) -> Result<Self, String> {
        if text.chars().nth(LONGEST_BETZA).is_some() {
            return Err(format!("a Betza string has at most {LONGEST_BETZA} characters"));
        }
        let mut movement = Self::default();
        let mut characters = text.chars().peekable();
        while characters.peek().is_some() {
            movement
                .read_term(&mut characters)
                .map_err(|why| format!("in Betza {}, {why}", Quoted(text)))?;
        }
        [&mut movement.captures, &mut movement.moves, &mut movement.first_moves]
            .into_iter()
            .for_each(tidy);
        Ok(movement)
    }

    /// Reads some modifiers, an atom and its range.
    fn read_term(&mut self, text: &mut Peekable<Chars>) -> Result<(), String> {
        let modifiers: String =
            std::iter::from_fn(|| text.next_if(char::is_ascii_lowercase)).collect();
        if let Some(unknown) = modifiers.chars().find(|&c| !"mcpgniefbvrlsh".contains(c)) {
            return Err(format!("the modifier '{unknown}' is not supported"));
        }
        let atom = text.next().ok_or("the last modifiers have no atom")?;
        let shapes =
            shapes(atom).ok_or_else(|| format!("{} is no atom", Quoted(&atom.to_string())))?;
        let range = read_range(atom, text)?;
        let has = |modifier| modifiers.contains(modifier);
        let manner = match (has('p'), has('g'), has('n'), range) {
            (false, false, false, _) => Manner::Ride,
            (true, false, false, 2..) => Manner::Hop,
            (false, true, false, 2..) => Manner::Grasshop,
            (false, false, true, 1) => Manner::Lame,
            _ => return Err("'p' and 'g' need a rider, 'n' a leaper, and they do not mix".into()),
        };
        if has('i') && has('c') && !has('m') {
            return Err("an initial move cannot capture".into());
        }
        let directions = directions(&modifiers, shapes);
        let strides: Vec<Stride> = (shapes.iter().flat_map(|&shape| leaps(shape)))
            .filter(|&leap| {
                directions.is_empty() || directions.iter().any(|&pair| points(pair, leap))
            })
            .map(|leap| Stride { manner, leap, range })
            .collect();
        if strides.is_empty() {
            return Err(format!("'{modifiers}{atom}' goes in no direction"));
        }
        self.en_passant |= has('e');
        if has('m') || !has('c') {
            if has('i') { &mut self.first_moves } else { &mut self.moves }.extend(&strides);
        }
        if (has('c') || !has('m')) && !has('i') {
            self.captures.extend(strides);
        }
        Ok(())
    }
}

/// Sorts strides. Of two that differ only in range, the longer covers the shorter.
pub fn tidy(strides: &mut Vec<Stride>) {
    strides.sort_by(|a, b| b.cmp(a));
    strides.dedup_by_key(|stride| (stride.manner, stride.leap));
}

/// The long and short sides of an atom's leaps.
fn shapes(atom: char) -> Option<&'static [(i8, i8)]> {
    Some(match atom {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

fn leaps((long, short): (i8, i8)) -> impl Iterator<Item = (i8, i8)> {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .flat_map(move |(right, up)| [(right * long, up * short), (right * short, up * long)])
}

/// A doubled atom, or the range 0, rides without limit.
fn read_range(atom: char, text: &mut Peekable<Chars>) -> Result<u8, String> {
    let rides = text.next_if_eq(&atom).is_some() || "RBQ".contains(atom);
    let digits: String = std::iter::from_fn(|| text.next_if(char::is_ascii_digit)).collect();
    match digits.parse() {
        _ if digits.is_empty() => Ok(if rides { UNLIMITED } else { 1 }),
        Ok(0) => Ok(UNLIMITED),
        Ok(range @ ..=UNLIMITED) => Ok(range),
        _ => Err(format!("a range is at most {UNLIMITED}")),
    }
}

/// The direction letters in pairs. A letter that stands alone is doubled.
fn directions(modifiers: &str, shapes: &[(i8, i8)]) -> Vec<[char; 2]> {
    let vertical = |letter: char| "fbvh".contains(letter);
    let horizontal = |letter: char| "rlsh".contains(letter);
    // A straight leap has no quadrants to choose from, so `fsW` is `fW` and `sW`.
    let straight = matches!(shapes, [(_, 0)]);
    let mut letters = modifiers.chars().peekable();
    let mut pairs = Vec::new();
    while let Some(first) = letters.find(|&letter| vertical(letter) || horizontal(letter)) {
        let crosses =
            |next| vertical(first) && horizontal(next) || horizontal(first) && vertical(next);
        let second = letters.next_if(|&next| next == first || !straight && crosses(next));
        pairs.push([first, second.unwrap_or(first)]);
    }
    pairs
}

/// Whether a pair of letters covers a leap: the first names a half of the board, and the second
/// where the leap's long side points.
fn points(pair: [char; 2], (right, up): (i8, i8)) -> bool {
    let half = |letter| match letter {
        'f' => up >= 0,
        'b' => up <= 0,
        'r' => right >= 0,
        'l' => right <= 0,
        _ => true,
    };
    let (tall, wide) = (up.abs() >= right.abs(), right.abs() >= up.abs());
    match pair {
        ['h', 'r'] => tall && right * up >= 0 || wide && right * up <= 0,
        ['h', 'l'] => tall && right * up <= 0 || wide && right * up >= 0,
        ['h', _] => false,
        [first, 'h'] => half(first),
        [first, second @ ('f' | 'b' | 'v')] => half(first) && half(second) && tall,
        [first, second] => half(first) && half(second) && wide,
    }
}
