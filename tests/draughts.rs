//! What is particular to draughts: captures, numbering, spellings, errors and draws.

use quadriga::game::{Game, Notation, TextError};
use quadriga::games::draughts::{Draughts, Position, Rules};

fn set_up(variant: &str, fen: &str) -> (Draughts, Position) {
    Draughts::new(Rules::named(variant).unwrap(), Some(fen)).unwrap()
}

fn moves(variant: &str, fen: &str) -> String {
    let (game, position) = set_up(variant, fen);
    let legal = game.legal_moves(&position);
    let mut texts: Vec<_> = legal.iter().map(|&mv| game.move_text(&position, mv)).collect();
    texts.sort();
    texts.join(" ")
}

fn play(game: &Draughts, position: &Position, text: &str) -> Result<Position, TextError> {
    Ok(game.after(position, game.read_move(position, &game.legal_moves(position), text)?))
}

/// The position after a move, or the error.
fn after(variant: &str, fen: &str, text: &str) -> String {
    let (game, position) = set_up(variant, fen);
    play(&game, &position, text).map_or_else(|error| error.to_string(), |p| game.position_text(&p))
}

#[test]
fn a_flying_king_lands_where_it_can_go_on() {
    assert_eq!(moves("russian", "W:WK29:B19,22"), "a1xe5xg3 a1xe5xh2");
    assert_eq!(after("russian", "W:WK29:B19,22", "29x15x24"), "B:WK24:B");
    assert_eq!(
        after("russian", "W:WK29:B19,22", "29x18"),
        "illegal move '29x18': a capture is compulsory, to its end: a1xe5xg3 or a1xe5xh2"
    );
}

#[test]
fn each_variant_has_its_own_crowning_in_a_capture() {
    assert_eq!(after("russian", "W:W11:B7,9", "11x13"), "B:WK13:B");
    assert_eq!(after("brazilian", "W:W11:B7,9", "11x2"), "B:WK2:B9");
    assert_eq!(after("brazilian", "W:W11:B6,7", "11x9"), "B:W9:B");
    assert_eq!(after("checkers", "W:W11:B6,7", "11x2"), "B:WK2:B6");
}

#[test]
fn a_capture_may_end_where_it_began() {
    assert_eq!(after("checkers", "W:WK22:B9,10,17,18", "22x22"), "B:WK22:B");
    assert_eq!(after("checkers", "W:WK22:B9,10,17,18", "22x13x6x15x22"), "B:WK22:B");
    assert_eq!(after("checkers", "W:WK22:B9,10,17,18", "22x15x6x13x22"), "B:WK22:B");
    assert_eq!(after("russian", "W:W18:B6,7,14,15", "18x18"), "B:WK18:B");
}

#[test]
fn an_ambiguous_capture_lists_its_meanings() {
    let (game, position) = set_up("international", "W:WK16:B13,27,28,44");
    let Err(TextError::Ambiguous { candidates, .. }) = play(&game, &position, "16x8") else {
        panic!("16x8 has two meanings");
    };
    let results: Vec<_> =
        candidates.iter().map(|text| play(&game, &position, text).unwrap()).collect();
    assert_eq!(results.len(), 2);
    assert_ne!(results[0], results[1]);
}

#[test]
fn warcaby_takes_one_piece_and_stops_behind_it() {
    assert_eq!(moves("warcaby8", "W:WK29:B18,19"), "29x15");
    assert_eq!(moves("warcaby8", "W:W29:B18,25"), "29x22");
}

#[test]
fn squares_are_numbered_as_each_variant_does() {
    for (variant, first, last) in [
        ("checkers", "b8", "g1"),
        ("international", "b10", "i1"),
        ("warcaby6", "b6", "e1"),
        ("italian", "a8", "h1"),
        ("spanish", "h1", "a8"),
    ] {
        let (game, position) = set_up(variant, &format!("W:WK{first}:BK{last}"));
        let rules = game.rules();
        assert_eq!(game.position_text(&position), format!("W:WK1:BK{}", rules.square_count()));
        let cells = 0..rules.size * rules.size;
        let numbered = cells.filter_map(|cell| Some((cell, rules.cell_number(cell)?)));
        let round_trips =
            numbered.filter(|&(cell, number)| rules.number_cell(number) == Some(cell));
        assert_eq!(round_trips.count(), rules.square_count());
    }
    assert_eq!(moves("italian", "W:W21:B1"), "21-17 21-18");
    assert_eq!(moves("checkers", "B:W21:B11"), "11-15 11-16");
    assert_eq!(moves("spanish", "W:W9:B32"), "9-13");
}

