use std::env;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use anyhow::Result;

use crate::arguments::{PipelineArguments, Threads};
use crate::failure::wrong_call;
use crate::serve::{self, Access, Limits, Pipelines, TOKEN_VARIABLE};

/// Tag text over HTTP, and on a page to paste it into
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("lang", optional), mut_arg("pack", |pack| pack.requires("lang")))]
pub struct Arguments {
    /// The port; 0 takes any free one
    #[arg(long, short, value_name = "N", default_value_t = 8765)]
    port: u16,
    /// The IP address to listen on; any but loopback needs a token in NGALAN_TOKEN
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    #[command(flatten)]
    pipeline: PipelineArguments,
    #[command(flatten)]
    threads: Threads,
    /// The largest request
    #[arg(long, value_name = "BYTES", default_value = "8388608", help_heading = "Limits")]
    max_body: NonZeroU32,
    /// The size of all the requests in hand at once
    #[arg(long, value_name = "BYTES", default_value = "67108864", help_heading = "Limits")]
    max_queue: NonZeroU32,
    /// The time in which a request has to arrive and be tagged
    #[arg(long, value_name = "SECONDS", default_value = "60", help_heading = "Limits")]
    timeout: NonZeroU32,
    /// The time that a caller has for each of its steps: sending a head, sending a body, and taking
    /// an answer. An idle connection is closed after it too
    #[arg(long, value_name = "SECONDS", default_value = "30", help_heading = "Limits")]
    client_timeout: NonZeroU32,
    /// How many languages stay in memory
    #[arg(long, value_name = "N", default_value = "8", help_heading = "Limits")]
    max_languages: NonZeroUsize,
}

const EXAMPLES: &str = r#"Examples:
  ngalan serve
  ngalan serve --lang swa --model swa.model --port 9000
  curl localhost:8765/v1/tag -d '{"text": "Baha sa Cebu.", "lang": "ceb"}'"#;

fn optional(lang: clap::Arg) -> clap::Arg {
    let lang = lang.required(false).default_value("und").hide_default_value(true);
    lang.help("The language of requests that name none, and of --pack")
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let access = Access::new(self.host, env::var(TOKEN_VARIABLE).ok()).map_err(wrong_call)?;
        let limits = Limits {
            body_bytes: self.max_body.get(),
            queue_bytes: self.max_queue.get(),
            time: Duration::from_secs(self.timeout.get().into()),
            client_time: Duration::from_secs(self.client_timeout.get().into()),
            threads: self.threads.get().get(),
        };
        let pipelines = Pipelines::new(self.pipeline, self.max_languages, limits.threads)?;
        serve::run(SocketAddr::new(self.host, self.port), access, limits, pipelines)
    }
}
