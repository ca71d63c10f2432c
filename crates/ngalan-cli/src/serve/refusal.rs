//! Every answer but success: a status, a code for programs and a message for people.

use std::time::Duration;

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::TOKEN_VARIABLE;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("send the service's token in the header `Authorization: Bearer TOKEN`")]
    NoToken,
    #[error("call the service as `localhost`, or start it with a token in {TOKEN_VARIABLE}")]
    ForeignHost,
    #[error("nothing is here; /openapi.json lists the paths")]
    NotFound,
    #[error("this path takes another method; /openapi.json lists them")]
    WrongMethod,
    #[error("the body took over {0:?} to arrive; send less at once, or raise --client-timeout")]
    TooSlow(Duration),
    #[error("the body is over {limit} bytes; send less at once, or raise --max-body")]
    TooLarge { limit: u32 },
    #[error("a batch holds at most {limit} documents; send fewer at once")]
    TooMany { limit: usize },
    #[error("{0:#}")]
    Failed(anyhow::Error),
    #[error("the queue is full; try again shortly")]
    Busy,
    #[error("the request took over {0:?}; send less at once, or raise --timeout")]
    TimedOut(Duration),
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, code) = match self {
            Self::Malformed(_) => (StatusCode::BAD_REQUEST, "bad_request"),
            Self::NoToken => (StatusCode::UNAUTHORIZED, "unauthorized"),
            Self::ForeignHost => (StatusCode::FORBIDDEN, "foreign_host"),
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong_method"),
            Self::TooSlow(_) => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Self::TooLarge { .. } | Self::TooMany { .. } => {
                (StatusCode::PAYLOAD_TOO_LARGE, "too_large")
            }
            Self::Failed(_) => (StatusCode::INTERNAL_SERVER_ERROR, "failed"),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy"),
            Self::TimedOut(_) => (StatusCode::SERVICE_UNAVAILABLE, "timed_out"),
        };
        let body = json!({"error": {"code": code, "message": self.to_string()}}).to_string();
        let mut response = (status, [(CONTENT_TYPE, "application/json")], body).into_response();
        let headers = response.headers_mut();
        match self {
            Self::NoToken => headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            Self::Busy => headers.insert(RETRY_AFTER, HeaderValue::from_static("1")),
            _ => None,
        };
        response
    }
}
