//! Filler's rules, text and dealt boards.

use quadriga::game::{Game, Notation, Player, Reason, Verdict, seed};
use quadriga::games::filler::{Colour, Filler, Fitted, Position, Setup, Shape, Style};
use rand::Rng;

const STYLES: [Style; 2] = [Style::Classic, Style::Scattered];

fn read(text: &str) -> (Filler<1>, Position<1>) {
    Filler::new(&Setup::read(Style::Classic, text).unwrap()).unwrap()
}

/// The rules as they are stated, on a grid of digits.
struct Grid {
    cells: Vec<u8>,
    width: usize,
    homes: [usize; 2],
}

impl Grid {
    fn new(style: Style, text: &str) -> Self {
        let rows = text.split(' ').next().unwrap();
        let cells: Vec<u8> = rows.bytes().filter(|&byte| byte != b'/').collect();
        let width = rows.find('/').unwrap();
        let homes = match style {
            Style::Classic => [0, cells.len() - 1],
            Style::Scattered => [cells.len() - width, width - 1],
        };
        Self { cells, width, homes }
    }

    fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let sides =
            [cell.wrapping_sub(self.width), cell.wrapping_sub(1), cell + 1, cell + self.width];
        sides.into_iter().filter(move |&next| {
            next < self.cells.len()
                && (next % self.width).abs_diff(cell % self.width)
                    + (next / self.width).abs_diff(cell / self.width)
                    == 1
        })
    }

    fn region(&self, side: usize) -> Vec<usize> {
        let mut seen = vec![false; self.cells.len()];
        let mut pending = vec![self.homes[side]];
        while let Some(cell) = pending.pop() {
            if !seen[cell] && self.cells[cell] == self.cells[self.homes[side]] {
                seen[cell] = true;
                pending.extend(self.beside(cell));
            }
        }
        (0..seen.len()).filter(|&cell| seen[cell]).collect()
    }
}

fn follow_a_random_game<const WORDS: usize>(
    style: Style,
    game: &Filler<WORDS>,
    start: &Position<WORDS>,
) {
    let mut random = seed::random(game.key(start));
    let mut position = *start;
    let mut grid = Grid::new(style, &game.position_text(start));
    while !game.is_over(&position) {
        let moves = game.legal_moves(&position);
        let colour = moves[random.next_u64() as usize % moves.len()];
        assert!(grid.homes.iter().all(|&home| grid.cells[home] != b'0' + colour.0));
        let side = game.turn(&position).index();
        let before = grid.region(side);
        for &cell in &before {
            grid.cells[cell] = b'0' + colour.0;
        }
        let mut gained = grid.region(side);
        gained.retain(|cell| before.binary_search(cell).is_err());
        assert_eq!(game.move_shape(&position, colour).taken[..], gained);
        assert_eq!(game.gain(&position, colour) as usize, gained.len());
        position = game.after(&position, colour);
        assert_eq!(game.counts(&position).unwrap()[side] as usize, before.len() + gained.len());
        let text = game.position_text(&position);
        assert_eq!(Grid::new(style, &text).cells, grid.cells);
        let (fresh, same) = Filler::<WORDS>::new(&Setup::read(style, &text).unwrap()).unwrap();
        assert_eq!(fresh.key(&same), game.key(&position));
    }
}

#[test]
fn random_games_follow_the_stated_rules_at_every_width() {
    let shapes = [
        (2, 2, 3),
        (3, 2, 4),
        (8, 7, 6),
        (8, 8, 10),
        (13, 5, 3),
        (2, 64, 5),
        (21, 21, 6),
        (64, 64, 4),
    ];
    for (seed, (width, height, colours)) in (0..).zip(shapes) {
        for style in STYLES {
            let setup = Setup::deal(style, Shape { width, height, colours }, seed).unwrap();
            match Fitted::new(&setup) {
                Fitted::Small(game, start) => follow_a_random_game(style, &game, &start),
                Fitted::Medium(game, start) => follow_a_random_game(style, &game, &start),
                Fitted::Large(game, start) => follow_a_random_game(style, &game, &start),
            }
        }
    }
}

