//! What the server answers when it has no result.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use bouton::{Error, Fault, Field, Mention, Remark, Shortfall};
use serde_json::{Value, json};

pub struct Failure {
    status: StatusCode,
    body: Value,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        let body = json!({ "error": message.into(), "field": null });
        Self { status, body }
    }
}

/// Bad input in one field.
pub fn invalid(field: Field, message: impl Into<String>) -> Fault {
    Fault::from(Error::Invalid(message.into())).at(field)
}

/// The remark with each field as a key of the request.
pub fn spelled(remark: &Remark) -> String {
    remark.spelled(|Mention { field, value, .. }| match value {
        Some(value) => format!("{}: {}", json!(field), json!(value)),
        None => json!(field).to_string(),
    })
}

/// A request cannot raise the server's limits, so that remedy is not passed on.
pub fn remark(fault: &Fault) -> Remark {
    let mut remark = fault.remark();
    if let Error::Unknown(Shortfall::Time(_) | Shortfall::Memory { .. }) = fault.error() {
        remark.cause += "; ask for less";
        remark.remedy = None;
    }
    remark
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let (status, lead) = match fault.error() {
            Error::Unknown(_) => (StatusCode::UNPROCESSABLE_ENTITY, "unknown: "),
            _ => (StatusCode::BAD_REQUEST, ""),
        };
        let mut remark = remark(&fault);
        remark.cause.insert_str(0, lead);
        let body = json!({
            "error": spelled(&remark),
            "field": fault.field(),
            "cause": remark.cause,
            "remedy": remark.remedy,
        });
        Self { status, body }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, json_response(self.body.to_string())).into_response()
    }
}

pub fn json_response(body: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body + "\n").into_response()
}
