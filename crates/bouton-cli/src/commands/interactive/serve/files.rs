//! The page's files, which are part of the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::request::Failure;

macro_rules! embedded {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../../../page/", $path))),)*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "style/base.css",
    "style/boards.css",
    "style/views.css",
    "main.js",
    "home.js",
    "sketch.js",
    "common/address.js",
    "common/api.js",
    "common/dom.js",
    "common/export.js",
    "graph/draw.js",
    "graph/layout.js",
    "graph/model.js",
    "play/graph.js",
    "play/heaps.js",
    "play/hints.js",
    "play/piles.js",
    "play/record.js",
    "play/stones.js",
    "play/view.js",
    "edit/canvas.js",
    "edit/files.js",
    "edit/view.js",
    "explore/map.js",
    "explore/paint.js",
    "explore/scene.js",
    "explore/subsets.js",
    "explore/view.js",
];

pub async fn file(uri: Uri) -> Result<Response, Failure> {
    let path = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let (_, content) = (FILES.iter().find(|(known, _)| *known == path))
        .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is nothing at this address"))?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *content).into_response())
}
