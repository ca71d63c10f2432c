//! What each path answers.

use std::future::ready;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, EXPECT};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use http_body_util::BodyExt;
use ngalan::pack::Folder;
use serde_json::json;
use tokio::time::timeout;

use super::refusal::Refusal;
use super::request::{Shape, TagRequest};
use super::{Service, queue, tagging};

const JSON: &str = "application/json";
/// The page may load nothing from elsewhere, and send nothing there.
const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'";
/// How long a refused body is read for.
const DISCARDING_TIME: Duration = Duration::from_secs(2);

type Shared = State<Arc<Service>>;

pub fn router(service: Service) -> Result<Router> {
    let languages = languages(&service)?;
    let languages = move |State(service): Shared, headers: HeaderMap| {
        ready(service.access.check(&headers).map(|()| ([(CONTENT_TYPE, JSON)], languages)))
    };
    let tag = |shape| post(move |service: Shared, request: Request| tag(service, request, shape));
    Ok(Router::new()
        .route("/v1/tag", tag(Shape::Single))
        .route("/v1/tag/batch", tag(Shape::Batch))
        .route("/v1/languages", get(languages))
        .route("/metrics", get(metrics))
        .route("/health", fixed(JSON, r#"{"status":"ok"}"#))
        .route("/openapi.json", fixed(JSON, include_str!("assets/openapi.json")))
        .route("/", fixed("text/html; charset=utf-8", include_str!("assets/page.html")))
        .route("/page.css", fixed("text/css", include_str!("assets/page.css")))
        .route("/page.js", fixed("text/javascript", include_str!("assets/page.js")))
        .fallback(|| ready(Refusal::NotFound))
        .method_not_allowed_fallback(|| ready(Refusal::WrongMethod))
        .with_state(Arc::new(service)))
}

/// An answer that is the same on every service, and so needs no token.
fn fixed(media_type: &'static str, text: &'static str) -> MethodRouter<Arc<Service>> {
    get(move || ready(([(CONTENT_TYPE, media_type), (CONTENT_SECURITY_POLICY, POLICY)], text)))
}

fn languages(service: &Service) -> Result<String> {
    let mut folders = Folder::all_shipped().collect::<Result<Vec<_>, _>>()?;
    if let Some(own) = service.pipelines.own_pack().map(Folder::open).transpose()? {
        folders.retain(|folder| folder.language() != own.language());
        folders.insert(0, own);
    }
    let languages = Vec::from_iter(folders.iter().filter_map(|folder| {
        let (language, manifest) = (folder.language()?, folder.manifest());
        Some(json!({"code": language.to_string(), "name": manifest.name, "note": manifest.note}))
    }));
    let default = service.pipelines.default_language().map(|language| language.to_string());
    Ok(json!({"default": default, "languages": languages}).to_string())
}

async fn metrics(State(service): Shared, headers: HeaderMap) -> Result<Response, Refusal> {
    service.access.check(&headers)?;
    let text = service.metrics.render(service.queue.taken_bytes(), service.pipelines.count());
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4")], text).into_response())
}

async fn tag(State(service): Shared, request: Request, shape: Shape) -> Response {
    let (started, time) = (Instant::now(), service.limits.time);
    let (head, mut body) = request.into_parts();
    let outcome = timeout(time, answer(&service, &head.headers, &mut body, shape)).await;
    let outcome = outcome.unwrap_or(Err(Refusal::TimedOut(time)));
    // Closing on a caller that is still sending resets its connection, and it misses the refusal.
    // One that has asked whether to send hears the refusal first.
    if outcome.is_err() && !head.headers.contains_key(EXPECT) {
        let discard = async { while let Some(Ok(_)) = body.frame().await {} };
        timeout(DISCARDING_TIME, discard).await.ok();
    }
    let response = outcome.map(|json| ([(CONTENT_TYPE, JSON)], json)).into_response();
    service.metrics.count_request(response.status(), started.elapsed());
    response
}

async fn answer(
    service: &Arc<Service>,
    headers: &HeaderMap,
    body: &mut Body,
    shape: Shape,
) -> Result<Bytes, Refusal> {
    service.access.check(headers)?;
    let (room, bytes) = service.queue.admit(body).await?;
    let request = TagRequest::parse(&bytes, shape, service.pipelines.default_language())?;
    drop(bytes);
    let objects = tagging::tag(service, request, &room).await.map_err(Refusal::Failed)?;
    let json = match shape {
        Shape::Single => objects,
        Shape::Batch => [br#"{"documents":["#, objects.as_slice(), b"]}"].concat(),
    };
    Ok(queue::in_room(json, room))
}