#[test]
fn a_seed_always_deals_the_same_board() {
    let dealt = |style, shape, seed| Setup::deal(style, shape, seed).unwrap().to_string();
    let small = Shape { width: 5, height: 4, colours: 10 };
    assert_eq!(
        [
            dealt(Style::Scattered, Style::Scattered.usual_shape(), 0),
            dealt(Style::Classic, small, u64::MAX),
            dealt(Style::Classic, Style::Classic.usual_shape(), 1)[..43].to_owned()
        ],
        [
            "50105314/24012043/05150354/41341010/23020423/31535201/23202315 1 6 0",
            "62571/04571/18313/71211 1 10 0",
            "554025552233432143223/054500402132123342321"
        ]
    );
}

#[test]
fn dealt_boards_are_playable_and_scattered_ones_have_no_like_neighbours() {
    for seed in 0..300 {
        let shape = Shape { width: 2 + seed % 3, height: 2 + seed % 2, colours: 3 + seed % 5 };
        for style in STYLES {
            let text = Setup::deal(style, shape, seed as u64).unwrap().to_string();
            let (game, start) = Filler::<1>::new(&Setup::read(style, &text).unwrap()).unwrap();
            assert!(!game.is_over(&start), "{text}");
            if style == Style::Scattered {
                let grid = Grid::new(style, &text);
                let unlike = |a: usize, b: usize| grid.cells[a] != grid.cells[b];
                assert!((0..shape.cells()).all(|a| grid.beside(a).all(|b| unlike(a, b))), "{text}");
                assert!(unlike(grid.homes[0], grid.homes[1]), "{text}");
            }
        }
    }
}

#[test]
fn twenty_plies_without_gain_end_the_game() {
    let (game, start) = read("001/122 2 6 19");
    let end = game.after(&start, Colour(5));
    assert!(game.legal_moves(&end).is_empty());
    assert_eq!(game.ending(&end).reason, Reason::MoveCount);
    let gained = game.after(&start, Colour(1));
    assert_eq!(game.position_text(&gained), "001/111 1 6 0");
    assert_eq!(game.ending(&gained).reason, Reason::FullBoard);
    assert_eq!(game.ending(&gained).verdict, Verdict::Margin(-2));
    assert_eq!(game.ending(&gained).winner(Player::One), Some(Player::Two));
}

#[test]
fn keys_tell_boards_apart() {
    let texts =
        ["012/345 1", "012/345 2", "012/345 1 7", "012/345 1 6 1", "01/23/45 1", "013/345 1"];
    let mut keys = std::collections::HashSet::new();
    for text in texts {
        for style in STYLES {
            if let Ok(setup) = Setup::read(style, text) {
                let (game, start) = Filler::<1>::new(&setup).unwrap();
                assert!(keys.insert(game.key(&start)), "{text}");
            }
        }
    }
}

#[test]
fn loose_text_reads_as_clean_text() {
    for text in ["012/345 1", " 012 / 345\t1  6 0\r\n", "012/\r\n345 P1 06"] {
        assert_eq!(Setup::read(Style::Classic, text).unwrap().to_string(), "012/345 1 6 0");
    }
}

#[test]
fn bad_positions_and_moves_are_refused_with_their_cause() {
    let wide = format!("{0}/{0} 1", "01".repeat(33));
    let positions = [
        ("", "not rows of digits"),
        ("012/34 1", "row 2 has 2 cells, but row 1 has 3"),
        ("012/346 1", "row 2 has '6'"),
        ("0é2/345 1", "row 1 has 'é'"),
        ("012/345", "side to move, 1 or 2, is missing"),
        ("012/345 w", "not 'w'"),
        ("012/345 1 11", "3 to 10 colours"),
        ("012/345 1 six", "cannot be 'six'"),
        ("012/345 1 6 21", "not 21"),
        ("012/345 1 6 0 0", "follows the last field"),
        ("000/120 1", "joined"),
        ("0/1 1", "1x2"),
        (&wide, "66x2"),
    ];
    for (text, cause) in positions {
        let message = Setup::read(Style::Classic, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
    let (game, start) = read("012/345 1");
    for (text, cause) in [("0", "mover's"), ("5", "opponent's"), ("6", "0 to 5"), ("red", "0 to 5")]
    {
        let message = game.read_move(&start, &game.legal_moves(&start), text).unwrap_err();
        assert!(message.to_string().contains(cause), "{message}");
    }
}
