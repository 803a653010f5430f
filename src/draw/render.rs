//! The two formats, and the step from a drawing to the bytes of its file.

use std::error::Error;
use std::path::Path;

use plotters::prelude::{BitMapBackend, SVGBackend};

use super::drawing::Drawing;
use super::paint::paint;

/// Small text is uneven in a bitmap, so a PNG is drawn at twice the size.
const PNG_SCALE: u32 = 2;

/// A PNG of this many pixels takes 192 MB while it is drawn.
const MAX_PIXELS: u64 = 64_000_000;

/// Written into every picture, so that dooz can tell its own files from others.
const SIGNATURE: &str = "drawn by dooz";

/// A picture's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A bitmap.
    Png,
    /// A vector drawing.
    Svg,
}

impl Format {
    /// The format that a file's name asks for.
    ///
    /// # Errors
    /// If the name ends in neither `.png` nor `.svg`.
    pub fn of_path(path: &Path) -> Result<Self, DrawError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();

        match extension.to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            _ => Err(DrawError::Extension),
        }
    }

    /// Whether a file that starts with these bytes is a picture that dooz drew.
    pub fn is_own_picture(start: &[u8]) -> bool {
        start
            .windows(SIGNATURE.len())
            .any(|window| window == SIGNATURE.as_bytes())
    }
}

/// Why a picture was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The file's name gives no known format.
    #[error("a picture's name must end in .png or .svg")]
    Extension,
    /// The bitmap would be too large.
    #[error("the picture would pass the limit of {MAX_PIXELS} pixels: draw less, or draw an SVG")]
    TooLarge,
    /// The data cannot be drawn, for the reason given.
    #[error("{0}")]
    Data(String),
    /// The drawing library failed.
    #[error("drawing failed: {0}")]
    Backend(String),
}

/// The bytes of the picture's file.
pub(super) fn render(drawing: &Drawing, format: Format) -> Result<Vec<u8>, DrawError> {
    let size = (drawing.width as u32, drawing.height as u32);
    let pixels = u64::from(size.0) * u64::from(size.1) * u64::from(PNG_SCALE.pow(2));

    let file = match format {
        Format::Png if pixels > MAX_PIXELS => return Err(DrawError::TooLarge),
        Format::Png => png(drawing, (size.0 * PNG_SCALE, size.1 * PNG_SCALE)),
        Format::Svg => svg(drawing, size),
    };
    file.map_err(|error| DrawError::Backend(error.to_string()))
}

fn svg(drawing: &Drawing, size: (u32, u32)) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut svg = String::new();
    paint(drawing, SVGBackend::with_string(&mut svg, size), 1)?;

    let signed = svg.replacen('>', &format!("><!-- {SIGNATURE} -->"), 1);
    Ok(signed.into_bytes())
}

fn png(drawing: &Drawing, (width, height): (u32, u32)) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut pixels = vec![0; width as usize * height as usize * 3];
    let bitmap = BitMapBackend::with_buffer(&mut pixels, (width, height));
    paint(drawing, bitmap, PNG_SCALE)?;

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Comment".into(), SIGNATURE.into())?;

    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
