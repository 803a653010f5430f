//! Keeps other web sites away from the server, and the page away from other web sites.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// Trusted types forbid `innerHTML` and its kin, so that no text can ever become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub(super) async fn protect(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), request.uri().path()) {
        Ok(()) => next.run(request).await,
        Err(message) => Refusal::new(StatusCode::FORBIDDEN, message).into_response(),
    };

    for (name, value) in HEADERS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

fn check(headers: &HeaderMap, path: &str) -> Result<(), &'static str> {
    // A site can point its own name at 127.0.0.1, but the browser still sends that name.
    let host = headers.get(header::HOST).map(HeaderValue::to_str);
    let Some(host) = host.and_then(Result::ok).filter(|host| is_local(host)) else {
        return Err("this Host is foreign: open the address that dooz serve printed");
    };

    let own_origin = format!("http://{host}");
    let mut origins = headers.get_all(header::ORIGIN).iter();

    // An image or a link on another site carries no Origin. Such a link may lead to the page.
    let site = headers.get("sec-fetch-site");
    let is_from_elsewhere = site.is_some_and(|site| site != "same-origin" && site != "none");

    if origins.any(|origin| *origin != own_origin) || (is_from_elsewhere && path != "/") {
        return Err("this Origin is foreign: the server answers only its own page");
    }
    Ok(())
}

/// Any port will do, so that the page also works through a forwarded one.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };

    name == "127.0.0.1" || name == "[::1]" || name.eq_ignore_ascii_case("localhost")
}
