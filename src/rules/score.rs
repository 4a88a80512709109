//! The score of a run: how two scores compare, and how many stars a score earns.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub documents: u32,
    pub steps: u32,
}

impl Score {
    /// Whether this score is better than `other`: it has more documents, or as many in fewer steps.
    pub fn beats(self, other: Self) -> bool {
        (self.documents, other.steps) > (other.documents, self.steps)
    }

    /// The most steps that earn two stars when this score is par: 120% of its steps, rounded up.
    pub fn two_star_steps(self) -> u32 {
        ((6 * u64::from(self.steps)).div_ceil(5)) as u32
    }

    /// How many of three stars this score earns. `best` holds the level's most documents and its par.
    pub fn stars(self, best: Self) -> u8 {
        if self.documents < best.documents {
            return 0;
        }
        1 + u8::from(self.steps <= best.two_star_steps()) + u8::from(self.steps <= best.steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(documents: u32, steps: u32) -> Score {
        Score { documents, steps }
    }

    #[test]
    fn stars_change_at_par_and_at_120_percent_rounded_up() {
        let stars = [10, 11, 12, 14, 15].map(|steps| score(3, steps).stars(score(3, 11)));
        assert_eq!(stars, [3, 3, 2, 2, 1]);
        assert_eq!(score(2, 1).stars(score(3, 11)), 0);
        assert_eq!(score(0, 0).stars(score(0, 0)), 3);
        assert_eq!(score(0, 2).stars(score(0, 0)), 1);
    }

    #[test]
    fn documents_count_before_steps() {
        assert!(score(2, 90).beats(score(1, 4)));
        assert!(score(2, 8).beats(score(2, 9)));
        assert!(!score(2, 8).beats(score(2, 8)));
    }
}
