//! The form in which a verb prints its result.

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct FormatFlags {
    /// Print JSON, with times in nanoseconds per case
    #[arg(long)]
    json: bool,
    /// Print Markdown, for a pull request
    #[arg(long)]
    markdown: bool,
}

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Markdown,
}

impl FormatFlags {
    pub fn chosen(&self) -> Format {
        match self {
            Self { json: true, .. } => Format::Json,
            Self { markdown: true, .. } => Format::Markdown,
            _ => Format::Text,
        }
    }
}