#[test]
fn every_spelling_of_a_position_reads_the_same() {
    for text in [
        "W:WK5,31,32,33:B1,2.",
        "W:W31-33,K5:B1-2",
        "w:wk5,31,32,33:b1,2",
        " W : W K 5, 31 - 33 : B 1 2 \r\n",
        "W:WK05,031,32,33,:B01,02",
        "W:B1,2:WK5,31-33",
        "[FEN \"W:WK5-K5,31-33:B1,2.\"]",
        "W:WK5,31-33:B1,2:H0:F1",
        "W:WKj10,b4,d4,f4:Bb10,D10",
    ] {
        let (game, position) = set_up("international", text);
        assert_eq!(game.position_text(&position), "W:WK5,31,32,33:B1,2", "{text}");
    }
    let (game, position) = set_up("international", "B:WK31-33:B");
    assert_eq!(game.position_text(&position), "B:WK31,K32,K33:B");
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("W:W21,21:B1", "'21' is used twice"),
        ("W:W21:B19-22", "'21' is used twice"),
        ("W:W33:B1", "'33' is off the board"),
        ("W:W0:B1", "'0' is off the board"),
        ("W:W21-99999999999999999999999:B1", "off the board"),
        ("W:Wa2:B1", "'a2' is not played on"),
        ("W:W4:B1", "'4' is on its crowning row"),
        ("W:W21:B29", "'29' is on its crowning row"),
        ("W:B:W21:B1", "Black has two fields"),
        ("W:W23-21:B1", "runs backwards"),
        ("W:W21:é1", "not a list"),
        ("W:W2é:B1", "not a square"),
        ("W21:B1", "side to move"),
        ("", "side to move"),
        ("W", "no pieces"),
    ] {
        let error = Draughts::new(&Rules::CHECKERS, Some(text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn every_spelling_of_a_move_reads_the_same() {
    for text in ["22x15x6", "22X6", "22:15:06", "22-6", "c3xe5xc7", "C3:C7", "c3c7", "22x6!?"] {
        assert_eq!(after("russian", "W:W22:B1,10,18", text), "B:W6:B1", "{text}");
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    for (fen, text, cause) in [
        ("W:W22,32:B18", "32-28", "a capture is compulsory, to its end: 22x15"),
        ("W:W22:B1", "1-5", "White is to move, and has no piece on 1"),
        ("W:W22:B1", "22-25", "can only play 22-17 or 22-18"),
        ("W:W25,29:B1", "29-25", "the piece on 29 cannot move"),
        ("W:W22:B1", "22-40", "'40' is off the board"),
        ("W:W22:B1", "22", "like 11-15"),
        ("W:W22:B1", "22-", "not a square"),
    ] {
        let error = after("checkers", fen, text);
        assert!(error.contains(cause), "{text}: {error}");
    }
}

/// Plays `opening`, then `cycle` again and again, and counts the plies to a draw by move count.
fn plies_to_draw(variant: &str, fen: &str, opening: &str, cycle: &str) -> usize {
    let (game, mut position) = set_up(variant, fen);
    let texts = opening.split_whitespace().chain(cycle.split_whitespace().cycle());
    let is_drawn = |text| {
        position = play(&game, &position, text).unwrap();
        game.draw(&position).is_some()
    };
    1 + texts.take(200).position(is_drawn).unwrap()
}

#[test]
fn each_variant_counts_its_own_draws() {
    let (large, small) = ("50-45 5-10 45-50 10-5", "32-28 4-8 28-32 8-4");
    let aside = "32-28 3-8 28-32 8-3";
    for (variant, fen, opening, cycle, plies) in [
        ("checkers", "W:WK32:BK4", "", small, 80),
        ("checkers", "W:WK32:BK4:H70", "", small, 10),
        ("checkers", "W:WK32,21:BK4", "21-17 4-8 32-28 8-4 28-32 4-8", "32-28 8-4 28-32 4-8", 81),
        ("international", "W:WK50,K49,K48,K47:BK5", "", large, 50),
        ("international", "W:WK50,49,48:BK5", "", large, 32),
        ("international", "W:WK50,49,6:BK5", "6-1 5-10", "50-45 10-5 45-50 5-10", 32),
        ("international", "W:WK50,49:BK5", "", large, 10),
        ("russian", "W:WK32,K31,K30:BK3", "", aside, 30),
        ("russian", "W:WK32,K31,K30:BK4", "", small, 10),
        ("russian", "W:WK32,31:BK3", "", aside, 10),
        ("pool", "W:WK32,K31,K30:BK3", "", aside, 26),
        ("pool", "W:WK32,K31:BK3", "", aside, 60),
        ("spanish", "W:WK29,K30,K31:BK3", "", "29-25 3-6 25-29 6-3", 40),
        ("spanish", "W:WK29,K30,K32:BK3", "", "29-25 3-6 25-29 6-3", 24),
        ("czech", "W:WK32:BK3", "", aside, 50),
    ] {
        assert_eq!(plies_to_draw(variant, fen, opening, cycle), plies, "{variant} {fen}");
    }
}
