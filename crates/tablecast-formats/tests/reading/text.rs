//! Plain text files.

use crate::expect;

#[test]
fn rows_are_bare_bulleted_or_weighted() {
    expect(
        "t.txt",
        &[
            ("3 goblins\n10 foot pole\n2d6 rats", "t: x1 3 goblins; x1 10 foot pole; x1 2d6 rats"),
            ("1-3 goblins\n2-5 orcs\n1-2 trolls", "t: x1 1-3 goblins; x1 2-5 orcs; x1 1-2 trolls"),
            ("d6 rats\nan owl\na cat", "t: x1 d6 rats; x1 an owl; x1 a cat"),
            ("d2 Weather\nrain\nsun", "t d2: 1 rain; 2 sun"),
            ("a sword, rusty\nan axe, dull", "t: x1 a sword, rusty; x1 an axe, dull"),
            ("Things\n- one that\n  wraps\n• b", "t: x1 one that wraps; x1 b"),
            ("3##Orcs\n0.5##Rats\nowl", "t: x3 Orcs; x0.5 Rats; x1 owl"),
            ("1. a\n1. b\n1. c", "t: x1 a; x1 b; x1 c"),
            ("Hair:\nred\nnone\n\nEyes:\nblue", "hair: x1 red; x1 none\neyes: x1 blue"),
        ],
    );
}

#[test]
fn keys_are_distinguished_from_amounts() {
    expect(
        "t.txt",
        &[
            ("1 - 3 wolves\n2 - A cat\n3 - 2 bats", "t d3: 1 3 wolves; 2 A cat; 3 2 bats"),
            ("1 - 3 Wolves\n4 - 6 Bats", "t d6: 1-3 Wolves; 4-6 Bats"),
            ("1 2 orcs\n2 3 rats\n3 10 ants", "t d3: 1 2 orcs; 2 3 rats; 3 10 ants"),
            ("1 a\n2 b\n4 d", "t d4: 1 a; 2 b; 4 d"),
            ("2d6 Mood\n6 or less cold\n7-9 wary\n10+ warm", "t 2d6: 6 or less cold; 7-9 wary; 10+ warm"),
            ("d2 Sky\n1 rain\n2 sun\nd4 Mood\n1 cold\n2-4 wary", "sky d2: 1 rain; 2 sun\nmood d4: 1 cold; 2-4 wary"),
        ],
    );
}

#[test]
fn numbered_lines_with_a_gap_are_still_a_dice_table() {
    let want = "t d6: 1-2 rat; 4-6 bat";
    expect(
        "t.txt",
        &[
            ("d6 Beast\n### a note\n1-2 rat\n4-6 bat", want),
            ("# mine\nd6 Beast\n1-2 rat\n4-6 bat", want),
            ("Chapter two\nd6 Beast\nRoll at night.\n1-2 rat\n4-6 bat", want),
            (
                "d6 Beast\n1-2 rat\n# mine\n4-6 bat",
                &format!("{want}\nwarning 3: this line is not read as part of any row"),
            ),
            (
                "d6 Beast\n1-2 a\nwet\nrat\n4-6 a\nbat",
                "t d6: 1-2 a wet rat; 4-6 a bat\nwarning 4: this line has no number, so it is read as part of the row above",
            ),
            ("d6 rats\nan owl\n1 ogre\n6 bats", "t: x1 d6 rats; x1 an owl; x1 1 ogre; x1 6 bats"),
        ],
    );
}

#[test]
fn wrapped_lines_and_columns_from_a_pdf_are_reassembled() {
    let wrapped = "d6 Surges\n1 The caster floats for a while, rising\n10 feet each round.\n2–3 A cloud of moths fills the room for\n\
        4 rounds and leaves everyone half-\nblind.\n4 Nothing at all happens, and loudly.\n47\n5-6 All metal within a distance of about\n\
        30 feet turns to glass.";
    let want = "t d6: 1 The caster floats for a while, rising 10 feet each round.; \
        2-3 A cloud of moths fills the room for 4 rounds and leaves everyone half-blind.; 4 Nothing at all happens, and loudly.; \
        5-6 All metal within a distance of about 30 feet turns to glass.\nwarning 8: this line is not read as part of any row";
    expect(
        "t.txt",
        &[
            (wrapped, want),
            ("d4\nFind\n1\nA rope\n2-4\nA boot with\na hole", "t d4: 1 A rope; 2-4 A boot with a hole"),
            ("Names (d4)\n1 Ash 3 Elm\n2 Fir 4 Oak", "t d4: 1 Ash; 2 Fir; 3 Elm; 4 Oak"),
        ],
    );
}

#[test]
fn several_entries_may_share_a_line() {
    expect(
        "t.txt",
        &[
            ("1. a 2. b 3. c\n4. d 5. e 6. f", "t d6: 1 a; 2 b; 3 c; 4 d; 5 e; 6 f"),
            ("1) a; 2) an old\nboot; 3) c; 4) d", "t d4: 1 a; 2 an old boot; 3 c; 4 d"),
            ("Smells (d4): 1 smoke, 2-3 rot, 4 salt", "t d4: 1 smoke; 2-3 rot; 4 salt"),
            ("1 Ash 2 Elm\n3 Fir 4 Oak", "t d4: 1 Ash; 2 Elm; 3 Fir; 4 Oak"),
            ("1. a\n2. Roll: 1 x, 2 y, 3 z, 4 w", "t d2: 1 a; 2 Roll: 1 x, 2 y, 3 z, 4 w"),
            ("1. a\n2. Chests: 3 Silver, 4 Gold", "t d2: 1 a; 2 Chests: 3 Silver, 4 Gold"),
            ("1 Ogre, 2 Wolves\n1 Mage, 2 Imps\na dog", "t: x1 1 Ogre, 2 Wolves; x1 1 Mage, 2 Imps; x1 a dog"),
            ("1. Lose 2. Then rest.\n2. Gain 3. Then run.", "t d2: 1 Lose 2. Then rest.; 2 Gain 3. Then run."),
        ],
    );
}

#[test]
fn a_hyphen_at_a_line_end_is_kept_only_in_a_compound_word() {
    for (broken, whole) in [
        ("fire-\nball", "fireball"),
        ("half-\nblind", "half-blind"),
        ("a 10-\nyard rope", "a 10-yard rope"),
        ("frog-\nlike", "frog-like"),
        ("jack-in-\nirons", "jack-in-irons"),
        ("Mud-\nFolk", "Mud-Folk"),
        ("sea-\nand sky", "sea- and sky"),
    ] {
        expect("t.txt", &[(&format!("1. {broken}\n2. b"), &format!("t d2: 1 {whole}; 2 b"))]);
    }
}
