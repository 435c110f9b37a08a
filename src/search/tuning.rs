//! The search's parameters. Each game has its own set.

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $off:expr,)*) => {
        /// Depths are in plies, margins in the game's score units, and reductions in 1/1024 ply.
        /// A feature whose `_depth` is 0 is off.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            /// Plain alpha-beta with move ordering. A game's set names what it changes from this.
            pub const PLAIN: Self = Self { $($name: $off,)* };

            /// Every parameter, by name.
            pub fn parameters(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

impl Tuning {
    /// This set with some parameters replaced by name; a later change wins.
    pub fn with(mut self, changes: &[(&str, i32)]) -> Self {
        for &(changed, value) in changes {
            for (_, parameter) in self.parameters().into_iter().filter(|(name, _)| *name == changed)
            {
                *parameter = value;
            }
        }
        self
    }
}

parameters! {
    /// Half the width of the first window around the last iteration's score, or 0 for no window.
    aspiration = 0,
    /// Up to this depth, a node fails high when its evaluation is far above beta.
    surplus_depth = 0,
    /// How far that is, for each ply.
    surplus_margin = 0,
    /// Up to this depth, a node far below alpha gets only a horizon search.
    razor_depth = 0,
    /// How far that is, for each ply.
    razor_margin = 0,
    /// From this depth, a null move is tried.
    null_depth = 0,
    /// The null move's reduction grows by a ply for each this much that the evaluation beats beta.
    null_margin = 1,
    /// From this depth, a null move's cut is checked by a reduced search of the real moves.
    null_verified_depth = 14,
    /// Up to this depth, late quiet moves are skipped.
    late_depth = 0,
    /// How many moves are early, besides the square of the depth.
    late_moves = 0,
    /// Up to this depth, quiet moves are skipped when the evaluation is far below alpha.
    futility_depth = 0,
    /// How far that is, at depth 0.
    futility_base = 0,
    /// How much farther, for each ply.
    futility_margin = 0,
    /// Up to this depth, quiet moves with a bad history are skipped.
    history_depth = 0,
    /// How bad that is, for each ply.
    history_margin = 0,
    /// Up to this depth, moves that lose an exchange are skipped.
    exchange_depth = 0,
    /// What a quiet move may lose, for each ply squared.
    exchange_quiet = 0,
    /// What a noisy move may lose, for each ply.
    exchange_noisy = 0,
    /// Past the horizon, a noisy move must gain what the evaluation plus this lacks of alpha; 0 is off.
    horizon_margin = 0,
    /// With that margin, how many noisy moves are tried there.
    horizon_moves = 100,
    /// From this depth, late moves are searched less deeply at first.
    reduction_depth = 0,
    /// How many moves are never reduced; at least 1.
    reduction_moves = 1,
    /// The reduction that every late move gets.
    reduction_base = 0,
    /// The reduction for each unit of ln(depth) times ln(move number).
    reduction_scale = 0,
    /// Less reduction on a principal variation, present or past.
    reduction_principal = 0,
    /// More reduction where a cutoff is expected.
    reduction_cut = 0,
    /// More reduction when the evaluation is worse than two plies ago.
    reduction_worsening = 0,
    /// More reduction when the table's move is noisy.
    reduction_noisy_first = 0,
    /// More reduction when the moves before were easily refuted.
    reduction_refuted = 0,
    /// Less reduction for a noisy move, or one that leaves the opponent forced; more if negative.
    reduction_forcing = 0,
    /// Less reduction for each 8192 of history.
    reduction_history = 0,
    /// A reduced move that gives away this much evaluation loses another ply; 0 is off.
    hindsight_margin = 0,
    /// A reduced move that beats alpha by this much gains a ply; 0 is off.
    surprise_margin = 0,
    /// From this depth, a node with no table move is searched one ply less.
    unknown_depth = 0,
    /// From this depth, a table move far better than the others is extended.
    singular_depth = 0,
    /// How far that is, for each 16 plies.
    singular_margin = 0,
    /// How much farther earns a second ply, or 0 for never.
    singular_double = 0,
    /// 1 if a forced position's only move costs no depth. Lines of such moves must end.
    only_move_extension = 0,
    /// From this depth, the table is used; 0 is past the horizon too. Nearer the leaves, a cache miss may
    /// cost more than it saves.
    table_depth = 1,
    /// 1 to evaluate while the table's entry is on its way from memory, if that costs less than the wait.
    early_evaluation = 0,
    /// After this many reversible plies, a draw by move count is too near to trust the table; 0 is never.
    distrust_plies = 0,
    /// The history that a quiet move earns for each point of evaluation that it gains.
    evaluation_reward = 0,
    /// The sixteenths of a cutoff's reward for a quiet move that, against expectation, has no answer.
    refutation_reward = 0,
    /// 1 to order moves by how they fared after the last two moves.
    continuations = 0,
    /// The most that each structure key may correct the evaluation by, or 0 for no corrections.
    correction = 0,
    /// The number of own moves that the clock is spread over when the GUI names none.
    moves_ahead = 25,
}
