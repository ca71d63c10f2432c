//! A service on a free port of loopback, and just enough HTTP to call it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::Sandbox;

pub struct Server {
    pub process: Child,
    pub log: BufReader<ChildStderr>,
    address: String,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, arguments: &str, token: Option<&str>) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 {arguments}"));
        command.env_remove("NGALAN_TOKEN").envs(token.map(|token| ("NGALAN_TOKEN", token)));
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(process.stderr.take().unwrap());
        let mut server = Self { process, log, address: String::new() };
        let line = server.log_line();
        server.address = line.split_once("http://").expect(&line).1.trim().to_owned();
        server
    }

    pub fn log_line(&mut self) -> String {
        let mut line = String::new();
        self.log.read_line(&mut line).unwrap();
        line
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }

    /// Sends a request such as `GET /health`. Each of `headers` ends in a line break.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = self.connect();
        let host = if headers.contains("Host:") { "" } else { "Host: localhost\r\n" };
        let text = format!("{request} HTTP/1.1\r\nConnection: close\r\n{host}{headers}\r\n{body}");
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> Answer {
        Answer::read(self.send(&format!("GET {path}"), "", ""))
    }

    pub fn post(&self, path: &str, body: &str) -> Answer {
        self.post_with(path, "", body)
    }

    pub fn post_with(&self, path: &str, headers: &str, body: &str) -> Answer {
        let headers = format!("{headers}Content-Length: {}\r\n", body.len());
        Answer::read(self.send(&format!("POST {path}"), &headers, body))
    }

    /// A request that has its place in the queue, and has yet to send `body`.
    pub fn begin(&self, body: &str) -> TcpStream {
        let headers = format!("Expect: 100-continue\r\nContent-Length: {}\r\n", body.len());
        let mut stream = self.send("POST /v1/tag", &headers, "");
        let mut go_on = [0; 25];
        stream.read_exact(&mut go_on).unwrap();
        assert_eq!(&go_on, b"HTTP/1.1 100 Continue\r\n\r\n");
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Answer {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Self { status, head: head.to_owned(), body: body.to_owned() }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, status: u16, phrase: &str) {
        assert_eq!(self.status, status, "{self:?}");
        let body: Value = serde_json::from_str(&self.body).unwrap();
        assert!(body["error"]["message"].as_str().unwrap().contains(phrase), "{self:?}");
    }
}
