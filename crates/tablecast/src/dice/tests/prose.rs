use super::Dice;

fn found(prose: &str) -> Option<&str> {
    Dice::find(prose).map(|range| &prose[range])
}

#[test]
fn dice_are_separated_from_the_text_around_them() {
    #[rustfmt::skip]
    let cases = [
        ("2d6 rats", "2d6"), ("d6 x 10p", "d6 x 10"), ("2d1 odd rats", "2d1"), ("for 1d4+1 days", "1d4+1"),
        ("3d6 × 1,000 gp", "3d6 × 1,000"), ("3d6x10gp", "3d6x10"), ("2d6gp", "2d6"), ("2d6km", "2d6"), ("d6 xp", "d6"),
        ("7 (1d6)", "1d6"), ("(1d4 + 1) x 10 feet", "(1d4 + 1) x 10"), ("1d6 + (2 a level)", "1d6"),
        ("2d6 rats!", "2d6"), ("take 1d6!", "1d6"), ("Take 1d6! Run!", "1d6"), ("1d6! damage", "1d6!"),
        ("d6!+2", "d6!+2"), ("4d6kh3!", "4d6kh3"), ("3d6!kh2.", "3d6!kh2"), ("5d10>=8 hits", "5d10>=8"),
        ("1d6 - 2d4", "1d6 - 2d4"), ("d6 - a dash", "d6"), ("1d6\n- 2 rats", "1d6"), ("a 1d6-foot pit", "1d6"),
        ("1d4/day", "1d4"), ("1d4/1d10", "1d4"), ("1d6/2 hours", "1d6/2"), ("*1d6* 5", "1d6"), ("d6,100 gp", "d6"),
        ("10 + 1d6 years", "10 + 1d6"), ("20-1d6", "20-1d6"), ("room 3 - 1d6 rats", "1d6"), ("rats x2d6", "2d6"),
        ("d% of them", "d%"), ("4dF.", "4dF"), ("掷1d6个", "1d6"), ("d6 x 1.5", "d6 x 1.5"), ("d0 rats", "d0"),
    ];
    for (prose, dice) in cases {
        assert_eq!(found(prose), Some(dice), "{prose}");
    }
}

#[test]
fn words_are_not_dice() {
    for prose in ["add6", "R2D2", "R2-D2", "3D", "d20s", "a df", "table_d6", "1.5d6", "3d4fa2", "éd6", "1 + 2", "(d"] {
        assert_eq!(found(prose), None, "{prose}");
    }
}

#[test]
fn dice_are_found_after_a_long_run_of_near_misses() {
    for miss in ["1+", "(1+", "(", "1", "1,000,", "d", "1+(1)+"] {
        assert_eq!(found(&format!("{}. 2d6", miss.repeat(50_000))), Some("2d6"));
    }
}
