//! The page's files and its one endpoint, for this machine's own page alone.

use std::io::Read;

use serde_json::json;
use tiny_http::{Header, Method, Request, Response};

use crate::api::Api;

/// The largest request, in bytes.
const LARGEST_BODY: usize = 2 << 20;
const JSON: &str = "application/json";

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embed![
    "index.html",
    "icon.svg",
    "style.css",
    "dialogs.css",
    "board.css",
    "api.js",
    "board.js",
    "dialogs.js",
    "dom.js",
    "filler.js",
    "main.js",
    "panel.js",
    "pieces.js",
    "table.js"
];

const HEADERS: [(&str, &str); 3] = [
    ("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

/// A status code, and its cause.
type Refusal = (u16, String);

/// Answers one request.
pub fn answer(mut request: Request, api: &Api, port: u16) {
    let (status, kind, body) = match route(&mut request, api, port) {
        Ok((kind, body)) => (200, kind, body),
        Err((status, cause)) => (status, JSON, json!({ "error": cause }).to_string()),
    };
    let mut response = Response::from_data(body).with_status_code(status);
    for (name, value) in HEADERS.into_iter().chain([("Content-Type", kind)]) {
        response.add_header(Header::from_bytes(name, value).expect("both are ASCII"));
    }
    // A tab that has been closed needs no answer.
    request.respond(response).ok();
}

/// The content type and body of the answer.
fn route(request: &mut Request, api: &Api, port: u16) -> Result<(&'static str, String), Refusal> {
    admit(request, port)?;
    let path = request.url().split('?').next().unwrap_or_default();
    match (request.method(), path) {
        (Method::Post, "/api") => {
            let answer =
                api.answer(&body(request)?).map_err(|error| (400, format!("{error:#}")))?;
            Ok((JSON, answer.to_string()))
        }
        (Method::Get, "/") => file("index.html"),
        (Method::Get, path) => file(path.trim_start_matches('/')),
        _ => Err((405, "the board does not take that method".to_owned())),
    }
}

/// Refuses other sites' pages, and names that other sites have pointed at this machine.
fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    let host = header(request, "Host").unwrap_or_default();
    let (name, its_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_own_host = matches!(name, "127.0.0.1" | "localhost") && its_port.parse() == Ok(port);
    let is_own_page =
        header(request, "Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    match is_own_host && is_own_page {
        true => Ok(()),
        false => Err((403, format!("the board only serves http://127.0.0.1:{port}/"))),
    }
}

fn body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    if header(request, "Content-Type") != Some(JSON) {
        return Err((415, format!("a question is {JSON}")));
    }
    let too_large = || (413, format!("a request is limited to {} MiB", LARGEST_BODY >> 20));
    if request.body_length().is_some_and(|length| length > LARGEST_BODY) {
        return Err(too_large());
    }
    let mut body = Vec::new();
    let read = request.as_reader().take(LARGEST_BODY as u64 + 1).read_to_end(&mut body);
    read.map_err(|error| (400, error.to_string()))?;
    if body.len() > LARGEST_BODY { Err(too_large()) } else { Ok(body) }
}

fn file(name: &str) -> Result<(&'static str, String), Refusal> {
    let found = FILES.iter().find(|(its, _)| *its == name);
    let (_, text) = found.ok_or((404, "there is no such page".to_owned()))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok((kind, (*text).to_owned()))
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let found = request.headers().iter().find(|header| header.field.equiv(name));
    found.map(|header| header.value.as_str())
}
