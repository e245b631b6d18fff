//! Requests and replies. The page's own tests run each command against the real binary.

use quod::Budget;
use serde_json::{Value, json};

fn ask(ask: &str, fields: Value) -> Value {
    let request = json!({"ask": ask, "fields": fields}).to_string();
    serde_json::from_str(&crate::reply(&request, Budget::new())).unwrap()
}

#[test]
fn an_answer_comes_with_its_command() {
    let reply =
        ask("place/count", json!({"piece": "bishop", "board": "8", "k": "6", "mod": "1000"}));
    assert_eq!(reply["answer"]["text"], "888\n");
    assert_eq!(reply["answer"]["command"], "quod place bishop 8 6 --mod 1000");
}

#[test]
fn a_refusal_names_its_field() {
    let reply = ask("place/count", json!({"piece": "king", "board": "4", "with": "9,9"}));
    assert_eq!((&reply["error"]["field"], &reply["answer"]), (&json!("with"), &Value::Null));
}

#[test]
fn no_text_can_end_its_here_document() {
    let reply = ask("agree/find", json!({"strings": "END\nEDN"}));
    assert_eq!(reply["answer"]["command"], "quod agree - <<'END_'\nEND\nEDN\nEND_");
}

#[test]
fn nonsense_is_refused() {
    let moves = json!({"buildings": "3", "side": "3", "pieces": "2", "moves": "9,9"});
    for name in ["", "place", "game/x", "lesson/x", "lesson/bombs", "lesson/bishops"] {
        assert!(ask(name, moves.clone())["error"]["message"].is_string(), "{name}");
    }
}
