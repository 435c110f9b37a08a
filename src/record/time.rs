//! Times as game files and clocks show them.

/// Reads `seconds`, `minutes:seconds` or `hours:minutes:seconds`. A minus sign is for the whole.
pub(crate) fn read_seconds(text: &str) -> Option<f64> {
    let (sign, parts) = text.trim().strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let number = |part: &str| part.trim().parse().ok().filter(|&number: &f64| number >= 0.0);
    parts.splitn(3, ':').try_fold(0.0, |sum, part| Some(sum * 60.0 + sign * number(part)?))
}

#[cfg(test)]
mod tests {
    use super::read_seconds;

    #[test]
    fn reads_each_form() {
        for (text, seconds) in [("2.5", 2.5), (" 1 : 30 ", 90.0), ("1:00:05", 3605.0)] {
            assert_eq!(read_seconds(text), Some(seconds), "{text}");
        }
        assert_eq!(read_seconds("-0:30"), Some(-30.0));
        for text in ["", "1:", "1:-30", "--1", "1:2:3:4", "nan", "soon"] {
            assert_eq!(read_seconds(text), None, "{text}");
        }
    }
}
