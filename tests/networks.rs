//! The networks of chess, 10x8 chess and draughts: exact at every level, symmetric, and to scale.

use fearless_simd::dispatch;
use quadriga::eval::Evaluator;
use quadriga::game::score::MAX_PLY;
use quadriga::game::{Notation, Score, seed, vector};
use quadriga::games::chess::{Chess, shuffled_start};
use quadriga::games::draughts::{Draughts, Rules};
use quadriga::games::fairy::{Catalog, Fairy, NARROW, Position};
use quadriga::search::Policy;
use rand::RngExt;
use rand::seq::IndexedRandom;

fn afresh<G: Policy>((game, position): &(G, G::Position)) -> Score {
    dispatch!(vector::level(), simd => G::Evaluator::new(game).evaluate(simd, game, position, 0))
}

fn follow<G: Policy + Notation>((game, mut position): (G, G::Position), seed: u64) {
    let mut random = seed::random(seed);
    let mut levels: Vec<_> =
        vector::available().into_iter().map(|level| (level, G::Evaluator::new(&game))).collect();
    for ply in 0..250 {
        let Some(&mv) = game.legal_moves(&position).choose(&mut random) else { break };
        position = game.after(&position, mv);
        let ply = if random.random_bool(0.2) { random.random_range(0..=MAX_PLY) } else { ply % 99 };
        let expected = afresh(&(game.clone(), position));
        for ((name, level), evaluation) in &mut levels {
            let found = dispatch!(*level, simd => evaluation.evaluate(simd, &game, &position, ply));
            assert_eq!(found, expected, "{name}: {}", game.position_text(&position));
        }
    }
}

fn fairy(ini: &str, fen: Option<&str>) -> (Fairy<NARROW>, Position<NARROW>) {
    Catalog::read(ini, |_| false).unwrap().sections[0].open(fen, false).unwrap()
}

fn capablanca(fen: &str) -> Score {
    afresh(&fairy("[test:capablanca]", Some(fen)))
}

#[test]
fn every_level_and_every_history_gives_the_same_score() {
    for seed in 0..6 {
        follow(Chess::new(Some(&shuffled_start(seed)), true).unwrap(), seed);
        follow(fairy(["[test:gothic]", "[test:janus]"][seed as usize % 2], None), seed);
    }
    for rules in Rules::ALL {
        follow(Draughts::new(rules, None).unwrap(), 1);
    }
}

#[test]
fn colours_and_wings_are_alike_on_ten_files() {
    let plain = capablanca("r6rk1/ppa3cppp/2n1b5/3p6/3P6/2PB3N2/P3C1APPP/R4K3R w - - 0 1");
    assert_eq!(capablanca("r4k3r/p3c1appp/2pb3n2/3p6/3P6/2N1B5/PPA3CPPP/R6RK1 b - - 0 1"), plain);
    assert_eq!(capablanca("1kr6r/pppc3app/5b1n2/6p3/6P3/2N3BP2/PPPA1C3P/R3K4R w - - 0 1"), plain);
}

#[test]
fn the_ten_file_network_ranks_the_pieces() {
    let lead =
        |black: &str| capablanca(&format!("{black}/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w - - 0 1"));
    let level = lead("rnabqkbcnr/pppppppppp");
    let [pawn, knight, archbishop] =
        ["rnabqkbcnr/ppp1pppppp", "r1abqkbcnr/pppppppppp", "rn1bqkbcnr/pppppppppp"]
            .map(|black| lead(black) - level);
    assert!(level.abs() < 80 && pawn > 20, "{level}, {pawn}");
    assert!(knight > 2 * pawn && archbishop > knight + pawn, "{pawn}, {knight}, {archbishop}");
}

#[test]
fn only_variants_with_capablancas_rules_get_its_network() {
    let fen = Some("r4k3r/p1a1q1bppp/2p4n2/3p6/3P6/2N1B5/PPA1Q2PPP/R6RK1 w - - 0 1");
    let score = |keys: &str| afresh(&fairy(&format!("[test:capablanca]\n{keys}"), fen));
    let (network, derived) = (score(""), score("promotionPieceTypes = nbrqa"));
    assert_ne!(network, derived);
    assert_eq!(score("castling = false"), network);
    for keys in ["stalemateValue = loss", "doubleStep = false", "customPiece1 = c:RC"] {
        assert_ne!(score(keys), network, "{keys}");
    }
}

#[test]
fn every_draughts_network_values_a_man() {
    for rules in Rules::ALL {
        let opened = Draughts::new(rules, None).unwrap();
        let man = opened.0.unit();
        assert!((60..600).contains(&man), "{}: {man}", rules.name);
        assert!(afresh(&opened).abs() < man / 2, "{}", rules.name);
    }
}

#[test]
fn colours_are_alike_in_draughts() {
    let score = |rules, text| afresh(&Draughts::new(rules, Some(text)).unwrap());
    for (rules, one, other) in [
        (&Rules::INTERNATIONAL, "W:W27,33,46,K5:B3,12,16,K50", "B:B24,18,5,K46:W48,39,35,K1"),
        (&Rules::INTERNATIONAL, "W:W33,47,48,50:B1,2,12,16", "B:B18,4,3,1:W50,49,39,35"),
        (&Rules::CHECKERS, "W:W22,29,30,32:B1,2,12,K31", "B:B11,4,3,1:W32,31,21,K2"),
        (&Rules::RUSSIAN, "W:W22,27,K5:B3,12,16,K32", "B:B11,6,K28:W30,21,17,K1"),
        (&Rules::WARCABY6, "W:W14,K2:B4,6,K18", "B:B5,K17:W15,13,K1"),
    ] {
        assert_eq!(score(rules, one), score(rules, other), "{}", rules.name);
    }
}
