//! Who may call: anyone on this machine, or anyone with the token.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, HOST};
use axum::http::uri::Authority;
use subtle::ConstantTimeEq;

use super::refusal::Refusal;

/// The token is no argument, since other users of a machine can read those.
pub const TOKEN_VARIABLE: &str = "NGALAN_TOKEN";
const MIN_TOKEN_LENGTH: usize = 16;

pub enum Access {
    Loopback,
    Token(String),
}

impl Access {
    /// The rule for a service on `host`, or why there may be no such service.
    pub fn new(host: IpAddr, token: Option<String>) -> Result<Self, String> {
        let is_sound = |token: &str| {
            token.len() >= MIN_TOKEN_LENGTH && token.bytes().all(|byte| byte.is_ascii_graphic())
        };
        match token.as_deref().map(str::trim) {
            Some(token) if is_sound(token) => Ok(Self::Token(token.to_owned())),
            Some(_) => Err(format!(
                "{TOKEN_VARIABLE} needs at least {MIN_TOKEN_LENGTH} ASCII characters and no \
                 spaces; `openssl rand -hex 16` makes a good one"
            )),
            None if host.is_loopback() => Ok(Self::Loopback),
            None => Err(format!(
                "other machines could reach {host}; set {TOKEN_VARIABLE} to a secret that \
                 callers must send"
            )),
        }
    }

    pub(super) fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        match self {
            // A web site can point its own name at loopback, and then read the answers.
            Self::Loopback if header(HOST).is_none_or(is_local) => Ok(()),
            Self::Loopback => Err(Refusal::ForeignHost),
            Self::Token(token) => header(AUTHORIZATION)
                .and_then(|value| value.split_once(' '))
                .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
                .filter(|(_, given)| given.trim().as_bytes().ct_eq(token.as_bytes()).into())
                .map(drop)
                .ok_or(Refusal::NoToken),
        }
    }
}

fn is_local(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    })
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, Ipv6Addr};

    use super::*;

    #[test]
    fn only_loopback_goes_without_a_sound_token() {
        let everywhere = Ipv4Addr::UNSPECIFIED.into();
        assert!(Access::new(Ipv6Addr::LOCALHOST.into(), None).is_ok());
        assert!(Access::new(everywhere, None).is_err());
        assert!(Access::new(everywhere, Some(String::new())).is_err());
        assert!(Access::new(everywhere, Some("secret".into())).is_err());
        assert!(Access::new(everywhere, Some("0123456789abcdef\n".into())).is_ok());
    }

    #[test]
    fn local_names_are_told_from_others() {
        assert!(["localhost", "LocalHost:80", "127.0.0.1:1", "[::1]:1"].into_iter().all(is_local));
        assert!(!["", "localhost.example", "127.0.0.1.example:1"].into_iter().any(is_local));
    }
}
