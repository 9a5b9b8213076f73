//! Keeps other sites away from the server, and the page away from other sites.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::failure::Failure;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = if is_local(request.headers()) {
        next.run(request).await
    } else {
        let message = "only this server's own page may ask; open it at 127.0.0.1 or localhost";
        Failure::new(StatusCode::FORBIDDEN, message).into_response()
    };
    for (name, value) in HEADERS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

/// The host may have any port, as through an SSH tunnel, but the origin must have the same.
fn is_local(headers: &HeaderMap) -> bool {
    let port = |value: &HeaderValue, scheme: &str| {
        let authority = value.to_str().ok()?.to_ascii_lowercase();
        let authority = authority.strip_prefix(scheme)?;
        let rest = ["127.0.0.1", "localhost", "[::1]"]
            .iter()
            .find_map(|name| authority.strip_prefix(name))?;
        match rest {
            "" => Some(80),
            _ => rest.strip_prefix(':')?.parse::<u16>().ok(),
        }
    };
    let mut hosts = headers.get_all(header::HOST).iter();
    let (Some(own), None) = (hosts.next().and_then(|host| port(host, "")), hosts.next()) else {
        return false;
    };
    (headers.get_all(header::ORIGIN).iter()).all(|origin| port(origin, "http://") == Some(own))
}
