//! Accepts connections until a signal comes, and then drains them.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

use super::Limits;
use super::deadline::WriteDeadline;
use crate::output::note;

/// Just under the usual limit on open files. Further callers wait to be accepted.
const MAX_CONNECTIONS: usize = 1000;
/// How long the last answers get to be sent.
const SENDING_TIME: Duration = Duration::from_secs(5);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub async fn serve(address: SocketAddr, router: Router, limits: Limits) -> Result<()> {
    let mut stop = pin!(stop_signal()?);
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; choose another --port or --host"))?;
    note(format_args!("serving on http://{}", listener.local_addr()?));

    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.client_time);
    let (places, open) = (Arc::new(Semaphore::new(MAX_CONNECTIONS)), GracefulShutdown::new());
    loop {
        let (stream, place) = tokio::select! {
            accepted = accept(&listener, &places) => accepted?,
            () = &mut stop => break,
        };
        let service = TowerToHyperService::new(router.clone());
        let stream = TokioIo::new(WriteDeadline::new(stream, limits.client_time));
        let connection = open.watch(http.serve_connection(stream, service));
        tokio::spawn(async move {
            // A connection that breaks is its caller's concern.
            connection.await.ok();
            drop(place);
        });
    }

    drop(listener);
    let stop_now = stop_signal()?;
    note("stopping once the requests in hand are answered");
    tokio::select! {
        _ = timeout(limits.time + SENDING_TIME, open.shutdown()) => {}
        () = stop_now => {}
    }
    Ok(())
}

async fn accept(
    listener: &TcpListener,
    places: &Arc<Semaphore>,
) -> Result<(TcpStream, OwnedSemaphorePermit)> {
    let place = places.clone().acquire_owned().await?;
    loop {
        match listener.accept().await.and_then(|(s, _)| s.set_nodelay(true).map(|()| s)) {
            Ok(stream) => return Ok((stream, place)),
            // The caller has gone, or the process is out of files until another leaves.
            Err(_) => sleep(ACCEPT_PAUSE).await,
        }
    }
}

/// Listens from the call on, so that no signal is missed before the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
