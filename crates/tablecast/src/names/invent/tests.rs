use super::*;

fn draw(samples: &[&str], count: usize) -> Vec<String> {
    let (inventor, mut rng) = (Inventor::new(samples, []), Rng::from_seed("names"));
    (0..count).map(|_| inventor.invent(&mut rng).expect("a new name")).collect()
}

fn distinct(names: &[String]) -> usize {
    names.iter().collect::<BTreeSet<_>>().len()
}

fn built_in() -> Vec<serde_json::Value> {
    serde_json::from_str(include_str!("../../../builtin/names.json")).unwrap()
}

fn part<'a>(list: &'a serde_json::Value, part: &str) -> Vec<&'a str> {
    list[part].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

#[test]
fn every_built_in_list_gives_many_new_names_of_its_own_sounds() {
    let sounds = |name: &str| -> Vec<String> {
        split_sounds(split_particle(name).1).iter().map(|(sound, _)| sound.to_lowercase()).collect()
    };
    for list in built_in() {
        for samples in ["male", "female", "surname"].map(|name| part(&list, name)) {
            let heard: BTreeSet<String> = samples.iter().flat_map(|name| sounds(name)).collect();
            let names = draw(&samples, 200);
            assert!(distinct(&names) > 100, "{} in the style of {samples:?}", distinct(&names));
            for name in &names {
                let stem = split_particle(name).1;
                assert!(!samples.contains(&name.as_str()), "{name} is listed");
                assert!(stem.starts_with(char::is_uppercase) && (3..=16).contains(&stem.chars().count()), "{name}");
                assert!(sounds(name).iter().all(|sound| heard.contains(sound)), "{name} has a strange sound");
            }
        }
    }
}

#[test]
fn pooled_first_names_seldom_repeat() {
    let list = built_in().into_iter().find(|list| list["key"] == "dutch").unwrap();
    let names = draw(&[part(&list, "male"), part(&list, "female")].concat(), 200);
    assert!(distinct(&names) > 160, "{}", distinct(&names));
}

#[test]
fn known_names_are_avoided_in_any_letter_case() {
    let inventor = Inventor::new(&["Bo", "Ka"], ["BA"]);
    let mut rng = Rng::from_seed("known");
    assert!((0..50).all(|_| inventor.invent(&mut rng).as_deref() == Some("Ko")));
}

#[test]
fn particles_and_capitals_follow_the_list() {
    for name in draw(&["van der Berg", "van der Linden", "O'Malley", "McCarron", "al-Rawi"], 100) {
        let (particle, stem) = split_particle(&name);
        assert!(["van der ", "O'", "Mc", "al-"].contains(&particle), "{name}");
        assert!(stem.starts_with(char::is_uppercase), "{name}");
    }
    assert!(draw(&["GORAN", "MIRA", "TOMAS"], 20).iter().all(|name| *name == name.to_uppercase()));
}

#[test]
fn other_scripts_give_new_names() {
    for list in [
        "Иван Борис Марина Ольга Дмитрий Наталья Сергей Ирина",
        "Νίκος Ελένη Γιώργος Μαρία Κώστας Σοφία",
        "太郎 健一 直樹 大輔 和也 翔太",
        "さくら ひなた きょうこ あかり みさき",
        "अमित राहुल सुनीता कविता मोहन",
    ] {
        let samples: Vec<&str> = list.split(' ').collect();
        let names = draw(&samples, 40);
        assert!(distinct(&names) > 3, "{names:?}");
        assert!(names.iter().all(|name| !samples.contains(&name.as_str())), "{names:?}");
    }
}

#[test]
fn no_name_is_offensive_by_chance() {
    assert!(draw(&["Shia", "Kit", "Shan", "Mit"], 200).iter().all(|name| !name.starts_with("Shit")));
}

#[test]
fn a_list_too_small_gives_nothing() {
    let endless = "ab".repeat(100_000);
    for samples in [&[][..], &[""], &["Urk"], &["A", "-"], &[endless.as_str()]] {
        assert_eq!(Inventor::new(samples, []).invent(&mut Rng::from_seed("small")), None);
    }
}
