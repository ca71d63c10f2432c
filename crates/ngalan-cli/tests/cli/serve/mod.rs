mod client;

use std::fs;
use std::io::{Read, Write};

use serde_json::json;

use crate::sandbox::Sandbox;
use client::{Answer, Server};

const FLOOD: &str = r#"{"text": "Baha sa Cebu.", "lang": "ceb"}"#;

#[test]
fn a_batch_that_is_shared_among_threads_keeps_its_order_and_fields() {
    let server = Server::start(&Sandbox::new(), "--lang ceb --engine names --threads 2", None);
    let text = "baha\n".repeat(2000);
    let sent = Vec::from_iter((0..20).map(|id| json!({"id": id, "text": text})));
    let expected =
        Vec::from_iter((0..20).map(|id| json!({"id": id, "text": text, "entities": []})));
    let answer = server.post("/v1/tag/batch", &json!({"documents": sent}).to_string());
    assert_eq!(answer.json(), json!({"documents": expected}));
}

#[test]
fn the_users_model_serves_every_language_until_its_file_is_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("camps.conll", "sa O\nTinago B-CAMP\n\n".repeat(200));
    sandbox.run("train ceb=camps.conll --init none --epochs 5 -o camps.model").success();
    let server = Server::start(&sandbox, "--model camps.model --engine neural", None);
    let tag =
        |lang| server.post("/v1/tag", &json!({"text": "sa Tinago", "lang": lang}).to_string());
    for lang in ["ceb", "tgl"] {
        assert_eq!(tag(lang).json()["entities"][0]["label"], "CAMP");
    }
    fs::remove_file(sandbox.path("camps.model")).unwrap();
    tag("swa").is_refused(500, "camps.model");
    assert_eq!(tag("ceb").status, 200);
}

