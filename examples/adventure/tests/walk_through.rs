use adventure::Game;

const TO_THE_CELLAR: &str = "ask about ferry, ask about ferry, ask about ferry, ask about ferry, ask about eels, \
    ask about love, ask about key, go down, go out, take key, ring, ring, ring, look, take key, go in, wait, go down, take oar";
const TO_THE_END: &str = "attack, attack, look, attack, attack, attack, take oar, go up";

fn play(game: &mut Game, commands: &str) -> String {
    commands.split(", ").map(|command| format!("\n> {command}\n{}", game.turn(command).unwrap())).collect()
}

#[test]
fn a_seeded_game_is_won() {
    let mut game = Game::new("moon", "unused".into()).unwrap();
    let transcript = game.start().unwrap() + &play(&mut game, TO_THE_CELLAR) + &play(&mut game, TO_THE_END);
    assert!(game.is_over() && transcript.contains("You cross by moonlight"), "{transcript}");
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_loaded_game_continues_as_the_saved_one_did() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Game::new("moon", folder.path().join("save")).unwrap();
    play(&mut first, TO_THE_CELLAR);
    play(&mut first, "save");
    let mut second = Game::new("another seed", folder.path().join("save")).unwrap();
    play(&mut second, "load");
    assert_eq!(play(&mut second, TO_THE_END), play(&mut first, TO_THE_END));
}
