//! The page's server.

mod api;
mod failure;
mod files;
mod guard;
mod jobs;
mod question;
mod shell;

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};
use bouton::request::Request;
use bouton::{Error, Result};
use tokio::net::TcpListener;

use crate::console::{self, Verdict};
use crate::flags::LimitFlags;
use crate::output;
use jobs::Jobs;

/// The stack of a job, as large as that of a command's main thread.
const STACK: usize = 8 << 20;

/// Serve a page on this machine for playing, editing graphs and exploring rules
#[derive(clap::Args)]
#[command(
    mut_arg("threads", |flag| flag
        .help("Let a request use at most this many threads [default: every core]")),
    mut_arg("memory", |flag| flag
        .default_value("1G")
        .help("Let a request use at most this much memory")),
    mut_arg("timeout", |flag| flag
        .default_value("20")
        .help("Answer a request with \"unknown\" after this many seconds"))
)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 1901)]
    port: u16,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Serve {
    pub fn run(self) -> Result<Verdict> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK)
            .build()?;
        runtime.block_on(self.serve())?;
        Ok(Verdict::Answered)
    }

    async fn serve(self) -> Result<()> {
        let limits = Request::new(&self.limits)?;
        let listener = listen(self.port).await?;
        output::line(format_args!("http://{}/", listener.local_addr()?))?;
        console::note("Open this address in a browser. Ctrl-C stops the server.");
        let mut router = Router::new().route("/api/status", get(jobs::status));
        for (path, route) in api::ROUTES {
            router = router.route(path, jobs::posted(route));
        }
        let router = router
            .fallback(get(files::file))
            .layer(middleware::from_fn(guard::guard))
            .with_state(Arc::new(Jobs::new(limits)));
        Ok(axum::serve(listener, router).await?)
    }
}

async fn listen(port: u16) -> Result<TcpListener> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    bound.map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => format!("port {port} is in use"),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        Error::Invalid(format!(
            "{cause}; choose another with --port N, or any free one with --port 0"
        ))
    })
}
