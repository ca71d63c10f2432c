mod client;

use std::io::Write;

use ngalan::{Offsets, Unit};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use client::{Answer, Server};

const FLOOD: &str = r#"{"text": "Baha sa Cebu.", "lang": "ceb"}"#;

#[test]
fn the_command_the_library_and_the_service_agree() {
    let long = "Miabot si Maria Santos sa Cebu niadtong Mayo 3, 2003. 🙏\n".repeat(2500);
    let texts = [
        "",
        " \r\n\t",
        "🙏 Baha sa Cebu\r\n\r\nSi Dr. Jose\u{301} Rizal\u{0} sa \"Davao\"\\",
        long.as_str(),
        "\u{FEFF}\u{202E}አዲስ አበባ። القاهرة กรุงเทพ Ma\u{200B}nila\u{2028}</script>",
        "MIABOT SI MARIA SANTOS SA CEBU",
    ];
    let objects = Vec::from_iter(texts.iter().map(|text| json!({"id": text.len(), "text": text})));
    let lines = Vec::from_iter(objects.iter().map(Value::to_string)).join("\n");
    let sandbox = Sandbox::new();
    let printed = sandbox.run_on("tag --lang ceb --from jsonl", lines).success();
    let expected: Vec<Value> = printed.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
    assert!(expected[3]["entities"].as_array().unwrap().len() >= 5000);

    let server = Server::start(&sandbox, "--lang ceb --threads 2", None);
    let batch = server.post("/v1/tag/batch", &json!({"documents": objects}).to_string());
    assert_eq!(batch.json(), json!({"documents": expected}));

    let documents = ngalan::load("ceb").unwrap().worker().tag_texts(texts).unwrap();
    assert_eq!(documents.len(), expected.len());
    for ((object, document), expected) in objects.iter().zip(documents).zip(&expected) {
        assert_eq!(&server.post("/v1/tag", &object.to_string()).json(), expected);
        let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
        let entities = document.entities.iter().map(|entity| {
            let (start, end) = offsets.range_of(entity.span);
            json!({
                "start": start,
                "end": end,
                "text": document.slice(entity.span),
                "label": &*entity.label,
                "score": (f64::from(entity.score) * 1000.0).round() / 1000.0,
                "source": entity.source.to_string(),
            })
        });
        assert_eq!(Value::from_iter(entities), expected["entities"]);
    }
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
