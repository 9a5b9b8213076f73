//! The page's files, which are part of the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::failure::Failure;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub async fn file(uri: Uri) -> Result<Response, Failure> {
    let path = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let content = Page::get(path)
        .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is nothing at this address"))?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], content.data).into_response())
}