#[test]
fn the_users_pack_serves_its_language_and_a_failing_grammar_costs_one_request() {
    let sandbox = Sandbox::new();
    let grammar = r#"Phase: Own
        Input: Token
        Options: control = all
        Rule: Blick ({Token.string == "blick"}):name --> :name.Name = {label = PER, score = 0.9}
        Rule: Endless {Token.string == "boom"} (({Token}):a | {Token})+ --> {}"#;
    sandbox.write("mine/pack.toml", "name = \"Mine\"\nlanguage = \"fin\"\n");
    sandbox.write("mine/grammar/neighbours.jape", grammar);
    let server = Server::start(&sandbox, "--lang fin --pack mine --engine rules --threads 1", None);
    server
        .post("/v1/tag", &json!({"text": "boom ".repeat(100)}).to_string())
        .is_refused(500, "work");
    let found = |body| server.post("/v1/tag", body).json()["entities"].take();
    assert_eq!(found(r#"{"text": "blick"}"#)[0]["source"], "rule:Blick");
    assert_eq!(found(r#"{"text": "blick", "lang": "ceb"}"#), json!([]));
    assert!(server.get("/metrics").body.contains("\nngalan_requests_total{status=\"500\"} 1\n"));
    assert!(server.get("/v1/languages").body.contains(r#""code":"fin","name":"Mine""#));
}

#[test]
fn takes_bare_strings_tokens_and_the_users_names() {
    let sandbox = Sandbox::new();
    sandbox.write("names.csv", "name,label\nTinago,CAMP\n");
    let server = Server::start(&sandbox, "--engine names --names names.csv", None);
    let body =
        "\u{FEFF}{\"lang\": \"war\", \"tokens\": true, \"documents\": [\n\"\\ud83d Tinago\"]}";
    let answer = server.post("/v1/tag/batch", body).body;
    assert!(answer.contains(r#""start":2,"end":8,"text":"Tinago","label":"CAMP""#), "{answer}");
    assert!(answer.contains(r#""tokens":[[0,1],[2,8]]"#), "{answer}");
    let none = server.post("/v1/tag/batch", r#"{"lang": "ceb", "documents": []}"#);
    assert_eq!(none.json(), json!({"documents": []}));
}

#[test]
fn says_what_is_wrong_with_a_request() {
    let server = Server::start(&Sandbox::new(), "", None);
    server.post("/v1/tag", "text=Cebu").is_refused(400, "JSON object");
    server.post("/v1/tag", r#"{"text": "Cebu"}"#).is_refused(400, "`lang`");
    server.post("/v1/tag", r#"{"text": 7, "lang": "ceb"}"#).is_refused(400, "`text`");
    server.post("/v1/tag", r#"{"text": "", "lang": "Cebuano"}"#).is_refused(400, "use `ceb`");
    server.post("/v1/tag/batch", FLOOD).is_refused(400, "`documents`");
    let batch = |documents| json!({"lang": "ceb", "documents": documents}).to_string();
    server.post("/v1/tag/batch", &batch(json!(["", null]))).is_refused(400, "`documents[1]`");
    server.post("/v1/tag/batch", &batch(json!(vec![""; 10_001]))).is_refused(413, "10000");
    server.get("/v1/tag").is_refused(405, "method");
    server.get("/v2").is_refused(404, "openapi");
    server.post_with("/v1/tag", "Host: site.example\r\n", FLOOD).is_refused(403, "localhost");
}

#[test]
fn a_faulty_file_stops_it_from_starting() {
    let sandbox = Sandbox::new();
    sandbox.run("serve --port 0 --model absent.model").fails(1, &["absent.model"]);
    sandbox.run("serve --port 0 --pack mine").fails(2, &["--lang"]);
}

#[test]
fn describes_itself_and_keeps_few_languages() {
    let server = Server::start(&Sandbox::new(), "--max-languages 2", None);
    let description = server.get("/openapi.json").json();
    assert_eq!(description["info"]["version"], env!("CARGO_PKG_VERSION"));
    for (path, methods) in description["paths"].as_object().unwrap() {
        let example = &methods["post"]["requestBody"]["content"]["application/json"]["example"];
        let answer = if example.is_null() {
            server.get(path)
        } else {
            server.post(path, &example.to_string())
        };
        assert_eq!(answer.status, 200, "{path}");
    }
    let listed = server.get("/v1/languages").json();
    assert!(listed["languages"].as_array().unwrap().iter().any(|entry| entry["code"] == "ceb"));
    assert!(server.get("/").body.contains("<textarea"));
    for lang in ["am", "sw", "ceb"] {
        server.post("/v1/tag", &json!({"text": "Cebu", "lang": lang}).to_string()).json();
    }
    let metrics = server.get("/metrics").body;
    for line in ["requests_total{status=\"200\"} 5", "languages_loaded 2", "queued_bytes 0"] {
        assert!(metrics.contains(&format!("\nngalan_{line}\n")), "{metrics}");
    }
}

#[test]
fn it_does_not_start_beyond_loopback_without_a_sound_token() {
    let sandbox = Sandbox::new();
    for token in [None, Some("secret")] {
        // Were the rule to fail, the absent model would still keep the service from listening.
        let mut command = sandbox.command("serve --host 0.0.0.0 --port 0 --model absent");
        command.env_remove("NGALAN_TOKEN").envs(token.map(|token| ("NGALAN_TOKEN", token)));
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("NGALAN_TOKEN"));
    }
}

#[test]
fn a_token_guards_all_but_what_is_fixed() {
    let server = Server::start(&Sandbox::new(), "", Some("0123456789abcdef"));
    let post = |token| server.post_with("/v1/tag", &format!("Authorization: {token}\r\n"), FLOOD);
    assert_eq!(post("Bearer 0123456789abcdef").status, 200);
    post("Bearer 0123456789abcde").is_refused(401, "Bearer");
    server.post("/v1/tag", FLOOD).is_refused(401, "Bearer");
    let statuses = ["/metrics", "/v1/languages", "/health", "/"].map(|p| server.get(p).status);
    assert_eq!(statuses, [401, 401, 200, 200]);
}

#[test]
fn refuses_what_is_too_large_or_has_no_room() {
    let server = Server::start(&Sandbox::new(), "--max-body 100 --max-queue 100", None);
    server.post("/v1/tag", &" ".repeat(4 << 20)).is_refused(413, "100 bytes");
    let chunks = format!("ff\r\n{}\r\n0\r\n\r\n", " ".repeat(0xff));
    Answer::read(server.send("POST /v1/tag", "Transfer-Encoding: chunked\r\n", &chunks))
        .is_refused(413, "100 bytes");

    let mut first = server.begin(FLOOD);
    let second = server.post("/v1/tag", FLOOD);
    second.is_refused(503, "queue is full");
    assert!(second.head.contains("retry-after: 1"));
    first.write_all(FLOOD.as_bytes()).unwrap();
    assert_eq!(Answer::read(first).status, 200);
    assert_eq!(server.post("/v1/tag", FLOOD).status, 200);
}

#[test]
fn a_stalled_request_gives_up_its_room() {
    let server = Server::start(&Sandbox::new(), "--timeout 1", None);
    Answer::read(server.begin(FLOOD)).is_refused(503, "--timeout");
    assert!(server.get("/metrics").body.contains("\nngalan_queued_bytes 0\n"));
}

#[test]
fn a_caller_that_stalls_in_a_head_or_a_body_is_dropped() {
    let server = Server::start(&Sandbox::new(), "--client-timeout 1", None);
    let (silent, mut halfway, bodiless) = (server.connect(), server.connect(), server.begin(FLOOD));
    halfway.write_all(b"POST /v1/tag HTTP/1.1\r\nHost: loc").unwrap();
    Answer::read(bodiless).is_refused(408, "--client-timeout");
    for mut stream in [silent, halfway] {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_caller_that_does_not_take_its_answer_is_dropped() {
    let server = Server::start(&Sandbox::new(), "--engine names --client-timeout 2", None);
    // Its tokens fill more than the system's buffers hold.
    let body = json!({"text": "a ".repeat(1 << 20), "lang": "ceb", "tokens": true}).to_string();
    let stream = server.send("POST /v1/tag", &format!("Content-Length: {}\r\n", body.len()), &body);
    stream.peek(&mut [0]).unwrap();
    let has_room_back = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.get("/metrics").body.contains("\nngalan_queued_bytes 0\n")
    });
    assert!(has_room_back);
    let answer = Answer::read(stream);
    assert!(answer.status == 200 && !answer.body.ends_with('}'), "it is not cut short");
}

#[cfg(unix)]
#[test]
fn drains_on_sigterm_and_logs_no_text() {
    let mut server = Server::start(&Sandbox::new(), "--engine rules", None);
    server.post("/v1/tag", r#"{"text": "Cebu", "lang": "Cebu Cebu"}"#).is_refused(400, "Cebu");
    let mut request = server.begin(FLOOD);
    let kill = format!("kill -TERM {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(server.log_line().starts_with("note: stopping"));
    request.write_all(FLOOD.as_bytes()).unwrap();
    assert_eq!(Answer::read(request).json()["entities"][0]["text"], "Cebu");
    assert!(server.process.wait().unwrap().success());
    assert_eq!(server.log_line(), "");
}
