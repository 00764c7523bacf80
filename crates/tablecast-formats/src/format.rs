//! Which format a file is in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
    Markdown,
    Html,
    Csv,
    Text,
    Workbook,
}

impl Format {
    pub fn from_name(name: &str) -> Option<Format> {
        let (_, extension) = name.rsplit_once('.')?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "json" | "jsonc" | "json5" | "js" | "mjs" | "db" => Format::Json,
            "yaml" | "yml" => Format::Yaml,
            "md" | "markdown" | "mdx" => Format::Markdown,
            "html" | "htm" | "xhtml" => Format::Html,
            "csv" | "tsv" | "tab" => Format::Csv,
            "txt" | "text" => Format::Text,
            "xlsx" | "xlsm" | "ods" => Format::Workbook,
            _ => return None,
        })
    }
}
